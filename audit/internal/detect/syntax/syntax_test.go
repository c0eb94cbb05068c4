package syntax

import (
	"strings"
	"testing"
)

// outline prints a tree as nested lists of its texts.
func outline(n *Node) string {
	parts := []string{}
	if n.Text != "" {
		parts = append(parts, n.Text)
	}
	for _, kid := range n.Kids {
		parts = append(parts, outline(kid))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestParse(t *testing.T) {
	for _, c := range []struct {
		language   Language
		code, want string
	}{
		{Shell, "a b | c > d", "((a b) (c (> d)))"},
		{Shell, "$ get <file name>", "(get ________)"},
		{Shell, "fi fi )\nnext line", "(next line)"},
		{Python, "x = f(a, k='v')  # note", "(x (f a (k v)))"},
		{Python, `f"a{b}c"`, "(a b c)"},
		{JavaScript, "const r = /'/; f(`a${b}`)", "((r ') (f (a b)))"},
		{PowerShell, "$A = Get-X -y 'it''s' | z", "(a ((Get-X -y it's) z))"},
		{JSON, `{"a": [1, "b"]}`, "({ (a ([ 1 b)))"},
		{YAML, "a:\n  b: c: d\n", "(a (b c: d))"},
		{INI, "; x = y\na = b c\n", "(a b c)"},
	} {
		if tree, complete := Parse(c.language, c.code, 0, len(c.code)); !complete || outline(tree) != c.want {
			t.Errorf("%q: got %s, want %s", c.code, outline(tree), c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a | b <<E\n$(c)\nE\n", "def f(a=1):\n  return f'{a}'[::-1]", "const {a} = x => `${/b/}`", "$a = @{b=\"$($c)\"} | % {1}", "a: &x\n- *x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for language := Shell; language < Data; language++ {
			tree, _ := Parse(language, code, 0, len(code))
			for pending, budget := []*Node{tree}, 1<<16; len(pending) > 0 && budget > 0; budget-- {
				if pending[0] == nil || pending[0].At < 0 {
					t.Fatalf("language %d: a node is missing or has no place", language)
				}
				pending = append(pending[1:], pending[0].Kids...)
			}
		}
	})
}
