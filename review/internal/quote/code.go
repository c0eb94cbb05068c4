package quote

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/outline"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// Code reads files of one repository, each once, and nothing outside it.
type Code struct {
	ctx   context.Context
	dir   string
	files map[[2]string]*file
}

// Open returns the code under dir, an absolute path without symbolic links.
func Open(ctx context.Context, dir string) *Code {
	return &Code{ctx: ctx, dir: dir, files: map[[2]string]*file{}}
}

type file struct {
	path    string
	text    string
	starts  []int // of lines
	secrets func() []secrets.Match
	outline func() *outline.Outline
}

// open reads a location's file, and gives the location its one true path.
func (c *Code) open(l *record.Location) (*file, error) {
	key := [2]string{l.File, l.Commit}
	f := c.files[key]
	if f == nil {
		name, data, err := c.read(l)
		if err != nil {
			return nil, err
		}
		f = &file{path: name, text: string(skillpack.Normalize(data)), starts: []int{0}}
		for line := range strings.Lines(f.text) {
			f.starts = append(f.starts, f.starts[len(f.starts)-1]+len(line))
		}
		f.starts = f.starts[:max(1, len(f.starts)-1)]
		f.secrets = sync.OnceValue(func() []secrets.Match { return secrets.Find(f.text) })
		f.outline = sync.OnceValue(func() *outline.Outline { return outline.Of(f.text) })
		c.files[key] = f
	}
	l.File = f.path
	return f, nil
}

func (c *Code) read(l *record.Location) (name string, data []byte, err error) {
	if l.Commit != "" {
		return c.readCommitted(l)
	}
	if name, err = c.Path(l.File); err != nil {
		return "", nil, err
	}
	root, err := os.OpenRoot(c.dir)
	if err != nil {
		return "", nil, err
	}
	defer root.Close()
	data, err = root.ReadFile(name)
	return name, data, err
}

// Path returns the path from the root of a plain file in the reviewed code.
func (c *Code) Path(sent string) (string, error) {
	full := filepath.FromSlash(strings.ReplaceAll(sent, `\`, "/"))
	if !filepath.IsAbs(full) {
		full = filepath.Join(c.dir, full)
	}
	resolved, err := filepath.EvalSymlinks(full)
	if err != nil {
		resolved = full
	}
	name, err := filepath.Rel(c.dir, resolved)
	if name = filepath.ToSlash(name); err != nil || !reviewed(name) {
		return "", fmt.Errorf("%s is outside the reviewed code: send a path inside %s", sent, c.dir)
	}
	info, err := os.Stat(resolved)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf(`there is no file %s: send its path from %s, and the number apart, as "line"`, sent, c.dir)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a plain file", sent)
	case info.Size() > skillpack.MaxFileBytes:
		return "", fmt.Errorf("%s is over the limit of 32 MiB", sent)
	}
	return name, nil
}

// reviewed keeps out the workspace, where a reviewer could write its own proof.
func reviewed(name string) bool {
	top, _, _ := strings.Cut(strings.ToLower(name), "/")
	return filepath.IsLocal(name) && !repo.WrittenByReview(name) && top != ".git"
}

func (c *Code) readCommitted(l *record.Location) (string, []byte, error) {
	if !git.IsHash(l.Commit) {
		return "", nil, errors.New(`"commit" is not a hash: send 7 or more of its hex digits, or leave it out for today's code`)
	}
	name := path.Clean(strings.ReplaceAll(l.File, `\`, "/"))
	if !reviewed(name) {
		return "", nil, fmt.Errorf("%s is outside the reviewed code", l.File)
	}
	data, err := git.Output(c.ctx, c.dir, "cat-file", "blob", l.Commit+":./"+name)
	if err != nil {
		return "", nil, fmt.Errorf("commit %s has no file %s", l.Commit, name)
	}
	return name, data, nil
}

func (f *file) lineOf(offset int) int {
	n, _ := slices.BinarySearch(f.starts, offset+1)
	return n
}

// lineRange gives the bytes of line n, or of the nearest line that there is.
func (f *file) lineRange(n int) (start, end int) {
	n = min(max(n, 1), len(f.starts))
	if n == len(f.starts) {
		return f.starts[n-1], len(f.text)
	}
	return f.starts[n-1], f.starts[n]
}

func (f *file) line(n int) string {
	start, end := f.lineRange(n)
	return f.text[start:end]
}
