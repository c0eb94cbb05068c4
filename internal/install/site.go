// Package install places audited skills in the hosts' folders, and keeps skillpack.lock.
//
// A source is read once, by the audit, and those bytes are the ones written. Which files are
// ours to replace or remove is decided by package owned, never by the lock.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/skillpack"
)

// A Refusal says why something is not installed or removed.
type Refusal = owned.Refusal

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// A Site is a project or a home folder.
type Site struct {
	Dir  string // absolute
	Home bool
	Lock *Lock // as it was when last read
}

// Open reads a site's lock. dir is absolute.
func Open(dir string, home bool) (s *Site, err error) {
	s = &Site{Dir: dir, Home: home}
	s.Lock, err = readLock(s.LockPath())
	return s, err
}

// LockPath returns where the site's lock is.
func (s *Site) LockPath() string {
	if s.Home {
		return filepath.Join(s.Dir, owned.Folder, LockFile)
	}
	return filepath.Join(s.Dir, LockFile)
}

// CheckTargets refuses an id that is no host's.
func CheckTargets(targets []string) error {
	for _, target := range targets {
		if !slices.Contains(hosts.IDs(), target) {
			return fmt.Errorf("unknown target %q; %s", target, skillpack.ChoiceHint(target, hosts.IDs()))
		}
	}
	return nil
}

// hostFolder returns where one of a host's folders is at this site.
func (s *Site) hostFolder(folder string) string {
	if s.Home {
		return source.AtHome(s.Dir, folder)
	}
	return filepath.Join(s.Dir, folder)
}

// Folders returns where a skill is installed for some targets.
func (s *Site) Folders(name string, targets []string) []string {
	var folders []string
	for _, host := range hosts.All {
		if slices.Contains(targets, host.ID) {
			folders = append(folders, filepath.Join(s.hostFolder(host.SkillFolders[0]), name))
		}
	}
	return folders
}

// A layout is what the writer is to bring about, by output folder. There is one such folder,
// unless a host's variable has moved its own away from home.
type layout map[string][]owned.Set

// lay adds a skill's files for some targets, and their absence for the others.
func (s *Site) lay(l layout, name string, targets []string, files []skillpack.File) {
	for _, host := range hosts.All {
		out, skills := s.Dir, host.SkillFolders[0]
		if moved := s.hostFolder(skills); moved != filepath.Join(out, skills) {
			out, skills = filepath.Dir(moved), filepath.Base(moved)
		}
		// With the braces, the skill's own folder is never taken for one that may be a link.
		set := owned.Set{Pack: "installed." + name, Target: host.ID, Scope: []string{skills + "/{" + name + "}/**"}, Whole: []string{path.Join(skills, name)}}
		if slices.Contains(targets, host.ID) {
			for _, file := range files {
				file.Path = skills + "/" + name + "/" + file.Path
				set.Files = append(set.Files, file)
			}
		}
		l[out] = append(l[out], set)
	}
}

// through gives a layout to owned.Preview or owned.Write. The changes have absolute paths.
func (s *Site) through(writer func(string, []owned.Set, owned.Options) (owned.Changes, error), l layout, inputs ...string) (owned.Changes, error) {
	var all owned.Changes
	for _, out := range slices.Sorted(maps.Keys(l)) {
		changes, err := writer(out, l[out], owned.Options{TrustLinks: s.Home, Inputs: inputs})
		for _, change := range changes {
			change.Path = filepath.Join(out, change.Path)
			all = append(all, change)
		}
		if err != nil && !errors.Is(err, owned.ErrConflict) {
			return nil, err
		}
	}
	var problems []error
	for _, conflict := range all.Conflicts() {
		problems = append(problems, refuse("%s %s: move it away, and run this again", source.Shown(conflict.Path), conflict.Conflict))
	}
	return all, errors.Join(problems...)
}

// written returns the files of a skill that we wrote and that are still there, as the changes
// that would remove them. It refuses if one was edited.
func (s *Site) written(name string) (owned.Changes, error) {
	l := layout{}
	s.lay(l, name, nil, nil)
	return s.through(owned.Preview, l)
}

// inTurn runs look, and then change if there is one, while no other install is at work here and
// with the lock read afresh. What look refuses leaves nothing on disk, not even the mutex.
func (s *Site) inTurn(look, change func() error) (err error) {
	scratch := filepath.Join(s.Dir, owned.Folder)
	mutex := filepath.Join(scratch, "install-mutex.tmp")
	info, missing := os.Lstat(mutex)
	if missing != nil {
		err := look()
		if _, missing = os.Lstat(mutex); missing != nil && (err != nil || change == nil) {
			return err
		}
	} else if !info.Mode().IsRegular() {
		return refuse("%s is not a regular file: remove it", source.Shown(mutex))
	}
	if err := os.MkdirAll(scratch, 0o777); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(mutex).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if s.Lock, err = readLock(s.LockPath()); err != nil {
		return err
	}
	if err := look(); err != nil || change == nil {
		return err
	}
	before := fmt.Sprint(s.Lock)
	if err := change(); err != nil || fmt.Sprint(s.Lock) == before {
		return err
	}
	return s.Lock.write(s.LockPath(), scratch)
}

// Install writes the skills, and then the lock. After a kill, each folder is the old skill or the new one.
func (s *Site) Install(skills []*Skill) error {
	l := layout{}
	for _, skill := range skills {
		s.lay(l, skill.Name, skill.Record.Targets, skill.Entry.Files)
	}
	return s.inTurn(func() error { return s.check(skills) }, func() error {
		for _, skill := range skills {
			if !skill.restored {
				s.Lock.Skills[skill.Name] = skill.Record
			}
		}
		_, err := s.through(owned.Write, l)
		return err
	})
}

// Uninstall removes the files that were written for the skills, and their records. It returns the
// folders that remain because they hold something else.
func (s *Site) Uninstall(names []string) (left []string, err error) {
	l := layout{}
	look := func() error {
		clear(l)
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			var files owned.Changes
			if folder, _ := folderName(name); folder == name {
				files, err = s.written(name)
			}
			if _, locked := s.Lock.Skills[name]; err != nil || !locked && len(files) == 0 {
				return cmp.Or(err, s.notLocked(name))
			}
			s.lay(l, name, nil, nil)
		}
		return nil
	}
	err = s.inTurn(look, func() error {
		_, err := s.through(owned.Write, l)
		for _, name := range names {
			left = append(left, slices.DeleteFunc(s.Folders(name, s.Lock.Skills[name].Targets), absent)...)
			delete(s.Lock.Skills, name)
		}
		return err
	})
	return left, err
}

func (s *Site) notLocked(name string) error {
	if len(s.Lock.Skills) == 0 {
		return fmt.Errorf("%q was not installed by skillpack: %s lists no skill", name, source.Shown(s.LockPath()))
	}
	return fmt.Errorf("%q was not installed by skillpack; %s", name, skillpack.ChoiceHint(name, s.Lock.Names()))
}

func absent(name string) bool {
	_, err := os.Lstat(name)
	return err != nil
}
