// Package osfile reads, creates and replaces files on disk.
package osfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// quick saves the four system calls with which os would make each file non-blocking, and then blocking again.
const quick = syscall.O_NONBLOCK

// Open is os.Open with fewer system calls.
func Open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|quick, 0) }

// A Dir is os.DirFS with fewer system calls. It does not check names, and so takes those that are not UTF-8.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) { return Open(d.path(name)) }

// ReadDir implements fs.ReadDirFS.
func (d Dir) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }

// Create writes a new file, and never through a link.
func Create(path string, data []byte, mode fs.FileMode) error {
	return create(path, mode, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

func create(path string, mode fs.FileMode, fill func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|quick, mode)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// Replace fills a temporary file on the same disk and renames it to path, so that a kill or a full disk leaves the old file.
func Replace(path, temporary string, mode fs.FileMode, fill func(*os.File) error) error {
	if err := os.RemoveAll(temporary); err != nil {
		return err
	}
	err := create(temporary, mode, fill)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to tell
	}
	return err
}

// Resolve returns the absolute path of something that exists, with no link in it.
func Resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
