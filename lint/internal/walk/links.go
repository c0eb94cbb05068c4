package walk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

var (
	errLoop     = errors.New("it is a symbolic link that leads round in a loop")
	errDangling = errors.New("it is a symbolic link that leads nowhere")
)

// follow handles a symbolic link. It enters only links to a skill or to a folder named skills, as installers make them,
// and from behind a link only the former, so that no arrangement of links makes the walk long.
func (w *walker) follow(f *Folder, name string, skill *Skill, linked bool) {
	if gitIgnores(f.ignores, name, false) || w.leavesOut(f, name) || skill != nil && name == path.Join(skill.Path, skill.Main) && w.isBroken(name) {
		return
	}
	base, matters := path.Base(name), skill != nil || path.Base(f.Path) == "skills"
	info, err := fs.Stat(w.fsys, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errDangling
	case err != nil && !errors.Is(err, fs.ErrPermission), err == nil && info.IsDir() && w.isAbove(f, info):
		err = errLoop
	case err != nil:
	case info.Mode().IsRegular():
		w.add(f, name, skill, true)
	case !info.IsDir() || skill != nil:
	case base == "skills" && !linked || !w.isBroken(path.Join(name, skillpack.SkillFile)):
		w.links = append(w.links, name)
		w.visit(f, name, nil, true)
	}
	if err != nil && matters {
		w.broken(File{Path: name, In: f, Err: err}, skill)
	}
}

func (w *walker) isBroken(name string) bool {
	_, err := fs.Stat(w.fsys, name)
	return err != nil
}

func (w *walker) isAbove(f *Folder, target fs.FileInfo) bool {
	for dir := range f.Up {
		if info, err := fs.Stat(w.fsys, dir.Path); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

// mergeLinked keeps one of the skills that links make of the same folder, the real one if it was found.
func (w *walker) mergeLinked() {
	if w.links == nil {
		return
	}
	var direct, linked []*Skill
	for _, skill := range w.Skills {
		if slices.ContainsFunc(w.links, func(link string) bool { return paths.Within(link, skill.Path) }) {
			linked = append(linked, skill)
		} else {
			direct = append(direct, skill)
		}
	}
	type known struct {
		*Skill
		info fs.FileInfo
	}
	byName := map[string][]known{}
	w.Skills = nil
	for n, skill := range append(direct, linked...) {
		info, _ := fs.Stat(w.fsys, skill.Path) // without it, SameFile says no
		name := path.Base(skill.Path)
		if i := slices.IndexFunc(byName[name], func(k known) bool { return n >= len(direct) && os.SameFile(k.info, info) }); i >= 0 {
			byName[name][i].Aliases = append(byName[name][i].Aliases, skill.Folder)
			continue
		}
		byName[name], w.Skills = append(byName[name], known{skill, info}), append(w.Skills, skill)
	}
}
