// Package walk finds the skills, manifests and subagents in a tree, and the settings that apply to each.
package walk

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

// ErrNothing is the error, inside an fs.PathError, for a path with nothing to check.
var ErrNothing = errors.New("no SKILL.md is there")

// A Tree is what a walk found.
type Tree struct {
	Skills  []*Skill
	Files   []File // outside any skill
	Sources []*Scope
	Scopes  []*Scope
}

// A Skill is a folder with a SKILL.md, in any letter case.
type Skill struct {
	*Folder
	Main    string
	Linked  bool      // Main is a symbolic link
	Behind  bool      // the walk reached the folder only through a symbolic link
	Files   []string  // from the folder
	Broken  []File    // what in it cannot be read
	Aliases []*Folder // symbolic links that lead to it
}

// A File is a file that may be a manifest, a subagent or a misplaced skill, or that cannot be read.
type File struct {
	Path string
	In   *Folder
	Err  error

	Linked bool // it is a symbolic link, or is behind one
}

type walker struct {
	Tree
	fsys    fs.FS
	sources bool
	outer   map[string]*Folder
	seen    map[string]bool
	named   map[string]bool // the skills that the user named a file of
	links   []string        // the symbolic links to folders that were followed
	found   int             // counts skills, files, sources and what the settings ignore, even when seen before
	err     error
}

// Walk looks at each path, and under it. A file stands for the skill that holds it. With sources set, a matrix source
// is listed as one, instead of the skills that it is made of.
func Walk(fsys fs.FS, paths []string, sources bool) (*Tree, error) {
	w := &walker{fsys: fsys, sources: sources, outer: map[string]*Folder{}, seen: map[string]bool{}, named: map[string]bool{}}
	for _, name := range slices.Sorted(slices.Values(paths)) {
		info, err := fs.Stat(fsys, name)
		if err != nil {
			return nil, err
		}
		before := w.found
		// Tools such as pre-commit pass every changed file, so one that is no skill's is no mistake.
		if w.start(name, info.IsDir()); w.found == before && info.IsDir() && w.err == nil {
			return nil, &fs.PathError{Op: "lint", Path: name, Err: ErrNothing}
		}
	}
	if w.found == 0 && w.err == nil {
		return nil, &fs.PathError{Op: "lint", Path: paths[0], Err: ErrNothing}
	}
	w.mergeLinked()
	slices.SortFunc(w.Skills, func(a, b *Skill) int { return cmp.Compare(a.Path, b.Path) })
	return &w.Tree, w.err
}

func (w *walker) start(name string, isDir bool) {
	parent, before := w.asked(name), w.found
	switch {
	case parent != nil && w.leavesOut(parent, name):
		return
	case isDir:
		w.visit(parent, name, nil, false)
	case isMainFile(path.Base(name)):
		w.visitSkill(parent.Path)
	default:
		_, err := fs.ReadLink(w.fsys, name)
		w.consider(parent, name, err == nil)
	}
	for f := range parent.Up {
		if w.found == before && f.IsSkill {
			w.visitSkill(f.Path)
		}
	}
	if w.found == before && parent != nil { // any other file of a source may be included in a skill
		w.addSource(parent.Scope)
	}
}

func (w *walker) visitSkill(dir string) {
	w.named[dir] = true
	w.visit(w.asked(dir), dir, nil, false)
}

// leavesOut reports whether a path is ignored by the settings, or is part of a matrix source.
func (w *walker) leavesOut(parent *Folder, name string) bool {
	scope := parent.Scope
	if scope.Lint.Ignores(scope.Rel(name)) {
		w.found++
		return true
	}
	top, _, _ := strings.Cut(scope.Rel(name), "/")
	return slices.Contains([]string{"skills", "router", "phases", "languages", "agents"}, top) && w.addSource(scope)
}

// addSource keeps the scope if it is a matrix source, and reports whether it is.
func (w *walker) addSource(scope *Scope) bool {
	if !w.sources || scope.Name == "" {
		return false
	}
	if w.found++; !slices.Contains(w.Sources, scope) {
		w.Sources = append(w.Sources, scope)
	}
	return true
}

