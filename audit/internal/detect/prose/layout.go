package prose

import (
	"slices"
	"sort"
	"strings"
)

// A Layout says where a document's code and comments are.
//
// It is found line by line, not with a Markdown parser: a model reads a fence wherever it sees one, whatever
// CommonMark makes of its indentation.
type Layout struct {
	IsProse  bool // the text is a document, not a program or settings
	Fences   []Fence
	Comments []Span // HTML comments outside fences, which a rendered page does not show
}

// A Fence is the content of a fenced block.
type Fence struct {
	Span
	Opener int // where its first line starts
	Label  string
}

// Outline returns the layout of a document.
func Outline(text string) Layout {
	layout := Layout{IsProse: true, Fences: fences(text)}
	for at := 0; ; {
		i := strings.Index(text[at:], "<!--")
		if i < 0 {
			return layout
		}
		start := at + i
		at = start + len("<!--")
		if layout.FenceAt(start) != nil || start > 0 && text[start-1] == '`' {
			continue
		}
		if end := strings.Index(text[at:], "-->"); end >= 0 {
			at += end
		} else {
			at = len(text)
		}
		layout.Comments = append(layout.Comments, Span{start, at})
	}
}

func fences(text string) []Fence {
	var found []Fence
	marker, at := "", 0
	for line := range strings.Lines(text) {
		start := at
		at += len(line)
		for line != "" && (line[0] == ' ' || line[0] == '\t' || line[0] == '>') {
			line = line[1:]
		}
		if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
			continue
		}
		rest := strings.TrimLeft(line, line[:1])
		label := strings.TrimSpace(rest)
		switch {
		case marker != "" && label == "" && strings.HasPrefix(line, marker):
			found[len(found)-1].End, marker = start, ""
		case marker != "" && label == "", strings.Contains(label, "`"):
		default: // a labelled fence inside another is code all the same
			if marker != "" {
				found[len(found)-1].End = start
			}
			if i := strings.IndexAny(label, " {,:"); i >= 0 {
				label = label[:i]
			}
			marker = line[:len(line)-len(rest)]
			found = append(found, Fence{Span{at, len(text)}, start, label})
		}
	}
	return found
}

// FenceAt returns the fence around an offset, or nil.
func (l *Layout) FenceAt(offset int) *Fence {
	i := sort.Search(len(l.Fences), func(i int) bool { return l.Fences[i].End > offset })
	if i < len(l.Fences) && l.Fences[i].Start <= offset {
		return &l.Fences[i]
	}
	return nil
}

// InComment reports whether an offset is in an HTML comment.
func (l *Layout) InComment(offset int) bool {
	i := sort.Search(len(l.Comments), func(i int) bool { return l.Comments[i].End > offset })
	return i < len(l.Comments) && l.Comments[i].Start <= offset
}

func (t *Text) ordersInComments() []Span {
	if len(t.Comments) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(t.named("deed"), t.named("obey")), func(verb Span) bool { return !t.InComment(verb.Start) })
}
