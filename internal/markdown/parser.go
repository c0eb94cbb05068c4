package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

const (
	// maxWork bounds the sum, over all paragraphs, of what goldmark does in
	// quadratic time. One paragraph may hold some 10,000 brackets and code spans.
	maxWork    = 50_000_000
	maxNesting = 100
)

var builderKey = parser.NewContextKey()

// boundedParser is CommonMark without emphasis, which hides nothing that we look for, and with Markdown between tags.
var boundedParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](shallowParser{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized[parser.BlockParser](fenceParser{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized[parser.BlockParser](shallowParser{parser.NewBlockquoteParser()}, 800),
			util.Prioritized[parser.BlockParser](rawBlockParser{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized[parser.InlineParser](meteredParser{parser.NewCodeSpanParser()}, 100),
			util.Prioritized[parser.InlineParser](meteredParser{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized[parser.InlineParser](meteredParser{parser.NewRawHTMLParser()}, 400),
		),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](meteredDefinitions{}, 100)),
	)
})

// parsing is what the wrappers below learn that goldmark's tree does not keep.
type parsing struct {
	fences   map[ast.Node]*Fence
	linkEnds map[ast.Node]int
	block    ast.Node
	marks    int // seen in block
	work     int
}

func builderOf(context parser.Context) *builder {
	b, _ := context.Get(builderKey).(*builder)
	return b
}

func (b *builder) giveUp(offset int) {
	if b.outline.TooComplex < 0 {
		b.outline.TooComplex = b.from + offset
	}
}

// afford adds to the work done, and reports whether it is still within bounds.
func (b *builder) afford(work, offset int) bool {
	if b.work += work; b.work > maxWork {
		b.giveUp(offset)
	}
	return b.work <= maxWork
}

type meteredParser struct{ parser.InlineParser }

func (p meteredParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	b := builderOf(context)
	if b.block != parent {
		b.block, b.marks = parent, 0
	}
	b.marks++
	if _, at := block.Position(); !b.afford(b.marks, at.Start) {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, context)
	switch node.(type) {
	case *ast.Link, *ast.Image:
		if b.linkEnds == nil {
			b.linkEnds = map[ast.Node]int{}
		}
		_, at := block.Position()
		b.linkEnds[node] = at.Start
	}
	return node
}

func (p meteredParser) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

type meteredDefinitions struct{}

func (meteredDefinitions) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := node.Source()
	if len(lines) == 0 {
		return
	}
	first := lines[0].TrimLeftSpace(reader.Source())
	if !first.IsEmpty() && reader.Source()[first.Start] == '[' && builderOf(context).afford(len(lines)*len(lines), first.Start) {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
	}
}

type shallowParser struct{ parser.BlockParser }

func (p shallowParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if len(context.OpenedBlocks()) > maxNesting {
		_, at := reader.Position()
		builderOf(context).giveUp(at.Start)
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// A rawBlockParser opens a block only for HTML that holds no prose: comments, scripts, tables and their like. A model
// reads what follows <instructions> or <details> as Markdown, with a blank line between them or not.
type rawBlockParser struct{ parser.BlockParser }

func (p rawBlockParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	number, at := reader.Position()
	node, state := p.BlockParser.Open(parent, reader, context)
	if block, ok := node.(*ast.HTMLBlock); ok && block.HTMLBlockKind >= ast.HTMLBlockKind6 && !bytes.Contains(line, []byte("<table")) {
		reader.SetPosition(number, at)
		return nil, parser.NoChildren
	}
	return node, state
}

type fenceParser struct{ parser.BlockParser }

func (p fenceParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	start := line.TrimLeftSpace(reader.Source()).Start
	node, state := p.BlockParser.Open(parent, reader, context)
	if node != nil {
		b := builderOf(context)
		if b.fences == nil {
			b.fences = map[ast.Node]*Fence{}
		}
		b.fences[node] = &Fence{Span: b.span(start, lineEnd(b.source, start))}
	}
	return node, state
}

func (p fenceParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := p.BlockParser.Continue(node, reader, context)
	b := builderOf(context)
	fence := b.fences[node]
	fence.End, fence.Closed = b.from+line.Stop, state&parser.Close != 0
	return state
}
