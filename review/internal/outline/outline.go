// Package outline finds a source file's functions by their look and their
// indentation, which works alike in every language that a pack may add.
package outline

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Block is a range of lines, counted from 1.
type Block struct {
	Name        string
	First, Last int
	Head        int // the line with its name, below any decorators
}

// Holds reports whether line n is in the block.
func (b Block) Holds(n int) bool { return b.First <= n && n <= b.Last }

// An Outline is a file's lines and its outermost functions. Methods count; classes do not.
type Outline struct {
	Lines     []string
	Functions []Block
}

var (
	definition = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:` + strings.Join([]string{
			// func (s *T) name, pub(crate) fn name, def self.name
			`(?:\w+(?:\([\w ]+\))?\s+)*(?:func|def|fn|fun|sub|function\*?)\s+(?:\([^)]*\)\s*)?(?:self\.|&)?([\w$]+)`,
			// const name = async (a) =>, exports.name = function
			`(?:\w+[\s.]+)*([\w$]+)\s*(?::[^=]+=|[=:])\s*(?:async\s+)?(?:func\b|function\b|\([^)]*\)[^=]*=>|\w+\s*=>)`,
			// static int *name(, and a bare method: name(a) {
			`(?:[\w<>\[\],.*&:?@]+\s+)+[*&]*(?:\w+::)*(\w+)\s*\([^;]*$`,
			`(\w+)\s*\([^()'"]*\)[^;=()]*\{\s*$`,
		}, "|") + `)`)
	})
	statement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:\*|(?:if|else|elif|for|foreach|while|switch|case|catch|with|match|return|await|new|throw|raise|import|from|use|type)\b)|\b(?:class|record|struct)\s+\w+\s*\(`)
	})
)

// Of outlines text that has LF line ends.
func Of(text string) *Outline {
	o := &Outline{Lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
	for n := 1; n <= len(o.Lines); n++ {
		if name := defined(o.Line(n)); name != "" {
			o.Functions = append(o.Functions, Block{name, o.firstDecorator(n), o.End(n), n})
			n = o.Functions[len(o.Functions)-1].Last
		}
	}
	return o
}

// defined returns the name of the function that a line starts, or "".
func defined(line string) string {
	const longestHead = 400
	if len(line) > longestHead || !strings.Contains(line, "(") && !strings.Contains(line, "def ") && !strings.Contains(line, "=>") {
		return ""
	}
	// The regexps take most of a large repository's time, so the commonest form goes round them.
	switch keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " "); keyword {
	case "import":
		return ""
	case "func", "def", "function", "fn":
		if strings.HasPrefix(rest, "(") {
			_, rest, _ = strings.Cut(rest, ") ")
		}
		if name, _, ok := strings.Cut(rest, "("); ok && token.IsIdentifier(name) {
			return name
		}
	}
	if names := definition().FindStringSubmatch(line); names != nil && !statement().MatchString(line) && cmp.Or(names[1:]...) != "func" {
		return cmp.Or(names[1:]...)
	}
	return ""
}

// Line returns line n, or "" past either end.
func (o *Outline) Line(n int) string {
	if n < 1 || n > len(o.Lines) {
		return ""
	}
	return o.Lines[n-1]
}

// Function returns the function that holds line n.
func (o *Outline) Function(n int) (Block, bool) {
	i := slices.IndexFunc(o.Functions, func(b Block) bool { return b.Holds(n) })
	if i < 0 {
		return Block{}, false
	}
	return o.Functions[i], true
}

// Around returns the function that holds line n, or else the unindented
// statement that does, which is named by its first line.
func (o *Outline) Around(n int) Block {
	if b, ok := o.Function(n); ok {
		return b
	}
	first := n
	for first > 1 && (indentation(o.Line(first)) > 0 || o.blank(first) || o.startsWith(first, "{", "}", ")", "]")) {
		first--
	}
	return Block{strings.Join(strings.Fields(o.Line(first)), ""), first, max(n, o.End(first)), first}
}

// firstDecorator goes up over the annotations of line n, which often are its guards.
func (o *Outline) firstDecorator(n int) int {
	for o.startsWith(n-1, "@", "#[") {
		n--
	}
	return n
}

// End returns the last line of what starts at line head.
func (o *Outline) End(head int) int {
	depth, last := indentation(o.Line(head)), head
	// Between braces, a label or a raw string may stand in the first column.
	braced := strings.HasSuffix(strings.TrimSpace(o.Line(head)), "{")
	for n := head + 1; n <= len(o.Lines); n++ {
		indent := indentation(o.Line(n))
		switch {
		case o.blank(n):
			continue
		case indent > depth:
		case o.startsWith(n, "}") && !strings.HasSuffix(strings.TrimSpace(o.Line(n)), "{") || strings.TrimSpace(o.Line(n)) == "end":
			if indent < depth {
				return last
			}
			return n
		case o.startsWith(n, "{", "}", ")", "]"):
			braced = braced || strings.HasSuffix(strings.TrimSpace(o.Line(n)), "{")
		case !braced:
			return last
		}
		last = n
	}
	return last
}

func (o *Outline) blank(n int) bool { return strings.TrimSpace(o.Line(n)) == "" }

func (o *Outline) startsWith(n int, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(strings.TrimSpace(o.Line(n)), p) })
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
