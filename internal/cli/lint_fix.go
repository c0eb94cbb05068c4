package cli

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/lint"
)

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

// writeWhole gives the file exactly that mode, whatever the umask.
func writeWhole(path string, data []byte, mode fs.FileMode) error {
	return osfile.Replace(path, filepath.Join(filepath.Dir(path), ".skillpack-"+rand.Text()+".tmp"), 0o600, func(file *os.File) error {
		_, err := file.Write(data)
		return errors.Join(err, file.Chmod(mode))
	})
}
