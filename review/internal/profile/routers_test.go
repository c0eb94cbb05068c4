package profile

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
)

// Each archive is a repository, and its comment lists every surface that the built-in pack should find there.
func TestRoutersOfTheBuiltInPack(t *testing.T) {
	src, err := matrix.Open(matrix.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	names, err := filepath.Glob("testdata/routers/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			want := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")
			got := strings.Split(ids(build(t, testenv.Folder(t, files), src)), "; ")
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
