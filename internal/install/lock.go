package install

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/skillpack"
)

// LockFile is the name of the record of what is installed.
const LockFile = "skillpack.lock"

// A Lock says what is installed and where it came from. It grants nothing, since a pull request can edit it.
type Lock struct {
	Format int               `json:"format"`
	Skills map[string]Record `json:"skills"` // by the name of the installed folder
}

// A Record is one locked skill.
type Record struct {
	Source       string             `json:"source"` // a git URL without its credential, or a path from the project
	Ref          string             `json:"ref,omitempty"`
	Commit       string             `json:"commit,omitempty"`
	Subfolder    string             `json:"subfolder,omitempty"`
	Path         string             `json:"path"` // the skill's folder in the source
	Digest       string             `json:"digest"`
	Targets      []string           `json:"targets"`
	Capabilities audit.Capabilities `json:"capabilities"`
	Files        map[string]string  `json:"files"` // each file's hash
}

// Names returns the locked skills in order.
func (l *Lock) Names() []string { return slices.Sorted(maps.Keys(l.Skills)) }

// readLock returns an empty lock if there is no file.
func readLock(path string) (*Lock, error) {
	lock := &Lock{}
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return &Lock{Format: skillpack.Format, Skills: map[string]Record{}}, nil
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	err = decode.StoredJSON(data, lock)
	if damage, ok := errors.AsType[*decode.Damage](err); ok && damage.Line > 0 {
		return nil, fmt.Errorf("%s:%d: %w; mend that line, or restore the file from version control", path, damage.Line, damage.Cause)
	}
	for _, name := range lock.Names() {
		if err == nil {
			err = lock.Skills[name].check(name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if lock.Skills == nil {
		lock.Skills = map[string]Record{}
	}
	return lock, nil
}

func (r Record) check(name string) error {
	wholeCommit := (len(r.Commit) == 40 || len(r.Commit) == 64) && git.IsHash(r.Commit)
	switch folder, _ := folderName(name); {
	case folder != name || name == "":
		return fmt.Errorf("%q cannot be the name of a skill's folder", name)
	case r.Source == "" || r.Digest == "" || len(r.Targets) == 0:
		return fmt.Errorf("%s needs a source, a digest and targets", name)
	case source.Spec{Location: r.Source}.Public() != r.Source:
		return fmt.Errorf("the source of %s must be a plain URL: take any credential out of it, and give that to git's credential helper", name)
	case source.IsURL(r.Source) && !wholeCommit:
		return fmt.Errorf("%s needs the whole hash of its commit", name)
	}
	return CheckTargets(r.Targets)
}

// write replaces the file in one step. scratch is a folder on the same disk.
func (l *Lock) write(path, scratch string) error {
	return osfile.Replace(path, filepath.Join(scratch, LockFile+".tmp"), 0o666, func(file *os.File) error {
		return errors.Join(report.JSON(file, l), file.Sync())
	})
}
