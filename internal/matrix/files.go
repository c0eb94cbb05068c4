package matrix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/skillpack"
)

// Folders are the top folders that the loader reads whole.
var Folders = []string{"skills", "router", "phases", "languages", "vuln-classes", "standards", "agents", "scanners"}

// Why Files has no file at a path, besides fs.ErrNotExist.
var (
	ErrExcluded = errors.New("it is excluded in " + config.FileName)
	ErrOutside  = errors.New("it is a symbolic link that is dead, absolute, or leads out of the source")
	errLitter   = errors.New("files of that name are never shipped, since they are litter or may hold secrets")
)

const (
	maxDepth = 32
	// maxFolderLinks is how many links to folders one path may go through. Each multiplies what lies behind it.
	maxFolderLinks = 2
)

// A layer is one source in a chain of `extends`.
type layer struct {
	fsys    fs.FS
	vetted  fs.FS    // for paths whose links have been checked, which need no slow walk through root
	root    *os.Root // behind fsys, for a layer on disk
	label   string   // what messages put before a path
	dir     string   // on disk, with links resolved; "" if it is not there
	exclude []string
	skills  []string // the folders that hold plain skills, besides skills/
}

// Files is the layers of a source seen as one tree. Names match in their exact
// letter case on every system. It is safe for concurrent use.
type Files struct {
	layers   []*layer // the top one first
	listings sync.Map // folder to func() listing

	mu     sync.Mutex
	inputs map[string]bool
}

type listing struct {
	nodes map[string]Node
	err   error
}

// A Node is a file or a folder.
type Node struct {
	Path  string
	IsDir bool
	layer *layer
	links int // the links to folders that its path goes through
	err   error
}

// Label returns how messages name the node.
func (n Node) Label() string { return path.Join(n.layer.label, n.Path) }

// RealPath returns the node's path in the source, with symbolic links resolved.
func (n Node) RealPath() string {
	resolved, err := filepath.EvalSymlinks(filepath.Join(n.layer.dir, n.Path))
	if n.layer.dir == "" || err != nil {
		return n.Path
	}
	resolved, _ = filepath.Rel(n.layer.dir, resolved) // both are absolute
	return filepath.ToSlash(resolved)
}

// litter is what tools leave in folders, and what must not be shipped by accident.
func litter(name string) bool {
	switch name {
	case ".git", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", ".venv", ".env":
		return true
	case ".env.example", ".env.sample", ".env.template", ".env.dist":
		return false
	}
	return strings.HasPrefix(name, ".env.") || strings.HasSuffix(name, "~") || strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") ||
		name[0] == '.' && strings.HasSuffix(name, ".swp")
}

func (f *Files) listing(dir Node) listing {
	cached, ok := f.listings.Load(dir.Path)
	if !ok {
		cached, _ = f.listings.LoadOrStore(dir.Path, sync.OnceValue(func() listing { return f.merge(dir) }))
	}
	return cached.(func() listing)()
}

func (f *Files) merge(dir Node) listing {
	nodes := map[string]Node{}
	for i, l := range f.layers {
		entries, err := fs.ReadDir(cmp.Or(l.vetted, l.fsys), dir.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return listing{err: err}
		}
		for _, entry := range entries {
			if _, hidden := nodes[entry.Name()]; !hidden {
				nodes[entry.Name()] = f.node(i, dir, entry)
			}
		}
	}
	return listing{nodes: nodes}
}

func (f *Files) node(layer int, dir Node, entry fs.DirEntry) Node {
	name, kind := path.Join(dir.Path, entry.Name()), entry.Type()
	node := Node{Path: name, layer: f.layers[layer], links: dir.links}
	if litter(entry.Name()) {
		node.err = errLitter
	} else if !utf8.ValidString(entry.Name()) {
		node.err = errors.New("its name is not UTF-8: rename it")
	}
	for i, l := range f.layers[:layer+1] {
		if slices.ContainsFunc(l.exclude, func(glob string) bool { return config.Match(glob, name) }) {
			node.err = ErrExcluded
		} else if i == layer && kind&fs.ModeSymlink != 0 && node.err == nil {
			kind, node.err = f.follow(node)
			node.links++
		}
	}
	node.IsDir = kind.IsDir()
	if node.err == nil && !node.IsDir && !kind.IsRegular() {
		node.err = errors.New("it is not a regular file")
	}
	return node
}

func (f *Files) follow(link Node) (fs.FileMode, error) {
	info, err := fs.Stat(link.layer.fsys, link.Path)
	if err != nil {
		return 0, ErrOutside
	}
	if target := link.RealPath(); slices.ContainsFunc(strings.Split(target, "/"), litter) {
		return 0, fmt.Errorf("it is a symbolic link to %s, which is never shipped", target)
	}
	for above := path.Dir(link.Path); info.IsDir(); above = path.Dir(above) {
		if holder, err := fs.Stat(link.layer.fsys, above); err == nil && os.SameFile(holder, info) {
			return 0, errors.New("it is a symbolic link to a folder that holds it")
		}
		if above == "." {
			break
		}
	}
	if info.IsDir() && link.links >= maxFolderLinks {
		return 0, fmt.Errorf("its path is over the limit of %d symbolic links to folders", maxFolderLinks)
	}
	f.noteInput(link)
	return info.Mode(), nil
}

