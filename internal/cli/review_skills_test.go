package cli

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/skillpack/skillpack/catalog"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review"
)

// reviewProse lists the pack's files that speak to a reviewer, in the order of a review.
func reviewProse(t *testing.T) []string {
	var names []string
	for _, glob := range []string{
		"router/SKILL.md", "phases/discover/*.md", "phases/tooling/*.md", "phases/code-review/*.md", "router/references/*.md", "phases/verify/*.md",
		"phases/report/*.md", "phases/report/references/*.md", "skills/security-review-team/*.md", "partials/*.md", "agents/*.md",
	} {
		found, err := fs.Glob(catalog.FS, glob)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, found...)
	}
	return names
}

// A shown is a command from a skill, with its input.
type shown struct {
	file, command, input string
	inProse              bool
}

func shownIn(t *testing.T, name string) []shown {
	text, err := fs.ReadFile(catalog.FS, name)
	if err != nil {
		t.Fatal(err)
	}
	outline := markdown.Parse(text, 0)
	var all []shown
	for _, fence := range outline.Fences {
		code := string(fence.Code(text))
		switch command, input, hasInput := strings.Cut(code, " <<'JSON'\n"); {
		case fence.Info == "json":
			all = append(all, shown{file: name, command: "skillpack review add", input: code})
		case fence.Info == "sh" && hasInput:
			all = append(all, shown{file: name, command: command, input: strings.TrimSuffix(strings.TrimSpace(input), "JSON")})
		case fence.Info == "sh":
			for line := range strings.Lines(code) {
				all = append(all, shown{file: name, command: line})
			}
		}
	}
	for _, span := range outline.CodeSpans {
		if code := string(text[span.Start:span.End]); strings.HasPrefix(code, "skillpack review ") {
			all = append(all, shown{file: name, command: code, inProse: true})
		}
	}
	return all
}

func (s shown) run(t *testing.T) (code int, output string) {
	placeholders := strings.NewReplacer("KIND", "finding", "SEAT", "broad-expert", "NAME", "gosec", "--sarif FILE", "--sarif ../library.sarif", "FILE", "store.go")
	args, err := shell.Fields(placeholders.Replace(strings.TrimSpace(s.command)), nil)
	if err != nil {
		t.Fatalf("%s: %s: %v", s.file, s.command, err)
	}
	var out bytes.Buffer
	return Run(t.Context(), args[1:], strings.NewReader(s.input), &out, &out), out.String()
}

func enterLibrary(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "review", "testdata"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "library"))
	t.Setenv("PATH", t.TempDir()) // no scanner, so that the outcome is the same everywhere
}

func mustRun(t *testing.T, s shown) string {
	t.Helper()
	code, output := s.run(t)
	if code != 0 {
		t.Fatalf("%s: %s\n%s\nexit %d: %s", s.file, s.command, s.input, code, output)
	}
	return output
}

// The skills' examples, taken in order, are one whole review.
func TestTheSkillsExamplesReachAGatedReport(t *testing.T) {
	var all []shown
	for _, name := range reviewProse(t) {
		all = append(all, shownIn(t, name)...)
	}
	enterLibrary(t)
	mustRun(t, shown{command: "skillpack review start"})
	mustRun(t, shown{command: "skillpack review scan --sarif ../library.sarif"})
	// What needs the whole review, or stands in a sentence, waits until the end.
	waits := func(s shown) bool { return s.inProse || strings.HasPrefix(s.command, "skillpack review report") }
	for _, s := range slices.DeleteFunc(slices.Clone(all), waits) {
		mustRun(t, s)
	}
	_, unread, _ := strings.Cut(mustRun(t, shown{command: "skillpack review status"}), "\n  [")
	unread, _, _ = strings.Cut(unread, "\n")
	mustRun(t, shown{command: "skillpack review add", input: `{"kind":"coverage","status":"read","note":"Read.","surfaces":[` + unread + `}`})
	output := mustRun(t, shown{command: "skillpack review report"})
	if !strings.Contains(output, "Gated report: 1 finding (1 high)") {
		t.Fatal(output)
	}
	for _, s := range all {
		if !waits(s) {
			continue
		}
		mustRun(t, shown{command: "skillpack review start"})
		s.input = `{"kind":"thread","id":"t","question":"Why?","outcome":"Because."}`
		if code, output := s.run(t); code == 2 {
			t.Errorf("%s: %s: %s", s.file, s.command, output)
		}
	}
}

func TestTheProgramsExamplesAreTaken(t *testing.T) {
	enterLibrary(t)
	mustRun(t, shown{command: "skillpack review start"})
	mustRun(t, shown{command: "skillpack review scan --sarif ../library.sarif"})
	for _, kind := range review.RecordKinds() {
		var records, guide bytes.Buffer
		if Run(t.Context(), []string{"review", "add", "--example", kind}, nil, &records, &guide) != 0 || !strings.Contains(guide.String(), "by (optional)") {
			t.Fatalf("%s: %s", kind, &guide)
		}
		mustRun(t, shown{command: "skillpack review add", input: records.String()})
	}
}
