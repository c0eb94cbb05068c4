// Package markdown finds the parts of a Markdown file that skillpack acts on,
// with their byte offsets, in time that is bounded by the file's size.
package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A Span is a range of bytes.
type Span struct{ Start, End int }

// An Outline is what a file holds. Each list is in the order of the text.
type Outline struct {
	Links     []Link
	CodeSpans []Code
	Fences    []Fence
	Headings  []Heading
	Comments  []Span   // HTML comments outside code, with their delimiters
	IDs       []string // id and name attributes of HTML tags
	// TooComplex is where the parser gave up on thousands of brackets or nested
	// blocks, or -1. The outline is then incomplete.
	TooComplex int
}

// LinkKind is how a link is written.
type LinkKind int

// The kinds of link. A use of a definition, as in [text][label], is Reference
// and shares the definition's destination.
const (
	Inline LinkKind = iota
	Image
	Definition
	Reference
	Attribute // href or src in HTML
)

// A Link is one pointer to a file or a URL.
type Link struct {
	Span        // the whole of it; for a definition or an attribute, as Destination
	Kind        LinkKind
	Target      string // with Markdown's escapes resolved
	Destination Span   // the target as written; empty for a Reference
}

// Code is a code span's content.
type Code struct {
	Span
	InLink bool // it is the text of a link
}

// A Fence is a fenced code block, from its opening marker to the end of its last line.
type Fence struct {
	Span
	Info   string
	Closed bool
	lines  text.Lines
	from   int
}

// Code returns the fence's content, given the text that was parsed.
func (f Fence) Code(source []byte) []byte { return f.lines.Bytes(source[f.from:]) }

// A Heading starts a section.
type Heading struct {
	Start, Level int
	Text         string // without links' targets, code marks and HTML
}

// Parse outlines source from the offset from on. Offsets count from the start of source.
func Parse(source []byte, from int) *Outline {
	b := &builder{source: source[from:], from: from, outline: &Outline{TooComplex: -1}}
	context := parser.NewContext()
	context.Set(builderKey, b)
	document := boundedParser().Parse(withoutFootnotes(b.source), parser.WithContext(context))
	// The walk cannot fail, and the parser has bounded its depth.
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			b.visit(node)
		}
		return ast.WalkContinue, nil
	})
	return b.outline
}

// withoutFootnotes makes prose of `[^1]: Ibid.`, which CommonMark takes for the definition of a link.
func withoutFootnotes(source []byte) []byte {
	if !bytes.Contains(source, []byte("[^")) {
		return source
	}
	masked := bytes.Clone(source)
	for line := range bytes.Lines(masked) {
		line = bytes.TrimLeft(line, " >")
		if end := bytes.IndexByte(line, ']'); bytes.HasPrefix(line, []byte("[^")) && end > 0 && bytes.HasPrefix(line[end:], []byte("]:")) {
			line[end+1] = '.'
		}
	}
	return masked
}

type builder struct {
	source  []byte
	from    int
	outline *Outline
	parsing
}

func (b *builder) span(start, end int) Span { return Span{b.from + start, b.from + end} }

func (b *builder) visit(node ast.Node) {
	o := b.outline
	switch n := node.(type) {
	case *ast.Link:
		b.link(n, Inline, n.Destination, n.Reference)
	case *ast.Image:
		b.link(n, Image, n.Destination, n.Reference)
	case *ast.LinkReferenceDefinition:
		at := b.span(n.Destination.Index().Start, n.Destination.Index().Stop)
		o.Links = append(o.Links, Link{Span: at, Kind: Definition, Target: n.Destination.Value(b.source), Destination: at})
	case *ast.CodeSpan:
		if parts := n.Value.Indices(); len(parts) > 0 {
			_, inLink := n.Parent().(*ast.Link)
			o.CodeSpans = append(o.CodeSpans, Code{b.span(parts[0].Start, parts[len(parts)-1].Stop), inLink})
		}
	case *ast.CodeBlock:
		if fence, ok := b.fences[node]; ok {
			fence.Info, fence.lines, fence.from = n.Info.Value(b.source), n.Value, b.from
			o.Fences = append(o.Fences, *fence)
		}
	case *ast.Heading:
		var words strings.Builder
		b.plainText(&words, n)
		o.Headings = append(o.Headings, Heading{b.from + max(n.Pos(), 0), n.Level, words.String()})
	case *ast.RawHTML:
		if parts := n.Value.Indices(); len(parts) > 0 {
			b.html(parts[0].Start, parts[len(parts)-1].Stop)
		}
	case *ast.HTMLBlock:
		if lines := n.Value.Segments(); len(lines) > 0 {
			b.html(lines[0].Start, lines[len(lines)-1].Stop)
		}
	}
}

func (b *builder) link(node ast.Node, kind LinkKind, destination text.SingleLineValue, reference *ast.ReferenceLink) {
	link := Link{Span: b.span(node.Pos(), max(b.linkEnds[node], node.Pos())), Kind: kind, Target: destination.Value(b.source)}
	switch {
	case reference != nil:
		link.Kind = Reference
	case link.Target == "":
		return
	default:
		link.Destination = b.span(destination.Index().Start, destination.Index().Stop)
	}
	b.outline.Links = append(b.outline.Links, link)
}

func (b *builder) plainText(words *strings.Builder, parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			words.WriteString(n.Value.Value(b.source))
		case *ast.CodeSpan:
			words.WriteString(n.Value.Value(b.source))
		case *ast.AutoLink:
			words.WriteString(n.Label.Value(b.source))
		case *ast.Link:
			b.plainText(words, n)
		}
	}
}

// lineEnd returns the offset after the line that holds offset.
func lineEnd(source []byte, offset int) int {
	if i := bytes.IndexByte(source[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(source)
}
