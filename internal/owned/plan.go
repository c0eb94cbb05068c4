package owned

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/skillpack"
)

// A plan is the difference between the disk and what the sets want.
type plan struct {
	disk
	Options
	manifests string // their folder
	owners    []*owner
	entries   map[string]*entry // by real path
	stale     map[string]string // the real paths that are no longer wanted, by their lower case
	others    func() map[string]claim
	sums      sums
	changes   Changes
}

// An owner is a set, with its manifests.
type owner struct {
	Set
	bases         map[string]string // the real path of each scope's folder
	done, pending hashes
}

// An entry is one real file. Through a link, two targets may share it.
type entry struct {
	name, real string
	want       *skillpack.File
	known      []string // the hashes that we have written there
	found      string   // the one of them that is on disk
}

func newPlan(out string, sets []Set, options Options) (*plan, error) {
	p := &plan{Options: options, entries: map[string]*entry{}, stale: map[string]string{}}
	p.others = sync.OnceValue(func() map[string]claim { return otherOwners(p.manifests, p.owners) })
	out, err := filepath.Abs(out)
	if err != nil {
		return nil, err
	}
	if p.out, err = resolve(out); err != nil {
		return nil, err
	}
	if p.manifests, err = p.base(Folder, p.TrustLinks); err != nil {
		return nil, err
	}
	for _, set := range sets {
		if err := p.add(set); err != nil {
			return nil, err
		}
	}
	entries := slices.SortedFunc(maps.Values(p.entries), func(a, b *entry) int { return cmp.Compare(a.name, b.name) })
	if err := p.spareInputs(entries); err != nil {
		return nil, err
	}
	return p, p.compareAll(entries)
}

func (p *plan) add(set Set) (err error) {
	o := &owner{Set: set, bases: map[string]string{}}
	p.owners = append(p.owners, o)
	if name := o.manifestName(); filepath.Base(name) != name {
		return Refusal(fmt.Sprintf("%q cannot be part of a file's name", o.Pack))
	}
	for _, glob := range o.Scope {
		folder, _ := doublestar.SplitPattern(glob)
		if o.bases[folder], err = p.base(folder, p.TrustLinks); err != nil {
			return err
		}
	}
	path := filepath.Join(p.manifests, o.manifestName())
	if o.done, err = o.read(path); err != nil {
		return err
	}
	if o.pending, err = o.read(path + pendingSuffix); err != nil {
		return err
	}
	for _, recorded := range []hashes{o.done, o.pending} {
		for name, sum := range recorded {
			e := p.entry(o, name)
			e.known = append(e.known, sum)
		}
	}
	for i := range o.Files {
		file := &o.Files[i]
		if !o.holds(file.Path) {
			return Refusal(fmt.Sprintf("%q is not a path that can be written under %s", file.Path, strings.Join(o.Scope, " or ")))
		}
		e := p.entry(o, file.Path)
		if e.want != nil && !bytes.Equal(e.want.Data, file.Data) {
			return Refusal(fmt.Sprintf("%s and %s are one file on disk, and need different content: remove the link between them, or choose one target", e.want.Path, file.Path))
		}
		e.want = file
	}
	return nil
}

func (o *owner) real(name string) string {
	for folder, resolved := range o.bases {
		if rest, ok := strings.CutPrefix(name+"/", folder+"/"); ok {
			return filepath.Join(resolved, rest)
		}
	}
	return filepath.Join(o.bases["."], name)
}

func (p *plan) entry(o *owner, name string) *entry {
	path := o.real(name)
	if p.entries[path] == nil {
		p.entries[path] = &entry{name: name, real: path}
	}
	return p.entries[path]
}

// spareInputs ignores letter case, as the disks of Windows and macOS do.
func (p *plan) spareInputs(entries []*entry) error {
	inputs, cleared := map[string]bool{}, map[string]bool{}
	for _, input := range p.Inputs {
		inputs[strings.ToLower(input)] = true
	}
	for _, e := range entries {
		for path := e.real; !cleared[path]; path = filepath.Dir(path) {
			if inputs[strings.ToLower(path)] {
				return Refusal(fmt.Sprintf("%s would be written over or into the source (%s): choose another --out", e.name, path))
			}
			cleared[path] = true
		}
	}
	return nil
}

