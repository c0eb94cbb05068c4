package render

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// A document is a source file, parsed at most once however many skills use it.
type document struct {
	path   string
	text   *skillpack.Text
	body   int // the offset after the frontmatter
	parsed func() parsed
}

type parsed struct {
	marks    []mark // in order
	headings []markdown.Heading
}

// A mark is a stretch of a document that the output may change.
type mark struct {
	markdown.Span
	kind     markKind
	argument string
	at       markdown.Span // what messages point at
	alone    bool          // a directive with a line to itself, which its span then covers
	faulty   bool          // a directive that has been reported, and is kept only to pair with its other end
	link     markdown.Link
}

type markKind int

const (
	wholeLink markKind = iota
	destination
	labelUse        // the end of a link that names a definition, from the bracket that closes its text
	labelDefinition // the lines of a definition that its own file uses
	include
	table
	hostStart
	hostEnd
	proof
	half // the place of a label above a pair's fence
)

func (c *compiler) document(path string) *document {
	load, ok := c.documents.Load(path)
	if !ok {
		load, _ = c.documents.LoadOrStore(path, sync.OnceValue(func() *document { return c.load(path) }))
	}
	return load.(func() *document)()
}

func (c *compiler) load(path string) *document {
	doc := &document{path: path}
	doc.parsed = sync.OnceValue(func() parsed { return c.parse(doc) })
	if known, ok := c.parts[path]; ok {
		doc.text, doc.body = known.Text, known.Body
		return doc
	}
	node, _ := c.Files.Stat(path) // callers have found it
	text, problems := c.Files.Text(node)
	c.report(problems...)
	doc.text = text
	if found, err := skillpack.SplitFrontmatter(text.Data); err == nil && skillpack.IsMarkdown(path) && hasKey(text.Data[found.Start:found.End]) {
		doc.body = found.Body
	} else if err != nil && skillpack.IsMarkdown(path) && bytes.ContainsAny(text.Data[:min(len(text.Data), 1)], "+{;-") {
		_, doc.body, _ = decode.Frontmatter(text) // TOML or JSON; if it is neither, it is text
	}
	return doc
}

// hasKey tells frontmatter from prose between two rules.
func hasKey(yaml []byte) bool {
	for line := range bytes.Lines(yaml) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			key, _, found := bytes.Cut(line, []byte(":"))
			return found && !bytes.ContainsAny(key, " [*")
		}
	}
	return false
}

func (c *compiler) parse(doc *document) parsed {
	if !skillpack.IsMarkdown(doc.path) {
		return parsed{}
	}
	outline := markdown.Parse(doc.text.Data, doc.body)
	marks := c.directives(doc.text, outline.Comments)
	if slices.ContainsFunc(marks, func(m mark) bool { return !m.alone }) {
		outline, marks = parseAround(doc, marks)
	}
	if at := outline.TooComplex; at >= 0 {
		c.report(tooLarge.At(doc.text.Locate(at, at+1), "the Markdown has too many brackets or nested blocks to find its links").
			WithHint("put such text in a code fence, or the file under assets/"))
	}
	marks = c.balanceHosts(doc.text, marks)
	marks = slices.Concat(marks, labelMarks(doc.text.Data, outline.Links), linkMarks(doc.text.Data, outline.Links))
	if pair := c.parts[doc.path].pair; pair != nil {
		marks = append(marks, fenceMarks(pair)...)
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.Start, b.Start) })
	return parsed{marks, outline.Headings}
}

// parseAround parses again with the directives as plain words, since Markdown
// sees no links or code on a line that starts with a comment.
func parseAround(doc *document, directives []mark) (*markdown.Outline, []mark) {
	masked := bytes.Clone(doc.text.Data)
	for _, m := range directives {
		if !m.alone {
			copy(masked[m.Start:], bytes.Repeat([]byte("x"), m.End-m.Start))
		}
	}
	outline := markdown.Parse(masked, doc.body)
	return outline, slices.DeleteFunc(directives, func(m mark) bool {
		i, _ := slices.BinarySearchFunc(outline.CodeSpans, m.End, func(code markdown.Code, end int) int { return cmp.Compare(code.End, end) })
		return i < len(outline.CodeSpans) && outline.CodeSpans[i].Start <= m.Start
	})
}

func linkMarks(text []byte, links []markdown.Link) (marks []mark) {
	for _, link := range links {
		if path, _, local := markdown.LocalTarget(link.Target); !local || path == "" {
			continue
		}
		whole := mark{Span: link.Span, kind: wholeLink, link: link, at: link.Destination}
		switch link.Kind {
		case markdown.Reference:
			marks = append(marks, whole)
			continue
		case markdown.Definition:
			whole.Span = definitionLines(text, link)
		}
		marks = append(marks, whole, mark{Span: link.Destination, kind: destination, link: link, at: link.Destination})
	}
	return marks
}

