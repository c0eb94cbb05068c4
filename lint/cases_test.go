package lint_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"
	"unicode/utf16"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/lint/internal/header"
	"github.com/skillpack/skillpack/skillpack"
)

// A hostCase is one SKILL.md, and the description that its author meant.
type hostCase struct {
	name, path, content, meant string
	claude, codex              string // the recorded outcomes, if any
	clear                      bool
}

func recordedCases(t testing.TB) (cases []hostCase) {
	t.Helper()
	table, err := os.ReadFile("testdata/host-cases.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); line[0] != '#' {
			content, _ := strconv.Unquote(cells[5])
			meant, _ := strconv.Unquote(cells[6])
			cases = append(cases, hostCase{cells[0], cells[4], content, meant, cells[1], cells[2], cells[3] == "yes"})
		}
	}
	if len(cases) != 58 {
		t.Fatalf("%d recorded cases", len(cases))
	}
	return cases
}

// generatedCases crosses what people write in a description with how they write it, what they write beside it and how they save it.
func generatedCases(seed uint64, count int) (cases []hostCase) {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(plain int, choices ...string) string { // the first choice has the extra weight of plain
		return choices[max(random.IntN(len(choices)+plain)-plain, 0)]
	}
	for i := range count {
		name := fmt.Sprintf("case-%d", i)
		first := pick(14, "Formats", "[beta] Formats", "**Formats**", "`fmt` formats", "> Formats", "@team formats", "{json} formats", "%s formats",
			"! Formats", "- Formats", "? Formats", "| Formats", "報告 formats", "🎉 Formats", "Note: formats", "1. Formats") + " reports"
		second := pick(8, "for teams", "when: asked", "for issue #42", "--- daily", "in C#", "at https://example.com/a", "at 10:30", "as <b>HTML</b>",
			"in [one] {go}", "for a & b", "é ü ñ", "100% | all", `as "drafts" do`, "if it's late") + pick(0, " now.", " and stops.")
		meant := first + " " + second
		escaped := strings.ReplaceAll(meant, `"`, `\"`)
		description := pick(5, meant, `"`+escaped+`"`, `"`+meant+`"`, "'"+strings.ReplaceAll(meant, "'", "''")+"'", meant+"  ", "\t"+meant,
			">\n  "+first+"\n  "+second, "|\n  "+first+"\n  "+second, ">-\n    "+meant, "|-\n\t"+meant, first+"\n  "+second, `"`+escaped+`" # why`)
		other := pick(14, "", "license: MIT\n", "allowed-tools: Read Bash(git add:*)\n", "allowed-tools:\n  - Read\n", "allowed-tools:\n\t- Read\n",
			"allowed-tools: [Read, Grep]\n", "argument-hint: [a] [b]\n", "argument-hint: <file>\n", "metadata:\n  version: 1.0\n", "metadata:\n\tversion: a\n",
			"metadata:\n  note: a: b\n", "metadata: text\n", "metadata: []\n", "metadata:\n  - a\n", "# a comment\n", "# --- section ---\n", "\n", "version: 1\nversion: 2\n",
			"name: "+name+"\n", "compatibility: Needs: git\n", "license: *MIT\n", "license: \"MIT\n", "tags: [a, b\n")
		fields := "name: " + name + "\ndescription: " + description + "\n" + other
		if random.IntN(3) == 0 {
			fields = "name: " + name + "\n" + other + "description: " + description + "\n"
		}
		content := pick(40, "", "\n", "<!-- generated -->\n", "# generated\n", " ") + pick(30, "---", "--- ", "----") + "\n" + fields +
			pick(30, "---", "---  ", " ---", "----", "...") + "\n\n# Body heading\n\nBody text.\n"
		if random.IntN(4) == 0 {
			content = strings.ReplaceAll(content, "\n", "\r\n")
		}
		switch random.IntN(16) {
		case 0:
			content = "\uFEFF" + content
		case 1:
			content = toUTF16(content)
		}
		cases = append(cases, hostCase{name: name, path: name + "/SKILL.md", content: content, meant: meant})
	}
	return cases
}

func toUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func (c hostCase) lint(t testing.TB) *lint.Report {
	t.Helper()
	report, err := lint.Tree(fstest.MapFS{"skills/" + c.path: {Data: []byte(c.content)}}, lint.Options{})
	if err != nil {
		t.Fatal(c.name, err)
	}
	return report
}

// fixed returns the case as --fix leaves it, and whether that changed it.
func (c hostCase) fixed(t testing.TB) (hostCase, bool) {
	t.Helper()
	fixes := c.lint(t).Fixes
	if len(fixes) > 0 {
		after, ok := fixes[0].Apply([]byte(c.content))
		if !ok {
			t.Fatalf("the fix does not apply to %q", c.content)
		}
		c.content, c.path = string(after), path.Join(path.Dir(c.path), path.Base(fixes[0].NewPath))
	}
	return c, len(fixes) > 0
}

func TestRecordedOutcomes(t *testing.T) {
	for _, c := range recordedCases(t) {
		skill := c.lint(t).Skills[0]
		if skill.Hosts["claude"] != c.claude || skill.Hosts["codex"] != c.codex {
			t.Errorf("%s: predicted %v, want %s and %s", c.name, skill.Hosts, c.claude, c.codex)
		}
	}
}

func TestFixMendsWhatHasOneMeaning(t *testing.T) {
	for _, c := range recordedCases(t) {
		after, changed := c.fixed(t)
		if !c.clear {
			if changed || len(c.lint(t).Skills[0].Findings) == 0 {
				t.Errorf("%s must be left alone, with a finding; it became %q", c.name, after.content)
			}
			continue
		}
		for _, host := range hosts.All {
			if outcome := host.Read([]byte(after.content)).Outcome(c.meant); outcome != hosts.Loads || path.Base(after.path) != "SKILL.md" {
				t.Errorf("%s: %s in %s after the fix: %q", c.name, outcome, host.Title, after.content)
			}
		}
	}
}

