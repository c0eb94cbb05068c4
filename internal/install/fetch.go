package install

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/skillpack"
)

// A Skill has been audited and is held in memory, ready to be written.
type Skill struct {
	Name   string       // of the folder that it goes in
	Entry  *audit.Entry // with its files; Prepare sets its Changes
	Record Record
	// Around holds the source's plugin or repository files around the skill, which are not installed.
	Around []*audit.Entry
	// InPlace is set by Prepare if the disk already has these bytes.
	InPlace bool

	restored bool          // its record stays as it is
	inputs   []string      // the local folder that it was read from
	present  owned.Changes // what we wrote of an earlier version
	foreign  []string      // files of someone else's in its folders, which stay
}

// Unusable is the error for a source that shows no skill, and whose audit says why.
type Unusable []*audit.Entry

func (u Unusable) Error() string { return u.Unwrap().Error() }
func (Unusable) Unwrap() error   { return refuse("nothing was installed: no skill could be read") }

// A Fetcher opens and audits sources. Each is opened once, so that its skills are of one commit.
type Fetcher struct {
	Site     *Site
	Options  audit.Options
	Progress *report.Progress

	opened map[source.Spec]*listing
}

// listing is an open source, and its entries before they are read.
type listing struct {
	*source.Source
	skills, others []*audit.Entry
}

// Close releases the sources.
func (f *Fetcher) Close() {
	for _, l := range f.opened {
		l.Close()
	}
	f.opened = nil
}

func (f *Fetcher) open(ctx context.Context, spec source.Spec) (*listing, error) {
	if l := f.opened[spec]; l != nil {
		return l, nil
	}
	opened, err := source.Open(ctx, spec, f.Progress)
	if err != nil {
		return nil, err
	}
	l := &listing{Source: opened}
	if f.opened == nil {
		f.opened = map[source.Spec]*listing{}
	}
	f.opened[spec] = l
	var listed sync.Mutex
	_, err = f.scan(ctx, l.Target(), audit.Options{Select: func(e *audit.Entry) bool {
		listed.Lock()
		defer listed.Unlock()
		if e.Kind == audit.KindSkill {
			l.skills = append(l.skills, e)
		} else {
			l.others = append(l.others, e)
		}
		return false
	}})
	slices.SortFunc(l.skills, func(a, b *audit.Entry) int { return cmp.Compare(a.Dir, b.Dir) })
	return l, err
}

func (f *Fetcher) scan(ctx context.Context, target audit.Target, options audit.Options) ([]*audit.Entry, error) {
	var entries []*audit.Entry
	for e, err := range audit.Scan(ctx, options, target) {
		if err != nil {
			return nil, err
		}
		f.Progress.Update("audited %s", e.Path)
		entries = append(entries, e)
	}
	return entries, nil
}

// among selects the entries that are in a listing's list.
func among(listed []*audit.Entry) func(*audit.Entry) bool {
	return func(e *audit.Entry) bool {
		return slices.ContainsFunc(listed, func(other *audit.Entry) bool { return other.Dir == e.Dir })
	}
}

func encloses(outer, inner *audit.Entry) bool {
	return outer.Dir != inner.Dir && paths.Within(outer.Dir, inner.Dir)
}

// Named audits the skills of a source that are chosen by name or path, or "*" for all. With no
// choice, the source must hold just one.
func (f *Fetcher) Named(ctx context.Context, spec source.Spec, choices []string) ([]*Skill, error) {
	l, err := f.open(ctx, spec)
	if err != nil {
		return nil, err
	}
	var chosen []*audit.Entry
	if len(l.skills) > 0 {
		if chosen, err = l.choose(choices); err != nil {
			return nil, err
		}
		l.others = slices.DeleteFunc(l.others, func(other *audit.Entry) bool {
			return !slices.ContainsFunc(chosen, func(e *audit.Entry) bool { return encloses(other, e) })
		})
	}
	around, err := f.scan(ctx, l.Target(), audit.Options{Policy: f.Options.Policy, Select: among(l.others)})
	switch {
	case err != nil:
		return nil, err
	case len(chosen) == 0 && slices.ContainsFunc(around, func(e *audit.Entry) bool { return e.Verdict != audit.Pass }):
		return nil, Unusable(around)
	case len(chosen) == 0:
		return nil, fmt.Errorf("no skill found in %s: there is no %s", spec.Public(), skillpack.SkillFile)
	}
	skills, err := f.read(ctx, l, chosen)
	for _, skill := range skills {
		skill.Around = slices.DeleteFunc(slices.Clone(around), func(e *audit.Entry) bool { return !encloses(e, skill.Entry) })
	}
	return skills, err
}

