package audit

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/skillpack"
)

// maxDiffLines bounds a diff, whose time grows with the square of what changed.
const maxDiffLines = 20_000

// Changes is how an entry differs from an earlier version.
type Changes struct {
	Against string       `json:"against"` // the earlier digest; empty if the entry is new
	Gained  Capabilities `json:"gained"`
	Lost    Capabilities `json:"lost"`
	// Hosts are in a URL anywhere in the text, and were not before. A link or a setting is not in
	// the inventory, yet an agent or a script may well go there.
	Hosts []string     `json:"hosts"`
	Files []FileChange `json:"files"`
}

// A FileChange is one file that was added, changed or removed.
type FileChange struct {
	File   string `json:"file"`   // relative to the entry
	Change string `json:"change"` // added, changed or removed
	Diff   string `json:"diff"`   // unified, with secrets redacted
}

// A Version is the entries of an earlier audit, which those of a later one are compared with.
type Version struct {
	Entries []*Entry
	matched []*Entry
}

// Compare compares e with its counterpart: see [Entry.Compare].
func (v *Version) Compare(e *Entry) {
	old := e.counterpart(v.Entries)
	v.matched = append(v.matched, old)
	e.Compare(old)
}

// Removed returns a note for each entry that nothing has been compared with.
func (v *Version) Removed() (notes skillpack.Findings) {
	for _, old := range v.Entries {
		if slices.Contains(v.matched, old) {
			continue
		}
		if at := skillpack.FileStart(old.Path); old.Kind == KindFiles {
			notes = append(notes, removedEntry.At(at, "the files outside any skill were removed"))
		} else {
			notes = append(notes, removedEntry.At(at, "the %s %s was removed", old.Kind, old.Name))
		}
	}
	return notes
}

// counterpart returns the entry of an earlier version that e stands for, or an empty one.
// Folders move and archives are named for their version, so it goes by the closest likeness.
func (e *Entry) counterpart(earlier []*Entry) *Entry {
	below := func(dir string) string { _, rest, _ := strings.Cut(dir, "/"); return rest }
	for _, alike := range []func(*Entry) bool{
		func(old *Entry) bool { return old.Kind == e.Kind && old.Dir == e.Dir && old.Name == e.Name },
		func(old *Entry) bool { return old.Kind == e.Kind && old.Name == e.Name },
		func(old *Entry) bool { return old.Dir == e.Dir },
		func(old *Entry) bool {
			return e.Kind != KindSkill && old.Kind == e.Kind && below(old.Dir) == below(e.Dir)
		},
	} {
		if i := slices.IndexFunc(earlier, alike); i >= 0 {
			return earlier[i]
		}
	}
	return &Entry{}
}

// Compare sets e.Changes. Files are compared only if both entries have them: see [Options.KeepFiles].
func (e *Entry) Compare(old *Entry) {
	e.Changes = &Changes{
		Against: old.Digest, Hosts: []string{}, Files: []FileChange{},
		Gained: e.Capabilities.without(old.Capabilities), Lost: old.Capabilities.without(e.Capabilities),
	}
	if old.Digest != "" && old.Files == nil {
		return
	}
	before, after := old.contents(), e.contents()
	known := hostsIn(before)
	for _, host := range slices.Sorted(maps.Keys(hostsIn(after))) {
		if !known[host] && !slices.Contains(e.Changes.Gained.Contacts, host) {
			e.Changes.Hosts = append(e.Changes.Hosts, host)
		}
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		change := "changed"
		switch {
		case before[name] == nil:
			change = "added"
		case after[name] == nil:
			change = "removed"
		case bytes.Equal(before[name], after[name]):
			continue
		}
		e.Changes.Files = append(e.Changes.Files, FileChange{File: name, Change: change, Diff: diff(name, before[name], after[name])})
	}
}

// New returns a phrase for each kind of thing that is new, such as "contacts example.com".
func (c *Changes) New() []string {
	var phrases []string
	for label, items := range c.Gained.All() {
		phrases = append(phrases, label+" "+strings.Join(items, ", "))
	}
	if len(c.Hosts) > 0 {
		phrases = append(phrases, "links to "+strings.Join(c.Hosts, ", "))
	}
	return phrases
}

var urlHost = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`://(?:[^\s/@"'<>]*@)?([\pL\d][\pL\d_.-]*|\[[\da-fA-F:.]+\])`)
})

func hostsIn(contents map[string][]byte) map[string]bool {
	hosts := map[string]bool{}
	for _, data := range contents {
		if text := skillpack.Decode(data); bytes.IndexByte(text, 0) < 0 {
			for _, match := range urlHost().FindAllSubmatch(text, -1) {
				hosts[redact(strings.ToLower(strings.TrimRight(string(match[1]), ".")))] = true
			}
		}
	}
	return hosts
}

// contents maps each path to its bytes, which are never nil.
func (e *Entry) contents() map[string][]byte {
	contents := make(map[string][]byte, len(e.Files))
	for _, file := range e.Files {
		contents[file.Path] = report.List(file.Data)
	}
	for name, target := range e.Links {
		contents[name] = []byte("a link to " + target + "\n")
	}
	return contents
}

func diff(name string, before, after []byte) string {
	if bytes.Count(before, []byte("\n"))+bytes.Count(after, []byte("\n")) > maxDiffLines || len(before)+len(after) > skillpack.MaxMarkdownBytes {
		return "File " + report.Escape(name) + " differs, and is too long to show\n"
	}
	readable := func(data []byte) []byte {
		if text := skillpack.Normalize(data); len(text) > 0 && skillpack.NotText(text) < 0 {
			return []byte(secrets.Redact(string(text)))
		}
		return data
	}
	if text := report.Diff(name, readable(before), readable(after)); text != "" {
		return text
	}
	return "File " + report.Escape(name) + " differs only in its line ends, its encoding or a secret\n"
}
