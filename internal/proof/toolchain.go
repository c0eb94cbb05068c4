package proof

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillpack/skillpack/internal/matrix"
)

const (
	probeTimeout   = 2 * time.Minute
	installTimeout = 30 * time.Minute
)

// toolchains probes requirements and installs dependencies, each once however many pairs ask.
type toolchains struct {
	options    Options
	installing atomic.Int64
	done       sync.Map // digest -> func() (string, *problem)
}

func (t *toolchains) once(key any, work func() (string, *problem)) (string, *problem) {
	first, _ := t.done.LoadOrStore(digest(key), sync.OnceValues(work))
	return first.(func() (string, *problem))()
}

func digest(value any) string {
	text, _ := json.Marshal(value) // Recipes hold only strings, lists and maps, whose keys come out sorted.
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:12])
}

// prepare makes a recipe ready to run, and returns the folders that it may name.
func (t *toolchains) prepare(ctx context.Context, language string, recipe matrix.Recipe) (placeholders, *problem) {
	home, _ := os.UserHomeDir() // Only recipes that name {{home}} need one.
	root := filepath.Join(t.options.Cache, language)
	values := placeholders{"home": home, "cache": filepath.Join(root, "cache")}
	if recipe.Dependencies != nil {
		values["deps"] = filepath.Join(root, digest(recipe.Dependencies))
	}
	if err := os.MkdirAll(values["cache"], 0o700); err != nil {
		return nil, notRun("", "%v", err)
	}
	probeOnce := func(requirement matrix.Requirement) (string, *problem) {
		key := []any{values, requirement, recipe.Env, recipe.KeepEnv}
		return t.once(key, func() (string, *problem) { return probe(ctx, requirement, recipe, values) })
	}
	for _, requirement := range recipe.Requires {
		if _, p := probeOnce(requirement); p != nil {
			return nil, p
		}
	}
	if recipe.Dependencies == nil {
		return values, nil
	}
	if command := recipe.Dependencies.Version; command != nil {
		version, p := probeOnce(matrix.Requirement{Run: command})
		if p != nil {
			return nil, p
		}
		values = values.with("deps", values["deps"]+"-"+digest(version))
	}
	_, p := t.once(values["deps"], func() (string, *problem) {
		t.installing.Add(1)
		defer t.installing.Add(-1)
		output, err := install(ctx, recipe.Dependencies, values)
		if err != nil {
			return "", notRun(output, "the dependencies could not be installed: %v", err)
		}
		return "", nil
	})
	return values, p
}

func probe(ctx context.Context, requirement matrix.Requirement, recipe matrix.Recipe, values placeholders) (string, *problem) {
	root, err := tempRoot()
	if err != nil {
		return "", notRun("", "%v", err)
	}
	defer func() { _ = os.RemoveAll(root) }()
	sh, err := scrubbed(root, recipe.Env, recipe.KeepEnv, values)
	if err != nil {
		return "", notRun("", "%v", err)
	}
	sh.timeout = probeTimeout
	output, err := sh.run(ctx, requirement.Run)
	if err == nil {
		return output, nil
	}
	p := notRun(output, "needs `%s`: %v", strings.Join(requirement.Run, " "), err)
	p.hint = requirement.Hint
	return "", p
}

// install works in place, since package managers record absolute paths. The marker is written last, so a
// folder without one is the remains of a failed or killed install.
func install(ctx context.Context, deps *matrix.Dependencies, values placeholders) (string, error) {
	dir := values["deps"]
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	marker := filepath.Join(dir, ".installed")
	if _, err := os.Stat(marker); err == nil {
		return "", nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := writeFiles(dir, deps.Files, values.expand); err != nil {
		return "", err
	}
	sh := shell{dir: dir, env: append(os.Environ(), values.environ(deps.Env)...), values: values, timeout: installTimeout}
	sh.env = append(sh.env, "PWD="+dir)
	if output, err := sh.runAll(ctx, deps.Install); err != nil {
		return output, err
	}
	return "", os.WriteFile(marker, nil, 0o600)
}

// link makes the named parts of the installed dependencies appear in dir. Files are copied because tools rewrite
// their manifests.
func link(names []string, installed, dir string) error {
	for _, name := range names {
		from, to := filepath.Join(installed, name), filepath.Join(dir, name)
		info, err := os.Stat(from)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
			return err
		}
		if info.IsDir() {
			err = os.Symlink(from, to)
		} else {
			err = copyFile(from, to, info.Mode().Perm())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, mode os.FileMode) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, mode)
}
