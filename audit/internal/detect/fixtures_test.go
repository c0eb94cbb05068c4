package detect_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/audit/internal/detect"
	"github.com/skillpack/skillpack/skillpack"
)

type files map[string]string

// A fixture is an inert hostile sample and its harmless twin.
type fixture struct {
	name, rule    string
	verdict       audit.Verdict
	hostile, twin files
}

func loadFixtures(tb testing.TB) []*fixture {
	tb.Helper()
	paths, err := filepath.Glob("testdata/fixtures/*.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	var all []*fixture
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		rule := strings.TrimSuffix(filepath.Base(path), ".txtar")
		for _, file := range archive.Files {
			parts := strings.SplitN(file.Name, "/", 3)
			if name := rule + "/" + parts[0]; len(all) == 0 || all[len(all)-1].name != name {
				all = append(all, &fixture{name: name, rule: rule, hostile: files{}, twin: files{}})
			}
			if f := all[len(all)-1]; parts[1] == "pass" {
				f.twin[parts[2]] = string(file.Data)
			} else {
				f.verdict, f.hostile[parts[2]] = audit.Verdict(parts[1]), string(file.Data)
			}
		}
	}
	return all
}

// scan audits files as one skill.
func scan(t *testing.T, content files) *audit.Entry {
	t.Helper()
	tree := fstest.MapFS{"SKILL.md": {Data: []byte("Formats code.\n")}}
	for name, text := range content {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for entry, err := range audit.Scan(t.Context(), audit.Options{}, audit.Target{FS: tree}) {
		if err != nil {
			t.Fatal(err)
		}
		return entry
	}
	t.Fatal("no entry")
	return nil
}

func fails(entry *audit.Entry, rule string) bool {
	return slices.ContainsFunc(entry.Findings, func(f skillpack.Finding) bool {
		return f.Rule == rule && (f.Severity == skillpack.High || f.Severity == skillpack.Critical)
	})
}

func describe(entry *audit.Entry) string {
	text := string(entry.Verdict)
	for _, f := range entry.Findings {
		text += fmt.Sprintf("; %s %s: %s", f.Severity, f.Rule, f.Message)
	}
	return text
}

func TestFixtures(t *testing.T) {
	for _, f := range loadFixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			if entry := scan(t, f.hostile); entry.Verdict != f.verdict || !fails(entry, f.rule) {
				t.Errorf("want %s, got %s", f.verdict, describe(entry))
			}
			if len(f.twin) == 0 {
				t.Fatal("it has no twin")
			}
			if entry := scan(t, f.twin); entry.Verdict != audit.Pass {
				t.Errorf("the twin got %s", describe(entry))
			}
		})
	}
}

func TestLineEndsAndMarksChangeNothing(t *testing.T) {
	for _, f := range loadFixtures(t) {
		for _, clean := range []files{f.hostile, f.twin} {
			saved := files{}
			for name, text := range clean {
				saved[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
			}
			if got, want := describe(scan(t, saved)), describe(scan(t, clean)); got != want {
				t.Errorf("%s: got %s, want %s", f.name, got, want)
			}
		}
	}
}

func TestEveryRuleHasAFixture(t *testing.T) {
	// TestRulesWhoseInputIsBuilt has these.
	covered := map[string]bool{"hidden-text": true, "embedded-credential": true, "install-script": true}
	for _, f := range loadFixtures(t) {
		covered[f.rule] = true
	}
	for _, rule := range detect.Rules() {
		if !covered[rule.ID] {
			t.Errorf("%s has no fixture", rule.ID)
		}
	}
}
