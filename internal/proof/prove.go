package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillpack/skillpack/internal/matrix"
)

const (
	tempPattern    = "skillpack-proof-"
	buildTimeout   = 5 * time.Minute
	defaultSeconds = 60
)

// prove returns nil if the pair is proven, or else its first problem.
func (c Case) prove(ctx context.Context, tools *toolchains) *problem {
	recipe, p := c.recipe()
	if p != nil {
		return p
	}
	values, p := tools.prepare(ctx, c.Language.ID, recipe)
	if p != nil {
		shared := *p // Every pair that needs this toolchain gets the same one.
		return &shared
	}
	root, err := tempRoot()
	if err != nil {
		return notRun("", "%v", err)
	}
	for _, half := range []string{"bad", "good", "lookalike"} {
		if _, ok := c.Pair.Fences[half]; ok && p == nil {
			dir := filepath.Join(root, half, "program")
			p = trial{c.Pair, recipe, half, dir, values.with("dir", dir)}.run(ctx)
		}
	}
	if p != nil && tools.options.Keep && ctx.Err() == nil {
		p.kept = root
	} else {
		_ = os.RemoveAll(root) // What cannot be removed is in the system's temp folder, and changes no result.
	}
	return p
}

// tempRoot returns an absolute path, which stays right when a command runs in another folder.
func tempRoot() (string, error) {
	root, err := os.MkdirTemp("", tempPattern)
	if err != nil {
		return "", err
	}
	return filepath.Abs(root)
}

// recipe makes the checks that need no toolchain, and returns how the pair runs.
func (c Case) recipe() (matrix.Recipe, *problem) {
	_, hasWorks := c.Pair.Fences["works"]
	_, hasSafe := c.Pair.Fences["safe"]
	if !hasWorks && !hasSafe {
		return matrix.Recipe{}, notRun("", "the pair has no works and safe blocks")
	}
	for _, check := range []string{"works", "safe"} {
		if strings.TrimSpace(c.Pair.Fences[check].Code) == "" {
			message := "the " + check + " block is empty or missing, so it shows nothing"
			return matrix.Recipe{}, &problem{status: Failed, at: fenceLine(c.Pair, check), message: message}
		}
	}
	if c.Language.Proof == nil {
		return matrix.Recipe{}, notRun("", "%s has no proof key to say how its pairs run", c.Language.Text.Path)
	}
	recipe := c.Language.Proof.For(c.Pair.Fences["bad"].Language, c.Pair.Library, c.Pair.Class)
	if err := recipe.Validate(); err != nil {
		return recipe, &problem{status: Broken, at: c.Language.Tree.At("proof"), message: "the proof recipe is invalid", hint: err.Error()}
	}
	return recipe, nil
}

// A trial builds one half of a pair, and runs both checks on it.
type trial struct {
	pair   *matrix.Pair
	recipe matrix.Recipe
	half   string
	dir    string
	values placeholders
}

func (t trial) run(ctx context.Context) *problem {
	if err := t.write(); err != nil {
		return notRun("", "%v", err)
	}
	sh, err := t.shell("build")
	if err != nil {
		return notRun("", "%v", err)
	}
	sh.dir, sh.timeout = t.dir, buildTimeout
	if output, err := sh.runAll(ctx, t.recipe.Build); err != nil {
		return t.problem(Broken, t.half, output, err, "the %s half does not build: %v", t.half, err)
	}
	if p := t.check(ctx, "works"); p != nil {
		return p
	}
	return t.check(ctx, "safe")
}

func (t trial) write() error {
	fences := map[string]string{"code": t.pair.Fences[t.half].Code}
	for _, name := range []string{"setup", "works", "safe"} {
		fences[name] = t.pair.Fences[name].Code
	}
	if err := writeFiles(t.dir, t.recipe.Files, fill(fences, t.recipe.Imports, t.values)); err != nil || t.recipe.Dependencies == nil {
		return err
	}
	return link(t.recipe.Dependencies.Link, t.values["deps"], t.dir)
}

func (t trial) shell(step string) (shell, error) {
	return scrubbed(filepath.Join(filepath.Dir(t.dir), step), t.recipe.Env, t.recipe.KeepEnv, t.values)
}

func (t trial) check(ctx context.Context, check string) *problem {
	sh, err := t.shell(check)
	if err != nil {
		return notRun("", "%v", err)
	}
	sh.values = sh.values.with("check", check)
	sh.timeout = time.Duration(cmp.Or(t.recipe.Timeout, defaultSeconds)) * time.Second
	output, err := sh.run(ctx, t.recipe.Run)
	passed, err := outcome(t.recipe, output, err)
	mustFail := t.half == "bad" && check == "safe"
	switch {
	case err != nil:
		return t.problem(Broken, check, output, err, "%s gave no verdict on the %s half: %v", check, t.half, err)
	case passed && mustFail:
		return t.problem(Failed, check, "", nil, "safe passes on the bad half, so it shows no flaw")
	case !passed && !mustFail:
		return t.problem(Failed, check, output, nil, "%s fails on the %s half", check, t.half)
	}
	return nil
}

// outcome reads a check's verdict. The error says why there is none.
func outcome(recipe matrix.Recipe, output string, runErr error) (passed bool, err error) {
	if _, exited := errors.AsType[*exec.ExitError](runErr); runErr != nil && !exited {
		return false, runErr
	}
	switch {
	case recipe.Crashed != "" && pattern(recipe.Crashed).MatchString(output):
		return false, errors.New("it crashed")
	case runErr != nil && !pattern(recipe.Failed).MatchString(output):
		return false, fmt.Errorf("%w, and no failed assertion (output that matches %s)", runErr, recipe.Failed)
	case runErr == nil && !pattern(recipe.Passed).MatchString(output):
		return false, errors.New("it was skipped, or exited early")
	}
	return runErr == nil, nil
}

// problem places what went wrong in a fence. A program that is not installed is no fault of the pair.
func (t trial) problem(status Status, fence, output string, cause error, format string, args ...any) *problem {
	if missing, ok := errors.AsType[*exec.Error](cause); ok {
		return notRun("", "%v", missing)
	}
	return &problem{
		status: status, message: fmt.Sprintf(format, args...),
		at:     cmp.Or(t.blame(fence, output), fenceLine(t.pair, fence)),
		output: strings.ReplaceAll(output, t.dir+string(filepath.Separator), ""),
	}
}
