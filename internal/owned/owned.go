// Package owned writes files into a folder that it shares with people. A
// manifest of hashes says which files are its own, and it touches no others.
package owned

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillpack/skillpack/skillpack"
)

// Folder holds the manifests, under the output folder.
const Folder = ".skillpack"

// A Set is all the files that one pack wants for one target. With no files,
// whatever the pack wrote for that target is removed.
type Set struct {
	Pack, Target string
	Scope        []string         // globs that every path matches, also those in the manifest
	Files        []skillpack.File // by path under the output folder
	Whole        []string         // folders that change in one step, so that a kill leaves the old or the new
}

// Options say what a write may do.
type Options struct {
	Force      bool     // overwrite and delete in spite of conflicts
	Inputs     []string // absolute paths, with links resolved, that are never written to or under
	TrustLinks bool     // a scope's folder may be a link that leaves the output folder, as in a home folder
}

// A Change is one file that is written or removed.
type Change struct {
	Path          string // under the output folder
	Before, After []byte // nil where there is no file
	Executable    bool
	Conflict      string // why it takes Force, as a phrase that follows the path; or ""
	Owner         string // the other pack whose file it is, if it is as that pack wrote it

	real string
}

// Changes is a list of changes, in the order of their paths.
type Changes []Change

// Conflicts returns the changes that take Force.
func (cs Changes) Conflicts() Changes {
	return slices.DeleteFunc(slices.Clone(cs), func(c Change) bool { return c.Conflict == "" })
}

// ErrConflict is returned by Write, with the changes, when it has made none of them.
var ErrConflict = errors.New("files that skillpack does not own are in the way")

// A Refusal is a write that not even Force allows.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Preview returns what Write would change.
func Preview(out string, sets []Set, options Options) (Changes, error) {
	p, err := newPlan(out, sets, options)
	if err != nil {
		return nil, err
	}
	return p.changes, nil
}

// Write brings out up to date with sets. If it is killed, the next call mends
// what it left. With nothing to change, it writes nothing.
func Write(out string, sets []Set, options Options) (Changes, error) {
	lock := filepath.Join(out, Folder, "lock")
	if info, err := os.Lstat(lock); errors.Is(err, fs.ErrNotExist) {
		// The lock is itself a file, so it is not made for a write that comes to nothing.
		p, err := newPlan(out, sets, options)
		if _, raced := os.Lstat(lock); raced != nil && (err != nil || p.blocked() || p.settled()) {
			return p.outcome(err)
		}
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, Refusal(lock + " is not a regular file: remove it")
	}
	if err := os.MkdirAll(filepath.Dir(lock), 0o777); err != nil {
		return nil, err
	}
	unlock, err := lockedfile.MutexAt(lock).Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	p, err := newPlan(out, sets, options)
	if err == nil && p.interrupted() {
		if err = p.sweep(); err == nil {
			p, err = newPlan(out, sets, options)
		}
	}
	if err != nil || p.blocked() || p.settled() {
		return p.outcome(err)
	}
	return p.outcome(p.apply())
}

func (p *plan) outcome(err error) (Changes, error) {
	switch {
	case err != nil:
		return nil, err
	case p.blocked():
		return p.changes, ErrConflict
	}
	return p.changes, nil
}
