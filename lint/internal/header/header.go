// Package header reads a file's frontmatter as its author meant it, however it is written. Each way in which the file
// falls short of that is a Problem, with the edits that mend it.
package header

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

// A Cause is a kind of Problem, named as the rule that reports it.
type Cause string

// The causes.
const (
	ByteOrderMark Cause = "byte-order-mark"
	Encoding      Cause = "wrong-encoding"
	Missing       Cause = "missing-frontmatter"
	Preamble      Cause = "text-before-frontmatter"
	Fence         Cause = "broken-frontmatter-fence"
	Foreign       Cause = "frontmatter-not-yaml"
	Unquoted      Cause = "unquoted-value"
	Hash          Cause = "unquoted-hash"
	Dashes        Cause = "dashes-in-frontmatter"
	Indentation   Cause = "bad-indentation"
	Duplicate     Cause = "duplicate-key"
	Invalid       Cause = "invalid-yaml"
	Limit         Cause = "over-limit"
)

// A Problem is one flaw, at a range of Header.Text.
type Problem struct {
	Cause      Cause
	Start, End int
	Message    string
	Hint       string
	// Clear says that the file has one meaning here, so that a fix may write it. Otherwise the edits are a guess, which
	// serves only to check the rest of the file.
	Clear bool

	edits []edit
}

type edit struct {
	start, end int
	text       string
}

// A Header is the frontmatter of one file.
type Header struct {
	Text     []byte     // the whole file as UTF-8, without a byte order mark
	Fields   *yaml.Node // the mapping that was meant, or nil
	Body     int        // where the body starts in Text
	Problems []Problem
	Parser   hosts.Parser

	data       []byte
	start, end int    // the YAML between the fences
	newline    string // as the file writes it
	mended     *skillpack.Text
	inner      []edit // what turned Text[start:end] into mended
}

// Read reads the frontmatter of a file.
func Read(data []byte) *Header {
	h := &Header{data: data, newline: "\n"}
	h.decode()
	if first, _, _ := bytes.Cut(h.Text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		h.newline = "\r\n"
	}
	if !h.convertForeign() && h.findFences() {
		h.readFields()
	}
	return h
}

func (h *Header) decode() {
	h.Text = skillpack.Decode(h.data)
	switch {
	case bytes.HasPrefix(h.data, []byte("\uFEFF")):
		h.Text = h.data[len("\uFEFF"):]
		h.add(Problem{Cause: ByteOrderMark, Clear: true, Message: "the file starts with a BOM", Hint: "save it as UTF-8 without a byte order mark"})
	case bytes.HasPrefix(h.data, []byte{0xFF, 0xFE}), bytes.HasPrefix(h.data, []byte{0xFE, 0xFF}):
		whole := !bytes.ContainsAny(h.Text, "\x00\uFFFD")
		h.add(Problem{Cause: Encoding, Clear: whole, Message: "the file is UTF-16", Hint: "save it as UTF-8"})
	case bytes.IndexByte(h.data[:min(len(h.data), 2)], 0) >= 0:
		h.Text = bytes.ReplaceAll(h.data, []byte{0}, nil)
		h.add(Problem{Cause: Encoding, Message: "the file holds NUL bytes, as UTF-16 does", Hint: "save it as UTF-8"})
	}
	if !utf8.Valid(h.Text) {
		at := skillpack.NotText(h.Text)
		h.add(Problem{
			Cause: Encoding, Start: at, End: at + 1, Message: fmt.Sprintf("the file is not UTF-8: byte 0x%02X is from another encoding", h.Text[at]),
			Hint: "save it as UTF-8; which encoding it has now cannot be told for sure",
		})
		h.Text = bytes.ToValidUTF8(h.Text, []byte("?"))
	}
	if bytes.HasPrefix(h.Text, []byte("---\r")) && bytes.IndexByte(h.Text, '\n') < 0 {
		h.Text = bytes.ReplaceAll(h.Text, []byte("\r"), []byte("\n"))
		h.add(Problem{Cause: Encoding, Message: "its lines end in CR alone", Hint: "save it with LF or CRLF line endings"})
	}
}

func (h *Header) add(p Problem) { h.Problems = append(h.Problems, p) }

// Has reports whether there is a problem of that cause.
func (h *Header) Has(cause Cause) bool {
	return slices.ContainsFunc(h.Problems, func(p Problem) bool { return p.Cause == cause })
}

// Description returns the description that was meant, or "".
func (h *Header) Description() string { return hosts.FieldText(h.Fields, "description") }

// Original returns the file as it was read.
func (h *Header) Original() []byte { return h.data }

