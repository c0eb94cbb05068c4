package lint

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/lint/internal/check"
	"github.com/skillpack/skillpack/skillpack"
)

// A Report is the result of one run.
type Report struct {
	Skills   []Skill
	Findings skillpack.Findings // about sets of skills, manifests and subagents
	Listings []Listing
	Fixes    []Fix
	Accepted int             // how many findings the baseline has left out
	Seen     []BaselineEntry // those and all others, for a new baseline
}

// A Skill is the result for one skill.
type Skill struct {
	Path string `json:"path"` // its folder
	Name string `json:"name"`
	// Hosts maps "claude" and "codex" to "loads", "misread" or "dropped", or to "unchecked" past a limit.
	Hosts    map[string]string  `json:"hosts"`
	Tokens   Tokens             `json:"tokens"`
	Findings skillpack.Findings `json:"findings"`

	Limits     Limits         `json:"-"` // the budgets that applied, with the defaults
	References map[string]int `json:"-"` // the tokens of each other Markdown file, with Options.Detail
	Body       string         `json:"-"` // with Options.Detail
}

// Tokens are counted in the o200k encoding.
type Tokens struct {
	Metadata int `json:"metadata"` // the name and the description
	Body     int `json:"body"`
}

// A Listing is what the skills of one plugin or folder add to every conversation in one host.
type Listing struct {
	Path       string `json:"path"`
	Host       string `json:"host"`
	Skills     int    `json:"skills"`
	Characters int    `json:"characters"`
	Limit      int    `json:"limit"`
}

// A Fix turns the file at Path, which starts with Before, into one at NewPath that starts with After; its Apply
// method gives the whole new content. It loses no word or comment.
type Fix = check.Fix

// All returns the findings of every skill, and then those of the whole set.
func (r *Report) All() skillpack.Findings {
	var all skillpack.Findings
	for i := range r.Skills {
		all = append(all, r.Skills[i].Findings...)
	}
	return append(all, r.Findings...)
}

func (r *Report) addSkill(checked *checkedSkill, options *Options) {
	result := &checked.result
	skill := Skill{
		Path: checked.path, Name: result.Name, Hosts: map[string]string{}, Tokens: Tokens{result.Metadata, result.Body},
		Limits: effective(checked.settings.Limits), References: result.References, Body: result.Text,
	}
	for host, outcome := range result.Outcomes {
		skill.Hosts[host.ID] = string(outcome)
	}
	skill.Findings = r.sift(result.Notes, checked.settings, options.Baseline)
	r.Skills = append(r.Skills, skill)
	if result.Fix != nil {
		r.Fixes = append(r.Fixes, *result.Fix)
	}
}

func (r *Report) addSet(set *check.Set, settings *check.Settings, options *Options) {
	if len(set.Skills) == 0 {
		return
	}
	r.Findings = append(r.Findings, r.sift(set.Check(settings), settings, options.Baseline)...)
	for _, host := range hosts.All {
		if len(set.Hosts) == 0 || slices.Contains(set.Hosts, host) {
			listing := Listing{set.Path, host.ID, len(set.Skills), set.Listed(host), host.ListingLimit}
			if set.Budget > 0 {
				listing.Limit = set.Budget
			}
			r.Listings = append(r.Listings, listing)
		}
	}
}

// sift applies the levels and the baseline to notes, and makes one finding of those that share a cause.
func (r *Report) sift(notes []*check.Note, settings *check.Settings, baseline *Baseline) skillpack.Findings {
	findings := skillpack.Findings{}
	firstOf, used := map[[2]string]int{}, map[BaselineEntry]int{}
	for _, note := range notes {
		level := settings.Level(note.Rule, note.File)
		if level == "off" {
			continue
		} else if level != "" {
			note.Severity = skillpack.Severity(level)
		}
		entry := BaselineEntry{note.File, note.Rule, note.Subject}
		r.Seen = append(r.Seen, entry)
		if used[entry]++; used[entry] <= baseline.count(entry) {
			r.Accepted++
			continue
		}
		cause := [2]string{note.Rule + string(note.Severity), note.Cause}
		if i, ok := firstOf[cause]; ok && note.Cause != "" {
			addRepeat(&findings[i], note)
			continue
		}
		firstOf[cause], findings = len(findings), append(findings, note.Finding)
	}
	return findings.Sorted()
}

// addRepeat adds a place to a finding and, for the first few, what is different there.
func addRepeat(finding *skillpack.Finding, note *check.Note) {
	const shown = 6
	finding.Also = append(finding.Also, note.Location)
	if note.Message == finding.Message || strings.Contains(finding.Hint, note.Message) || strings.Count(finding.Hint, "\n") >= shown {
		return
	}
	finding.Hint += "\nlikewise, " + note.Message
	if strings.HasPrefix(note.Hint, "did you mean") {
		finding.Hint += ": " + note.Hint
	}
}

// Rename changes every path in the report, but for those in Seen.
func (r *Report) Rename(rename func(path string) string) {
	for i := range r.Skills {
		r.Skills[i].Path = rename(r.Skills[i].Path)
		r.Skills[i].Findings.Rename(rename)
	}
	r.Findings.Rename(rename)
	for i := range r.Listings {
		r.Listings[i].Path = rename(r.Listings[i].Path)
	}
	for i := range r.Fixes {
		r.Fixes[i].Path, r.Fixes[i].NewPath = rename(r.Fixes[i].Path), rename(r.Fixes[i].NewPath)
	}
}
