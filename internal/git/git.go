// Package git asks git about a repository that may be a stranger's.
package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Output runs a git command in dir and returns its output. The repository's configuration, which its
// author controls, cannot make git run a program or reach a remote.
func Output(ctx context.Context, dir string, args ...string) ([]byte, error) {
	settings := [][2]string{
		{"core.fsmonitor", ""},
		{"core.hooksPath", os.DevNull},
		{"core.quotePath", "false"},
		{"color.ui", "never"},
		{"log.showSignature", "false"},
		{"submodule.recurse", "false"},
		{"diff.submodule", "short"},
	}
	names, err := run(ctx, dir, settings, "config", "--list", "--name-only", "--includes", "-z")
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		switch path.Ext(name) {
		case ".clean", ".smudge", ".process", ".textconv", ".command", ".external", ".program", ".driver", ".alternaterefscommand":
			settings = append(settings, [2]string{name, ""})
		case ".required":
			settings = append(settings, [2]string{name, "false"})
		}
	}
	return run(ctx, dir, settings, withoutHelpers(args)...)
}

// withoutHelpers turns off diff drivers, and visits to submodules, which have configurations of their own.
func withoutHelpers(args []string) []string {
	switch args[0] {
	case "diff", "log", "show":
		return slices.Concat(args[:1], []string{"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"}, args[1:])
	case "status":
		return slices.Concat(args[:1], []string{"--ignore-submodules=dirty"}, args[1:])
	default:
		return args
	}
}

func run(ctx context.Context, dir string, settings [][2]string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-pager"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(LocalEnviron(), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C",
		"GIT_CONFIG_COUNT="+strconv.Itoa(len(settings)))
	for i, s := range settings {
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, s[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, s[1]))
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return nil, fmt.Errorf("git %s: %w: %s", args[0], err, cause)
	}
	return out, nil
}

// Environ returns the environment without the variables by which a git hook would point git at another repository.
func Environ() []string {
	return without(os.Environ(), "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH")
}

// LocalEnviron also drops the settings that a calling git passes down, which only a fetch needs.
func LocalEnviron() []string { return without(Environ(), "GIT_CONFIG", "GIT_CONFIG_PARAMETERS") }

func without(environment []string, names ...string) []string {
	return slices.DeleteFunc(environment, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(names, name)
	})
}

// IsHash reports whether s is a commit's hash, or at least 7 digits of one.
func IsHash(s string) bool { return len(s) >= 7 && strings.Trim(s, "0123456789abcdef") == "" }

// Line is Output for a command that prints one value. It returns "" if the command fails.
func Line(ctx context.Context, dir string, args ...string) string {
	out, _ := Output(ctx, dir, args...)
	return strings.TrimRight(string(out), "\r\n")
}

// Remote returns the address of origin, or else of the first remote, without credentials.
func Remote(ctx context.Context, dir string) string {
	first, _, _ := strings.Cut(Line(ctx, dir, "remote"), "\n")
	address := cmp.Or(Line(ctx, dir, "config", "remote.origin.url"), Line(ctx, dir, "config", "remote."+first+".url"))
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		u.User, u.RawQuery = nil, ""
		return u.String()
	}
	return address[strings.LastIndexByte(address, '@')+1:]
}
