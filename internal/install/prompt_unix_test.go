//go:build unix

package install_test

import (
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestOnlyReviewIsAskedAboutOnATerminal(t *testing.T) {
	review, incomplete := map[string]string{"$(id).md": ""}, map[string]string{"a.zip": "no archive"}
	for _, c := range []struct {
		files            map[string]string
		answer           string
		asked, installed bool
	}{
		{review, "y\n", true, true},
		{review, "\n", true, false},
		{review, "\x04", true, false},
		{incomplete, "y\n", false, false},
	} {
		project, skill := t.TempDir(), newSkill(t, "notes", "one", 0)
		testenv.WriteFiles(t, skill, c.files)
		cmd := command(t, project, "skillpack", "install", skill)
		terminal, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := terminal.WriteString(c.answer); err != nil {
			t.Fatal(err)
		}
		out, _ := io.ReadAll(terminal) // a terminal ends with an error
		succeeded := cmd.Wait() == nil
		_ = terminal.Close()
		_, installed := locked(t, project).Skills["notes"]
		if strings.Contains(string(out), "Install it? [y/N]") != c.asked || installed != c.installed || succeeded != c.installed {
			t.Errorf("%v with %q: installed is %v\n%s", c.files, c.answer, installed, out)
		}
	}
}
