package scan

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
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
)

// These tests run the real scanners, offline, through the built-in pack's declarations.

// token has the form of a GitHub token. It is joined here so that no file of ours holds one.
const token = "ghp" + "_" + "R8vKq2LmZ7xT4bNw9YcJ5hDs3FgA6uEp1WoX"

func builtin(t *testing.T) *matrix.Source {
	t.Helper()
	src, err := matrix.Open(matrix.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func fixture(t *testing.T, name string) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = strings.ReplaceAll(string(f.Data), "TOKEN", token)
	}
	return files
}

func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, err := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
			return err
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// scanOne runs one scanner, and checks what holds for all: the code is unchanged, and no secret or temporary path is kept.
func scanOne(t *testing.T, dir string, src *matrix.Source, name string, opts Options) Result {
	t.Helper()
	before := snapshot(t, dir)
	opts.Only = []string{name}
	results, err := Run(t.Context(), dir, src, opts)
	if err != nil || len(results) != 1 {
		t.Fatalf("got %+v, %v", results, err)
	}
	if diff := cmp.Diff(before, snapshot(t, dir)); diff != "" {
		t.Errorf("the repository changed:\n%s", diff)
	}
	stored, _ := json.Marshal(results)
	for _, private := range []string{token, "hunter2", sandboxMark} {
		if bytes.Contains(stored, []byte(private)) {
			t.Errorf("%q is in %s", private, stored)
		}
	}
	return results[0]
}

func places(r Result) (all []string) {
	for _, c := range r.Candidates {
		all = append(all, fmt.Sprintf("%s %s:%d", c.Rule, c.File, c.Line))
	}
	return all
}

func expect(t *testing.T, r Result, status Status, reason string, wanted ...string) {
	t.Helper()
	if r.Status != status || !strings.Contains(r.Reason, reason) {
		t.Errorf("%s: got %s (%s), want %s (%s)", r.Tool, r.Status, r.Reason, status, reason)
	}
	for _, place := range wanted {
		if !slices.Contains(places(r), place) {
			t.Errorf("%s: %q is not among %q", r.Tool, place, places(r))
		}
	}
}

// databases holds one made-up advisory, in the layouts of govulncheck and of osv-scanner.
func databases(t *testing.T) map[string]string {
	t.Helper()
	files := fixture(t, "database")
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	if w, err := archive.Create("GO-2000-0001.json"); err == nil {
		_, _ = w.Write([]byte(files["ID/GO-2000-0001.json"]))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	files["osv-scanner/Go/all.zip"] = zipped.String()
	dir := testenv.Folder(t, files)
	return map[string]string{"govulncheck": dir, "osv-scanner": dir}
}

// Each fixture holds flaws, and every setting and comment by which a repository would hide them.
func TestRealScanners(t *testing.T) {
	const brokenGo, brokenPython = "svc/broken/b.go", "broken.py"
	breakage := map[string]string{
		brokenGo: "package broken\n\nfunc F() { undefined() }\n", brokenPython: "def (\n", "broken.ts": "let = = 1\n",
		"broken.tf": "resource \"x\" {\n", ".github/workflows/broken.yml": "on: [\n", "broken/package-lock.json": "{",
		"deep.php": "<?php " + strings.Repeat("if (1) {", 60), "broken.rb": "def (\n", "broken.c": "void f( {\n",
	}
	for _, c := range []struct {
		scanner, program, fixture string
		finds                     []string
		broken                    string // a file that it cannot read
	}{
		{"gosec", "gosec", "go", []string{"G401 svc/main.go:14", "G204 tool/main.go:9"}, brokenGo},
		{"govulncheck", "govulncheck", "go", []string{"GO-2000-0001 svc/main.go:14"}, brokenGo},
		{"staticcheck", "staticcheck", "go", []string{"SA4017 svc/main.go:16"}, brokenGo},
		{"go-vet", "go", "go", []string{"printf svc/main.go:17"}, brokenGo},
		{"golangci-lint", "golangci-lint", "go", []string{"errcheck svc/main.go:18", "errcheck tool/made.go:8"}, brokenGo},
		{"go-critic", "golangci-lint", "go", []string{"gocritic svc/main.go:19"}, brokenGo},
		{"go-list", "go", "go", nil, ""},
		{"go-test-race", "gcc", "race", []string{"data-race race_test.go:8"}, ""},
		{"osv-scanner", "osv-scanner", "modules", []string{"GO-2000-0001 go.mod:0"}, "broken/package-lock.json"},
		{"bandit", "bandit", "python", []string{"B105 app.py:3", "B605 app.py:4", "B307 build/gen.py:1"}, brokenPython},
		{"ruff", "ruff", "python", []string{"S105 app.py:3", "S605 app.py:4", "S307 build/gen.py:1"}, brokenPython},
		{"eslint", "eslint", "javascript", []string{"security/detect-eval-with-expression a.js:2", "no-unsanitized/property ui/b.tsx:2", "security/detect-eval-with-expression ui/c.vue:4"}, "broken.ts"},
		{"phpcs", "phpcs", "php", []string{"eval app.php:2", "unserialize app.php:4", "backticks view.phtml:1"}, "deep.php"},
		{"rubocop", "rubocop", "ruby", []string{"Security/Eval lib/app.rb:2", "Security/MarshalLoad tmp/load.rb:1"}, "broken.rb"},
		{"cppcheck", "cppcheck", "c", []string{"arrayIndexOutOfBounds main.c:4", "getsCalled main.c:5"}, "broken.c"},
		{"flawfinder", "flawfinder", "c", []string{"FF1014 main.c:5"}, ""},
		{"gitleaks", "gitleaks", "config", []string{"github-pat settings.ini:1"}, ""},
		{"trivy-config", "trivy", "config", []string{"DS-0001 Dockerfile:2"}, "broken.tf"},
		{"zizmor", "zizmor", "config", []string{"zizmor/template-injection .github/workflows/ci.yml:6"}, ".github/workflows/broken.yml"},
	} {
		t.Run(c.scanner, func(t *testing.T) {
			testenv.Need(t, c.program)
			t.Parallel()
			dir, opts := testenv.Folder(t, fixture(t, c.fixture)), Options{Databases: databases(t)}
			expect(t, scanOne(t, dir, builtin(t), c.scanner, opts), Ran, "", c.finds...)
			if c.broken == "" {
				return
			}
			testenv.WriteFiles(t, dir, map[string]string{c.broken: breakage[c.broken]})
			if r := scanOne(t, dir, builtin(t), c.scanner, opts); r.Status != Partial && r.Status != Failed || r.Reason == "" {
				t.Errorf("with %s: got %s (%s)", c.broken, r.Status, r.Reason)
			}
		})
	}
}

func TestMissingDatabaseIsNotClean(t *testing.T) {
	for name, files := range map[string]string{"govulncheck": "go", "trivy": "modules", "osv-scanner": "modules"} {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Folder(t, fixture(t, files))
			testenv.Need(t, name)
			t.Setenv("TRIVY_CACHE_DIR", t.TempDir())
			t.Setenv("OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY", t.TempDir())
			for _, databases := range []map[string]string{nil, {name: t.TempDir()}, {name: filepath.Join(dir, "none")}} {
				if r := scanOne(t, dir, builtin(t), name, Options{Databases: databases}); r.Status != Absent || !strings.HasPrefix(r.Reason, "it has no ") {
					t.Errorf("with %v: got %s (%s)", databases, r.Status, r.Reason)
				}
			}
		})
	}
}

