package matrix

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestNothingIsReadThroughALinkThatLeaves(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		"outside/secret.md": "secret", "team/shared/a.md": "a", "team/hidden/own.md": "own",
		"team/skillpack.yaml": "name: team\nextends: ../base\n", "base/skillpack.yaml": "name: base\n",
	})
	for link, target := range map[string]string{
		"team/file.md": "../outside/secret.md", "team/folder": "../outside", "team/absolute": filepath.Join(dir, "outside"),
		"team/inside": "shared", "team/shared/loop": "..", "base/hidden": "../outside",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	source, err := Open(filepath.Join(dir, "team"))
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	for _, name := range []string{"file.md", "folder/secret.md", "absolute/secret.md", "hidden/secret.md", "shared/loop/file.md", "../outside/secret.md"} {
		if data, err := source.Files.ReadFile(name); err == nil {
			t.Errorf("%s gave %q", name, data)
		}
	}
	if data, err := source.Files.ReadFile("inside/a.md"); string(data) != "a" {
		t.Errorf("a link inside the source gave %q, %v", data, err)
	}
	if resolved, _ := filepath.EvalSymlinks(filepath.Join(dir, "team/shared")); !slices.Contains(source.Files.Inputs(), resolved) {
		t.Errorf("the linked folder is not among the inputs: %v", source.Files.Inputs())
	}
}

func TestSourcesThatCannotBeOpened(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		"a/skillpack.yaml": "name: a\nextends: ../b\n", "b/skillpack.yaml": "name: b\nextends: ../a\n",
		"settings/skillpack.yaml": "budgets: {body: 1}\n", "misnamed/skillpack.yml": "name: a\n",
	})
	for name, notSource := range map[string]bool{"a": false, "misnamed": false, "settings": true, ".": true} {
		if _, err := Open(filepath.Join(dir, name)); err == nil || errors.Is(err, ErrNotSource) != notSource {
			t.Errorf("%s: %v", name, err)
		}
	}
}
