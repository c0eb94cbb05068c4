//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const launchArgument = "-launch"

var errNotInstalled = errors.New("not installed")

// usage is what one run of a command took, its children included.
type usage struct {
	CPU, Wall time.Duration
	Peak      int64 // resident bytes of the largest process
	Exit      int
}

// launch runs a command and writes its usage to a file. It runs in a fresh
// process because Linux starts a child's peak memory at that of its parent.
func launch(resultFile string, command []string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if state == nil || !state.Exited() {
		return err
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	data, err := json.Marshal(usage{state.UserTime() + state.SystemTime(), wall, peak, state.ExitCode()})
	if err != nil {
		return err
	}
	return os.WriteFile(resultFile, data, 0o644)
}

// measure returns a row's median times and highest peak, if every run did its job.
func (b *bench) measure(r *row) (usage, error) {
	if _, err := exec.LookPath(r.command[0]); r.peer && err != nil {
		return usage{}, errNotInstalled
	}
	if r.input.create != nil {
		if err := r.input.create(); err != nil {
			return usage{}, err
		}
	}
	runs := b.runs
	if r.input.brief {
		runs *= 10
	}
	var cpu, wall []time.Duration
	var peak int64
	for i := range runs + 1 {
		used, err := b.runOnce(r)
		if err != nil {
			return usage{}, err
		}
		if i > 0 {
			cpu, wall, peak = append(cpu, used.CPU), append(wall, used.Wall), max(peak, used.Peak)
		}
	}
	return usage{CPU: median(cpu), Wall: median(wall), Peak: peak}, nil
}

func (b *bench) runOnce(r *row) (used usage, err error) {
	if r.prepare != nil {
		if err := r.prepare(); err != nil {
			return used, err
		}
	}
	self, err := os.Executable()
	if err != nil {
		return used, err
	}
	resultFile := filepath.Join(b.work, "usage.json")
	output, err := b.output(cmp.Or(r.dir, r.input.dir), append([]string{self, launchArgument, resultFile}, b.resolve(r.command)...))
	if err != nil {
		return used, err
	}
	data, err := os.ReadFile(resultFile)
	if err == nil {
		err = json.Unmarshal(data, &used)
	}
	if err != nil {
		return used, err
	}
	if used.Exit != 0 && (used.Exit != 1 || !r.findings || len(output) == 0) {
		return used, fmt.Errorf("exit status %d: %s", used.Exit, lastLines(output))
	}
	if r.proof != nil {
		if err := r.proof(output); err != nil {
			return used, fmt.Errorf("%w: %s", err, lastLines(output))
		}
	}
	return used, nil
}

// resolve makes "skillpack" mean the program that is being measured.
func (b *bench) resolve(command []string) []string {
	if command[0] == "skillpack" {
		return append([]string{b.program}, command[1:]...)
	}
	return command
}

// output runs a command with a throwaway home and none of the user's settings
// or logins, and returns all that it printed.
func (b *bench) output(dir string, command []string) ([]byte, error) {
	if err := b.interrupted(); err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp(b.work, "home-")
	if err != nil {
		return nil, err
	}
	// A file, so that no wait on a full pipe counts as the command's time.
	log, err := os.Create(home + ".log")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "GH_TELEMETRY=false", "GH_NO_UPDATE_NOTIFIER=1"}
	runErr := cmd.Run()
	output, err := os.ReadFile(log.Name())
	if runErr != nil {
		runErr = fmt.Errorf("%w: %s", runErr, lastLines(output))
	}
	return output, errors.Join(runErr, err, log.Close(), os.Remove(log.Name()), os.RemoveAll(home))
}

// skillpack runs the program untimed, to make an input.
func (b *bench) skillpack(dir string, args ...string) error {
	_, err := b.output(dir, append([]string{b.program}, args...))
	return err
}

func lastLines(output []byte) string {
	output = bytes.TrimSpace(output)
	return fmt.Sprintf("%q", strings.ToValidUTF8(string(output[max(0, len(output)-400):]), ""))
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