func TestMissingScannersAreAbsent(t *testing.T) {
	files := fixture(t, "go")
	for _, name := range []string{"python", "javascript", "config"} {
		maps.Copy(files, fixture(t, name))
	}
	t.Setenv("PATH", t.TempDir())
	results, err := Run(t.Context(), testenv.Folder(t, files), builtin(t), Options{})
	if err != nil || len(results) < 18 {
		t.Fatalf("got %d results, %v", len(results), err)
	}
	for _, r := range results {
		if expect(t, r, Absent, "is not installed"); r.Install == "" || r.Tool == "go-test-race" {
			t.Errorf("got %+v", r)
		}
	}
}

func TestOneProjectOfAMonorepo(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, "first", fixture(t, "go"))
	expect(t, scanOne(t, filepath.Join(dir, "svc"), builtin(t), "go-vet", Options{}), Ran, "", "printf main.go:17")
	testenv.WriteFiles(t, dir, map[string]string{"stray.go": "package stray\n"})
	expect(t, scanOne(t, dir, builtin(t), "go-vet", Options{}), Partial, "stray.go", "printf svc/main.go:17")
}

func TestCodeOutsideTheBuildIsNotClean(t *testing.T) {
	const module, code = "module example.com/m\n\ngo 1.25\n", "package p\n"
	for hidden, files := range map[string]map[string]string{
		"tagged.go":  {"go.mod": module, "tagged.go": "//go:build enterprise\n\n" + code},
		"_old/p.go":  {"go.mod": module, "_old/p.go": code},
		"admin/p.go": {"go.mod": module + "\nignore ./admin\n", "admin/p.go": code},
	} {
		files["p.go"], files["p_test.go"] = code, code
		expect(t, scanOne(t, testenv.Folder(t, files), builtin(t), "go-vet", Options{}), Partial, "1 source file, such as "+hidden)
	}
}

func TestSecretsInHistory(t *testing.T) {
	testenv.Need(t, "gitleaks")
	dir, files := t.TempDir(), fixture(t, "config")
	expect(t, scanOne(t, dir, builtin(t), "gitleaks-history", Options{}), Absent, "no git history")

	files[".gitattributes"], files["sub/key.txt"] = "* -diff\nsub/* diff=odd\n", files["settings.ini"]
	testenv.Commit(t, dir, "first", files)
	first := testenv.Git(t, dir, "rev-parse", "HEAD")
	testenv.Commit(t, dir, "second", map[string]string{"settings.ini": "", "sub/key.txt": ""})
	testenv.Git(t, dir, "config", "diff.odd.textconv", "touch '"+filepath.ToSlash(dir)+"/ran'; true")
	testenv.Git(t, dir, "config", "color.ui", "always")
	r := scanOne(t, dir, builtin(t), "gitleaks-history", Options{})
	if expect(t, r, Ran, "", "github-pat settings.ini:1", "github-pat sub/key.txt:1"); len(r.Candidates) != 2 || r.Candidates[0].Commit != first {
		t.Errorf("got %+v", r.Candidates)
	}
	if r := scanOne(t, filepath.Join(dir, "sub"), builtin(t), "gitleaks-history", Options{}); fmt.Sprint(places(r)) != "[github-pat key.txt:1]" {
		t.Errorf("in a subfolder: got %+v", r)
	}

	shallow := t.TempDir()
	testenv.Git(t, shallow, "clone", "-q", "--depth=1", fileURL(dir), ".")
	expect(t, scanOne(t, shallow, builtin(t), "gitleaks-history", Options{}), Partial, "shallow")
}
