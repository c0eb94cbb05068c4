// Package hosttest lets tests ask the real Claude Code and Codex what they load.
//
// The hosts are the ones that .ci/install/hosts.sh installs from npm. They run signed out, with an empty environment
// and a throwaway home, in a network namespace that has loopback alone. Hosts run a folder's start-up commands, so
// point them only at folders that the test wrote.
package hosttest

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillpack/skillpack/internal/testenv"
)

// commandTimeout ends a host that hangs.
const commandTimeout = 5 * time.Minute

// programs maps each command that a test may run to its place under node_modules.
var programs = map[string]string{
	"claude": "@anthropic-ai/claude-code-linux-*/claude",
	"codex":  "@openai/codex-linux-*/vendor/*/bin/codex",
	"skills": "skills/bin/cli.mjs",
}

// Sandbox is one user's machine: a home folder, the hosts, and a stand-in for the model's API.
type Sandbox struct {
	// Home is the throwaway home folder.
	Home string

	t       testing.TB
	paths   map[string]string
	env     []string
	network *network
	api     *standIn
}

// New returns an empty sandbox that lasts as long as the test. It skips the test where the hosts are not installed or
// a network namespace cannot be made.
func New(t testing.TB) *Sandbox {
	t.Helper()
	cache, paths, err := findPrograms()
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	network, err := newNetwork()
	if err != nil {
		testenv.Missing(t, "the hosts run in a network namespace, which needs Linux and root: %v", err)
	}
	t.Cleanup(network.close)

	// Codex refuses to put its helpers in a home under the system's temporary folder.
	home, err := os.MkdirTemp(cache, "home-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	temp := filepath.Join(home, "tmp")
	if err := os.Mkdir(temp, 0o700); err != nil {
		t.Fatal(err)
	}

	api := startStandIn(t, network)
	return &Sandbox{Home: home, t: t, paths: paths, network: network, api: api, env: []string{
		"HOME=" + home, "TMPDIR=" + temp, "CLAUDE_CODE_TMPDIR=" + temp, "LANG=C.UTF-8", "PATH=/usr/bin:/bin",
		"ANTHROPIC_BASE_URL=" + api.url, "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1",
	}}
}

// findPrograms looks only in the folder that hosts.sh fills, never on PATH, where a signed-in host may be.
func findPrograms() (cache string, paths map[string]string, err error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", nil, err
	}
	cache = filepath.Join(home, ".cache", "skillpack-hosts")
	paths = map[string]string{}
	for name, pattern := range programs {
		found, _ := filepath.Glob(filepath.Join(cache, "node_modules", pattern))
		if len(found) == 0 {
			return "", nil, fmt.Errorf("%s is not in %s; .ci/install/hosts.sh installs it", name, cache)
		}
		paths[name] = found[0]
	}
	paths["node"], err = exec.LookPath("node")
	return cache, paths, err
}

// Setenv adds a variable to the environment of later commands.
func (s *Sandbox) Setenv(name, value string) {
	s.env = append(s.env, name+"="+value)
}

// Run runs "claude", "codex" or "skills" in dir and returns its standard output. The error holds all that it printed.
func (s *Sandbox) Run(dir, program string, args ...string) (string, error) {
	s.t.Helper()
	return s.output(s.command(dir, program, args...))
}

// Exec is Run for a program that the test has built. The sandbox's claude is first on its PATH.
func (s *Sandbox) Exec(dir, path string, args ...string) (string, error) {
	s.t.Helper()
	cmd := s.commandAt(dir, path, args...)
	cmd.Env = append(slices.Clip(cmd.Env), "PATH="+filepath.Dir(s.paths["claude"])+":/usr/bin:/bin")
	return s.output(cmd)
}

func (s *Sandbox) output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := s.network.do(cmd.Start)
	if err == nil {
		err = cmd.Wait()
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, &stdout, &stderr)
	}
	return stdout.String(), err
}

// MustRun is Run for a command that has to succeed.
func (s *Sandbox) MustRun(dir, program string, args ...string) string {
	s.t.Helper()
	out, err := s.Run(dir, program, args...)
	s.check(err)
	return out
}

// InstallPlugin adds the marketplace in a folder to both hosts and installs plugin, given as NAME@MARKETPLACE.
func (s *Sandbox) InstallPlugin(marketplace, plugin string) {
	s.t.Helper()
	marketplace, err := filepath.Abs(marketplace)
	s.check(err)
	for host, install := range map[string]string{"claude": "install", "codex": "add"} {
		s.MustRun(s.Home, host, "plugin", "marketplace", "add", marketplace)
		s.MustRun(s.Home, host, "plugin", install, plugin)
	}
}

func (s *Sandbox) command(dir, program string, args ...string) *exec.Cmd {
	s.t.Helper()
	path, ok := s.paths[program]
	if !ok {
		s.t.Fatalf("hosttest cannot run %q", program)
	}
	if program == "skills" {
		path, args = s.paths["node"], append([]string{path}, args...)
	}
	return s.commandAt(dir, path, args...)
}

func (s *Sandbox) commandAt(dir, path string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), commandTimeout)
	s.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, s.env, time.Second
	return cmd
}

func (s *Sandbox) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
