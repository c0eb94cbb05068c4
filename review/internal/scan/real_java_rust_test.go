package scan

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skillpack/skillpack/internal/testenv"
)

// The pack writes these scanners' rules, so the results must be exact: each rule once, and no safe form.
func TestRealScannersWithOurRules(t *testing.T) {
	for _, c := range []struct {
		scanner, program, fixture, broken string
		finds                             []string
	}{
		{"pmd", "pmd", "java", "Broken.java", []string{
			"built-query-cwe-89 src/App.java:12",
			"built-query-cwe-89 src/App.java:14",
			"process-cwe-78 src/App.java:15",
			"object-stream-cwe-502 src/App.java:16",
			"xml-factory-cwe-611 src/App.java:17",
			"expression-cwe-917 src/App.java:18",
			"client-file-name-cwe-22 src/App.java:19",
			"weak-cipher-cwe-327 src/App.java:20",
			"trust-all-cwe-295 src/App.java:23",
		}},
		{"ast-grep-rust", "ast-grep", "rust", "broken.rs", []string{
			"built-query-cwe-89 app/src/main.rs:3",
			"shell-cwe-78 app/src/main.rs:4",
			"unchecked-memory-cwe-119 app/src/main.rs:5",
			"unchecked-length-cwe-908 app/src/main.rs:6",
			"certificate-check-off-cwe-295 app/src/main.rs:7",
			"signature-check-off-cwe-347 app/src/main.rs:8",
			"any-origin-cwe-942 app/src/main.rs:9",
			"unchecked-thread-safety-cwe-362 app/src/main.rs:12",
		}},
	} {
		t.Run(c.scanner, func(t *testing.T) {
			testenv.Need(t, c.program)
			t.Parallel()
			files := fixture(t, c.fixture)
			r := scanOne(t, testenv.Folder(t, files), builtin(t), c.scanner, Options{})
			expect(t, r, Ran, "")
			if diff := cmp.Diff(slices.Sorted(slices.Values(c.finds)), slices.Sorted(slices.Values(places(r)))); diff != "" {
				t.Error(diff)
			}
			if slices.ContainsFunc(r.Candidates, func(c Candidate) bool { return len(c.CWE) == 0 }) {
				t.Errorf("a candidate has no CWE: %+v", r.Candidates)
			}

			maps.DeleteFunc(files, func(name, _ string) bool { return filepath.Ext(name) == filepath.Ext(c.broken) })
			files["Empty"+filepath.Ext(c.broken)] = "\n"
			expect(t, scanOne(t, testenv.Folder(t, files), builtin(t), c.scanner, Options{}), Ran, "")

			files = fixture(t, c.fixture)
			files[c.broken] = "class { fn (\n"
			expect(t, scanOne(t, testenv.Folder(t, files), builtin(t), c.scanner, Options{}), Partial, c.broken, c.finds...)
		})
	}
}

func TestRealCargoAudit(t *testing.T) {
	testenv.Need(t, "cargo-audit")
	t.Setenv("CARGO_HOME", t.TempDir())
	dir := testenv.Folder(t, fixture(t, "rust"))
	withDatabase := func(path string) Result {
		return scanOne(t, dir, builtin(t), "cargo-audit", Options{Databases: map[string]string{"cargo-audit": path}})
	}
	expect(t, withDatabase(filepath.Join(dir, "advisories")), Ran, "", "RUSTSEC-2000-0001 app/Cargo.lock:0")
	expect(t, withDatabase(t.TempDir()), Absent, "no database")
	expect(t, scanOne(t, dir, builtin(t), "cargo-audit", Options{}), Absent, "--online")
}