func definitionLines(text []byte, link markdown.Link) markdown.Span {
	return lines(text, markdown.Span{Start: max(bytes.LastIndex(text[:link.Start], []byte("]:")), 0), End: link.End})
}

// labelMarks lets text go into another page with its links written in full.
// There, its labels could clash with others, or be cut off from their definitions.
func labelMarks(text []byte, links []markdown.Link) (marks []mark) {
	definitions, used := map[string]markdown.Link{}, map[string]bool{}
	for _, link := range links {
		if link.Kind == markdown.Definition {
			definitions[link.Target] = link
		}
	}
	for _, link := range links {
		if definition, ok := definitions[link.Target]; ok && link.Kind == markdown.Reference {
			whole := string(text[link.Start:link.End])
			closing := link.Start + strings.IndexByte(whole, '[') + 1 + len(linkText(whole))
			marks = append(marks, mark{Span: markdown.Span{Start: closing, End: link.End}, kind: labelUse, link: definition})
			used[link.Target] = true
		}
	}
	for _, link := range links {
		if link.Kind == markdown.Definition && used[link.Target] {
			marks = append(marks, mark{Span: definitionLines(text, link), kind: labelDefinition, alone: true})
		}
	}
	return marks
}

func fenceMarks(pair *matrix.Pair) (marks []mark) {
	labels := map[string]string{"bad": "Bad", "good": "Good", "lookalike": "Safe, though it looks alike"}
	for tag, fence := range pair.Fences {
		whole := lines(pair.Text.Data, markdown.Span{Start: fence.Start, End: fence.End - 1})
		if slices.Contains(matrix.ProofTags, tag) {
			marks = append(marks, mark{Span: whole, kind: proof, alone: true})
		} else if whole.Start == fence.Start {
			marks = append(marks, mark{Span: markdown.Span{Start: fence.Start, End: fence.Start}, kind: half, argument: labels[tag], at: whole})
		}
	}
	return marks
}

// lines widens a span to whole lines, with the last one's end.
func lines(text []byte, s markdown.Span) markdown.Span {
	s.Start = bytes.LastIndexByte(text[:s.Start], '\n') + 1
	if i := bytes.IndexByte(text[s.End:], '\n'); i >= 0 {
		s.End += i + 1
	} else {
		s.End = len(text)
	}
	return s
}

// section returns the text under a heading, or else all of the body below its title.
func (doc *document) section(title string) markdown.Span {
	text, headings := doc.text.Data, doc.parsed().headings
	for i, heading := range headings {
		if !strings.HasPrefix(strings.ToLower(strings.TrimSpace(heading.Text)), title) {
			continue
		}
		end := len(text)
		if next := slices.IndexFunc(headings[i+1:], func(h markdown.Heading) bool { return h.Level <= heading.Level }); next >= 0 {
			end = bytes.LastIndexByte(text[:headings[i+1+next].Start], '\n') + 1
		}
		return markdown.Span{Start: doc.below(heading), End: end}
	}
	return doc.belowTitle()
}

// below returns the offset after a heading's line, and after its underline if it has one.
func (doc *document) below(heading markdown.Heading) int {
	text := doc.text.Data
	line := lines(text, markdown.Span{Start: heading.Start, End: heading.Start})
	if bytes.HasPrefix(bytes.TrimLeft(text[line.Start:], " \t>"), []byte("#")) {
		return line.End
	}
	if next := lines(text, markdown.Span{Start: line.End, End: line.End}); len(bytes.Trim(text[next.Start:next.End], " \t\n=-")) == 0 {
		return next.End
	}
	return line.End
}

func (doc *document) belowTitle() markdown.Span {
	body := trimBlankLines(doc.text.Data, markdown.Span{Start: doc.body, End: len(doc.text.Data)})
	if headings := doc.parsed().headings; len(headings) > 0 && headings[0].Level == 1 && headings[0].Start == body.Start {
		body.Start = doc.below(headings[0])
	}
	return markdown.Span{Start: body.Start, End: len(doc.text.Data)}
}

// trimBlankLines keeps the line end of the last line that is not blank.
func trimBlankLines(text []byte, s markdown.Span) markdown.Span {
	inner := text[s.Start:s.End]
	first := len(inner) - len(bytes.TrimLeft(inner, " \t\n"))
	if first == len(inner) {
		return markdown.Span{Start: s.End, End: s.End}
	}
	kept := lines(inner, markdown.Span{Start: first, End: len(bytes.TrimRight(inner, " \t\n"))})
	return markdown.Span{Start: s.Start + kept.Start, End: s.Start + kept.End}
}