// Guessed reports whether Fields may lack a value, because its YAML could not be mended.
func (h *Header) Guessed() bool {
	return slices.ContainsFunc(h.Problems, func(p Problem) bool { return p.Cause == Invalid && !p.Clear })
}

// Fixed is Mend for a file that has one clear meaning. It returns nil for any other, or if nothing is to change.
func (h *Header) Fixed(leave ...Cause) []byte {
	if slices.ContainsFunc(h.Problems, func(p Problem) bool { return !p.Clear }) {
		return nil
	}
	mended := h.Mend(leave...)
	if bytes.Equal(mended, h.data) {
		return nil
	}
	again := Read(mended)
	if again.Description() != h.Description() || slices.ContainsFunc(again.Problems, func(p Problem) bool { return !slices.Contains(leave, p.Cause) }) {
		return nil
	}
	return mended
}

// Mend returns the file with all its problems mended, but for those of the causes that it is told to leave.
func (h *Header) Mend(leave ...Cause) []byte {
	var edits []edit
	var mark []byte
	for _, p := range h.Problems {
		switch {
		case !slices.Contains(leave, p.Cause):
			edits = append(edits, p.edits...)
		case p.Cause == Encoding:
			return h.data
		case p.Cause == ByteOrderMark:
			mark = []byte("\uFEFF")
		}
	}
	return apply(mark, h.Text, 0, edits)
}

// apply appends to out the edited text, which starts at offset from of the file.
func apply(out, text []byte, from int, edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	done := 0
	for _, e := range edits {
		if e.start-from >= done {
			out = append(append(out, text[done:e.start-from]...), e.text...)
			done = e.end - from
		}
	}
	return append(out, text[done:]...)
}

// Span returns where a node of Fields is written in Text.
func (h *Header) Span(node *yaml.Node) (start, end int) {
	if h.mended == nil || node == nil {
		return h.start, h.start
	}
	start = h.start + h.mended.Offset(node.Line, node.Column)
	for _, e := range h.inner {
		if start > e.start {
			start = max(e.start, start-len(e.text)+e.end-e.start)
		}
	}
	start = min(start, h.end)
	if node.Kind == yaml.ScalarNode && node.Style == 0 {
		return start, start + len(node.Value)
	}
	return start, h.end
}

// readFields mends the YAML field by field, and parses the result.
func (h *Header) readFields() {
	source := h.Text[h.start:h.end]
	root, err := h.Parser.ParseForAll(string(source))
	if h.overLimit(root, err) {
		return
	}
	before := len(h.Problems)
	h.checkFields(root, err == nil)
	for _, p := range h.Problems[before:] {
		h.inner = append(h.inner, p.edits...)
	}
	if h.inner != nil {
		source = apply(nil, source, h.start, h.inner)
		root, err = h.Parser.ParseForAll(string(source))
	}
	h.mended = skillpack.NewText("", source)
	switch {
	case h.inner != nil && h.overLimit(root, err):
	case err != nil:
		at, message := describe(err)
		start, end := h.Span(at)
		h.add(Problem{Cause: Invalid, Start: start, End: end, Message: message, Hint: invalidHint})
	case root == nil:
		h.Fields = &yaml.Node{Kind: yaml.MappingNode}
	case root.Kind != yaml.MappingNode:
		h.add(Problem{Cause: Invalid, Start: h.start, End: h.end, Message: "the frontmatter is not `key: value` lines", Hint: invalidHint})
	default:
		h.Fields = root
		h.checkDuplicates(root)
	}
}

const invalidHint = "write `key: value` lines, indent with spaces, and put quotes around a value that holds symbols"

// describe returns the place and the cause of a parser's error.
func describe(err error) (*yaml.Node, string) {
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		return &yaml.Node{Line: load.Mark.Line, Column: load.Mark.Column}, "the YAML is invalid: " + load.Message
	}
	return &yaml.Node{Line: 1}, "the YAML is invalid: " + err.Error()
}

// checkDuplicates reports the keys that are still given twice, with different values, at any depth.
func (h *Header) checkDuplicates(node *yaml.Node) {
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode {
			if seen[child.Value] {
				start, end := h.Span(child)
				h.add(Problem{
					Cause: Duplicate, Start: start, End: end, Message: fmt.Sprintf("the key %q is given twice", child.Value),
					Hint: "keep the one that you mean; Claude Code takes the last",
				})
			}
			seen[child.Value] = true
		}
		if len(child.Content) > 2 {
			h.checkDuplicates(child)
		}
	}
}
