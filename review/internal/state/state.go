// Package state folds a ledger's records into where the review stands.
package state

import (
	"cmp"
	"slices"

	"github.com/skillpack/skillpack/review/internal/record"
)

// A Case is a hypothesis with everything recorded about it.
type Case struct {
	Hypothesis *record.Hypothesis `json:"hypothesis"`
	Evidence   []*record.Evidence `json:"evidence,omitempty"`
	Verdict    *record.Verdict    `json:"verdict,omitempty"`
	Finding    *record.Finding    `json:"finding,omitempty"`
	Turns      []*record.Dissent  `json:"round_table,omitempty"`
}

// A State is the standing version of every record.
type State struct {
	Records    int // those of this review
	Cases      []*Case
	Threads    []*record.Thread
	Unknowns   []*record.Unknown
	Precedents []*record.Precedent
	Surfaces   map[string]*record.Coverage
	Discovered []string                   // surfaces that a reviewer added
	Triage     map[string]*record.Verdict // by scanner result

	cases map[string]*Case
}

// Of folds records, which come oldest first.
func Of(records ...record.Record) *State {
	s := &State{Surfaces: map[string]*record.Coverage{}, Triage: map[string]*record.Verdict{}, cases: map[string]*Case{}}
	for _, r := range records {
		s.Apply(r)
	}
	return s
}

// Case returns the case of a hypothesis, or nil.
func (s *State) Case(id string) *Case { return s.cases[id] }

// Apply folds in one more record.
func (s *State) Apply(r record.Record) {
	switch r := r.(type) {
	case *record.Thread:
		s.Threads = replace(s.Threads, r)
	case *record.Unknown:
		s.Unknowns = replace(s.Unknowns, r)
	case *record.Precedent:
		s.Precedents = replace(s.Precedents, r)
	case *record.Coverage:
		s.cover(r)
	case *record.Hypothesis:
		if s.cases[r.ID] == nil {
			s.cases[r.ID] = &Case{}
			s.Cases = append(s.Cases, s.cases[r.ID])
		}
		s.cases[r.ID].Hypothesis = r
	case *record.Evidence:
		s.update(r.Hypothesis, func(c *Case) {
			c.Evidence = append(slices.DeleteFunc(c.Evidence, func(e *record.Evidence) bool { return e.Number == r.Number }), r)
		})
	case *record.Verdict:
		s.update(r.Hypothesis, func(c *Case) { c.Verdict = r })
		for _, id := range r.Candidates {
			s.Triage[id] = r
		}
	case *record.Finding:
		s.update(r.Hypothesis, func(c *Case) { c.Finding = r })
	case *record.Dissent:
		for _, id := range r.Findings {
			s.update(id, func(c *Case) { c.Turns = append(c.Turns, r) })
		}
	}
}

func (s *State) update(id string, change func(*Case)) {
	if c := s.cases[id]; c != nil {
		change(c)
	}
}

func replace[R record.Record](list []R, r R) []R {
	if i := slices.IndexFunc(list, func(old R) bool { return old.Key() == r.Key() }); i >= 0 {
		list[i] = r
		return list
	}
	return append(list, r)
}

// cover lets one reviewer's reading stand when another passes a surface by.
func (s *State) cover(r *record.Coverage) {
	for _, id := range r.Surfaces {
		if s.Surfaces[id] == nil && r.Status == record.Unread {
			s.Discovered = append(s.Discovered, id)
		}
		if r.Status != record.NotAssessed || s.Status(id) != record.Read {
			s.Surfaces[id] = r
		}
	}
}

// Status says whether a surface is read, not assessed or unread.
func (s *State) Status(surface string) string {
	if c := s.Surfaces[surface]; c != nil {
		return c.Status
	}
	return record.Unread
}

// OpenThreads is the stack of threads with no outcome, newest first.
func (s *State) OpenThreads() []*record.Thread {
	open := slices.DeleteFunc(slices.Clone(s.Threads), func(t *record.Thread) bool { return t.Outcome != "" })
	slices.Reverse(open)
	return open
}

// OpenUnknowns returns the unanswered unknowns on a case's path.
func (s *State) OpenUnknowns(c *Case) []*record.Unknown {
	var open []*record.Unknown
	for _, u := range s.Unknowns {
		if u.Answer == "" && u.Hypothesis == c.ID() {
			open = append(open, u)
		}
	}
	return open
}

// ID is the id of the case's hypothesis.
func (c *Case) ID() string { return c.Hypothesis.ID }

// Ended reports whether the case's verdict has that result.
func (c *Case) Ended(result string) bool { return c.Verdict != nil && c.Verdict.Result == result }

// Stands reports whether the case is supported, and reachable.
func (c *Case) Stands() bool { return c.Ended(record.Supported) && !c.Verdict.Unreachable }

// Promoted reports whether the case is a finding. A later verdict can undo that.
func (c *Case) Promoted() bool { return c.Finding != nil && c.Stands() }

// Bearing returns the evidence that points one way: the strongest first, and
// the newest first among equals.
func (c *Case) Bearing(bearing string) []*record.Evidence {
	found := slices.DeleteFunc(slices.Clone(c.Evidence), func(e *record.Evidence) bool { return e.Bearing != bearing })
	slices.Reverse(found)
	slices.SortStableFunc(found, func(a, b *record.Evidence) int { return cmp.Compare(a.Grade, b.Grade) })
	return found
}

// Has reports whether some evidence of that bearing has a fitting grade.
func (c *Case) Has(bearing string, fits func(record.Grade) bool) bool {
	return slices.ContainsFunc(c.Evidence, func(e *record.Evidence) bool { return e.Bearing == bearing && fits(e.Grade) })
}

// Control is the line that a fix would change.
func (c *Case) Control() *record.Location {
	if c.Finding != nil && c.Finding.At != nil {
		return c.Finding.At
	}
	return &c.Hypothesis.At
}

// CWE is the finding's weakness, or else the hypothesis's.
func (c *Case) CWE() int {
	if c.Finding != nil && c.Finding.CWE != 0 {
		return c.Finding.CWE
	}
	return c.Hypothesis.CWE
}

// Chain is the path of the strongest supporting evidence that has one.
func (c *Case) Chain() []record.Location {
	for _, e := range c.Bearing(record.Supports) {
		if len(e.Path) > 0 {
			return e.Path
		}
	}
	return nil
}

// Stances returns each reviewer's standing turn, in order of first speaking.
// A rebuttal answers somebody else, so it does not withdraw its author's objection.
func Stances(turns []*record.Dissent) []*record.Dissent {
	var standing []*record.Dissent
	for _, turn := range turns {
		i := slices.IndexFunc(standing, func(t *record.Dissent) bool { return t.By == turn.By })
		if i < 0 || turn.Stance != record.Rebut {
			standing = replace(standing, turn)
		}
	}
	return standing
}
