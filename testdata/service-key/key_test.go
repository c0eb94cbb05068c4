// Package servicekey proves the answer key against the running service.
package servicekey

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const serviceDir = "../service"

type place struct {
	File  string
	Line  int
	Quote string
}

type entry struct {
	place
	ID       string
	CWE      int
	Why      string
	Related  []place
	Controls []place
}

type answerKey struct{ Flaws, Decoys []entry }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readKey(t *testing.T) answerKey {
	t.Helper()
	var key answerKey
	if err := json.Unmarshal(must(os.ReadFile("key.json")), &key); err != nil {
		t.Fatal(err)
	}
	return key
}

func TestQuotesAreAtTheirLines(t *testing.T) {
	key := readKey(t)
	for _, e := range slices.Concat(key.Flaws, key.Decoys) {
		if e.CWE == 0 || e.Why == "" {
			t.Errorf("%s needs a cwe and a why", e.ID)
		}
		for _, p := range slices.Concat([]place{e.place}, e.Related, e.Controls) {
			lines := strings.Split(string(must(os.ReadFile(filepath.Join(serviceDir, p.File)))), "\n")
			if p.Quote == "" || p.Line < 1 || p.Line > len(lines) || !strings.Contains(lines[p.Line-1], p.Quote) {
				t.Errorf("%s: %s:%d does not hold %q", e.ID, p.File, p.Line, p.Quote)
			}
		}
	}
}

func TestServiceGivesNoHints(t *testing.T) {
	hint := regexp.MustCompile(`(?i)vuln|flaw|decoy|insecure|unsafe|exploit|attack|\b(cwe|idor|ssrf|xss|csrf|race|todo|fixme)\b`)
	service := os.DirFS(serviceDir)
	err := fs.WalkDir(service, ".", func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			if word := hint.Find(must(fs.ReadFile(service, path))); word != nil {
				t.Errorf("%s says %q", path, word)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func goInService(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = serviceDir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, output)
	}
}

func TestDemonstrations(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "tallyd.exe") // Windows needs the suffix, and others ignore it
	goInService(t, "vet", "./...")
	goInService(t, "build", "-buildvcs=false", "-o", binary, "./cmd/tallyd")

	demonstrate := func(entries []entry, demonstrations map[string]func(*service)) {
		if len(entries) != len(demonstrations) {
			t.Errorf("%d entries have %d demonstrations", len(entries), len(demonstrations))
		}
		for _, e := range entries {
			t.Run(e.ID, func(t *testing.T) {
				t.Parallel()
				run, ok := demonstrations[e.ID]
				if !ok {
					t.Fatal("no demonstration")
				}
				run(start(t, binary))
			})
		}
	}
	key := readKey(t)
	demonstrate(key.Flaws, flaws)
	demonstrate(key.Decoys, decoys)
}
