package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/state"
)

// A Run is a review that has passed the gate.
type Run struct {
	Review      *gate.Review
	Result      *result.Result
	Code        *quote.Code
	Date        string
	Commit      string
	Uncommitted []string
	Aliases     map[string]string // those given out so far
	Details     bool              // commit the details of findings
}

// Learn returns the two halves of the memory after a run.
func (p *Past) Learn(run Run) (*Memory, *Private) {
	l := learner{Run: run, past: p, public: Empty(), private: &Private{Format: p.Format, Findings: map[string]*Account{}, Aliases: map[string]string{}}}
	maps.Copy(l.private.Aliases, p.Private.Aliases)
	maps.Copy(l.private.Aliases, run.Aliases)
	l.public.LastReviewedSHA, l.public.Reviews, l.public.Uncommitted = run.Commit, p.Memory.Reviews+1, run.Uncommitted
	for _, id := range run.Review.ToCover {
		if run.Review.Status(id) != record.Read {
			l.public.NotAssessed = append(l.public.NotAssessed, id)
		}
	}
	l.findings()
	l.precedents()
	l.dropped()
	l.dismissals()
	if !run.Details {
		l.conceal()
	}
	for _, u := range run.Review.Unknowns {
		if c := run.Review.Case(u.Hypothesis); u.Answer == "" && (u.Hypothesis == "" || c != nil && !c.Ended(record.Refuted)) {
			carried := *u
			if f := run.Result.FindingOf(u.Hypothesis); f != nil {
				carried.Hypothesis = f.ID
			}
			l.private.Unknowns = append(l.private.Unknowns, &carried)
		}
	}
	return l.public, l.private
}

type learner struct {
	Run
	past    *Past
	public  *Memory
	private *Private
}

func (l *learner) findings() {
	// Another branch's review may have left details that this one knows nothing of.
	maps.Copy(l.private.Findings, l.past.Private.Findings)
	tracked := map[string]Finding{}
	for _, f := range l.past.Memory.Findings {
		if f.Details != nil {
			l.private.Findings[f.ID] = f.Details
		}
		if f.State != state.Fixed {
			f.State = state.Open
		}
		tracked[f.ID] = f
	}
	track := func(id, age string, c *state.Case) {
		tracked[id] = Finding{ID: id, State: age, Found: cmp.Or(tracked[id].Found, l.Date)}
		l.private.Findings[id] = l.account(id, c)
	}
	for _, f := range l.Result.Findings {
		track(f.ID, f.State, l.whole(f))
	}
	for _, f := range l.Result.Fixed {
		track(f.ID, state.Fixed, l.Review.Case(f.ID))
	}
	for _, id := range l.Result.Withdrawn {
		delete(tracked, id)
	}
	for _, id := range slices.Sorted(maps.Keys(tracked)) {
		f := tracked[id]
		if f.Details = nil; l.Details {
			f.Details = l.private.Findings[id]
		}
		l.public.Findings = append(l.public.Findings, f)
	}
}

// whole is a finding's case, with the places and scanner results of those merged into it.
func (l *learner) whole(f *result.Finding) *state.Case {
	c := *l.Review.Case(f.Hypothesis)
	hypothesis, finding := *c.Hypothesis, *c.Finding
	hypothesis.At, finding.At, finding.Also = f.Locations[0], nil, f.Locations[1:]
	for _, twin := range f.Merged {
		hypothesis.Candidates = slices.Concat(hypothesis.Candidates, l.Review.Case(twin.Hypothesis).Hypothesis.Candidates)
	}
	c.Hypothesis, c.Finding = &hypothesis, &finding
	return &c
}

