package audit

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// A Verdict is the answer for one entry.
type Verdict string

// The verdicts. None of them means "safe".
const (
	Pass       Verdict = "pass"       // nothing found
	Review     Verdict = "review"     // a person should read the findings first
	Incomplete Verdict = "incomplete" // something that could run or instruct was not readable
	Block      Verdict = "block"      // a hostile chain, or concealment of an action
)

// Verdicts lists the verdicts from the worst to the best. Incomplete ranks above review
// because no setting lets it through.
func Verdicts() []Verdict { return []Verdict{Block, Incomplete, Review, Pass} }

// A Kind is what an entry stands for.
type Kind string

// The kinds of entry. Every file of a target is in at least one entry.
const (
	KindSkill  Kind = "skill"  // a folder with a SKILL.md, and everything below it
	KindPlugin Kind = "plugin" // a plugin's or marketplace's files outside its skills
	KindFiles  Kind = "files"  // the files of a folder or repository outside both
	KindFile   Kind = "file"   // a target that is one file, other than a SKILL.md
)

// An Unread is a file, or part of one, that was not interpreted, and why. Unless it is Inert,
// as images and fonts are, it makes the verdict incomplete.
type Unread = unpack.Unread

// An Entry is the result for one skill, or for files outside any skill.
type Entry struct {
	Path         string             `json:"path"`
	Name         string             `json:"name"`
	Kind         Kind               `json:"kind"`
	Digest       string             `json:"digest"` // see [Digest]
	Verdict      Verdict            `json:"verdict"`
	Capabilities Capabilities       `json:"capabilities"`
	Unread       []Unread           `json:"unread"`
	Findings     skillpack.Findings `json:"findings"` // the worst first
	// Accepted holds the findings that the user's policy accepts for this content.
	Accepted skillpack.Findings `json:"accepted,omitempty"`
	// Opinion is the judge's summary, if one was asked.
	Opinion string `json:"opinion,omitempty"`
	// Changes is set by [Entry.Compare].
	Changes *Changes `json:"changes,omitempty"`

	Target int               `json:"-"` // which of Scan's targets it is from
	Dir    string            `json:"-"` // its folder in the target's FS or archive
	Files  []skillpack.File  `json:"-"` // with [Options.KeepFiles]; paths are relative to Dir
	Links  map[string]string `json:"-"` // by path, the targets of the symbolic links that lead to none of Files
	Whole  bool              `json:"-"` // Files are all that the digest covers: no file was left unopened, and there are no Links
}

// Add adds findings, and brings the verdict up to date.
func (e *Entry) Add(findings ...skillpack.Finding) {
	e.Findings = report.List(append(e.Findings, findings...).Sorted())
	slices.SortStableFunc(e.Findings, func(a, b skillpack.Finding) int { return cmp.Compare(rank(a.Severity), rank(b.Severity)) })
	switch {
	case e.Findings.Count(skillpack.Critical) > 0:
		e.Verdict = Block
	case slices.ContainsFunc(e.Unread, func(u Unread) bool { return !u.Inert }):
		e.Verdict = Incomplete
	case e.Findings.Count(skillpack.High) > 0:
		e.Verdict = Review
	default:
		e.Verdict = Pass
	}
}

var severities = [...]skillpack.Severity{skillpack.Critical, skillpack.High, skillpack.Medium, skillpack.Low}

// rank is 0 for the worst severity.
func rank(severity skillpack.Severity) int { return slices.Index(severities[:], severity) }

// Hash returns the SHA-256 of data, as "sha256:" and hex.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// Digest identifies a tree by the [Hash] of each file, by path. Run bits are left out, since
// Windows and many archives lose them, so a tree has one digest as a folder, an archive or a commit.
func Digest(hashes map[string]string) string {
	var listing []byte
	for _, name := range slices.Sorted(maps.Keys(hashes)) {
		listing = fmt.Appendf(listing, "%s %d %s\n", hashes[name], len(name), name)
	}
	return Hash(listing)
}
