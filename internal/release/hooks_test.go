package main

import (
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestPreCommitHooksGuardACommit(t *testing.T) {
	preCommit, program := testenv.Need(t, "pre-commit"), testenv.Binary(t)
	url, tag := newRepository(t)
	f := newProject(t)
	// pre-commit moves GOPATH, and would download every module again.
	f.env = append(f.env, "PRE_COMMIT_HOME="+t.TempDir(), "GOMODCACHE="+strings.TrimSpace(f.exits(0, "go", "env", "GOMODCACHE")))
	f.write(".pre-commit-config.yaml", strings.NewReplacer("URL", url, "REVISION", tag).Replace(documented(t, ".pre-commit-config.yaml")))
	f.exits(0, "git", "init", "--quiet")
	f.exits(0, preCommit, "install")

	commit := func(failing ...string) string {
		t.Helper()
		f.exits(0, "git", "add", "--all")
		output := f.exits(min(1, len(failing)), "git", "commit", "--message", "Change the skill")
		for _, hook := range failing {
			f.wants(output, "- hook id: "+hook+"\n- exit code: 1\n")
		}
		if passed := strings.Count(output, "..Passed\n"); passed != 3-len(failing) {
			t.Errorf("%d hooks pass:\n%s", passed, output)
		}
		return output
	}
	f.wants(commit("skillpack-build-check"), "out of date")
	f.exits(0, program, "build")
	commit()

	f.exits(0, "git", "rm", "skills/notes/references/form.md")
	f.wants(commit("skillpack-lint", "skillpack-build-check"), "references/form.md")
	f.exits(0, "git", "reset", "--hard")

	f.write(skillFile, hostileSkill)
	f.exits(0, program, "build")
	f.wants(commit("skillpack-audit"), "block  ")

	only := func(hook string) string {
		t.Helper()
		f.write(".pre-commit-config.yaml", "repos: [{repo: '"+url+"', rev: "+tag+", hooks: ["+hook+"]}]\n")
		return f.exits(1, preCommit, "run", "--all-files")
	}
	f.wants(only("{id: skillpack-audit}"), "block  ")
	f.write(skillFile, cutSkill)
	f.write("skillpack.yaml", "format: 1\n") // --fix is for plain skills, not for a source
	f.wants(only("{id: skillpack-lint, args: [--fix]}"), "files were modified by this hook")
}
