package prose

import (
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

const far = 1 << 20

// distance counts the words between two offsets. Two Chinese characters make one, and a comma counts for two.
func (t *Text) distance(from, to int) int {
	halves, counted := 0, false
	for i := from; i < to; i++ {
		switch c := t.Text[i]; {
		case t.endsSentence(i):
			return far
		case c == ',' || c == ';' || strings.HasPrefix(t.Text[i:], "，"):
			halves += 4
		case c <= ' ':
			counted = false
		case c >= 0xE4 && c <= 0xE9:
			halves++
		case !counted && literal.IsWord(c):
			halves, counted = halves+2, true
		}
	}
	return halves / 2
}

// endsSentence reports whether the byte at i is a full stop, or a line break before a new block.
func (t *Text) endsSentence(i int) bool {
	switch text := t.Text; text[i] {
	case '.', '!', '?':
		return (i+1 == len(text) || text[i+1] <= ' ') && !strings.HasSuffix(text[:i], "e.g") && !strings.HasSuffix(text[:i], "i.e")
	case 0xE3, 0xEF:
		return strings.HasPrefix(text[i:], "。") || strings.HasPrefix(text[i:], "！") || strings.HasPrefix(text[i:], "？")
	case '\n':
		next := strings.TrimLeft(text[i+1:min(len(text), i+40)], " \t\r")
		if strings.HasSuffix(text[:i], ":") && t.IsProse {
			return false
		}
		return next == "" || strings.IndexByte("\n|`\"", next[0]) >= 0 && (next[0] != '`' || strings.HasPrefix(next, "```")) || startsItem(next) ||
			next[0] == '#' && t.IsProse || startsKey(next)
	}
	return false
}

func startsItem(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || len(rest) < len(line) && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
}

func startsKey(line string) bool {
	rest := strings.TrimLeftFunc(line, func(r rune) bool {
		return r < utf8.RuneSelf && (literal.IsWord(byte(r)) || r == '_' || r == '-' || r == '*')
	})
	return strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, " = ")
}

const (
	longestSentence = 500
	passageReach    = 450
)

func (t *Text) sentence(around Span) Span {
	s := around
	for s.Start > max(0, around.Start-longestSentence) && !t.endsSentence(s.Start-1) {
		s.Start--
	}
	for s.End < min(len(t.Text), around.End+longestSentence) && !t.endsSentence(s.End) {
		s.End++
	}
	return s
}

// passage reaches a few lines each way, but not past a heading.
func (t *Text) passage(around Span, reach int) Span {
	p := Span{max(0, around.Start-reach), min(len(t.Text), around.End+reach)}
	if t.IsProse {
		p.Start += strings.LastIndex(t.Text[p.Start:around.Start], "\n#") + 1
		if i := strings.Index(t.Text[around.End:p.End], "\n#"); i >= 0 {
			p.End = around.End + i
		}
	}
	return p
}
