package install_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillpack/skillpack/internal/cli"
	"github.com/skillpack/skillpack/internal/hosttest"
	"github.com/skillpack/skillpack/internal/install"
	"github.com/skillpack/skillpack/internal/testenv"
)

// TestMain puts skillpack on PATH, for tests that need a process of its own.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillpack": func() { os.Exit(cli.Main()) }})
}

func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	return cmd
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	if out, err := command(t, dir, program, args...).CombinedOutput(); err != nil {
		t.Errorf("%s %v: %v\n%s", program, args, err, out)
	}
}

// newSkill writes a skill whose every file ends in its version, and returns its folder.
func newSkill(t *testing.T, name, version string, references int) string {
	t.Helper()
	files := map[string]string{"SKILL.md": "---\nname: " + name + "\ndescription: Takes notes.\n---\n" + version}
	for i := range references {
		files[fmt.Sprintf("references/%d.md", i)] = version
	}
	return testenv.Folder(t, files)
}

func locked(t *testing.T, project string) *install.Lock {
	t.Helper()
	site, err := install.Open(project, false)
	if err != nil {
		t.Fatal(err)
	}
	return site.Lock
}

func TestBothHostsListWhatIsInstalled(t *testing.T) {
	box, project := hosttest.New(t), t.TempDir()
	zipped, cloned := newSkill(t, "zipped", "one", 1), newSkill(t, "cloned", "one", 1)
	for _, dir := range []string{zipped, cloned} {
		run(t, dir, "git", "init")
		run(t, dir, "git", "add", ".")
		run(t, dir, "git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "one")
	}
	run(t, zipped, "git", "archive", "--prefix=v1/", "-o", "a.zip", "HEAD")
	run(t, project, "skillpack", "install", filepath.Join(zipped, "a.zip"), "file://"+cloned)
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME"} {
		t.Setenv(variable, "")
	}
	t.Setenv("HOME", box.Home)
	run(t, project, "skillpack", "install", "--global", newSkill(t, "everywhere", "one", 0))
	run(t, project, "skillpack", "install", newSkill(t, "gone", "one", 0))
	run(t, project, "skillpack", "uninstall", "gone")
	for host, loaded := range map[string]hosttest.Loaded{"Claude Code": box.Claude(project), "Codex": box.Codex(project)} {
		for name, want := range map[string]string{"zipped": "Takes notes.", "cloned": "Takes notes.", "everywhere": "Takes notes.", "gone": ""} {
			if loaded.Skills[name] != want {
				t.Errorf("%s lists %s as %q, want %q", host, name, loaded.Skills[name], want)
			}
		}
	}
}

// versions returns how many of a folder's files are of each version.
func versions(t *testing.T, dir string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		counts[string(data[max(0, len(data)-3):])]++
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

func TestAKillLeavesOneVersionWhole(t *testing.T) {
	project, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	sources := []string{newSkill(t, "notes", "old", 150), newSkill(t, "notes", "new", 200)}
	run(t, project, "skillpack", "install", sources[0])
	interrupted := 0
	for round := 1; interrupted < 8 && round < 200 && !t.Failed(); round++ {
		cmd := command(t, project, "skillpack", "install", "--update", sources[round%2])
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		writing := func() bool { found, _ := filepath.Glob(project + "/.skillpack/*.pending"); return len(found) > 0 }
		for len(ended) == 0 && !writing() {
			time.Sleep(100 * time.Microsecond)
		}
		time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
		_ = cmd.Process.Kill()
		if <-ended != nil && writing() {
			interrupted++
		}
		for _, host := range []string{".claude", ".agents"} {
			if got := fmt.Sprint(versions(t, filepath.Join(project, host, "skills", "notes"))); got != "map[old:151]" && got != "map[new:201]" {
				t.Fatalf("%s holds %s", host, got)
			}
		}
		locked(t, project)
		run(t, project, "skillpack", "install", "--update", sources[round%2])
		if got := versions(t, filepath.Join(project, ".agents")); len(got) != 1 || writing() {
			t.Fatalf("running it again leaves %v", got)
		}
	}
	if interrupted == 0 {
		t.Error("no kill came during a write")
	}
}

func TestInstallsAtOnceKeepEveryRecord(t *testing.T) {
	project := t.TempDir()
	var names []string
	var running sync.WaitGroup
	for i := range 6 {
		names = append(names, fmt.Sprint("skill-", i))
		dir := newSkill(t, names[i], "one", 20)
		for range 2 {
			running.Go(func() { run(t, project, "skillpack", "install", dir) })
		}
	}
	running.Wait()
	if got := locked(t, project).Names(); !slices.Equal(got, names) {
		t.Errorf("the lock has %v", got)
	}
	if got := versions(t, filepath.Join(project, ".claude")); got["one"] != 6*21 {
		t.Errorf("on disk: %v", got)
	}
}

func TestFormat1(t *testing.T) {
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	text := "---\nname: notes\ndescription: Takes notes.\n---\none"
	testenv.WriteFiles(t, project, map[string]string{"vendor/notes/SKILL.md": text})
	run(t, project, "skillpack", "install", "--skill", "notes")
	if got := versions(t, filepath.Join(project, ".claude")); got["one"] != 1 {
		t.Errorf("restored %v", got)
	}
	if pdf := locked(t, project).Skills["pdf"]; pdf.Ref != "v2" || !slices.Equal(pdf.Capabilities.Contacts, []string{"api.example.com"}) {
		t.Errorf("pdf is %+v", pdf)
	}
}

func TestABadLockIsRefusedAndLeftAlone(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1/" + install.LockFile)
	if err != nil {
		t.Fatal(err)
	}
	skill := newSkill(t, "other", "one", 0)
	for _, c := range []struct{ old, edit, want string }{
		{`"format": 1`, `"format": 2, "skills": 3`, "format 2 is newer"},
		{`"format": 1,`, "", "format number is missing"},
		{`    "pdf"`, "<<<<<<< HEAD\n", "skillpack.lock:26:"},
		{`"pdf":`, `"../pdf":`, "cannot be the name"},
		{`"commit": "`, `"commit": "v2", "was": "`, "whole hash of its commit"},
		{`"codex"`, `"../codex"`, "unknown target"},
	} {
		project, text := t.TempDir(), strings.Replace(string(sample), c.old, c.edit, 1)
		testenv.WriteFiles(t, project, map[string]string{install.LockFile: text})
		out, err := command(t, project, "skillpack", "install", skill).CombinedOutput()
		after, _ := os.ReadFile(filepath.Join(project, install.LockFile))
		if err == nil || !strings.Contains(string(out), c.want) || string(after) != text {
			t.Errorf("%s: %v, %s", c.edit, err, out)
		}
	}
}
