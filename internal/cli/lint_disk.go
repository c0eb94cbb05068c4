package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

// A volume shows a whole disk as an fs.FS, since what applies to a skill may lie in any folder above it.
type volume struct {
	root, here string
	absolute   bool // the user wrote absolute paths, and gets them back
}

func openVolume(first string) (*volume, error) {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	v := &volume{here: here, absolute: filepath.IsAbs(first)}
	if !v.absolute {
		first = here
	}
	v.root = filepath.VolumeName(first) + string(filepath.Separator)
	return v, err
}

// name returns the name in the volume of a path that the user wrote.
func (v *volume) name(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(v.here, path)
	}
	name, err := filepath.Rel(v.root, path)
	return filepath.ToSlash(name), err
}

func (v *volume) path(name string) string { return filepath.Join(v.root, filepath.FromSlash(name)) }

// label returns a name as the user would write it.
func (v *volume) label(name string) string {
	if strings.HasPrefix(name, matrix.Builtin+"/") {
		return name
	}
	path := v.path(name)
	if relative, err := filepath.Rel(v.here, path); err == nil && !v.absolute {
		path = relative
	}
	return filepath.ToSlash(path)
}

type dirFS interface {
	fs.ReadDirFS
	fs.StatFS
	fs.ReadLinkFS
}

// quickFS opens files as non-blocking, which saves the four system calls with which os would set and clear that.
type quickFS struct {
	dirFS
	volume *volume
}

func (q quickFS) Open(name string) (fs.File, error) {
	return os.OpenFile(q.volume.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// lint checks the paths, and names files in the report and in any error as the user would.
func (v *volume) lint(paths []string, options lint.Options) (*lint.Report, error) {
	// Little stays alive, so the default would collect every 4 MB. The limit keeps a huge file from using the slack.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(600)
		debug.SetMemoryLimit(128 << 20)
	}
	if _, err := os.Lstat(paths[0]); len(paths) == 1 && paths[0] == matrix.Builtin && err != nil {
		built, err := compileSource(paths, nil, options)
		if err != nil {
			return nil, err
		}
		return built.report, nil
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if names[i], err = v.name(path); err != nil {
			return nil, err
		}
	}
	options.Compile = v.compile
	found, err := lint.Tree(quickFS{os.DirFS(v.root).(dirFS), v}, options, names...)
	if findings, ok := errors.AsType[skillpack.Findings](err); ok {
		findings.Rename(v.label)
		return nil, findings
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", v.label(failed.Path), failed.Err)
	} else if err != nil {
		return nil, err
	}
	found.Rename(v.label)
	return found, nil
}

// compile checks what a source builds. Its files get names in the volume, like any other.
func (v *volume) compile(folder string, options lint.Options) (*lint.Report, error) {
	built, err := compileSource([]string{v.path(folder)}, nil, options)
	inVolume := func(file string) string {
		if name, err := filepath.Rel(v.root, filepath.FromSlash(file)); err == nil {
			return filepath.ToSlash(name)
		}
		return file // of the built-in pack
	}
	if findings, ok := errors.AsType[skillpack.Findings](err); ok {
		findings.Rename(inVolume)
		return &lint.Report{Findings: findings}, nil
	} else if err != nil {
		return nil, err
	}
	built.report.Rename(inVolume)
	return built.report, nil
}

// readFixed returns a file as it is, and as the fix would leave it.
func readFixed(fix lint.Fix) (before, after []byte, err error) {
	before, err = os.ReadFile(fix.Path)
	after, ok := fix.Apply(before)
	if err == nil && !ok {
		err = fmt.Errorf("%s changed while it was being checked, and is left as it is", fix.Path)
	}
	return before, after, err
}

// applyFix replaces a file in one step, so that a kill or a full disk leaves the old one.
func applyFix(fix lint.Fix) error {
	info, err := os.Stat(fix.Path)
	if err != nil {
		return err
	}
	before, after, err := readFixed(fix)
	if err != nil {
		return err
	}
	if !bytes.Equal(before, after) {
		if err := writeWhole(fix.Path, after, info.Mode().Perm()); err != nil {
			return err
		}
	}
	if fix.NewPath == fix.Path {
		return nil
	}
	if other, err := os.Lstat(fix.NewPath); err == nil && !os.SameFile(other, info) && !strings.EqualFold(fix.Path, fix.NewPath) {
		return fmt.Errorf("%s is in the way of renaming %s", fix.NewPath, fix.Path)
	}
	return os.Rename(fix.Path, fix.NewPath)
}

func writeWhole(path string, data []byte, mode fs.FileMode) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".skillpack-*.tmp")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(mode), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to tell
	}
	return err
}
