package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

// A volume shows a whole disk as an fs.FS, since what applies to a skill may lie in any folder above it.
type volume struct {
	root, here string
	absolute   bool // the user wrote absolute paths, and gets them back
}

func openVolume(first string) (*volume, error) {
	here, err := osfile.Resolve(".")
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

// quickFS is os.DirFS with a cheaper Open.
type quickFS struct {
	dirFS
	volume *volume
}

func (q quickFS) Open(name string) (fs.File, error) {
	return osfile.Open(q.volume.path(name))
}

// lint checks the paths, and names files in the report and in any error as the user would.
func (v *volume) lint(paths []string, options lint.Options) (*lint.Report, error) {
	tuneCollectorForLint()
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
