package osfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestReplaceLeavesOneWholeFile(t *testing.T) {
	for want, failure := range map[string]error{"new": nil, "old": errors.New("the disk is full")} {
		dir := testenv.Folder(t, map[string]string{"file": "old", "file.tmp": "left by a kill"})
		path := filepath.Join(dir, "file")
		err := Replace(path, path+".tmp", 0o666, func(file *os.File) error {
			_, err := file.WriteString("new")
			return errors.Join(err, failure)
		})
		got, _ := os.ReadFile(path)
		if left, _ := os.ReadDir(dir); !errors.Is(err, failure) || string(got) != want || len(left) != 1 {
			t.Errorf("got %q, %v and %v; want only %q", got, err, left, want)
		}
	}
}
