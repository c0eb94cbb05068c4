package render

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// maxIncludes bounds includes that multiply without adding text.
const maxIncludes = 10_000

// A page is one Markdown file as it is being written.
type page struct {
	*builder
	origin
	path      string // inside the skill; "" for a subagent
	out       []byte
	indent    string   // goes before each line of what is included
	including []string // the documents being written, outermost first
	includes  int
	depth     int
	tables    []string // those placed so far
	overflown bool
}

func (b *builder) newPage(path string, text *skillpack.Text) *page {
	return &page{builder: b, path: path, origin: origin{text: text}}
}

func (p *page) put(data []byte, from segment) {
	for len(data) > 0 && !p.overflown {
		if p.depth > 0 && len(p.out) > skillpack.MaxMarkdownBytes {
			p.overflow(from.text.Locate(from.start, from.start))
		}
		n := len(data)
		if p.indent != "" {
			n = lines(data, markdown.Span{}).End
			if bytes.HasSuffix(p.out, []byte("\n")) && (n > 1 || strings.Contains(p.indent, ">")) {
				p.out = append(p.out, p.indent...)
			}
		}
		from.at = len(p.out)
		p.segments = append(p.segments, from)
		if p.out == nil && !from.generated {
			p.out = data[:n:n] // most files need no copy
		} else {
			p.out = append(p.out, data[:n]...)
		}
		if data = data[n:]; !from.generated {
			from.start += n
		}
	}
}

func (p *page) overflow(at skillpack.Location) {
	p.report(tooLarge.At(at, "with its includes, %s is over the limit of %d MiB or %d includes", p.text.Path, skillpack.MaxMarkdownBytes>>20, maxIncludes))
	p.overflown = true
}

func (p *page) source(text *skillpack.Text, start, end int) {
	if start < end {
		p.put(text.Data[start:end], segment{text: text, start: start, end: end})
	}
}

// generate writes text that stands for a place in the source.
func (p *page) generate(text *skillpack.Text, at markdown.Span, generated string) {
	p.put([]byte(generated), segment{text: text, start: at.Start, end: at.End, generated: true})
}

// paragraph makes sure that what follows starts a block of its own.
func (p *page) paragraph() {
	for len(p.out) > 0 && !bytes.HasSuffix(p.out, []byte("\n\n")) {
		p.out = append(p.out, '\n')
	}
}

func (p *page) endWithOneNewline() {
	if trimmed := bytes.TrimRight(p.out, "\n"); len(trimmed) < len(p.out) {
		p.out = append(slices.Clip(trimmed), '\n')
	}
}

// part records what write adds, so that a blown budget can say what cost what.
func (p *page) part(label string, write func()) {
	i := len(p.parts)
	p.parts = append(p.parts, span{label: label, depth: p.depth, start: len(p.out)})
	p.depth++
	write()
	p.depth--
	p.parts[i].end = len(p.out)
}

// document writes the whole of a document's body.
func (p *page) document(doc *document) {
	body := markdown.Span{Start: doc.body, End: len(doc.text.Data)}
	known := p.compiler.parts[doc.path]
	if known.Document != nil && known.name == "" {
		body = trimBlankLines(doc.text.Data, body)
	}
	if known.pair == nil && p.untouched(doc) {
		p.source(doc.text, body.Start, body.End)
	} else {
		p.stretch(doc, body)
	}
}

func (p *page) stretch(doc *document, s markdown.Span) {
	p.including = append(p.including, doc.path)
	marks, cursor := doc.parsed().marks, s.Start
	for i, m := range marks {
		if m.Start < cursor || m.Start >= s.End || p.overflown {
			continue
		}
		p.source(doc.text, cursor, m.Start)
		cursor = p.apply(doc, m, marks[i+1:])
		// What wrote nothing leaves no second blank line.
		if m.alone && bytes.HasSuffix(p.out, []byte("\n\n")) && bytes.HasPrefix(doc.text.Data[cursor:], []byte("\n")) {
			cursor++
		}
	}
	p.source(doc.text, cursor, s.End)
	p.including = p.including[:len(p.including)-1]
}

