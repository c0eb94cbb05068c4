package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/matrix"
)

func cellPath(class *matrix.Class) string { return "references/" + class.ID + ".md" }

func pairsOf(language *matrix.Language, class *matrix.Class) []*matrix.Pair {
	return slices.DeleteFunc(slices.Clone(language.Pairs), func(pair *matrix.Pair) bool { return pair.Class != class.ID })
}

// placeCells lets links lead to a cell, and sends links to a pair to the cell that holds it.
func (b *builder) placeCells() {
	if b.language == nil {
		return
	}
	for _, class := range b.Classes {
		b.claim(b.language.Dir()+"/"+cellPath(class), cellPath(class))
		for _, pair := range pairsOf(b.language, class) {
			b.placed[pair.Path] = cellPath(class)
		}
	}
}

func (b *builder) cells() {
	if b.language == nil {
		return
	}
	for _, class := range b.Classes {
		b.cell(class)
	}
}

// cell writes the class's deciding question, the language's own notes on the class, and its pairs.
func (b *builder) cell(class *matrix.Class) {
	p := b.newPage(cellPath(class), class.Text)
	p.generate(class.Text, markdown.Span{}, fmt.Sprintf("# %s in %s\n", oneLine(class.Title), oneLine(b.language.Title)))
	question := b.document(class.Path)
	p.block(question, question.section("deciding question"), "")
	if node, err := b.compiler.Files.Stat(b.language.Dir() + "/" + cellPath(class)); err == nil && !node.IsDir {
		notes := b.document(node.Path)
		p.block(notes, notes.belowTitle(), "")
	}
	for _, pair := range pairsOf(b.language, class) {
		doc := b.document(pair.Path)
		p.block(doc, doc.belowTitle(), pairHeading(pair))
	}
	p.endWithOneNewline()
	b.addPage(p)
}

func (p *page) block(doc *document, s markdown.Span, heading string) {
	p.paragraph()
	p.part(doc.text.Path, func() {
		p.generate(doc.text, markdown.Span{}, heading)
		p.stretch(doc, trimBlankLines(doc.text.Data, s))
	})
}

func pairHeading(pair *matrix.Pair) string {
	var facts []string
	if pair.Library != "" {
		facts = append(facts, oneLine(pair.Library))
	}
	if pair.CWE != 0 {
		facts = append(facts, fmt.Sprintf("CWE-%d", pair.CWE))
	}
	if len(facts) == 0 {
		return "## " + oneLine(pair.Title) + "\n\n"
	}
	return "## " + oneLine(pair.Title) + " (" + strings.Join(facts, ", ") + ")\n\n"
}
