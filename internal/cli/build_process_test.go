package cli

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillpack/skillpack/internal/testenv"
)

func manySkills(edition, count int) map[string]string {
	files := map[string]string{"skillpack.yaml": "format: 1\nname: many\n"}
	for i := range count {
		files[fmt.Sprintf("skills/s%d/SKILL.md", i)] = fmt.Sprintf("---\ndescription: Edition %d.\n---\nText.\n", edition)
		files[fmt.Sprintf("skills/s%d/references/%d.md", i, edition)] = strings.Repeat("Text.\n", 500)
	}
	return files
}

// TestMain has put this test's own program on the PATH as skillpack.
func TestAKilledBuildIsMendedByTheNext(t *testing.T) {
	out, killed := t.TempDir(), 0
	for edition := range 8 {
		source := t.TempDir()
		testenv.WriteFiles(t, source, manySkills(edition, 150-edition))
		cmd := exec.CommandContext(t.Context(), "skillpack", "build", source, "--out", out)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		pending := filepath.Join(out, ".skillpack", "many.codex.json.pending")
		for len(ended) == 0 {
			if manifest, _ := os.ReadFile(pending); strings.Contains(string(manifest), fmt.Sprintf("/%d.md", edition)) {
				break
			}
		}
		time.Sleep(time.Duration(edition) * 3 * time.Millisecond) // a different step each time
		_ = cmd.Process.Kill()
		if <-ended; cmd.ProcessState.ExitCode() > 0 && filepath.Separator == '/' {
			t.Fatalf("edition %d did not mend the one before", edition)
		}
		if _, err := os.Stat(pending); err == nil {
			killed++
		}
	}
	if killed == 0 {
		t.Skip("every build ended before it could be killed")
	}
	source := t.TempDir()
	testenv.WriteFiles(t, source, manySkills(99, 100))
	mustSucceed(t, "build", source, "--out", out)
	mustSucceed(t, "build", source, "--out", out, "--check")
	if left, _ := filepath.Glob(filepath.Join(out, ".*", "skills", "*", "*", "*")); len(left) != 200 {
		t.Errorf("%d references are left, want 200", len(left))
	}
	if left, _ := filepath.Glob(filepath.Join(out, ".*", "skills", "*")); len(left) != 200 {
		t.Errorf("%d folders are left, want 200", len(left))
	}
}

// watching starts a command in dir, and returns a function that waits for text in what it prints next.
func watching(t *testing.T, dir string, args ...string) (expect func(string)) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "skillpack", args...)
	output, err := cmd.StdoutPipe()
	if cmd.Dir, cmd.Stderr = dir, cmd.Stdout; err != nil || cmd.Start() != nil {
		t.Fatal("cannot start", err)
	}
	giveUp := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { giveUp.Stop(); _ = cmd.Wait() })
	lines := bufio.NewScanner(output)
	return func(want string) {
		t.Helper()
		var seen string
		for !strings.Contains(seen, want) || !strings.HasPrefix(lines.Text(), "Watching") {
			if !lines.Scan() {
				t.Fatalf("no %q in:\n%s", want, seen)
			}
			seen += lines.Text() + "\n"
		}
	}
}

func TestBuildWatchFollowsTheSourceThroughAMistake(t *testing.T) {
	dir := testenv.Folder(t, manySkills(1, 1))
	expect := watching(t, dir, "build", "--watch")
	expect("4 files written")
	testenv.WriteFiles(t, dir, map[string]string{"skills/new/SKILL.md": "---\ndescription: New.\n---\n[x](../../common/x.md)\n"})
	expect("dead link")
	testenv.WriteFiles(t, dir, map[string]string{"common/x.md": "X.\n"})
	expect("2 skills; 4 files written")
}

func TestBuildWatchFollowsAMistakeInWhatTheSourceExtends(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFiles(t, filepath.Join(dir, "base"), manySkills(1, 1))
	testenv.WriteFiles(t, dir, map[string]string{"top/skillpack.yaml": "name: top\nextends: ../base\n", "base/skillpack.yaml": "nme: base\n"})
	expect := watching(t, dir, "build", "top", "--watch")
	expect("unknown key")
	testenv.WriteFiles(t, dir, map[string]string{"base/skillpack.yaml": "name: base\n"})
	expect("4 files written")
}