// apply writes what a mark stands for, and returns where the source goes on.
func (p *page) apply(doc *document, m mark, rest []mark) int {
	switch m.kind {
	case wholeLink, destination:
		replacement, changed := p.link(doc, m)
		if !changed {
			return m.Start
		}
		p.generate(doc.text, m.Span, replacement)
	case labelUse, labelDefinition:
		if p.depth == 0 {
			return m.Start
		} else if m.kind == labelUse {
			p.generate(doc.text, m.link.Destination, "]("+p.defined(doc, m.link)+")")
		}
	case include:
		p.inPlace(doc, m, func() { p.include(doc, m) })
	case table:
		p.inPlace(doc, m, func() { p.table(m.argument, doc.text, m.at) })
	case half:
		p.generate(doc.text, m.at, m.argument+":\n")
	case hostStart:
		return p.hostBlock(doc, m, rest[slices.IndexFunc(rest, func(m mark) bool { return m.kind == hostEnd })])
	case hostEnd:
		if p.host == "" && m.alone {
			p.generate(doc.text, m.at, "\n"+string(doc.text.Data[m.Start:m.at.Start])+"**(End of that host's part.)**\n\n")
		} else if p.host == "" {
			p.generate(doc.text, m.at, ")")
		}
	case proof:
	}
	return m.End
}

func (p *page) hostBlock(doc *document, start, end mark) int {
	if start.faulty {
		return start.End
	}
	p.hostSpecific, p.needsCompiling = true, true
	if p.host != "" && p.host != start.argument {
		return end.End
	}
	label := hosts.All[slices.Index(hosts.IDs(), start.argument)].Title + " only:"
	if p.host == "" && start.alone {
		p.paragraph()
		p.generate(doc.text, start.at, string(doc.text.Data[start.Start:start.at.Start])+"**"+label+"**\n\n")
	} else if p.host == "" {
		p.generate(doc.text, start.at, "("+label+" ")
	}
	return start.End
}

// inPlace keeps what write adds inside the list item, quote or line that holds the directive.
func (p *page) inPlace(doc *document, m mark, write func()) {
	outer, before := p.indent, string(doc.text.Data[lines(doc.text.Data, m.at).Start:m.at.Start])
	if strings.Trim(before, " \t>-*+.)0123456789") == "" {
		p.indent += strings.Map(func(r rune) rune {
			if r == '>' || r == '\t' {
				return r
			}
			return ' '
		}, before)
	}
	start := len(p.out)
	write()
	p.indent = outer
	if len(p.out) > start && !m.alone {
		p.out = p.out[:start+len(bytes.TrimRight(p.out[start:], "\n"))]
		p.out = slices.Clip(p.out)
	} else if len(p.out) > start && !bytes.HasSuffix(p.out, []byte("\n")) {
		p.out = append(p.out, '\n')
	}
}

func (p *page) include(doc *document, m mark) {
	p.needsCompiling = true
	at := func() skillpack.Location { return doc.text.Locate(m.at.Start, m.at.End) }
	target, fragment, _ := markdown.LocalTarget(m.argument)
	node, err := p.find(target, p.resolve(doc, target))
	p.includes++
	switch {
	case errors.Is(err, matrix.ErrExcluded):
	case target == "":
		p.report(badDirective.At(at(), "an include takes the relative path of a file in the source"))
	case err != nil:
		p.report(p.notFound(at(), "include", doc, target, err))
	case fragment != "":
		p.report(badDirective.At(at(), "an include takes a whole file, not the section #%s", fragment).WithHint("move that section to a file of its own"))
	case node.IsDir:
		p.report(badDirective.At(at(), "%s is a folder, and an include takes one file", target))
	case slices.Contains(p.including, node.Path):
		circle := slices.Concat(p.including[slices.Index(p.including, node.Path):], []string{node.Path})
		p.report(includeCycle.At(at(), "the includes form a cycle: %s", strings.Join(circle, " -> ")).WithHint("make one of them a link"))
	case len(p.including) > skillpack.MaxIncludeDepth:
		p.report(tooLarge.At(at(), "includes nest over the limit of %d deep", skillpack.MaxIncludeDepth))
		p.overflown = true
	case p.includes > maxIncludes || len(p.out) > skillpack.MaxMarkdownBytes:
		p.overflow(at())
	default:
		included := p.compiler.document(node.Path)
		p.part(included.text.Path, func() {
			p.stretch(included, trimBlankLines(included.text.Data, markdown.Span{Start: included.body, End: len(included.text.Data)}))
		})
	}
}
