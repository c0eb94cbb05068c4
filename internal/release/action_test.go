package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/testenv"
)

type (
	inputs map[string]string
	step   struct {
		Uses, Run string
		With, Env inputs
	}
	workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
)

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// documentedWorkflow is the manual's workflow, with the action taken from the top of the repository.
func documentedWorkflow(t *testing.T) string {
	t.Helper()
	return strings.ReplaceAll(documented(t, ".github/workflows/skills.yml"), "OWNER/skillpack@REVISION", "./")
}

// action runs action.yml's script as a runner does. The Go on the PATH stands in for setup-go's.
func (f folder) action(want int, temp string, with inputs) (output string) {
	f.Helper()
	root := testenv.Root(f)
	action := parse[struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}](f.T, read(f.T, root, "action.yml"))
	script := action.Runs.Steps[len(action.Runs.Steps)-1]
	if strings.Contains(script.Run, "${{") {
		f.Fatalf("an expression is spliced into %q", script.Run)
	}
	f.env = []string{"GITHUB_ACTION_PATH=" + root, "RUNNER_TEMP=" + temp, "GITHUB_PATH=" + filepath.Join(temp, "path"), "GOOS=plan9"}
	for variable, value := range script.Env {
		name := strings.TrimSuffix(strings.TrimPrefix(value, "${{ inputs."), " }}")
		value, given := with[name]
		if !given {
			value = action.Inputs[name].Default
		}
		f.env = append(f.env, variable+"="+value)
	}
	return f.exits(want, testenv.Need(f, "bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", script.Run)
}

// passes runs each of a workflow's three uses of the action.
func (f folder) passes(temp, text string) {
	f.Helper()
	uses := 0
	for _, job := range parse[workflow](f.T, text).Jobs {
		for _, s := range job.Steps {
			if s.Uses == "./" {
				f.action(0, temp, s.With)
				uses++
			}
		}
	}
	if uses != 3 {
		f.Errorf("the workflow uses the action %d times", uses)
	}
}

func TestAction(t *testing.T) {
	temp := t.TempDir() // shared, so that the program is built once
	f := newProject(t)
	f.wants(f.action(1, temp, inputs{"command": "build-check"}), "out of date")
	program := filepath.Join(strings.TrimSpace(read(t, temp, "path")), "skillpack")
	f.exits(0, program, "build")
	f.passes(temp, documentedWorkflow(t))

	t.Run("our own workflow passes", func(t *testing.T) {
		root := testenv.Root(t)
		folder{T: t, dir: root}.passes(temp, read(t, root, ".github/workflows/ci.yml"))
	})
	t.Run("findings become annotations", func(t *testing.T) {
		f := newProject(t)
		f.write(skillFile, cutSkill)
		f.wants(f.action(1, temp, nil), "::error file="+skillFile+",line=3,")
		f.write(skillFile, hostileSkill)
		f.wants(f.action(1, temp, inputs{"command": "audit"}), "::error file="+skillFile+",line=8,")
	})
	t.Run("a line is one argument", func(t *testing.T) {
		f := newFolder(t)
		const odd = "-a b; $(touch ran) `touch ran` 'c"
		f.write(odd+"/notes/SKILL.md", cutSkill)
		f.write("second/other/SKILL.md", "No frontmatter.\n")
		output := f.action(1, temp, inputs{"command": "lint\n", "paths": odd + "\r\n\r\n  second ", "args": "--format\r\ntext\n--strict"})
		f.wants(output, odd+"/notes/SKILL.md:3:", "second/other/SKILL.md:1:")
		f.wants(f.action(2, temp, inputs{"args": "--strict; touch ran"}), "unknown flag")
		f.wants(f.action(2, temp, inputs{"command": "lint; touch ran"}), "must be lint, build-check or audit")
		f.wants(f.action(2, temp, inputs{"paths": "sec*"}), "sec*")
		if _, err := os.Stat(filepath.Join(f.dir, "ran")); err == nil {
			t.Error("an input was run")
		}
	})
	t.Run("a missing path is not fetched", func(t *testing.T) {
		f := newProject(t)
		f.wants(f.action(2, temp, inputs{"command": "audit", "paths": "./skills/gone"}), "::error::no such path: ./skills/gone")
	})
	t.Run("a diff gives the runner no commands", func(t *testing.T) {
		f := newProject(t)
		f.write(skillFile, cleanSkill+"::notice::from the skill\n")
		output := f.action(1, temp, inputs{"command": "build-check"})
		match := regexp.MustCompile(`(?s)^::stop-commands::(\w{32})\n.*from the skill.*\n::(\w+)::\n$`).FindStringSubmatch(output)
		if match == nil || match[1] != match[2] {
			t.Errorf("commands are not stopped around the diff:\n%s", output)
		}
	})
}

func TestActionlint(t *testing.T) {
	actionlint, root := testenv.Need(t, "actionlint"), testenv.Root(t)
	f := newFolder(t)
	f.exits(0, "git", "init", "--quiet")
	f.write("action.yml", read(t, root, "action.yml"))
	f.write(".github/workflows/ci.yml", read(t, root, ".github/workflows/ci.yml"))
	f.write(".github/workflows/skills.yml", documentedWorkflow(t))
	f.exits(0, actionlint)

	// This shows that actionlint did read action.yml.
	f.write(".github/workflows/skills.yml", strings.Replace(documentedWorkflow(t), "paths:", "path:", 1))
	f.wants(f.exits(1, actionlint), `input "path" is not defined`)
}
