package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

var tableHeadings = map[string]string{
	"languages": "Languages", "phases": "Phases", "classes": "Vulnerability classes", "cells": "By vulnerability class",
}

// missingTables appends those tables that the author did not place.
func (p *page) missingTables(names ...string) {
	for _, name := range names {
		if !slices.Contains(p.tables, name) && len(p.rows(name)) > 1 {
			p.paragraph()
			p.generate(p.text, markdown.Span{}, "## "+tableHeadings[name]+"\n\n")
			p.table(name, p.text, markdown.Span{})
		}
	}
}

func (p *page) table(name string, text *skillpack.Text, at markdown.Span) {
	if name == "cells" && p.language == nil {
		p.report(badDirective.At(text.Locate(at.Start, at.End), "only a language's skill has cells"))
		return
	}
	p.tables = append(p.tables, name)
	p.part("the table of "+name, func() { p.generate(text, at, formatTable(p.rows(name))) })
}

// rows returns a table, its header first.
func (p *page) rows(name string) (rows [][]string) {
	switch name {
	case "languages":
		rows = append(rows, []string{"Language", "Files", "Skill"})
		for _, language := range p.Languages {
			rows = append(rows, []string{language.Title, code(language.Detect...), code(language.Name)})
		}
	case "phases":
		rows = append(rows, []string{"Order", "Skill", "Role", "Reads", "Writes"})
		for i, phase := range p.Phases {
			role := ""
			if agent := p.Agent(phase.Role); agent != nil {
				role = code(agent.Name)
			}
			rows = append(rows, []string{strconv.Itoa(i + 1), code(phase.Name), role, code(phase.Reads...), code(phase.Writes...)})
		}
	case "classes":
		rows = append(rows, []string{"Class", "Applies when"})
		for _, class := range p.Classes {
			rows = append(rows, []string{p.classLink(class.ID), class.Applies})
		}
	case "cells":
		rows = append(rows, []string{"Class", "Bad/good pairs"})
		for _, class := range p.Classes {
			rows = append(rows, []string{"[" + class.ID + "](" + p.linkTo(cellPath(class)) + ")", strconv.Itoa(len(pairsOf(p.language, class)))})
		}
	}
	return rows
}

func (p *page) classLink(id string) string {
	class := p.Classes[slices.IndexFunc(p.Classes, func(c *matrix.Class) bool { return c.ID == id })]
	node, err := p.compiler.Files.Stat(class.Path)
	if err != nil || p.path == "" {
		return id
	}
	return fmt.Sprintf("[%s](%s)", id, p.linkTo(p.cite(node)))
}

// standard appends a standard's entries, each with the classes that it leads to.
func (p *page) standard(standard *matrix.Standard) {
	rows := [][]string{{"Id", "Title", "Classes"}}
	for _, entry := range standard.Entries {
		var links []string
		for _, id := range entry.Classes {
			links = append(links, p.classLink(id))
		}
		rows = append(rows, []string{entry.ID, entry.Title, strings.Join(links, ", ")})
	}
	if p.paragraph(); len(p.out) == 0 {
		p.generate(standard.Text, markdown.Span{}, "# "+standard.Title+"\n\n")
	}
	p.generate(standard.Text, markdown.Span{}, formatTable(rows))
}

func code(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

func formatTable(rows [][]string) string {
	if len(rows) < 2 {
		return ""
	}
	var out strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			out.WriteString("| " + strings.ReplaceAll(oneLine(cell), "|", `\|`) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
