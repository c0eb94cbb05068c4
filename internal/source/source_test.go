package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/testenv"
)

func TestParse(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFiles(t, ".", map[string]string{"skills/pdf/SKILL.md": ""})
	const hub = "https://github.com/o/r.git"
	for arg, want := range map[string]Spec{
		"skills/pdf":                            {Location: "skills/pdf"},
		"o/r":                                   {hub, true, "", ""},
		"o/r.git#v1":                            {hub, true, "v1", ""},
		"o/r/skills/pdf@release/2":              {hub, true, "release/2", "skills/pdf"},
		"github:skills/r":                       {"https://github.com/skills/r.git", true, "", ""},
		hub + "@v1":                             {hub, true, "v1", ""},
		hub + "#v1:skills/pdf":                  {hub, true, "v1", "skills/pdf"},
		hub + "//skills/pdf@v1":                 {hub, true, "v1", "skills/pdf"},
		"https://h.example/o/r/tree/main/a%20b": {"https://h.example/o/r", true, "main", "a b"},
		"https://h.example/o/r/-/blob/v1/a/SKILL.md": {"https://h.example/o/r", true, "v1", "a/"},
		"https://u:p@h.example/r":                    {"https://u:p@h.example/r", true, "", ""},
		"git@h.example:o/r.git@v1":                   {"git@h.example:o/r.git", true, "v1", ""},
		"file:///srv/r#v1":                           {"file:///srv/r", true, "v1", ""},
	} {
		if got, err := Parse(arg, "", ""); err != nil || got != want {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", arg, got, err, want)
		}
	}
	for _, arg := range []string{"skills/pdff", "./o/r", "pdf", "dist/pdf.zip", "pdf/SKILL.md", "ext::sh -c x", "ftp://h.example/r", "https://h.example/a.zip", "-x/y", ""} {
		if got, err := Parse(arg, "", ""); err == nil {
			t.Errorf("Parse(%q) = %+v", arg, got)
		}
	}
}

func TestCredentialsStayPrivate(t *testing.T) {
	for location, want := range map[string]string{
		"https://user:hunter2@h.example/r":  "https://h.example/r",
		"https://hunter2@h.example/r":       "https://h.example/r",
		"https://h.example/r?token=hunter2": "https://h.example/r",
		"ssh://git:hunter2@h.example/r":     "ssh://git@h.example/r",
	} {
		spec := Spec{Location: location}
		if got := spec.Public(); got != want || strings.Contains(spec.scrub("cannot reach "+location), "hunter2") {
			t.Errorf("%s is shown as %s", location, got)
		}
	}
	if _, err := Parse("https://user:hunter2%@h.example/r", "", ""); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a malformed URL gives %v", err)
	}
}

// repository makes a repository whose tag v1 and branch differ, and returns its folder and a way to run git there.
func repository(t *testing.T) (string, func(...string) string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string {
		t.Helper()
		return testenv.Git(t, dir, args...)
	}
	git("init")
	testenv.WriteFiles(t, dir, map[string]string{"a/SKILL.md": "one\n", "b/x": "x\n"})
	git("add", ".")
	git("commit", "-m", "one")
	git("tag", "-a", "-m", "v1", "v1")
	testenv.WriteFiles(t, dir, map[string]string{"a/SKILL.md": "two\n", ".gitattributes": "*.md export-ignore eol=crlf filter=mark\n"})
	git("add", ".")
	git("update-index", "--add", "--cacheinfo", "160000,"+git("rev-parse", "HEAD")+",lib")
	git("commit", "-m", "two")
	return dir, git
}

func open(t *testing.T, dir, ref, subfolder string) (*Source, error) {
	t.Helper()
	spec, err := Parse(dir, ref, subfolder)
	if err != nil {
		t.Fatal(err)
	}
	return Open(t.Context(), spec, report.NewProgress(nil))
}

func TestGitGivesTheCommittedBytes(t *testing.T) {
	dir, git := repository(t)
	first, second := git("rev-parse", "v1^{commit}"), git("rev-parse", "HEAD")
	git("branch", strings.Repeat("a", 40)) // a name that poses as a commit

	// Neither the user's filters and hooks nor the variables of a surrounding hook may act.
	home, temp := t.TempDir(), t.TempDir()
	mark := filepath.ToSlash(filepath.Join(home, "ran"))
	testenv.WriteFiles(t, home, map[string]string{
		"config": "[filter \"mark\"]\nsmudge = touch " + mark + "\n[core]\nhooksPath = " + filepath.ToSlash(home), "reference-transaction": "#!/bin/sh\ntouch " + mark,
	})
	if err := os.Chmod(filepath.Join(home, "reference-transaction"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "config"))
	t.Setenv("GIT_OBJECT_DIRECTORY", filepath.Join(home, "elsewhere"))
	t.Setenv("TMPDIR", temp)

	for ref, want := range map[string][2]string{"HEAD": {second, "two\n"}, "v1": {first, "one\n"}, first: {first, "one\n"}, first[:9]: {first, "one\n"}} {
		s, err := open(t, dir, ref, "a")
		if err != nil {
			t.Fatal(err)
		}
		text, err := fs.ReadFile(s.FS, "a/SKILL.md")
		if _, outside := fs.Stat(s.FS, "b"); err != nil || string(text) != want[1] || s.Commit != want[0] || outside == nil {
			t.Errorf("%s gives %q at %s, %v", ref, text, s.Commit, err)
		}
		s.Close()
	}
	s, err := open(t, dir, "HEAD", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fs.ReadFile(s.FS, "lib"); err == nil || !strings.Contains(err.Error(), "submodule") {
		t.Errorf("a submodule reads with %v", err)
	}
	s.Close()
	for _, bad := range [][2]string{{"nope", ""}, {"--upload-pack=touch " + mark, ""}, {"v1:refs/heads/x", ""}, {strings.Repeat("a", 40), ""}, {"v1", "nope"}, {"v1", "../x"}} {
		if _, err := open(t, dir, bad[0], bad[1]); err == nil {
			t.Errorf("%q opens", bad)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 || exists(mark) {
		t.Errorf("left behind %v, or ran a command", left)
	}
}
