package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

func setRules() []skillpack.Rule {
	return []skillpack.Rule{wrongFileName, misplacedSkill, nestedSkill, duplicateName, listingSize, invalidSidecar, codexInvokes}
}

var duplicateName = skillpack.Rule{
	ID: "duplicate-name", Severity: skillpack.Error,
	Summary: "Two skills of one plugin or one host's folder have the same name",
	Reason:  "The model and the user cannot tell them apart. One skill in both hosts' folders, or in two plugins, is no duplicate.",
	Example: "-- .agents/skills/notify/SKILL.md --\n" + exampleHead + "-- .agents/skills/old/notify/SKILL.md --\n" + exampleHead,
	Fix:     "Rename or remove one.",
}

var listingSize = skillpack.Rule{
	ID: "listing-size", Severity: skillpack.Warning,
	Summary: "The names and descriptions of one plugin or folder are too long for a host's listing",
	Reason: "A host gives all skills together about 8,000 characters. Past that, Claude Code leaves descriptions out and Codex leaves skills out, " +
		"so the model no longer picks them. Over a `budgets.listing` that you set, it is an error.",
	Example: "a plugin of 40 skills, each with a description of 300 characters",
	Fix:     "Shorten the descriptions, split the plugin, or give rarely used skills `disable-model-invocation: true`.",
}

// A Set is the skills that reach a host together.
type Set struct {
	Path   string
	Hosts  []*hosts.Host // those that list it; none for skills that only share a folder
	Skills []*Result
	Budget int // characters; 0 for none
}

// Listed returns the characters that the set takes in a host's listing.
func (s *Set) Listed(host *hosts.Host) (total int) {
	for _, skill := range s.Skills {
		total += skill.Listed[host]
	}
	return total
}

// Check applies the rules that concern the whole set.
func (s *Set) Check(settings *Settings) []*Note {
	notes := s.checkListing(settings)
	if len(s.Hosts) == 0 {
		return notes
	}
	first := map[string]*Result{}
	for _, skill := range s.Skills {
		other, taken := first[skill.Name]
		if !taken {
			first[skill.Name] = skill
			continue
		}
		finding := duplicateName.At(skill.NameAt, "another skill in the same plugin or folder is named %q", skill.Name).WithHint("%s", hintOf(duplicateName))
		finding.Also = []skillpack.Location{other.NameAt}
		notes = append(notes, &Note{Finding: finding, Subject: skill.Name})
	}
	return notes
}

func (s *Set) checkListing(settings *Settings) []*Note {
	total, over, severity := 0, "", skillpack.Warning
	var worst *hosts.Host
	for _, host := range hosts.All {
		switch listed := s.Listed(host); {
		case listed <= total:
		case s.Budget > 0 && listed > s.Budget:
			total, worst, over, severity = listed, host, "the budget of "+report.Number(s.Budget), skillpack.Error
		case s.Budget == 0 && listed > host.ListingLimit && slices.Contains(s.Hosts, host) && settings.targets(host):
			total, worst, over = listed, host, fmt.Sprintf("the %s or so that %s lists in full", report.Number(host.ListingLimit), host.Title)
		}
	}
	if worst == nil {
		return nil
	}
	heaviest := slices.SortedStableFunc(slices.Values(s.Skills), func(a, b *Result) int { return cmp.Compare(b.Listed[worst], a.Listed[worst]) })
	var names []string
	for _, skill := range heaviest[:min(len(heaviest), 3)] {
		names = append(names, fmt.Sprintf("%s (%s)", skill.Name, report.Number(skill.Listed[worst])))
	}
	finding := listingSize.At(s.Skills[0].NameAt, "the names and descriptions of this skill and the %s beside it are %s characters, over %s",
		report.Plural(len(s.Skills)-1, "other"), report.Number(total), over).
		WithHint("%s\nthe longest: %s", hintOf(listingSize), strings.Join(names, ", "))
	finding.Severity = severity
	return []*Note{{Finding: finding}}
}
