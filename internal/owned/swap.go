package owned

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillpack/skillpack/internal/paths"
)

// swapWholeFolders replaces each existing Whole folder that has a change, and returns the other changes.
func (p *plan) swapWholeFolders() (Changes, error) {
	rest := slices.Clone(p.changes)
	for _, o := range p.owners {
		for _, name := range o.Whole {
			folder := o.real(name)
			if info := p.look(folder).info; info == nil || !info.IsDir() {
				continue
			}
			inside := map[string]Change{}
			rest = slices.DeleteFunc(rest, func(c Change) bool {
				within := paths.Within(filepath.ToSlash(folder), filepath.ToSlash(c.real))
				if within {
					inside[c.real] = c
				}
				return within
			})
			if len(inside) == 0 {
				continue
			}
			if err := swap(folder, inside); err != nil {
				return nil, err
			}
		}
	}
	p.folders.Clear()
	return rest, nil
}

func swap(folder string, changes map[string]Change) error {
	next := staged(folder)
	files, kept := map[string]Changes{next: nil}, map[string]string{}
	for _, change := range changes {
		if change.After != nil {
			change.real = next + change.real[len(folder):]
			files[filepath.Dir(change.real)] = append(files[filepath.Dir(change.real)], change)
		}
	}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if _, changed := changes[path]; err == nil && !changed && !entry.IsDir() {
			kept[path] = next + path[len(folder):]
			parent := filepath.Dir(kept[path])
			files[parent] = slices.Clip(files[parent])
		}
		return err
	})
	if err == nil {
		err = createAll(files)
	}
	// Hard links carry over what is unchanged, and what the user has added, as it is.
	for from, to := range kept {
		if err == nil {
			err = os.Link(from, to)
		}
	}
	if err == nil && exchange(next, folder) != nil {
		err = replaceInTwoSteps(next, folder)
	}
	if err != nil {
		return err
	}
	return closeWork(filepath.Join(filepath.Dir(folder), workFolder))
}

// replaceInTwoSteps serves disks that cannot exchange. After a kill between the steps, closeWork puts the old folder back.
func replaceInTwoSteps(next, folder string) error {
	old := filepath.Join(filepath.Dir(folder), workFolder, "old")
	if err := os.Mkdir(old, 0o777); err != nil {
		return err
	}
	if err := os.Rename(folder, filepath.Join(old, filepath.Base(folder))); err != nil {
		return err
	}
	return os.Rename(next, folder)
}

func closeWork(work string) error {
	old := filepath.Join(work, "old")
	if info, err := os.Lstat(old); err == nil && info.IsDir() {
		entries, err := os.ReadDir(old)
		for _, entry := range entries {
			place := filepath.Join(filepath.Dir(work), entry.Name())
			if _, missing := os.Lstat(place); missing != nil && err == nil {
				err = os.Rename(filepath.Join(old, entry.Name()), place)
			}
		}
		if err != nil {
			return err
		}
	}
	return os.RemoveAll(work)
}
