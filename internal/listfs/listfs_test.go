package listfs

import (
	"errors"
	"testing"
	"testing/fstest"
)

func file(path string) File {
	return File{Path: path, Mode: 0o644, Size: int64(len(path)), Read: func() ([]byte, error) { return []byte(path), nil }}
}

func TestBehavesAsAFileSystem(t *testing.T) {
	paths := []string{"z", "a/b/c.txt", "a/B/c.txt", "a/a"}
	fsys := New()
	for _, path := range paths {
		if err := fsys.Add(file(path)); err != nil {
			t.Fatal(err)
		}
	}
	if err := fstest.TestFS(fsys, paths...); err != nil {
		t.Fatal(err)
	}
}

func TestAddRefuses(t *testing.T) {
	fsys := New()
	if err := fsys.Add(file("a/b")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{
		"../x": ErrUnsafePath, "/x": ErrUnsafePath, "a/../../x": ErrUnsafePath, "": ErrUnsafePath,
		"a/b": ErrTaken, "a": ErrTaken, "a/b/c": ErrTaken, "a/b/c/d": ErrTaken,
	} {
		if err := fsys.Add(file(path)); !errors.Is(err, want) {
			t.Errorf("Add(%q) = %v, want %v", path, err, want)
		}
	}
}
