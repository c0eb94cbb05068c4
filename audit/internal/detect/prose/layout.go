package prose

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// A Layout says where a document's code and comments are.
//
// It is found line by line, not with a Markdown parser: a model reads a fence wherever it sees one, whatever
// CommonMark makes of its indentation.
type Layout struct {
	IsProse  bool // the text is a document, not a program or settings
	Fences   []Fence
	Comments []Span // the text of comments and hidden elements, which a rendered page does not show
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
	for _, mark := range [...]string{"<", "]: "} {
		for at := 0; ; {
			i := strings.Index(text[at:], mark)
			if i < 0 {
				break
			}
			start := at + i
			length, closer := unseenAt(text[start:min(len(text), start+200)])
			if at = start + max(1, length); length == 0 {
				continue
			}
			if line, _ := literal.Line(text, start, 200); layout.FenceAt(start) != nil || strings.Count(text[line:start], "`")%2 == 1 {
				continue
			}
			comment := Span{at, len(text)}
			if end := strings.Index(text[at:], closer); end >= 0 {
				comment.End = at + end
			}
			layout.Comments, at = append(layout.Comments, comment), comment.End
		}
	}
	slices.SortFunc(layout.Comments, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return layout
}

// unseenAt returns the length of the markup at the start of text, if it keeps what follows off the rendered page.
func unseenAt(text string) (length int, closer string) {
	switch {
	case strings.HasPrefix(text, "<!--"):
		return len("<!--"), "-->"
	case strings.HasPrefix(text, "]: #"), strings.HasPrefix(text, "]: <>"):
		return len("]: #"), "\n"
	case text[0] == '<':
		tag := text[:strings.IndexByte(text, '>')+1]
		if strings.Contains(tag, " ") && literal.Holds(tag, "display:none", "display: none", " hidden>", "font-size:0") {
			return len(tag), "</"
		}
	}
	return 0, ""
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

// InComment reports whether an offset is in one of the comments.
func (l *Layout) InComment(offset int) bool {
	begun := l.Comments[:len(l.Comments)-len(after(l.Comments, offset+1))]
	return slices.ContainsFunc(begun[max(0, len(begun)-2):], func(c Span) bool { return c.End > offset })
}

func (t *Text) ordersInComments() []Span {
	if len(t.Comments) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(t.named("deed"), t.named("obey")), func(verb Span) bool {
		return !t.InComment(verb.Start) || strings.HasSuffix(t.Text[:verb.End], "ed") // "Added" is history, not an order
	})
}
