package owned

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/parallel"
)

// workFolder is made beside whatever is being replaced, so that a rename never
// crosses disks. New content is staged in it, too deep for a host to load.
const workFolder = ".skillpack-work"

const ignored = "lock\n*" + pendingSuffix + "\n*.tmp\n"

func staged(path string) string {
	return filepath.Join(filepath.Dir(path), workFolder, "new", filepath.Base(path))
}

func (p *plan) apply() error {
	if err := p.begin(); err != nil {
		return err
	}
	rest, err := p.swapWholeFolders()
	if err == nil {
		err = p.remove(rest)
	}
	if err == nil {
		err = p.write(rest)
	}
	if err != nil {
		_ = p.sweep() // frees a full disk; the next run sweeps again
		return err
	}
	return p.finish()
}

func (p *plan) begin() error {
	ignore := filepath.Join(p.manifests, ".gitignore")
	if _, err := os.Lstat(ignore); err != nil {
		if err := replaceFile(ignore, []byte(ignored)); err != nil {
			return err
		}
	}
	for _, o := range p.owners {
		path := filepath.Join(p.manifests, o.manifestName())
		if o.pending != nil {
			// The earlier pending manifest is about to go, and may be all that vouches for a file.
			if err := o.write(path, p.onDisk(o)); err != nil {
				return err
			}
		}
		if err := o.write(path+pendingSuffix, p.wanted(o)); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) onDisk(o *owner) hashes {
	found := hashes{}
	for _, recorded := range []hashes{o.done, o.pending} {
		for name, sum := range recorded {
			found[name] = cmp.Or(p.entries[o.real(name)].found, sum)
		}
	}
	return found
}

func (p *plan) finish() error {
	for _, o := range p.owners {
		path := filepath.Join(p.manifests, o.manifestName())
		err := os.Rename(path+pendingSuffix, path)
		if err == nil && len(o.Files) == 0 {
			err = os.Remove(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) remove(changes Changes) error {
	for _, change := range changes {
		if change.After == nil {
			if err := os.Remove(change.real); ignoreMissing(err) != nil {
				return err
			}
		}
	}
	// Files that a killed run removed may have left empty folders too.
	for _, path := range p.stale {
		p.prune(filepath.Dir(path))
	}
	p.folders.Clear()
	return nil
}

// prune removes a folder and those above it while they are empty, short of any that a link leads to.
func (p *plan) prune(folder string) {
	for ; folder != p.out && !p.linkedTo(folder); folder = filepath.Dir(folder) {
		if info := p.look(folder).info; info != nil && (!info.IsDir() || ignoreMissing(os.Remove(folder)) != nil) {
			return
		}
	}
}

func (p *plan) linkedTo(folder string) bool {
	for _, o := range p.owners {
		for name, resolved := range o.bases {
			if resolved == folder && resolved != filepath.Join(p.out, name) {
				return true
			}
		}
	}
	return false
}

// write makes each file, or the topmost missing folder above it, appear in one rename.
func (p *plan) write(changes Changes) error {
	units, files := map[string]bool{}, map[string]Changes{}
	for _, change := range changes {
		if change.After == nil {
			continue
		}
		unit := change.real
		for p.folder(filepath.Dir(unit)).info == nil {
			unit = filepath.Dir(unit)
		}
		units[unit] = true
		change.real = staged(unit) + change.real[len(unit):]
		files[filepath.Dir(change.real)] = append(files[filepath.Dir(change.real)], change)
	}
	if err := createAll(files); err != nil {
		return err
	}
	parents := map[string]bool{}
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		if info := p.look(unit).info; info != nil && info.IsDir() {
			_ = os.Remove(unit) // an empty folder where a file belongs; otherwise the rename says what is wrong
		}
		if err := os.Rename(staged(unit), unit); err != nil {
			return err
		}
		parents[filepath.Dir(unit)] = true
	}
	for parent := range parents {
		if err := os.RemoveAll(filepath.Join(parent, workFolder)); err != nil {
			return err
		}
	}
	return nil
}

// createAll writes new files, given by folder. One thread fills a folder, since the kernel locks it.
func createAll(files map[string]Changes) error {
	folders := slices.Sorted(maps.Keys(files))
	made := map[string]bool{}
	for _, folder := range folders {
		if err := makeFolder(folder, made); err != nil {
			return err
		}
	}
	return cmp.Or(parallel.Map(folders, func(folder string) error {
		for _, file := range files[folder] {
			mode := fs.FileMode(0o666)
			if file.Executable {
				mode = 0o777
			}
			if err := osfile.Create(file.real, file.After, mode); err != nil {
				return err
			}
		}
		return nil
	})...)
}

// makeFolder starts from an empty work folder, whatever was left or planted under that name.
func makeFolder(folder string, made map[string]bool) (err error) {
	if made[folder] {
		return nil
	}
	made[folder] = true
	if filepath.Base(folder) == workFolder {
		err = os.RemoveAll(folder)
	} else {
		err = makeFolder(filepath.Dir(folder), made)
	}
	if err != nil {
		return err
	}
	return os.Mkdir(folder, 0o777)
}

// sweep removes the work folders of a write that did not end.
func (p *plan) sweep() error {
	p.folders.Clear()
	swept := map[string]bool{}
	for path := range p.entries {
		for folder := filepath.Dir(path); !swept[folder]; folder = filepath.Dir(folder) {
			swept[folder] = true
			work := filepath.Join(folder, workFolder)
			if info := p.look(work).info; info != nil && info.IsDir() {
				if err := closeWork(work); err != nil {
					return err
				}
			}
			if folder == p.out {
				break
			}
		}
	}
	return nil
}
