// Package budget shows where the tokens of a set of skills go, and what a change to them costs.
package budget

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/tokens"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

// A Report is the output of `skillpack budget`.
type Report struct {
	Format   int            `json:"format"`
	Encoding string         `json:"encoding"`
	Skills   []Skill        `json:"skills"` // the heaviest body first
	Total    Tokens         `json:"total"`
	Listings []lint.Listing `json:"listings"`
	Routes   []Route        `json:"heaviest_paths"`
	// Findings say what could not be counted, or built.
	Findings skillpack.Findings `json:"findings"`
	Against  *Change            `json:"against,omitempty"`
}

// Tokens are one skill's, or a sum.
type Tokens struct {
	Metadata   int `json:"metadata"`
	Body       int `json:"body"`
	References int `json:"references"` // all other Markdown files
}

func (t Tokens) plus(other Tokens, sign int) Tokens {
	return Tokens{t.Metadata + sign*other.Metadata, t.Body + sign*other.Body, t.References + sign*other.References}
}

// A Skill is one skill's counts.
type Skill struct {
	Path       string `json:"path"`
	Name       string `json:"name"`
	Tokens     Tokens `json:"tokens"`
	Budget     Limits `json:"budget"`
	References []Part `json:"references"`         // the heaviest first
	Sections   []Part `json:"sections,omitempty"` // of the body, where the report has one skill
}

// Limits are a skill's budgets in tokens.
type Limits struct {
	Metadata  int `json:"metadata,omitempty"`
	Body      int `json:"body"`
	Reference int `json:"reference"` // each
}

// A Part is a file, or a section of one.
type Part struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

// Measure makes a report of a run of lint with Options.Detail.
func Measure(found *lint.Report) *Report {
	r := &Report{
		Format: skillpack.Format, Encoding: "o200k_base", Skills: []Skill{}, Listings: append([]lint.Listing{}, found.Listings...),
		Routes: routes(found.Skills), Findings: gaps(found),
	}
	for _, from := range found.Skills {
		skill := Skill{
			Path: from.Path, Name: from.Name, Tokens: Tokens{Metadata: from.Tokens.Metadata, Body: from.Tokens.Body},
			Budget: Limits{from.Limits.Metadata, from.Limits.Body, from.Limits.Reference}, References: references(from),
		}
		for _, reference := range skill.References {
			skill.Tokens.References += reference.Tokens
		}
		if len(found.Skills) == 1 {
			skill.Sections = sections([]byte(from.Body))
		}
		r.Skills, r.Total = append(r.Skills, skill), r.Total.plus(skill.Tokens, 1)
	}
	slices.SortStableFunc(r.Skills, func(a, b Skill) int { return cmp.Compare(b.Tokens.Body, a.Tokens.Body) })
	return r
}

// gaps returns the findings that make the counts incomplete: files that were not read, and a source's mistakes.
func gaps(found *lint.Report) skillpack.Findings {
	lints := map[string]bool{}
	for _, rule := range lint.Rules() {
		lints[rule.ID] = !lint.IsGap(rule.ID)
	}
	return slices.DeleteFunc(append(skillpack.Findings{}, found.All()...), func(f skillpack.Finding) bool {
		return lints[f.Rule] || f.Severity != skillpack.Error
	})
}

func references(skill lint.Skill) []Part {
	parts := []Part{}
	for _, name := range slices.Sorted(maps.Keys(skill.References)) {
		parts = append(parts, Part{name, skill.References[name]})
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return parts
}

// sections splits a body at its first- and second-level headings.
func sections(body []byte) (parts []Part) {
	start, name := 0, "(before the first heading)"
	for _, heading := range append(markdown.Parse(body, 0).Headings, markdown.Heading{Start: len(body)}) {
		if heading.Level > 2 {
			continue
		}
		if count := tokens.Count(body[start:heading.Start]); count > 1 {
			parts = append(parts, Part{name, count})
		}
		start, name = heading.Start, heading.Text
	}
	return parts
}