func (l *listing) choose(choices []string) ([]*audit.Entry, error) {
	// A nested skill comes with the one around it.
	outermost := slices.DeleteFunc(slices.Clone(l.skills), func(e *audit.Entry) bool {
		return slices.ContainsFunc(l.skills, func(outer *audit.Entry) bool { return encloses(outer, e) })
	})
	var names []string
	for _, e := range outermost {
		names = append(names, e.Name)
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	switch {
	case len(choices) == 0 && len(names) > 1:
		return nil, fmt.Errorf("%s holds %d skills; pass --skill NAME, or --skill '*' for all: %s", l.Public(), len(names), strings.Join(names, ", "))
	case len(choices) == 0 || slices.Contains(choices, "*"):
		return outermost, nil
	}
	var chosen []*audit.Entry
	for _, choice := range choices {
		dir := path.Clean(filepath.ToSlash(choice))
		found := l.first(
			func(e *audit.Entry) bool { return e.Dir == dir && dir != choice },
			func(e *audit.Entry) bool { return strings.EqualFold(e.Name, choice) },
			func(e *audit.Entry) bool { return e.Dir == dir || strings.HasSuffix(e.Dir, "/"+dir) },
		)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s holds no skill named %q; %s", l.Public(), choice, skillpack.ChoiceHint(choice, names))
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// first returns the skills that pass the first test which any passes.
func (l *listing) first(tests ...func(*audit.Entry) bool) (found []*audit.Entry) {
	for _, test := range tests {
		if found = slices.DeleteFunc(slices.Clone(l.skills), func(e *audit.Entry) bool { return !test(e) }); len(found) > 0 {
			break
		}
	}
	return found
}

// read audits the chosen skills and keeps their bytes.
func (f *Fetcher) read(ctx context.Context, l *listing, chosen []*audit.Entry) ([]*Skill, error) {
	options := f.Options
	options.KeepFiles, options.Select = true, among(chosen)
	entries, err := f.scan(ctx, l.Target(), options)
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s changed while it was being read", l.Public())
	}
	if err != nil {
		return nil, err
	}
	// Repositories often carry a copy in each host's folder. The original is the one to record.
	dotted := func(e *audit.Entry) int { return strings.Count("/"+e.Dir, "/.") }
	slices.SortStableFunc(entries, func(a, b *audit.Entry) int { return dotted(a) - dotted(b) })
	var skills []*Skill
	for _, e := range entries {
		if slices.ContainsFunc(skills, func(s *Skill) bool { return s.Entry.Digest == e.Digest && s.Entry.Name == e.Name }) {
			continue
		}
		skill, err := f.newSkill(l, e)
		if err != nil {
			return nil, err
		}
		skills = append(skills, skill)
	}
	return skills, nil
}

func (f *Fetcher) newSkill(l *listing, e *audit.Entry) (*Skill, error) {
	name, err := folderName(e.Name)
	if err != nil {
		return nil, err
	}
	skill := &Skill{Name: name, Entry: e, Record: Record{
		Source: l.Public(), Ref: l.Ref, Commit: l.Commit, Path: e.Dir, Digest: e.Digest,
		Targets: hosts.IDs(), Capabilities: e.Capabilities, Files: make(map[string]string, len(e.Files)),
	}}
	for _, file := range e.Files {
		skill.Record.Files[file.Path] = audit.Hash(file.Data)
	}
	if locked, ok := f.Site.Lock.Skills[name]; ok {
		skill.Record.Targets = locked.Targets
	}
	if l.Subfolder != "." {
		skill.Record.Subfolder = l.Subfolder
	}
	if l.Git {
		return skill, nil
	}
	location, err := filepath.Abs(l.Location)
	if input, missing := filepath.EvalSymlinks(filepath.Join(location, e.Dir)); missing == nil {
		skill.inputs = []string{input}
	}
	// A project's lock is shared, so it names nothing by where the project happens to be.
	if relative, otherDisk := filepath.Rel(f.Site.Dir, location); otherDisk == nil && !f.Site.Home {
		location = relative
	}
	skill.Record.Source = filepath.ToSlash(location)
	return skill, err
}
