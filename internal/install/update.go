package install

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/listfs"
	"github.com/skillpack/skillpack/internal/source"
)

// spec returns a record's source at a ref.
func (s *Site) spec(r Record, ref string) source.Spec {
	if source.IsURL(r.Source) {
		return source.Spec{Location: r.Source, Git: true, Ref: ref, Subfolder: r.Subfolder}
	}
	location := filepath.FromSlash(r.Source)
	if !filepath.IsAbs(location) {
		location = filepath.Join(s.Dir, location)
	}
	return source.Spec{Location: source.Shown(location)}
}

// Restore audits a skill as it is locked, and refuses any other content.
func (f *Fetcher) Restore(ctx context.Context, name string) (*Skill, error) {
	locked := f.Site.Lock.Skills[name]
	skill, err := f.locked(ctx, name, locked.Commit)
	if err != nil {
		return nil, err
	}
	if skill.Entry.Digest != locked.Digest {
		return nil, refuse("the digest of %s differs: %s has %s, and %s now gives %s; skillpack install --update %[1]s shows what changed",
			name, LockFile, locked.Digest, locked.Source, skill.Entry.Digest)
	}
	skill.Record, skill.restored = locked, true
	return skill, nil
}

// Update audits what a locked skill's source holds now, at ref if that is given.
func (f *Fetcher) Update(ctx context.Context, name, ref string) (*Skill, error) {
	return f.locked(ctx, name, cmp.Or(ref, f.Site.Lock.Skills[name].Ref))
}

func (f *Fetcher) locked(ctx context.Context, name, ref string) (*Skill, error) {
	locked, ok := f.Site.Lock.Skills[name]
	if !ok {
		return nil, f.Site.notLocked(name)
	}
	l, err := f.open(ctx, f.Site.spec(locked, ref))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	named := func(e *audit.Entry) bool { folder, _ := folderName(e.Name); return folder == name }
	found := l.first(func(e *audit.Entry) bool { return named(e) && e.Dir == locked.Path }, named)
	if len(found) != 1 {
		return nil, refuse("%s no longer holds the skill %s at %s", locked.Source, name, locked.Path)
	}
	skills, err := f.read(ctx, l, found)
	if err != nil {
		return nil, err
	}
	return skills[0], nil
}

// Prepare refuses skills that cannot be installed here, and compares the others with their earlier versions.
func (f *Fetcher) Prepare(ctx context.Context, skills []*Skill) error {
	if err := f.Site.inTurn(func() error { return f.Site.check(skills) }, nil); err != nil {
		return err
	}
	for _, skill := range skills {
		old, err := f.installed(ctx, skill)
		if err != nil {
			return err
		}
		locked, ok := f.Site.Lock.Skills[skill.Name]
		switch {
		case old != nil:
			skill.Entry.Compare(old)
		case ok && locked.Digest != skill.Entry.Digest:
			f.compareWithLocked(ctx, skill, locked)
		}
	}
	return nil
}

// installed audits the files that the skill would replace, if they differ from it. They are a
// better witness than the lock, where a pull request could list next week's hook in advance.
func (f *Fetcher) installed(ctx context.Context, skill *Skill) (*audit.Entry, error) {
	if skill.InPlace {
		return nil, nil
	}
	for _, folder := range f.Site.Folders(skill.Name, hosts.IDs()) {
		files, count := listfs.New(), 0
		for _, file := range skill.present {
			if name, inside := strings.CutPrefix(file.Path, folder+string(filepath.Separator)); inside {
				count++
				read := func() ([]byte, error) { return file.Before, nil }
				if err := files.Add(listfs.File{Path: filepath.ToSlash(name), Size: int64(len(file.Before)), Read: read}); err != nil {
					return nil, err
				}
			}
		}
		if count == 0 {
			continue
		}
		top := func(e *audit.Entry) bool { return e.Dir == "." }
		entries, err := f.scan(ctx, audit.Target{FS: files}, audit.Options{Policy: f.Options.Policy, KeepFiles: true, Select: top})
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(entries, func(e *audit.Entry) bool { return e.Digest != skill.Entry.Digest }); i >= 0 {
			return entries[i], nil
		}
	}
	return nil, nil
}

// compareWithLocked serves a fresh checkout. If the locked version cannot be had, only its capabilities are known.
func (f *Fetcher) compareWithLocked(ctx context.Context, skill *Skill, locked Record) {
	unjudged := Fetcher{Site: f.Site, Options: audit.Options{Policy: f.Options.Policy}, Progress: f.Progress}
	defer unjudged.Close()
	if old, err := unjudged.Restore(ctx, skill.Name); err == nil {
		skill.Entry.Compare(old.Entry)
	} else {
		skill.Entry.Compare(&audit.Entry{Digest: locked.Digest, Capabilities: locked.Capabilities})
	}
}
