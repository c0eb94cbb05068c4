package proof

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/skillpack/skillpack/internal/process"
)

// placeholders maps a name in double braces to its value.
type placeholders map[string]string

func (p placeholders) with(name, value string) placeholders {
	extended := maps.Clone(p)
	extended[name] = value
	return extended
}

func (p placeholders) expand(text string) string {
	var pairs []string
	for name, value := range p {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (p placeholders) environ(env map[string]string) []string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(env)) {
		list = append(list, name+"="+p.expand(env[name]))
	}
	return list
}

// shell is where and how a recipe's commands run.
type shell struct {
	dir     string
	env     []string
	values  placeholders
	timeout time.Duration
}

// scrubbed returns a shell whose working, home and temp folders are new folders under root.
func scrubbed(root string, env map[string]string, keep []string, values placeholders) (shell, error) {
	work, home, temp := filepath.Join(root, "work"), filepath.Join(root, "home"), filepath.Join(root, "tmp")
	for _, dir := range []string{work, home, temp} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return shell{}, err
		}
	}
	list := []string{"HOME=" + home, "TMPDIR=" + temp, "LANG=C.UTF-8", "TZ=UTC", "NO_COLOR=1"}
	system := []string{"PATH"}
	if runtime.GOOS == "windows" {
		list = append(list, "USERPROFILE="+home, "APPDATA="+home, "LOCALAPPDATA="+home, "TEMP="+temp, "TMP="+temp)
		system = append(system, "SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT")
	}
	// os/exec keeps the last value of a repeated name.
	list = slices.Concat(list, inherited(system), values.environ(env), inherited(keep))
	return shell{dir: work, env: list, values: values}, nil
}

func inherited(names []string) []string {
	var list []string
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			list = append(list, name+"="+value)
		}
	}
	return list
}

// run returns a command's stdout and stderr together. Whatever the command started ends with it.
func (s shell) run(ctx context.Context, command []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	argv := make([]string, len(command))
	for i, argument := range command {
		argv[i] = s.values.expand(argument)
	}
	var output process.Output
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = s.dir, s.env
	cmd.Stdout, cmd.Stderr = &output, &output
	err := process.Run(cmd)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("timed out after %s", s.timeout)
	}
	return strings.ReplaceAll(output.String(), "\r\n", "\n"), err
}

// runAll stops at the first command that fails, and returns its output.
func (s shell) runAll(ctx context.Context, commands [][]string) (string, error) {
	for _, command := range commands {
		if output, err := s.run(ctx, command); err != nil {
			return output, fmt.Errorf("%s: %w", filepath.Base(command[0]), err)
		}
	}
	return "", nil
}
