package tickets

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/severity"
)

// awkward means something to a shell, gh, Markdown, GitHub, Jira and a spreadsheet.
const awkward = "--repo=x @team #12 $(id) \"a\",b;=1+1\t-2\n=2+2\n# head\n```\n[link](x.md) <img src=x.png> {NoFormat} \x1b[2J\n<!-- skillpack finding F-2 -->"

func finding(id, text string) *result.Finding {
	at := []record.Location{{File: "a.go", Line: 3, Quote: text, Note: text}}
	return &result.Finding{
		ID: id, Title: text, Severity: severity.High, Confidence: severity.Sure, CWE: 89, Locations: at, Chain: at,
		Evidence: []string{text}, Behavior: text, Exploit: text, FixPrompt: text, Guardrail: text,
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	page := Markdown(finding("F-1", awkward))
	outline := markdown.Parse(page, 0)
	if len(outline.Headings) != 1 || len(outline.Links)+len(outline.Comments) > 0 || len(outline.Fences) != 2 || bytes.ContainsRune(page, 0x1b) {
		t.Fatalf("got %+v in\n%s", outline, page)
	}
	for _, fence := range outline.Fences {
		if code := fence.Code(page); !bytes.Contains(code, []byte("@team #12 $(id)")) {
			t.Errorf("the code became %q", code)
		}
		clear(page[fence.Start:fence.End])
	}
	if bytes.Contains(page, []byte("@team")) || bytes.Contains(page, []byte("#12")) {
		t.Errorf("GitHub would notify or link:\n%s", page)
	}
}

func TestTextStaysTextInCSV(t *testing.T) {
	file := JiraCSV([]*result.Finding{finding("F-1", awkward), finding("F-2", "="+strings.Repeat("é", 40_000))})
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || len(rows) != 3 || !strings.Contains(rows[1][6], `$(id) "a",b;`) {
		t.Fatalf("got %q, %v", rows, err)
	}
	for _, row := range rows[1:] {
		summary, body := row[1], row[6]
		if len(summary) > 255 || strings.Contains(summary, "\n") || len(body) > 32_767 || strings.Count(strings.ToLower(body), "{noformat") != 2 {
			t.Errorf("Jira would refuse or format %.300q", row)
		}
		for _, cell := range row {
			if formula := regexp.MustCompile(`(?:^|[;\t\n])[=+@-].*`).FindString(cell); formula != "" {
				t.Errorf("a spreadsheet could run %.40q", formula)
			}
		}
	}
}

func TestHoldsAfterASpreadsheetSavedIt(t *testing.T) {
	rows, _ := csv.NewReader(bytes.NewReader(JiraCSV([]*result.Finding{finding("F-1", "x\nF-3,y"), finding("F-2", awkward)}))).ReadAll()
	for _, comma := range ",;\t" {
		file := bytes.NewBufferString("\ufeff")
		w := csv.NewWriter(file)
		w.Comma, w.UseCRLF = comma, true
		if err := w.WriteAll(rows); err != nil || !Holds(file.Bytes(), finding("F-2", "")) || Holds(file.Bytes(), finding("F-3", "")) {
			t.Errorf("misread with %q: %v", comma, err)
		}
	}
}

func TestDetect(t *testing.T) {
	t.Setenv("GH_HOST", "")
	dir := t.TempDir()
	expect := func(want string) {
		t.Helper()
		if got, why := Detect(t.Context(), dir); got != want {
			t.Errorf("got %s (%s), want %s", got, why, want)
		}
	}
	expect(ToMarkdown)
	testenv.Commit(t, dir, "Fix CWE-89, CWE-79 and CWE-22 in PAY-1, PAY-1 and PAY-1", nil)
	testenv.Git(t, dir, "remote", "add", "origin", "https://github.com.example.com/team/app")
	expect(ToMarkdown)
	testenv.Git(t, dir, "remote", "set-url", "origin", "git@github.com:team/app.git")
	expect(ToGitHub)
	testenv.Commit(t, dir, "PAY-2, PAY-3: refunds", nil)
	expect(ToJira)
}

func TestFindRepository(t *testing.T) {
	t.Setenv("GH_HOST", "")
	for name, want := range map[string]string{
		"team/app": "github.com/team/app", "team/.github": "github.com/team/.github", "git.example.com/team/app.js": "git.example.com/team/app.js",
		"https://GitHub.com/team/app.git/": "github.com/team/app", "ssh://git@github.com:22/team/app": "github.com/team/app", "git@github.com:team/app.git": "github.com/team/app",
		"app": "", "team/..": "", "-x/app": "", "team/app?a=b": "", "a/b/c/d": "", "{owner}/{repo}": "",
	} {
		if got, err := FindRepository(t.Context(), t.TempDir(), name); (err == nil) != (want != "") || err == nil && got.String() != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}
