package state

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/review/internal/merge"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/taxonomy"
)

// What a finding is, against earlier reviews.
const (
	New   = "new"
	Open  = "open"
	Fixed = "fixed"
	Back  = "back"
)

// Ages lists those four.
func Ages() []string { return []string{New, Open, Fixed, Back} }

// A Flaw is the cases that describe one broken control. The best proven leads.
type Flaw []*Case

// Flaws merges the cases. One that was dropped stays apart, with its reason.
func (s *State) Flaws(pack *matrix.Source) []Flaw {
	var live []*Case
	var claims []merge.Claim
	var flaws []Flaw
	for _, c := range s.Cases {
		if c.Verdict != nil && !c.Stands() {
			flaws = append(flaws, Flaw{c})
			continue
		}
		live, claims = append(live, c), append(claims, c.Claim(pack))
	}
	for _, group := range merge.Groups(claims) {
		var flaw Flaw
		for _, i := range group {
			flaw = append(flaw, live[i])
		}
		slices.SortStableFunc(flaw, func(a, b *Case) int { return slices.Compare(a.standing(), b.standing()) })
		flaws = append(flaws, flaw)
	}
	return flaws
}

// standing is lower for the case that should speak for its flaw.
func (c *Case) standing() []int {
	switch {
	case c.Verdict == nil:
		return []int{3}
	case c.Finding == nil || c.Minor():
		return []int{2, -c.Verdict.Exploitability}
	}
	band, _ := severity.Of(c.Finding)
	if c.Finding.Status != record.Confirmed {
		return []int{1, -c.Verdict.Exploitability, band.Rank()}
	}
	return []int{0, -min(c.Verdict.Exploitability, severity.SureFrom), band.Rank()}
}

// Minor reports whether the case is supported, but so weakly that it needs no write-up.
func (c *Case) Minor() bool { return c.Stands() && c.Verdict.Exploitability < severity.ProbableFrom }

// Claim is the case as merging sees it.
func (c *Case) Claim(pack *matrix.Source) merge.Claim {
	claim := merge.Claim{
		ID: c.ID(), Run: c.Hypothesis.By, Kinds: []string{fmt.Sprint(c.CWE())},
		Controls: []record.Location{*c.Control()}, Path: c.Chain(), Text: c.Hypothesis.Claim,
	}
	for _, class := range taxonomy.Classes(pack, c.CWE()) {
		claim.Kinds = append(claim.Kinds, class.ID)
		claim.Cluster = cmp.Or(claim.Cluster, class.Cluster)
	}
	if f := c.Finding; f != nil {
		claim.Controls = append(claim.Controls, f.Also...)
		claim.Text += " " + f.Title + " " + f.Fix
		claim.SameAs, claim.DistinctFrom = f.SameAs, f.DistinctFrom
	}
	return claim
}

// Settles reports whether the lead's verdict also ends c. Only support carries
// over, and only from another run or by the finding's word: the flaw is then
// reported anyway, while a wrong refutation would hide one.
func (f Flaw) Settles(c *Case) bool {
	lead := f[0]
	return lead.Stands() && !lead.Minor() && (lead.Hypothesis.By != c.Hypothesis.By || lead.Promoted() && slices.Contains(lead.Finding.SameAs, c.ID()))
}

// Voters names the runs that raised the flaw.
func (f Flaw) Voters() []string {
	var voters []string
	for _, c := range f {
		voters = append(voters, cmp.Or(c.Hypothesis.By, "main"))
	}
	if len(voters) > 1 {
		voters = slices.DeleteFunc(voters, func(v string) bool { return v == record.Remembered })
	}
	slices.Sort(voters)
	return slices.Compact(voters)
}

// Turns is the round table's record of the flaw, by round.
func (f Flaw) Turns() []*record.Dissent {
	var turns []*record.Dissent
	for _, c := range f {
		for _, turn := range c.Turns {
			if !slices.Contains(turns, turn) {
				turns = append(turns, turn)
			}
		}
	}
	slices.SortStableFunc(turns, func(a, b *record.Dissent) int { return cmp.Compare(a.Round, b.Round) })
	return turns
}
