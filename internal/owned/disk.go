package owned

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/paths"
)

// A disk answers questions about the output folder, and asks about each folder once.
type disk struct {
	out     string // absolute, with links resolved
	folders sync.Map
}

// resolve returns an absolute path with the links resolved in as much of it as exists.
func resolve(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, syscall.ENOTDIR) {
		return "", fmt.Errorf("cannot write to %s: a file stands where a folder above it should be", path)
	}
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	if _, err := os.Readlink(path); err == nil {
		return "", Refusal(path + " is a symbolic link to nothing: make its target, or remove it")
	}
	parent, err := resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// base resolves a folder that people may have made a link, such as .claude/skills.
func (d *disk) base(name string, trustLinks bool) (string, error) {
	resolved, err := resolve(filepath.Join(d.out, name))
	if _, inside := paths.Inside(d.out, resolved); err == nil && !trustLinks && !inside {
		err = Refusal(fmt.Sprintf("%s leads out of the output folder, to %s: nothing is written through such a link", name, resolved))
	}
	return resolved, err
}

// A place is what lies at a path.
type place struct {
	info     fs.FileInfo // nil if nothing does
	obstacle string      // a file or link that stands where a folder above it should be
	err      error
}

// look never follows a link, since paths start from a resolved folder.
func (d *disk) look(path string) place {
	if parent := filepath.Dir(path); parent != path {
		above := d.folder(parent)
		if above.info == nil {
			return above
		}
		if !above.info.IsDir() {
			return place{obstacle: parent}
		}
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return place{}
	}
	return place{info: info, err: err}
}

func (d *disk) folder(path string) place {
	found, ok := d.folders.Load(path)
	if !ok {
		found, _ = d.folders.LoadOrStore(path, d.look(path))
	}
	return found.(place)
}

// name returns how messages call a path.
func (d *disk) name(path string) string {
	if relative, err := filepath.Rel(d.out, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readUnlessSame returns a file's content, which is want itself in the usual case that they are equal.
func readUnlessSame(path string, size int64, want []byte) (data []byte, same bool, err error) {
	file, err := osfile.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = file.Close() }()
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	buffer.Grow(int(size) + bytes.MinRead)
	if _, err = buffer.ReadFrom(file); want != nil && bytes.Equal(buffer.Bytes(), want) {
		return want, true, err
	}
	return append([]byte{}, buffer.Bytes()...), false, err
}

func replaceFile(path string, data []byte) error {
	return osfile.Replace(path, path+".tmp", 0o666, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}
