package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillpack": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values["test"] = env.T()
			home := env.WorkDir + "/.home"
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			return os.Mkdir(home, 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs},
	})
}

// needs ends a script that has come to a step which takes more than Go and git: needs sh.
func needs(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		testenv.Need(ts.Value("test").(testing.TB), program)
	}
}

// exits runs a program and requires its exit code: exits 1 skillpack lint.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}
