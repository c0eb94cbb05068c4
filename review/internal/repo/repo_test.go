package repo_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/repo"
)

func listing(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree, err := repo.List(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, f := range tree.Files {
		got[f.Path] = map[bool]string{false: "own", true: "test"}[f.Test]
	}
	for _, s := range tree.Skipped {
		got[s.Path] = s.Reason
	}
	return got
}

func TestList(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, "first", map[string]string{
		".gitignore": "out/\n*.env\n", "a.go": "", "a_test.go": "", "tests/x.py": "", "app/api/test/route.ts": "", "shop/vendor/list.php": "",
		"vendor/modules.txt": "", "web/node_modules/x/i.js": "", "out/x.js": "", "local.env": "",
		"security-review/ledger.jsonl": "", ".claude/skills/x/SKILL.md": "", ".claude/settings.json": "",
	})
	testenv.WriteFiles(t, dir, map[string]string{"env/pyvenv.cfg": "", "target/CACHEDIR.TAG": ""})
	want := map[string]string{
		".gitignore": "own", "a.go": "own", "a_test.go": "test", "tests/x.py": "test", "app/api/test/route.ts": "own", "shop/vendor/list.php": "own",
		"vendor/": repo.Vendored, "web/node_modules/": repo.Dependencies, "env/": repo.Dependencies, "out/": repo.Ignored, "local.env": repo.Ignored,
		".claude/skills/": repo.Skills, ".claude/settings.json": "own", "target/": repo.Generated,
	}
	if os.Symlink(t.TempDir(), filepath.Join(dir, "elsewhere")) == nil {
		want["elsewhere"] = repo.Link
	}
	if diff := cmp.Diff(want, listing(t, dir)); diff != "" {
		t.Error(diff)
	}
	testenv.WriteFiles(t, dir, map[string]string{"out/deep/er/y.js": ""})
	for root, file := range map[string]string{"out": "x.js", "out/deep": "er/y.js"} {
		if got := listing(t, filepath.Join(dir, root)); got[file] != "own" {
			t.Errorf("%s was asked for, though the repository around it ignores it: got %v", root, got)
		}
	}
}
