package unpack

import (
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/skillpack"
)

// maxViewLines bounds a view, whose every line costs memory however short it is.
const maxViewLines = 500_000

// maxMarkupBytes bounds what the XML parser holds, which is several times a tag or a run of text.
const maxMarkupBytes = 8 << 20

// view gathers one kind of text out of a structured file, and remembers where each line came from.
type view struct {
	name  string
	body  []byte
	lines []int
}

// write adds text that starts on a line of the file. step is 1 if its line breaks are the
// file's too, and 0 if they were escaped there.
func (v *view) write(text string, line, step int) {
	for part := range strings.Lines(strings.ReplaceAll(text, "\x00", "")) {
		if len(v.body) == 0 || v.body[len(v.body)-1] == '\n' {
			if len(v.lines) > maxViewLines {
				return // addViews reports it
			}
			v.lines = append(v.lines, line)
		}
		v.body = append(v.body, part...)
		line += step
	}
}

func (v *view) endLine() {
	if len(v.body) > 0 && v.body[len(v.body)-1] != '\n' {
		v.body = append(v.body, '\n')
	}
}

func viewsOf(t Text, views ...*view) []Text {
	var texts []Text
	for _, v := range views {
		if len(bytes.TrimSpace(v.body)) > 0 || len(v.lines) > maxViewLines {
			texts = append(texts, Text{Path: t.Path + Inside + v.name, Body: v.body, Hidden: t.Hidden, ViewOf: t.Path, Lines: v.lines})
		}
	}
	return texts
}

// addViews takes what was drawn from a file, which counts against the limits as the file does.
func (r *Reader) addViews(views []Text) {
	const bytesPerLine = 8
	for _, view := range views {
		if r.Charge(0, int64(len(view.Body)+bytesPerLine*len(view.Lines))); r.bytes > skillpack.MaxSkillBytes {
			r.Skip(view.File(), "the text in it is %v", ErrSkillLimit)
		} else if len(view.Lines) > maxViewLines {
			r.Skip(view.File(), "the text in it is over the limit of %d lines", maxViewLines)
		} else {
			r.addText(view)
		}
	}
}

// lineCounter turns rising offsets into line numbers.
type lineCounter struct {
	body         []byte
	offset, seen int
}

func (c *lineCounter) at(offset int64) int {
	c.seen += bytes.Count(c.body[c.offset:offset], []byte("\n"))
	c.offset = int(offset)
	return c.seen + 1
}

// carriageViews ends a line at each lone CR, as Markdown, Python and JavaScript do. A shell does not,
// so the file is scanned as it is too.
func carriageViews(t Text) []Text {
	if bytes.IndexByte(t.Body, '\r') < 0 {
		return nil
	}
	v, number, step := &view{name: path.Base(t.Path)}, 0, 0
	if bytes.IndexByte(t.Body, '\n') < 0 {
		step = 1 // they are the file's own line ends
	}
	for line := range bytes.Lines(t.Body) {
		number++
		v.write(strings.ReplaceAll(string(line), "\r", "\n"), number, step)
	}
	return viewsOf(t, v)
}

// markupViews draws the scripts and the words out of SVG and Office XML, where tags and
// entities break them up.
func (r *Reader) markupViews(t Text) []Text {
	head := t.Body[:min(len(t.Body), 2048)]
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return nil
	}
	office := strings.Contains(t.Path, Inside) && (extension(t.Path) == ".xml" || bytes.Contains(head, []byte("xmlns")))
	if !office && extension(t.Path) != ".svg" && !bytes.Contains(head, []byte("<svg")) {
		return nil
	}
	if len(t.Body) > maxMarkupBytes || bytes.Count(t.Body, []byte("=")) > maxViewLines {
		r.Skip(t.Path, "markup over the limit of %d MiB or %d attributes is not parsed", maxMarkupBytes>>20, maxViewLines)
		return nil
	}
	words, script := &view{name: "text.txt"}, &view{name: "script.js"}
	decoder := xml.NewDecoder(bytes.NewReader(t.Body))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	lines, into := lineCounter{body: t.Body}, words
	for {
		line := lines.at(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil { // the file itself is scanned too, so a broken one loses nothing
			return viewsOf(t, words, script)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if strings.EqualFold(token.Name.Local, "script") {
				into = script
			}
			writeHandlers(script, token.Attr, line)
		case xml.EndElement:
			if !inline(token.Name) {
				into.endLine()
			}
			into = words
		case xml.CharData:
			into.write(string(token), line, 1)
		}
	}
}

// inline reports whether an element can stand between two halves of a word. In Word and
// PowerPoint, all but paragraphs and breaks can.
func inline(element xml.Name) bool {
	if element.Space == "w" || element.Space == "a" {
		return !slices.Contains([]string{"p", "br", "tab"}, element.Local)
	}
	return slices.Contains([]string{"t", "r", "rPr", "b", "i", "sz", "color", "rFont", "tspan", "span"}, element.Local)
}

func writeHandlers(script *view, attributes []xml.Attr, line int) {
	for _, attribute := range attributes {
		code, isURL := strings.CutPrefix(strings.TrimSpace(attribute.Value), "javascript:")
		if isURL || strings.HasPrefix(strings.ToLower(attribute.Name.Local), "on") {
			script.write(code+"\n", line, 0)
		}
	}
}
