// Package listfs presents a flat list of files, such as an archive's members or a
// commit's blobs, as an fs.FS. Nothing touches the disk, so names that differ only by
// case stay apart, and a symbolic link is never followed.
package listfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// Errors of [FS.Add].
var (
	ErrUnsafePath = errors.New("the path leaves its folder")
	ErrTaken      = errors.New("the path is used twice")
	ErrTooDeep    = errors.New("the path is over the limit of 40 folders")
)

const maxDepth = 40

// File is one file of the list. The content of a symbolic link is its target.
type File struct {
	Path string
	Mode fs.FileMode
	Size int64
	Read func() ([]byte, error)
}

// FS is a read-only file system. Fill it with Add before sharing it.
type FS struct{ nodes map[string]*node }

// New returns an empty file system.
func New() *FS {
	return &FS{nodes: map[string]*node{".": {file: File{Path: ".", Mode: fs.ModeDir | 0o755}}}}
}

// Add adds a file and the folders above it.
func (f *FS) Add(file File) error {
	// Names in a legacy encoding are odd, but they go nowhere they should not.
	if !fs.ValidPath(strings.ToValidUTF8(file.Path, "?")) {
		return ErrUnsafePath
	}
	if strings.Count(file.Path, "/") > maxDepth {
		return ErrTooDeep
	}
	if f.nodes[file.Path] != nil {
		return ErrTaken
	}
	dir := path.Dir(file.Path)
	if f.nodes[dir] == nil {
		if err := f.Add(File{Path: dir, Mode: fs.ModeDir | 0o755}); err != nil {
			return err
		}
	}
	parent := f.nodes[dir]
	if !parent.IsDir() {
		return ErrTaken
	}
	added := &node{file: file}
	f.nodes[file.Path] = added
	parent.children = append(parent.children, fs.FileInfoToDirEntry(added))
	return nil
}

// Open implements fs.FS.
func (f *FS) Open(name string) (fs.File, error) {
	n, data, err := f.read("open", name)
	if err != nil {
		return nil, err
	}
	children := slices.SortedFunc(slices.Values(n.children), func(a, b fs.DirEntry) int {
		return strings.Compare(a.Name(), b.Name())
	})
	return &openFile{Reader: bytes.NewReader(data), data: data, node: n, unlisted: children}, nil
}

// Lstat implements fs.ReadLinkFS.
func (f *FS) Lstat(name string) (fs.FileInfo, error) {
	if n := f.nodes[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: "lstat", Path: name, Err: fs.ErrNotExist}
}

// ReadLink implements fs.ReadLinkFS.
func (f *FS) ReadLink(name string) (string, error) {
	n, target, err := f.read("readlink", name)
	if err == nil && n.Mode()&fs.ModeSymlink == 0 {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return string(target), err
}

func (f *FS) read(op, name string) (n *node, data []byte, err error) {
	switch n = f.nodes[name]; {
	case n == nil:
		err = fs.ErrNotExist
	case !n.IsDir():
		data, err = n.file.Read()
	}
	if err != nil {
		return nil, nil, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return n, data, nil
}

// node is a file or folder, and its own fs.FileInfo.
type node struct {
	file     File
	children []fs.DirEntry
}

func (n *node) Name() string       { return path.Base(n.file.Path) }
func (n *node) Size() int64        { return n.file.Size }
func (n *node) Mode() fs.FileMode  { return n.file.Mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.file.Mode.IsDir() }
func (n *node) Sys() any           { return nil }

type openFile struct {
	*bytes.Reader
	data     []byte
	node     *node
	unlisted []fs.DirEntry
}

// Bytes returns the content without copying it, which halves the memory that a large archive takes.
func (o *openFile) Bytes() []byte { return slices.Clip(o.data) }

func (o *openFile) Stat() (fs.FileInfo, error) { return o.node, nil }
func (o *openFile) Close() error               { return nil }

func (o *openFile) ReadDir(count int) ([]fs.DirEntry, error) {
	switch {
	case !o.node.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: o.node.file.Path, Err: fs.ErrInvalid}
	case count > 0 && len(o.unlisted) == 0:
		return nil, io.EOF
	case count <= 0 || count > len(o.unlisted):
		count = len(o.unlisted)
	}
	listed := o.unlisted[:count]
	o.unlisted = o.unlisted[count:]
	return listed, nil
}
