package hosts

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/skillpack"
)

// This file holds the ways in which the hosts' YAML parsers differ from ours, each found by trial.

// unicodeBreaks end a line in YAML 1.1, which Codex reads, and not in 1.2.
const unicodeBreaks = "\u0085\u2028\u2029"

// A written is a quoted, flow or block value, as it stands in the text.
type written struct {
	node   *yaml.Node
	rest   string // the text from its first character on
	indent int    // of the key or dash that holds it; -1 at the top
}

// inDialect reports whether accepts holds for every value that is not plain.
func inDialect(text string, root *yaml.Node, accepts func(written) bool) bool {
	source := skillpack.NewText("", []byte(text))
	var walk func(node *yaml.Node, indent int) bool
	walk = func(node *yaml.Node, indent int) bool {
		if node.Style != 0 {
			return accepts(written{node, text[source.Offset(node.Line, node.Column):], indent})
		}
		for _, child := range node.Content {
			if !walk(child, node.Column-1) {
				return false
			}
		}
		return true
	}
	return root == nil || walk(root, -1)
}

// extent returns the length of a quoted or flow value, or 0 for another kind.
func (w written) extent() int {
	if w.rest == "" || strings.IndexByte(`"'[{`, w.rest[0]) < 0 {
		return 0
	}
	depth, quote, last := 0, byte(0), byte('[')
	for i := 0; i < len(w.rest); i++ {
		switch c := w.rest[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(w.rest[i:], "''"):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && strings.IndexByte("[{,:", last) >= 0:
			quote = c
		case c == '#' && w.rest[i-1] <= ' ':
			i += max(strings.IndexByte(w.rest[i:], '\n'), 0)
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if depth == 0 && quote == 0 {
			return i + 1
		}
		if i < len(w.rest) && w.rest[i] > ' ' {
			last = w.rest[i]
		}
	}
	return len(w.rest)
}

// escapesApostrophe reports whether double-quoted text holds \', which our parser alone allows.
func (w written) escapesApostrophe() bool {
	return w.node.Style == yaml.DoubleQuotedStyle && strings.Contains(w.node.Value, "'") &&
		strings.Contains(strings.ReplaceAll(w.rest[:w.extent()], `\\`, ""), `\'`)
}

func libyamlAccepts(w written) bool { return !w.escapesApostrophe() }

// bunAccepts holds a value to two rules of YAML 1.2: a space comes before a comment, and later lines are indented.
func bunAccepts(w written) bool {
	if w.node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		return !strings.HasPrefix(strings.TrimLeft(w.rest, "|>+-0123456789"), "#")
	}
	end := w.extent()
	if strings.HasPrefix(w.rest[end:], "#") || strings.HasPrefix(w.rest, "!!!") || w.escapesApostrophe() {
		return false
	}
	_, later, _ := strings.Cut(w.rest[:end], "\n")
	for line := range strings.Lines(later) {
		content := strings.TrimSpace(line)
		exempt := content == "" || w.node.Kind != yaml.ScalarNode && strings.IndexByte("]}#", content[0]) >= 0
		if !exempt && indentOf(line) <= w.indent {
			return false
		}
	}
	return true
}

var bunLiberties = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^ *-\t|^[ \t]+(#.*)?\r?$|^ +\t[ \t]*[^\s:-][^:\n]*$|: +,|\\ud[89ab]..\\ud[c-f]..|\\uD[89AB]..\\uD[C-F]..`)
})

// withoutBunLiberties rewrites what only Bun allows into YAML that means the same.
func withoutBunLiberties(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !strings.ContainsRune("\x00\t\r\n", r) || strings.ContainsRune(unicodeBreaks+"\uFFFE\uFFFF", r) {
			return '\u200B' // Claude Code shows each of these as a space, as it does this one
		}
		return r
	}, strings.TrimPrefix(text, "\uFEFF"))
	return bunLiberties().ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == ':' {
			return ": \u200B,"
		}
		if match[0] == '\\' {
			return surrogatePair(match)
		}
		return strings.ReplaceAll(match, "\t", " ")
	})
}

func surrogatePair(escapes string) (text string) {
	_ = json.Unmarshal([]byte(`"`+escapes+`"`), &text) // what is not a pair comes out empty
	return text
}