func (p *plan) compareAll(entries []*entry) error {
	for _, e := range entries {
		if e.want == nil {
			p.stale[strings.ToLower(e.real)] = e.real
		}
	}
	type result struct {
		changes Changes
		err     error
	}
	seen := map[string]bool{} // many files may have one obstacle
	for _, r := range parallel.Map(entries, func(e *entry) (r result) { r.changes, r.err = p.compare(e); return r }) {
		if r.err != nil {
			return r.err
		}
		for _, change := range r.changes {
			if change.After != nil || !seen[change.real] {
				p.changes = append(p.changes, change)
			}
			seen[change.real] = change.After == nil
		}
	}
	return nil
}

func (p *plan) compare(e *entry) (Changes, error) {
	at := p.look(e.real)
	change := Change{Path: e.name, real: e.real}
	if e.want != nil {
		change.After, change.Executable = e.want.Data, e.want.Executable
		if change.After == nil {
			change.After = []byte{}
		}
	}
	switch {
	case at.err != nil:
		return nil, at.err
	case e.want == nil && (at.info == nil || at.info.IsDir()):
		return nil, nil
	case at.obstacle != "" && p.entries[at.obstacle] == nil:
		return Changes{{Path: p.name(at.obstacle), real: at.obstacle, Conflict: "is a file or a link where a folder is needed"}, change}, nil
	case at.info == nil || e.want != nil && p.renamedByCase(e.real, at.info):
		return Changes{change}, nil
	case at.info.IsDir():
		return Changes{change}, p.onlyStaleIn(e)
	case !at.info.Mode().IsRegular():
		change.Conflict = "is a link or a special file, which skillpack did not write"
		return Changes{change}, nil
	}
	return p.compareContent(e, change, at.info)
}

func (p *plan) compareContent(e *entry, change Change, info fs.FileInfo) (Changes, error) {
	data, same, err := readUnlessSame(e.real, info.Size(), change.After)
	if err != nil {
		return nil, err
	}
	change.Before = data
	if same && slices.Contains(e.known, p.sums.of(e.want.Data)) {
		e.found = p.sums.of(e.want.Data)
	} else if len(e.known) > 0 {
		e.found = matching(data, e.known...)
	}
	if !same && e.want != nil && bytes.Equal(git.WithLF(data), git.WithLF(e.want.Data)) {
		same = e.found != hash(data) // git changed the line ends, and not the source
	}
	switch {
	case len(e.known) == 0 && p.others()[e.name].pack != "":
		other := p.others()[e.name]
		if change.Conflict = "belongs to " + other.pack; matching(data, other.sum) != "" {
			change.Owner = other.pack
		}
	case same && (runtime.GOOS == "windows" || change.Executable == (info.Mode()&0o100 != 0)):
		return nil, nil
	case same:
	case len(e.known) == 0:
		change.Conflict = "was not written by skillpack"
	case e.found == "":
		change.Conflict = "was edited after skillpack wrote it"
	}
	return Changes{change}, nil
}

// renamedByCase reports whether the file is one that is about to be removed under its old spelling.
func (p *plan) renamedByCase(path string, info fs.FileInfo) bool {
	if old, ok := p.stale[strings.ToLower(path)]; ok {
		return os.SameFile(p.look(old).info, info)
	}
	return false
}

func (p *plan) onlyStaleIn(e *entry) error {
	return filepath.WalkDir(e.real, func(path string, found fs.DirEntry, err error) error {
		if err == nil && !found.IsDir() && p.stale[strings.ToLower(path)] != path {
			return Refusal(fmt.Sprintf("%s must become a file, but it is a folder that holds %s: move that away", e.name, p.name(path)))
		}
		return err
	})
}

func (p *plan) blocked() bool {
	return !p.Force && slices.ContainsFunc(p.changes, func(c Change) bool { return c.Conflict != "" })
}

func (p *plan) interrupted() bool {
	return slices.ContainsFunc(p.owners, func(o *owner) bool { return o.pending != nil })
}

// settled reports whether both the files and the manifests are as they should be.
func (p *plan) settled() bool {
	return len(p.changes) == 0 && !p.interrupted() && !slices.ContainsFunc(p.owners, func(o *owner) bool {
		return len(o.done) != len(o.Files) || !maps.Equal(o.done, p.wanted(o))
	})
}

func (p *plan) wanted(o *owner) hashes {
	wanted := make(hashes, len(o.Files))
	for i, sum := range parallel.Map(o.Files, func(file skillpack.File) string { return p.sums.of(file.Data) }) {
		wanted[o.Files[i].Path] = sum
	}
	return wanted
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