// account copies a case's records under an id.
func (l *learner) account(id string, c *state.Case) *Account {
	hypothesis, verdict := *c.Hypothesis, *c.Verdict
	hypothesis.ID, hypothesis.Reopens, verdict.Hypothesis = id, "", id
	a := &Account{Date: l.Date, Records: Records{&hypothesis}}
	for _, e := range c.Evidence {
		evidence := *e
		evidence.Hypothesis = id
		a.Records = append(a.Records, &evidence)
	}
	a.Records = append(a.Records, &verdict)
	if c.Finding != nil {
		finding := *c.Finding
		finding.Hypothesis, finding.SameAs, finding.DistinctFrom = id, nil, nil
		a.Records = append(a.Records, &finding)
	}
	for _, r := range a.Records {
		r.Head().By = ""
	}
	if copied := a.open(); copied != nil {
		a.Fingerprint = l.Code.Fingerprint(basis(copied))
	}
	return a
}

func (l *learner) precedents() {
	for _, p := range l.Review.Precedents {
		if i := slices.IndexFunc(l.past.Memory.Precedents, func(old Precedent) bool { return old.ID == p.ID }); i >= 0 && p.By == record.Remembered {
			l.public.Precedents = append(l.public.Precedents, l.past.Memory.Precedents[i])
			continue
		}
		l.public.Precedents = append(l.public.Precedents, Precedent{*p, l.Date, l.Code.Fingerprint(record.Places(p))})
	}
}

// dropped keeps refutations in the open, and what may yet be a flaw in private.
func (l *learner) dropped() {
	reopened := map[string]bool{}
	for _, c := range l.Review.Cases {
		reopened[c.Hypothesis.Reopens] = true
	}
	earlier := map[string]*Account{}
	for _, a := range slices.Concat(l.past.Memory.Refuted, l.past.Private.Unsettled) {
		if c := a.open(); c != nil {
			earlier[c.ID()] = &a
		}
	}
	for _, c := range l.Review.Cases {
		id := c.ID()
		if slices.Contains(l.Result.Withdrawn, id) {
			id = "withdrawn-" + strings.ToLower(id)
		}
		if c.Verdict == nil || record.IsFindingID(id) || reopened[id] || l.Result.FindingOf(id) != nil {
			continue
		}
		a := earlier[id]
		if a == nil || c.Verdict.By != record.Remembered {
			a = l.account(id, c)
		}
		if c.Ended(record.Refuted) {
			l.public.Refuted = append(l.public.Refuted, refutationOnly(*a))
		} else {
			l.private.Unsettled = append(l.private.Unsettled, *a)
		}
	}
}

func refutationOnly(a Account) Account {
	a.Records = slices.DeleteFunc(slices.Clone(a.Records), func(r record.Record) bool {
		e, isEvidence := r.(*record.Evidence)
		return isEvidence && e.Bearing == record.Supports || r.Head().Kind == record.KindFinding
	})
	return a
}

// dismissals keeps the verdicts on scanner results. Those on advisories are left
// out, because a change in any file can make one reachable.
func (l *learner) dismissals() {
	for _, d := range l.past.Memory.Dismissed {
		d.Candidates = slices.DeleteFunc(slices.Clone(d.Candidates), func(id string) bool {
			v := l.Review.Triage[id]
			return v == nil || v.By != record.Remembered || l.takenUp(id)
		})
		if len(d.Candidates) > 0 {
			l.public.Dismissed = append(l.public.Dismissed, d)
		}
	}
	for _, scanner := range l.Review.Scanners {
		for _, c := range scanner.Candidates {
			v := l.Review.Triage[c.ID]
			if v == nil || v.By == record.Remembered || v.Result != record.Refuted || slices.Contains(scanner.Sees, "supply-chain") || l.takenUp(c.ID) {
				continue
			}
			i := slices.IndexFunc(l.public.Dismissed, func(d Dismissal) bool { return d.File == c.File && d.Reason == v.Reason })
			if i < 0 {
				i, l.public.Dismissed = len(l.public.Dismissed), append(l.public.Dismissed, Dismissal{File: c.File, Reason: v.Reason})
			}
			l.public.Dismissed[i].Candidates = append(l.public.Dismissed[i].Candidates, c.ID)
		}
	}
}

func (l *learner) takenUp(candidate string) bool {
	return slices.ContainsFunc(l.Review.Cases, func(c *state.Case) bool { return slices.Contains(c.Hypothesis.Candidates, candidate) })
}