// visit walks one folder. skill is the one that holds it, if any.
func (w *walker) visit(parent *Folder, dir string, skill *Skill, linked bool) {
	entries, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		w.broken(File{Path: dir, In: cmp.Or(parent, w.above(dir)), Err: err}, skill)
		return
	}
	f := w.enter(parent, dir, func(name string) bool {
		_, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		return ok
	})
	if f.Scope.Dir == dir {
		w.addSource(f.Scope)
	}
	if main := w.mainFile(f, entries, skill); main != nil && !w.leavesOut(f, path.Join(dir, main.Name())) &&
		(w.named[dir] || !gitIgnores(f.ignores, path.Join(dir, main.Name()), false)) {
		if w.found++; w.seen[dir] {
			return
		}
		skill = &Skill{Folder: f, Main: main.Name(), Linked: main.Type()&fs.ModeSymlink != 0, Behind: linked}
		f.IsSkill, w.seen[dir], w.Skills = true, true, append(w.Skills, skill)
	}
	for _, entry := range entries {
		name := entry.Name()
		if dir != "." { // both are clean, and path.Join would clean them again
			name = dir + "/" + name
		}
		switch {
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "__pycache__", ".venv"}, entry.Name()):
		case entry.IsDir():
			if !gitIgnores(f.ignores, name, true) && !w.leavesOut(f, name) {
				w.visit(f, name, skill, linked)
			}
		case entry.Type()&fs.ModeSymlink != 0:
			w.follow(f, name, skill, linked)
		case entry.Type().IsRegular():
			w.add(f, name, skill, linked)
		}
	}
}

func (w *walker) add(f *Folder, name string, skill *Skill, linked bool) {
	w.consider(f, name, linked)
	if skill == nil {
		return
	}
	// Only Markdown is read, so only that is worth asking git about.
	ignored := skillpack.IsMarkdown(name) && gitIgnores(f.ignores, name, false) || f.Scope.Lint.Ignores(f.Scope.Rel(name))
	if inSkill := paths.Rel(skill.Path, name); inSkill == skill.Main || !ignored {
		skill.Files = append(skill.Files, inSkill)
	}
}

// consider keeps a file whose folder and name say that a host may read it.
func (w *walker) consider(f *Folder, name string, linked bool) {
	switch folder, ext := path.Base(f.Path), path.Ext(name); {
	case folder == ".claude-plugin" || folder == ".codex-plugin":
		if base := path.Base(name); base != "plugin.json" && base != "marketplace.json" {
			return
		}
	case ext != ".md" && ext != ".toml":
		return
	case folder != "skills" && !strings.Contains("/"+name, "/agents/"):
		return
	}
	if Kind(f, name) == Other || gitIgnores(f.ignores, name, false) || w.leavesOut(f, name) {
		return
	}
	if w.found++; !w.seen[name] {
		w.seen[name], w.Files = true, append(w.Files, File{Path: name, In: f, Linked: linked})
	}
}

func (w *walker) broken(file File, skill *Skill) {
	if skill != nil {
		skill.Broken = append(skill.Broken, file)
	} else if w.found++; !w.seen[file.Path] {
		w.seen[file.Path], w.Files = true, append(w.Files, file)
	}
}

func isMainFile(name string) bool {
	return slices.ContainsFunc([]string{"skill.md", "skills.md", "skill.md.txt", "skill.markdown"}, func(form string) bool {
		return strings.EqualFold(name, form)
	})
}

// mainFile returns a folder's SKILL.md, or a file that was meant to be that.
func (w *walker) mainFile(f *Folder, entries []fs.DirEntry, outer *Skill) (near fs.DirEntry) {
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir():
		case name == skillpack.SkillFile:
			return entry
		case outer == nil && isMainFile(name):
			near = entry
		}
	}
	if near == nil || w.named[f.Path] || path.Base(path.Dir(f.Path)) == "skills" && strings.EqualFold(near.Name(), skillpack.SkillFile) {
		return near
	}
	// Elsewhere it may well be a page about skills, or a command named /skill.
	data, _ := ReadFile(w.fsys, path.Join(f.Path, near.Name()))
	data = skillpack.Decode(data)
	split, _ := skillpack.SplitFrontmatter(data)
	if keys := data[:split.End]; !bytes.Contains(keys, []byte("\nname:")) || !bytes.Contains(keys, []byte("\ndescription:")) || Kind(f, near.Name()) != Other {
		return nil
	}
	return near
}
