package scan

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/repo"
)

func describe(results ...Result) (lines []string) {
	for _, r := range results {
		lines = append(lines, r.Tool+" "+string(r.Status))
		for i, place := range places(r) {
			c := r.Candidates[i]
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %v %s %s", place, c.Severity, c.CWE, c.Message, c.Commit)))
		}
	}
	return lines
}

// The pack's declarations run against programs that print a sample.
func TestDocumentedOutputs(t *testing.T) {
	samples, dir := fixture(t, "outputs"), t.TempDir()
	testenv.Commit(t, dir, "first", map[string]string{"a.go": "package a\n", "go.mod": "module example.com/a\n"})
	for name, want := range map[string][]string{
		"semgrep":            {"semgrep partial", "rules.sql-concat a.go:2 high [89] A query is built from input.", "rules.literal a.go:3 medium [798] A literal credential"},
		"trufflehog":         {"trufflehog ran", "Github a.go:2 high [798] a credential in the file; whether it still works is unknown"},
		"trufflehog-history": {"trufflehog-history ran", "Postgres gone.env:4 high [798] a credential in git history; whether it still works is unknown 0123abc"},
		"trivy":              {"trivy ran", "CVE-2000-0001 go.mod:0 high [400] example.com/lib v1.0.0 (fixed in 1.2.0): A made-up flaw"},
		"nancy":              {"nancy ran", "CVE-2000-0001 go.mod:0 high [400] example.com/lib v1.0.0: [CVE-2000-0001] CWE-400: Resource Exhaustion"},
		"cargo-audit":        {"cargo-audit ran", "RUSTSEC-2000-0001 Cargo.lock:0  [] lib 1.0.0 (fixed in >=1.2.0): A made-up flaw", "yanked Cargo.lock:0 low [] old 0.1.0: yanked"},
		"go-list":            {"go-list partial", "replaced go.mod:0 low [] example.com/a v1.0.0 is replaced by example.org/fork v1.0.1", "retracted go.mod:0 low [] example.com/a v1.0.0 is retracted: broken"},
	} {
		t.Run(name, func(t *testing.T) {
			scanner := matrix.Scanner{Name: name, Output: name, Run: []string{name}}
			tree := &repo.Tree{}
			if jobs, err := plan(tree, builtin(t), Options{Only: []string{name}}); err == nil && name != "cargo-audit" {
				scanner = jobs[0].Scanner
			}
			standIn := script(t, name, scanner.Output, "cat <<'END'\n"+samples[name]+"END\n")
			scanner.Run, scanner.Files, scanner.Network = append(standIn.Run, scanner.Run[1:]...), standIn.Files, false
			if diff := cmp.Diff(want, describe(scanOne(t, dir, pack(scanner), name, Options{}))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestImportSARIF(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"src/my file.go": ""})
	results, err := ImportSARIF(dir, []byte("\ufeff"+fixture(t, "outputs")["import"]))
	want := []string{
		"deep-look ran", "outside :0 medium [] has [redacted]", "go/path src/my file.go:1 critical [22 73] name reaches a file",
		"crashed failed", "mute failed",
	}
	if diff := cmp.Diff(want, describe(results...)); diff != "" || err != nil {
		t.Error(diff, err)
	}
	for _, bad := range []string{"", "{}", "[]", `{"runs": []}`, `{"runs": 1}`, "<xml/>"} {
		if _, err := ImportSARIF(dir, []byte(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestNoFormatReadsNonsenseAsClean(t *testing.T) {
	if diff := cmp.Diff(matrix.ScannerOutputs(), slices.Sorted(maps.Keys(parsers()))); diff != "" {
		t.Fatal(diff)
	}
	for format, parse := range parsers() {
		for _, output := range []string{"Segmentation fault", `{"error": "no"}`, `{"Issues": [`} {
			var r reading
			if err := parse([]byte(output), &r); err == nil && len(r.gaps)+len(r.candidates) == 0 {
				t.Errorf("%s reads %q as clean", format, output)
			}
		}
	}
}

func TestEveryBuiltInScannerSeesRealClasses(t *testing.T) {
	src := builtin(t)
	scanners := src.Scanners
	for _, language := range src.Languages {
		scanners = append(scanners, language.Scanners...)
	}
	for _, scanner := range scanners {
		for _, id := range scanner.Sees {
			if !slices.ContainsFunc(src.Classes, func(c *matrix.Class) bool { return c.ID == id }) {
				t.Errorf("%s sees %q, which is no class", scanner.Name, id)
			}
		}
	}
}

func FuzzParsers(f *testing.F) {
	data, err := os.ReadFile(filepath.Join("testdata", "outputs.txtar"))
	if err != nil {
		f.Fatal(err)
	}
	for _, sample := range txtar.Parse(data).Files {
		f.Add(sample.Data)
	}
	tree := &repo.Tree{Root: f.TempDir()}
	f.Fuzz(func(t *testing.T, output []byte) {
		for format, parse := range parsers() {
			var r reading
			var result Result
			_ = parse(output, &r)
			r.conclude(&result, tree, strings.TrimSpace)
			for _, c := range result.Candidates {
				if c.ID == "" || strings.ContainsAny(c.Message, "\r\n") {
					t.Errorf("%s: got %+v", format, c)
				}
			}
		}
	})
}
