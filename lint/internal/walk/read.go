package walk

import (
	"errors"
	"io"
	"io/fs"

	"github.com/skillpack/skillpack/skillpack"
)

// ErrTooLarge is the error for a file over skillpack.MaxMarkdownBytes.
var ErrTooLarge = errors.New("it is over the limit of 4 MiB")

var errNotRegular = errors.New("it is not a regular file")

// ReadFile reads any file without risk: opening a pipe would block, and reading a device might never end.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errNotRegular}
	}
	return ReadInto(nil, fsys, name)
}

// ReadInto reads a file that is known to be regular, into buffer if that is large enough.
func ReadInto(buffer []byte, fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > skillpack.MaxMarkdownBytes {
		return nil, &fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}
	}
	if int(info.Size()) > cap(buffer) {
		buffer = make([]byte, info.Size())
	}
	buffer = buffer[:info.Size()]
	_, err = io.ReadFull(file, buffer)
	return buffer, err
}