func TestEveryFailureHasAnError(t *testing.T) {
	for _, c := range append(recordedCases(t), generatedCases(1, 1500)...) {
		skill := c.lint(t).Skills[0]
		if (skill.Hosts["claude"] != "loads" || skill.Hosts["codex"] != "loads") && skill.Findings.Count(skillpack.Error) == 0 {
			t.Errorf("%q: %v with no error", c.content, skill.Hosts)
		}
	}
}

func TestFixKeepsWordsAndLineEnds(t *testing.T) {
	fixes := 0
	for _, c := range append(recordedCases(t), generatedCases(2, 1500)...) {
		if after, changed := c.fixed(t); changed {
			fixes++
			checkFix(t, c, after)
			if got := header.Read([]byte(after.content)).Description(); !hosts.SameText(got, c.meant) {
				t.Errorf("%q\nbecame %q, whose description is %q", c.content, after.content, got)
			}
		}
	}
	if fixes < 500 {
		t.Errorf("only %d cases were fixed", fixes)
	}
}

func checkFix(t *testing.T, before, after hostCase) {
	t.Helper()
	old := skillpack.Decode([]byte(before.content))
	for _, word := range bytes.FieldsFunc(old, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !strings.Contains(strings.ToLower(after.content), strings.ToLower(string(word))) {
			t.Errorf("%q\nlost %q in %q", old, word, after.content)
		}
	}
	allCRLF := func(text string) bool { return strings.Count(text, "\n") == strings.Count(text, "\r\n") }
	if allCRLF(string(old)) != allCRLF(after.content) {
		t.Errorf("%q\nchanged its line ends in %q", old, after.content)
	}
	if again, changed := after.fixed(t); changed {
		t.Errorf("%q\nchanged again, to %q", after.content, again.content)
	}
}

func TestFixes(t *testing.T) {
	long := plainSkill("x") + strings.Repeat("A line of the body.\n", 100)
	for before, want := range map[string]string{
		"+++\n# owner: ops\nname = \"x\"\ndescription = 'Posts: #1' # why\n[metadata]\ntags = [\"a\"]\n+++\nText.\n": "---\n# owner: ops\nname: \"x\"\n# why\n" +
			"description: \"Posts: #1\"\nmetadata:\n  tags:\n    - \"a\"\n---\nText.\n",
		"+++\r\nname = \"x\"\r\ndescription = \"Posts.\"\r\n+++\r\nText.\r\n": "---\r\nname: \"x\"\r\ndescription: \"Posts.\"\r\n---\r\nText.\r\n",
		"+++\r\ndescription = '''a\r\nb'''\r\nv = 1.10\r\nw = 2.0\r\nd = 2020-01-02\r\n+++\r\n": "---\r\ndescription: \"a\\nb\"\r\n" +
			"v: 1.10\r\nw: 2.0\r\nd: 2020-01-02\r\n---\r\n",
		"---\nname = \"x\"\ndescription = \"Posts.\"\n---\nText.\n":                 "---\nname: \"x\"\ndescription: \"Posts.\"\n---\nText.\n",
		"{\n\"name\": \"x\",\n\"description\": \"Posts.\"\n}\nText.\n":              "---\nname: \"x\"\ndescription: \"Posts.\"\n---\nText.\n",
		"<!-- generated -->\n---\nname: x\ndescription: Posts.\n---\nText.\n":       "---\nname: x\ndescription: Posts.\n---\n<!-- generated -->\nText.\n",
		"---\nname: x\ndescription: Use when: asked.  # TODO reword\n---\n":         "---\nname: x\ndescription: \"Use when: asked.\" # TODO reword\n---\n",
		"---\nname: x\ndescription: \"Reads C:\\Users\\new\"\n---\n":                "---\nname: x\ndescription: \"Reads C:\\\\Users\\\\new\"\n---\n",
		"---\nname: x\nDescription: Posts.\n---\n":                                  "---\nname: x\ndescription: Posts.\n---\n",
		"---\nname: x\ndescription: Posts. # a real comment\n---\n":                 "",
		"---\nname: x\n# skillpack-disable unquoted-hash\ndescription: a #b\n---\n": "",
		"+++\nname = \"x\n+++\n": "",
		"\uFEFF" + long:          long,
	} {
		if after, changed := (hostCase{path: "x/SKILL.md", content: before}).fixed(t); changed != (want != "") || changed && after.content != want {
			t.Errorf("%q\n got %q\nwant %q", before, after.content, want)
		}
	}
}

func FuzzSkill(f *testing.F) {
	for _, c := range append(recordedCases(f), generatedCases(3, 40)...) {
		f.Add(c.content[:min(len(c.content), 300)])
	}
	f.Add("+++\nname = \"x\" # c\n[a]\nb = [1, {c = 2}]\n+++\n[a](b.md#c) `references/x.md` $1 !`ls`\n```\n<a href=\"x\">")
	f.Fuzz(func(t *testing.T, content string) {
		c := hostCase{path: "x/SKILL.md", content: content}
		for _, finding := range c.lint(t).All() {
			if finding.Line < 1 || finding.Column < 1 || finding.Message == "" {
				t.Errorf("incomplete finding %+v", finding)
			}
		}
		if after, changed := c.fixed(t); changed {
			if again, changed := after.fixed(t); changed {
				t.Errorf("%q changed again, to %q", after.content, again.content)
			}
		}
	})
}
