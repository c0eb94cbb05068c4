package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/testenv"
)

func TestConfigurationCannotRunAnything(t *testing.T) {
	testenv.Need(t, "sh")
	for setting, args := range map[string][]string{
		"core.fsmonitor":     {"status", "--porcelain"},
		"filter.odd.clean":   {"diff", "--name-only", "HEAD"},
		"diff.odd.textconv":  {"log", "-p"},
		"diff.odd.command":   {"diff", "HEAD"},
		"diff.external":      {"diff", "HEAD"},
		"filter.Odd.x.clean": {"diff", "HEAD"},
	} {
		t.Run(setting, func(t *testing.T) {
			dir, mark := t.TempDir(), filepath.ToSlash(filepath.Join(t.TempDir(), "ran"))
			testenv.Commit(t, dir, "first", map[string]string{".gitattributes": "a filter=odd diff=odd\nb filter=Odd.x\n", "a": "1\n", "b": "1\n"})
			testenv.WriteFiles(t, dir, map[string]string{"a": "2\n", "b": "2\n"})
			testenv.Git(t, dir, "config", "include.path", "more")
			testenv.Git(t, dir, "config", "--file", ".git/more", setting, "touch '"+mark+"'; true")

			out, err := git.Output(t.Context(), dir, args...)
			if err != nil || !strings.Contains(string(out), "a") {
				t.Fatalf("git %v: %q, %v", args, out, err)
			}
			if _, err := os.Stat(mark); err == nil {
				t.Fatal("the setting ran")
			}
			testenv.Git(t, dir, args...)
			if _, err := os.Stat(mark); err != nil {
				t.Fatal("plain git does not run the setting either, so this proves nothing")
			}
		})
	}
}
