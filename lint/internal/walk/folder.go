package walk

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

// A Folder is one folder, with what it inherits from those above.
type Folder struct {
	Path   string
	Parent *Folder // nil at the top of a repository, or of the file system
	Scope  *Scope

	Repository bool // it has a .git
	Manifests  bool // it has a .claude-plugin
	IsSkill    bool

	ignores []ignoreLine
}

// A Scope is the nearest skillpack.yaml. With none, its Config is empty.
type Scope struct {
	Dir string
	*config.Config
}

// Rel returns the path of name as the scope's globs see it.
func (s *Scope) Rel(name string) string { return paths.Rel(s.Dir, name) }

// Up yields the folder and then those above it.
func (f *Folder) Up(yield func(*Folder) bool) {
	for f != nil && yield(f) {
		f = f.Parent
	}
}

// enter reads a folder's settings. has says which of a few names it holds.
func (w *walker) enter(parent *Folder, dir string, has func(name string) bool) *Folder {
	f := &Folder{Path: dir, Repository: has(".git"), Manifests: has(".claude-plugin"), IsSkill: has(skillpack.SkillFile)}
	if parent == nil || f.Repository {
		f.Scope = &Scope{Dir: dir, Config: &config.Config{}}
	} else {
		f.Parent, f.Scope, f.ignores = parent, parent.Scope, parent.ignores
	}
	if has(".gitignore") {
		data, _ := ReadFile(w.fsys, path.Join(dir, ".gitignore")) // as in git, one that cannot be read ignores nothing
		f.ignores = slices.Concat(f.ignores, parseGitignore(dir, data))
	}
	if i := slices.IndexFunc(w.Scopes, func(known *Scope) bool { return known.Dir == dir }); i >= 0 {
		f.Scope = w.Scopes[i]
	} else if has(config.FileName) {
		name := path.Join(dir, config.FileName)
		data, err := ReadFile(w.fsys, name)
		settings := &config.Config{}
		if err == nil {
			settings, err = config.Parse(name, data)
		}
		if err != nil {
			w.err = errors.Join(w.err, err)
			return f
		}
		f.Scope = &Scope{dir, settings}
		w.Scopes = append(w.Scopes, f.Scope)
	}
	return f
}

// above returns the folder at dir, which the walk did not come through.
func (w *walker) above(dir string) *Folder {
	if known := w.outer[dir]; known != nil {
		return known
	}
	has := func(name string) bool {
		_, err := fs.Lstat(w.fsys, path.Join(dir, name))
		return err == nil
	}
	var parent *Folder
	if dir != "." && !has(".git") {
		parent = w.above(path.Dir(dir))
	}
	f := w.enter(parent, dir, has)
	w.outer[dir] = f
	return f
}

// asked returns what a path that the user named inherits. Outside a repository, or if git ignores the path itself, the
// .gitignore files above it do not count.
func (w *walker) asked(name string) *Folder {
	if name == "." {
		return nil
	}
	parent := *w.above(path.Dir(name))
	tracked := !gitIgnores(parent.ignores, name, true)
	for f := range parent.Up {
		if f.Parent == nil {
			tracked = tracked && f.Repository
		} else if gitIgnores(f.Parent.ignores, f.Path, true) {
			tracked = false
		}
	}
	if !tracked {
		parent.ignores = nil
	}
	return &parent
}
