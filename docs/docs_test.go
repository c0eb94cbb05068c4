// Package docs tests the manual: its commands run, its output is real, and its links lead somewhere.
package docs

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/tools/txtar"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/skillpack/skillpack/internal/cli"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/testenv"
)

// runElsewhere starts the commands that need the checkout or a host, with what runs them.
var runElsewhere = map[string]string{
	"go test ":       ".ci/run",
	"go install ./":  "the release test, from a clone",
	"goreleaser ":    ".ci/run, as a snapshot",
	"bash .ci/":      "CI itself",
	"claude plugin ": "TestRealHostsInstallThePackAsAPlugin",
	"codex plugin ":  "TestRealHostsInstallThePackAsAPlugin",
}

type page struct {
	path string
	text []byte
	*markdown.Outline
}

func open(t *testing.T, path string) page {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return page{path, text, markdown.Parse(text, 0)}
}

func pages(t *testing.T) (all []page) {
	t.Helper()
	here, _ := filepath.Glob("*.md")
	above, _ := filepath.Glob("../*.md")
	for _, path := range slices.Concat(here, above) {
		all = append(all, open(t, path))
	}
	return all
}

// An example is a command and, in a console fence, what it prints. There, a line of ... stands for any lines.
type example struct {
	command, output string
	shown           bool
}

func (p page) examples() (all []example) {
	for _, fence := range p.Fences {
		code := strings.ReplaceAll(string(fence.Code(p.text)), "\\\n", "")
		for line := range strings.Lines(code) {
			switch command, prompted := strings.CutPrefix(line, "$ "); {
			case fence.Info == "sh" || fence.Info == "console" && prompted:
				all = append(all, example{command: strings.TrimSpace(command), shown: prompted})
			case fence.Info == "console":
				all[len(all)-1].output += line
			}
		}
	}
	return all
}

// Each page's commands run in order, in a folder with the built pack and its source. testdata/PAGE.txtar adds
// files, and its comment is commands that come first.
func TestEveryCommandRuns(t *testing.T) {
	binary := testenv.Binary(t)
	for _, p := range pages(t) {
		if len(p.examples()) == 0 {
			continue
		}
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			t.Parallel()
			run := newShell(t, binary, strings.TrimSuffix(filepath.Base(p.path), ".md"))
			for _, e := range p.examples() {
				if coveredElsewhere(e.command) {
					continue
				}
				output, status := run(strings.Replace(e.command, "go run ./cmd/skillpack", "skillpack", 1))
				pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(e.output), `\.\.\.`+"\n", `(.*\n)?`) + "$"
				if e.shown && !regexp.MustCompile(pattern).MatchString(output) || status > 1 || status == 1 && !e.shown {
					t.Errorf("%s\nexits %d and prints:\n%s", e.command, status, output)
				}
			}
		})
	}
}

func coveredElsewhere(command string) bool {
	for start := range runElsewhere {
		if strings.Contains(command, start) {
			return true
		}
	}
	return false
}

func newShell(t *testing.T, binary, name string) func(command string) (output string, status interp.ExitStatus) {
	t.Helper()
	dir, home := t.TempDir(), t.TempDir()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if errors.Is(err, fs.ErrNotExist) {
		archive, err = &txtar.Archive{}, nil
		for _, folder := range []string{"catalog", "security-skills"} {
			err = errors.Join(err, os.CopyFS(filepath.Join(dir, folder), os.DirFS("../"+folder)))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		testenv.WriteFiles(t, dir, map[string]string{file.Name: string(file.Data)})
	}
	cache, _ := os.UserCacheDir()
	var out bytes.Buffer
	shell, err := interp.New(interp.Dir(dir), interp.StdIO(nil, &out, &out), interp.Env(expand.ListEnviron(append(os.Environ(),
		"PATH="+filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"), "CHECKOUT="+testenv.Root(t),
		"HOME="+home, "USERPROFILE="+home, "XDG_CONFIG_HOME=", "CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "XDG_CACHE_HOME="+cache)...)))
	if err != nil {
		t.Fatal(err)
	}
	run := func(command string) (string, interp.ExitStatus) {
		for _, program := range []string{"cp", "curl"} {
			if slices.Contains(strings.Fields(command), program) {
				testenv.Need(t, program)
			}
		}
		out.Reset()
		script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
		if err == nil {
			err = shell.Run(t.Context(), script)
		}
		status, exited := errors.AsType[interp.ExitStatus](err)
		if err != nil && !exited {
			t.Fatalf("%s: %v", command, err)
		}
		return out.String(), status
	}
	for line := range strings.Lines(string(archive.Comment)) {
		if output, status := run(line); status != 0 {
			t.Fatalf("%s%s", line, output)
		}
	}
	return run
}

func TestCommandsInProseAndHelpExist(t *testing.T) {
	var commands []string
	for _, p := range pages(t) {
		for _, span := range p.CodeSpans {
			commands = append(commands, string(p.text[span.Start:span.End]))
		}
	}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s --help has no example", cmd.CommandPath())
		}
		commands = append(commands, strings.Split(cmd.Example, "\n")...)
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(cli.NewCommand())
	for _, command := range commands {
		command, _, _ = strings.Cut(command, " -- ")
		command, _, _ = strings.Cut(command, " #")
		words := strings.Fields(command)
		if len(words) < 2 || words[0] != "skillpack" {
			continue
		}
		cmd, rest, err := cli.NewCommand().Find(words[1:])
		cmd.InitDefaultHelpFlag()
		cmd.InitDefaultVersionFlag()
		for _, word := range rest {
			if flag, ok := strings.CutPrefix(word, "--"); ok && cmd.Flag(strings.Split(flag, "=")[0]) == nil {
				err = errors.New("no flag " + word)
			}
		}
		if err != nil {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, p := range pages(t) {
		for _, link := range p.Links {
			target, anchor, local := markdown.LocalTarget(link.Target)
			if target = filepath.Join(filepath.Dir(p.path), target); strings.HasPrefix(link.Target, "#") {
				target = p.path
			}
			if _, err := os.Stat(target); local && (err != nil || anchor != "" && !open(t, target).Anchors()[anchor]) {
				t.Errorf("%s: dead link to %s", p.path, link.Target)
			}
		}
	}
}
