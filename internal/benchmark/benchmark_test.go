//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		main()
		return
	}
	m.Run()
}

// benchmark runs the command once per row on a tiny folder.
func benchmark(t *testing.T, flags ...string) (string, error) {
	t.Helper()
	for _, program := range []string{"bash", "tar", "gzip"} {
		testenv.Need(t, program)
	}
	folder := filepath.Join(t.TempDir(), "my skills")
	testenv.WriteFiles(t, folder, map[string]string{
		"a/notes/SKILL.md":            "---\nname: notes\ndescription: Takes notes. Use when asked to.\n---\nSee [more](references/more.md).\n",
		"a/notes/references/more.md":  "More.\n",
		"b/deep/dead-link/SKILL.md":   "---\r\nname: dead-link\r\ndescription: Does not build.\r\n---\r\nSee [this](gone.md).\r\n",
		"b/deep/dead-link/script.txt": "echo hello\n",
	})
	var out strings.Builder
	err := run(t.Context(), append(append([]string{"-runs", "1", "-shrink", "1000"}, flags...), folder), &out)
	return out.String(), err
}

func timedRows(output string) int {
	return len(regexp.MustCompile(`(?m)^\|[^|]+(\| +[\d.]+ m?s ){2}\| +(< )?\d+ MB \|`).FindAllString(output, -1))
}

func TestEveryRowIsTimed(t *testing.T) {
	const own = `^[^/]+/[^p]`
	names, err := benchmark(t, "-list", "-run", own)
	if err != nil {
		t.Fatal(err)
	}
	output, err := benchmark(t, "-run", own)
	if got, want := timedRows(output), strings.Count(names, "\n"); err != nil || got != want || want < 50 {
		t.Fatalf("%d of %d rows are timed: %v\n%s", got, want, err, output)
	}
	for _, want := range []string{"### tenfold: 20 skills", "made from the 1 that build", "0.85 yardsticks", "growth of 11"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in:\n%s", want, output)
		}
	}
}

func TestPeers(t *testing.T) {
	for _, program := range []string{"gh", "skill-check", "rulesync"} {
		testenv.Need(t, program)
	}
	output, err := benchmark(t, "-run", "^(corpus|source)/peer")
	if err != nil || timedRows(output) != 5 {
		t.Fatalf("want three peers and two yardsticks: %v\n%s", err, output)
	}
}

func TestAFailingCommandIsNotTimed(t *testing.T) {
	for name, script := range map[string]string{
		"an error":            "echo '2 skills: 0 errors'; exit 2",
		"killed":              "echo '2 skills: 0 errors'; kill -9 $$",
		"a crash with code 1": "echo oops; exit 1",
		"half of the job":     "echo '1 skill: 0 errors'",
	} {
		t.Run(name, func(t *testing.T) {
			program := filepath.Join(t.TempDir(), "broken")
			if err := os.WriteFile(program, []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
				t.Fatal(err)
			}
			output, err := benchmark(t, "-skillpack", program, "-run", "^corpus/lint$")
			if err == nil || timedRows(output) != 1 || !regexp.MustCompile(`\| lint [ |]+FAILED`).MatchString(output) {
				t.Errorf("want only the yardstick timed: %v\n%s", err, output)
			}
		})
	}
}

func TestPeakMemoryIsTheCommandsOwn(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 200e6)
	b := bench{work: t.TempDir(), runs: 1, interrupted: t.Context().Err}
	command := []string{testenv.Need(t, "dd"), "if=/dev/zero", "of=/dev/null", "bs=60000000", "count=1"}
	used, err := b.measure(&row{input: &input{dir: b.work}, command: command})
	if err != nil || used.Peak < 59e6 || used.Peak > 100e6 {
		t.Errorf("a 60 MB buffer under a 200 MB parent shows as %d bytes: %v", used.Peak, err)
	}
	runtime.KeepAlive(ballast)
}

func TestCountsHaveSeparators(t *testing.T) {
	output := []byte("4,090 skills: 490 errors, 1,100 warnings.\n")
	if counts(linted, 4090)(output) != nil || counts(linted, 4091)(output) == nil {
		t.Error("the count is not read as 4090")
	}
}

func TestGoals(t *testing.T) {
	yardstick := &row{usage: usage{CPU: 100}}
	r, g := &row{usage: usage{CPU: 50}, yardstick: yardstick}, goal{yardsticks, 0.85, 0.21}
	if got := g.judge(r); got != "0.85 yardsticks met, aim of 0.21 missed" {
		t.Error(got)
	}
	yardstick.err = os.ErrNotExist
	if got := g.judge(r); got != "0.85 yardsticks unknown, aim of 0.21 unknown" {
		t.Error(got)
	}
}
