package decode

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skillpack/skillpack/skillpack"
)

type settings struct {
	Description string   `yaml:"description"`
	Order       int      `yaml:"order"`
	Reads       []string `yaml:"reads"`
}

func read(text string) (got settings, body string, problems skillpack.Findings) {
	tree, offset, problems := Frontmatter(skillpack.NewText("f", []byte(text)))
	if problems == nil {
		problems = tree.Into(&got)
	}
	return got, text[offset:], problems
}

func TestEachFormOfFrontmatterReadsAlike(t *testing.T) {
	for _, text := range []string{
		"---\ndescription: 'Use when: asked'\norder: 2\nreads: [a]\n---\n",
		"\n---\ndescription: Use when:\n  asked\norder: '2'\nreads: a\n---\n",
		"+++\ndescription = 'Use when: asked'\norder = 2\nreads = ['a']\n+++\n",
		"{\n\"description\": \"Use when: asked\", \"order\": 2, \"reads\": [\"a\"]\n}\n",
	} {
		got, body, problems := read(text + "Body.\n")
		if diff := cmp.Diff(settings{"Use when: asked", 2, []string{"a"}}, got); diff != "" || problems != nil || body != "Body.\n" {
			t.Errorf("%q: body %q, %v\n%s", text, body, problems, diff)
		}
	}
}

func TestMistakesNameTheirLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"---\norder: 1\norder: 2\n---\n":     `f:3:1: the key "order" is given twice`,
		"---\nreads:\n\t- a\n---\n":          "indent with spaces",
		"---\norder:\u00a01\n---\n":          "no-break space",
		"---\n```yaml\norder: 1\n```\n---\n": "Markdown fence",
		"---\norder: 1,000\n---\n":           "f:2:8: order must be a whole number",
		"---\ndescription: caf\xe9\n---\n":   "f:2:17: the file is not UTF-8",
		"+++\norder = 1\nreeds = []\n+++\n":  `f:3:1: unknown key "reeds"; did you mean "reads"?`,
		"---\nreads: &a [*a]\n---\n":         "f:2",
		"---\na: &a " + strings.Repeat("x", 30_000) + "\nb: [" + strings.Repeat("*a,", 900) + "]\n---\n": "16 MiB",
		"---\nreads: " + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "\n---\n":                   "over the limit",
	} {
		if _, _, problems := read(text); !strings.Contains(problems.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, problems, want)
		}
	}
}

func FuzzFrontmatter(f *testing.F) {
	for _, seed := range []string{"---\ndescription: a: b\n---\n", "+++\n[a]\nb = 1\n+++\n", "{\n\"a\": [1]\n}\n", "---\na: &x {b: 1}\nc: *x\n---\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _, problems := read(text)
		for _, problem := range problems {
			if problem.Line < 1 || problem.Line > strings.Count(text, "\n")+1 {
				t.Errorf("a finding at %v", problem.Location)
			}
		}
	})
}
