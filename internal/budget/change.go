package budget

import (
	"cmp"
	"slices"
)

// A Change is what a report adds to that of an earlier revision. Every count is a difference.
type Change struct {
	Revision string         `json:"revision"`
	Skills   []SkillChange  `json:"skills"` // those that differ, the costliest first
	Total    Tokens         `json:"total"`
	Listings map[string]int `json:"listings"`      // characters, by host
	Route    int            `json:"heaviest_path"` // tokens
}

// A SkillChange is the difference in one skill.
type SkillChange struct {
	Path   string `json:"path"`
	Name   string `json:"name"`
	Status string `json:"status"` // added, removed or changed
	Tokens Tokens `json:"tokens"`
}

// Compare sets r.Against. The paths of both reports must count from the same folder.
func (r *Report) Compare(old *Report, revision string) {
	change := &Change{Revision: revision, Skills: []SkillChange{}, Total: r.Total.plus(old.Total, -1), Listings: map[string]int{}}
	before := map[string]Tokens{}
	for _, skill := range old.Skills {
		before[skill.Path] = skill.Tokens
	}
	for _, skill := range r.Skills {
		earlier, existed := before[skill.Path]
		if delete(before, skill.Path); !existed {
			change.Skills = append(change.Skills, SkillChange{skill.Path, skill.Name, "added", skill.Tokens})
		} else if earlier != skill.Tokens {
			change.Skills = append(change.Skills, SkillChange{skill.Path, skill.Name, "changed", skill.Tokens.plus(earlier, -1)})
		}
	}
	for _, skill := range old.Skills {
		if _, removed := before[skill.Path]; removed {
			change.Skills = append(change.Skills, SkillChange{skill.Path, skill.Name, "removed", Tokens{}.plus(skill.Tokens, -1)})
		}
	}
	slices.SortStableFunc(change.Skills, func(a, b SkillChange) int {
		return cmp.Compare(b.Tokens.Metadata+b.Tokens.Body, a.Tokens.Metadata+a.Tokens.Body)
	})
	for sign, report := range map[int]*Report{1: r, -1: old} {
		for _, listing := range report.Listings {
			change.Listings[listing.Host] += sign * listing.Characters
		}
		most := 0
		for _, route := range report.Routes {
			most = max(most, route.Tokens)
		}
		change.Route += sign * most
	}
	r.Against = change
}
