package walk

import (
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestIgnoresWhatGitIgnores(t *testing.T) {
	patterns := []string{
		"a", "a/", "/a", "a/b", "a/*", "a/**", "**/b", "a/**/c", "*", "!*/", "!a", "!a/b", "!b/", "[ab]", "[!a]", "b*", "?", "{a,b}", "# a", "a ", `\#c`, "*.md", "!SKILL.md",
	}
	files := map[string]string{"keep/SKILL.md": ""}
	for _, dir := range []string{"a", "b", "bb", "#c", "a/a", "a/b", "b/a", "a/b/c", "{a,b}"} {
		files[dir+"/skill/SKILL.md"] = ""
	}
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 0))
	testenv.Git(t, dir, "init", "--quiet")
	for range 60 {
		for _, name := range []string{".gitignore", "a/.gitignore"} {
			files[name] = ""
			for range 3 {
				files[name] += patterns[random.IntN(len(patterns))] + "\r\n"
			}
		}
		testenv.WriteFiles(t, dir, files)
		var want, got []string
		for name := range strings.Lines(testenv.Git(t, dir, "ls-files", "--others", "--exclude-per-directory=.gitignore", "*SKILL.md")) {
			want = append(want, path.Dir(name))
		}
		if tree, err := Walk(os.DirFS(dir), []string{"."}, false); err == nil {
			for _, skill := range tree.Skills {
				got = append(got, skill.Path)
			}
		}
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("with %q and %q\n got %v\nwant %v", files[".gitignore"], files["a/.gitignore"], got, want)
		}
	}
}