// Stat returns the node at name. The error is fs.ErrNotExist, or why the node cannot be used.
func (f *Files) Stat(name string) (Node, error) {
	if name == "." {
		return Node{Path: name, IsDir: true, layer: f.layers[0]}, nil
	}
	parent, err := f.Stat(path.Dir(name))
	if err != nil {
		return Node{}, err
	}
	if !parent.IsDir {
		return Node{}, fs.ErrNotExist
	}
	list := f.listing(parent)
	if list.err != nil {
		return Node{}, list.err
	}
	node, ok := list.nodes[path.Base(name)]
	if !ok {
		return Node{}, fs.ErrNotExist
	}
	return node, node.err
}

// List returns a folder's usable nodes by name, and a finding for each other
// one that is not excluded or litter. A missing folder is empty.
func (f *Files) List(dir string) (nodes []Node, problems skillpack.Findings) {
	parent, err := f.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrExcluded) || err == nil && !parent.IsDir {
		return nil, nil
	}
	list := listing{err: err}
	if err == nil && strings.Count(dir, "/") >= maxDepth {
		list.err = fmt.Errorf("folders nest over %d deep", maxDepth)
	} else if err == nil {
		list = f.listing(parent)
	}
	if list.err != nil {
		return nil, skillpack.Findings{Unreadable(path.Join(f.layers[0].label, dir), list.err)}
	}
	for _, name := range slices.Sorted(maps.Keys(list.nodes)) {
		if node := list.nodes[name]; node.err == nil {
			nodes = append(nodes, node)
		} else if !errors.Is(node.err, ErrExcluded) && !errors.Is(node.err, errLitter) {
			problems = append(problems, Unreadable(node.Label(), node.err))
		}
	}
	return nodes, problems
}

// Walk returns every file under dir.
func (f *Files) Walk(dir string) (files []Node, problems skillpack.Findings) {
	nodes, problems := f.List(dir)
	for _, node := range nodes {
		if !node.IsDir {
			files = append(files, node)
			continue
		}
		below, more := f.Walk(node.Path)
		files, problems = append(files, below...), append(problems, more...)
		if len(files) > skillpack.MaxSkillFiles {
			return nil, skillpack.Findings{Unreadable(node.Label(), fmt.Errorf("the folder is over the limit of %d files", skillpack.MaxSkillFiles))}
		}
	}
	return files, problems
}

// Read returns a file's bytes as they are, and its run bit.
func (f *Files) Read(node Node) (skillpack.File, error) {
	file, err := cmp.Or(node.layer.vetted, node.layer.fsys).Open(node.Path)
	if err != nil {
		return skillpack.File{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return skillpack.File{}, err
	}
	limit := int64(skillpack.MaxFileBytes)
	if skillpack.IsMarkdown(node.Path) {
		limit = skillpack.MaxMarkdownBytes
	}
	if info.Size() > limit {
		return skillpack.File{}, fmt.Errorf("it is over the limit of %d MiB", limit>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return skillpack.File{}, err
	}
	if top, _, _ := strings.Cut(node.Path, "/"); !slices.Contains(Folders, top) {
		f.noteInput(node)
	}
	hasRunBits := node.layer.dir != "" && runtime.GOOS != "windows"
	executable := info.Mode()&0o100 != 0 || !hasRunBits && IsScript(data)
	return skillpack.File{Path: node.Path, Data: data, Executable: executable}, nil
}

// IsScript reports whether a file starts with #!, however it was saved.
func IsScript(data []byte) bool {
	return bytes.HasPrefix(skillpack.Decode(data[:min(len(data), 8)]), []byte("#!"))
}

// ReadFile returns the bytes of the file at name.
func (f *Files) ReadFile(name string) ([]byte, error) {
	node, err := f.Stat(name)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	file, err := f.Read(node)
	return file.Data, err
}

func (f *Files) noteInput(node Node) {
	if node.layer.dir == "" {
		return
	}
	resolved := filepath.Join(node.layer.dir, node.RealPath())
	f.mu.Lock()
	defer f.mu.Unlock()
	f.inputs[resolved] = true
}

// Folders returns the folder of each layer that is on disk.
func (f *Files) Folders() (folders []string) {
	for _, l := range f.layers {
		if l.dir != "" {
			folders = append(folders, l.dir)
		}
	}
	return folders
}

func (f *Files) skillFolders() []string {
	folders := []string{"skills"}
	for _, l := range f.layers {
		folders = append(folders, l.skills...)
	}
	return folders
}

// Inputs returns the folders and files on disk that no output may be written
// to: those read so far, and those whose content would be read next time.
func (f *Files) Inputs() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	inputs := slices.Sorted(maps.Keys(f.inputs))
	for _, dir := range f.Folders() {
		for _, name := range slices.Concat([]string{config.FileName}, Folders, f.skillFolders()) {
			inputs = append(inputs, filepath.Join(dir, name))
		}
	}
	return inputs
}
