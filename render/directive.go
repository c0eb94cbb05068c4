package render

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

var tableNames = []string{"languages", "phases", "classes", "cells"}

func (c *compiler) directives(text *skillpack.Text, comments []markdown.Span) (marks []mark) {
	for _, comment := range comments {
		m, found, mistake := readDirective(string(text.Data[comment.Start:comment.End]))
		if mistake != "" {
			c.report(badDirective.At(text.Locate(comment.Start, comment.End), "the comment looks like a directive, but would do nothing").
				WithHint("%s", mistake))
		}
		if m.faulty = mistake != ""; !found {
			continue
		}
		m.Span, m.at = comment, comment
		if line := lines(text.Data, comment); len(bytes.Trim(text.Data[line.Start:comment.Start], " \t>")) == 0 &&
			len(bytes.TrimSpace(text.Data[comment.End:line.End])) == 0 {
			m.Span, m.alone = line, true
		}
		marks = append(marks, m)
	}
	return marks
}

// readDirective takes a comment for a directive if it has a keyword with the
// kind of argument that follows it, so that "Include: the date" stays a note.
func readDirective(comment string) (m mark, found bool, mistake string) {
	inner := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->"), " \t\n-")
	switch strings.ToLower(strings.Join(strings.Fields(inner), "")) {
	case "/host":
		return mark{kind: hostEnd}, true, ""
	case "endhost", `\host`, "host/", "/hosts", "/host:claude", "/host:codex":
		return mark{kind: hostEnd}, true, "end a host block with <!-- /host -->"
	}
	word, argument, colon := strings.Cut(inner, ":")
	if !colon {
		word, argument, _ = strings.Cut(inner, " ")
	}
	word, argument = strings.TrimSpace(word), strings.Trim(argument, " \t\n\"'")
	keyword := skillpack.Suggest(word, []string{"include", "host", "table"})
	exact := strings.EqualFold(word, keyword) && colon
	choices, lower := map[string][]string{"host": hosts.IDs(), "table": tableNames}[keyword], strings.ToLower(argument)
	switch {
	case keyword == "", keyword == "include" && !namesFile(argument, exact && word == keyword):
		return m, false, ""
	case keyword != "include" && !slices.Contains(choices, lower):
		if exact && (word == keyword || skillpack.Suggest(argument, choices) != "") {
			mistake = "there is no " + keyword + ` "` + argument + `"; ` + skillpack.ChoiceHint(argument, choices)
		}
		return mark{kind: hostStart}, keyword == "host" && mistake != "", mistake
	case !exact:
		return mark{kind: hostStart}, keyword == "host", "write <!-- " + keyword + ": " + argument + " -->"
	case keyword == "include":
		return mark{kind: include, argument: argument}, true, ""
	case keyword == "table":
		return mark{kind: table, argument: lower}, true, ""
	}
	return mark{kind: hostStart, argument: lower}, true, ""
}

func namesFile(argument string, surelyDirective bool) bool {
	oneWord := !strings.ContainsAny(argument, " \n")
	return skillpack.IsMarkdown(argument) && (oneWord || surelyDirective || argument[0] == '.') ||
		oneWord && (surelyDirective || len(path.Ext(argument)) > 1)
}

// balanceHosts reports and drops the marks of host blocks that do not pair up.
func (c *compiler) balanceHosts(text *skillpack.Text, marks []mark) (kept []mark) {
	complain := func(m mark, message, hint string) {
		if !m.faulty {
			c.report(badDirective.At(text.Locate(m.at.Start, m.at.End), "%s", message).WithHint("%s", hint))
		}
	}
	open, nested := -1, 0
	for _, m := range marks {
		switch {
		case m.kind == hostStart && open >= 0:
			complain(m, "a host block starts inside another", "end the first with <!-- /host -->")
			nested++
			continue
		case m.kind == hostEnd && open < 0 && nested > 0:
			nested--
			continue
		case m.kind == hostEnd && open < 0:
			complain(m, "no host block is open here", "start one with <!-- host: claude -->, or remove this")
			continue
		case m.kind == hostStart:
			open = len(kept)
		case m.kind == hostEnd:
			open = -1
		}
		kept = append(kept, m)
	}
	if open >= 0 {
		complain(kept[open], "the host block is never closed", "end it with <!-- /host -->")
		kept = slices.Delete(kept, open, open+1)
	}
	return kept
}
