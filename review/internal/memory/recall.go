package memory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/scope"
	"github.com/skillpack/skillpack/review/internal/state"
)

// Recalled is what earlier reviews mean for today's code. Reviewers read it in the profile.
type Recalled struct {
	Precedents []Ruling `json:"precedents,omitempty" jsonschema:"their code is unchanged: apply them"`
	Refuted    []Ruling `json:"refuted,omitempty" jsonschema:"their code is unchanged: do not raise them again"`
	Flagged    []Ruling `json:"flagged,omitempty" jsonschema:"precedents whose code has changed"`
	Reopened   []Ruling `json:"reopened,omitempty" jsonschema:"dropped hypotheses that a change may bear on"`
	Recheck    []string `json:"recheck,omitempty" jsonschema:"open findings, and fixed ones whose fix has changed"`
	Undetailed []string `json:"undetailed,omitempty" jsonschema:"open findings whose details are not in this checkout"`
	Untouched  []string `json:"untouched,omitempty" jsonschema:"open findings whose code is as it was"`

	// Records go beneath the ledger. What must be judged again has no verdict.
	Records []record.Record `json:"-"`
}

// A Ruling is a precedent or a refutation, in short.
type Ruling struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Recall holds the past against today's code. changes is nil if they are unknown.
func (p *Past) Recall(code *quote.Code, changes *scope.Scope) *Recalled {
	r := &Recalled{}
	for _, precedent := range p.Memory.Precedents {
		r.precedent(precedent, code)
	}
	for _, f := range p.Memory.Findings {
		r.finding(f, p.details(f), code)
	}
	for _, a := range p.Memory.Refuted {
		c := a.open()
		if r.dropped(c, a.holds(c, code), code) {
			r.Refuted = append(r.Refuted, Ruling{c.ID(), fmt.Sprintf("%s (%s) %s", c.Hypothesis.Claim, c.Control(), c.Verdict.Reason)})
		}
	}
	inScope := func(file string) bool { return changes == nil || slices.Contains(changes.Files(), file) }
	for _, a := range p.Private.Unsettled {
		// A flaw that nothing reached is judged again once a change reaches its file.
		if c := a.open(); c != nil {
			r.dropped(c, a.holds(c, code) && !inScope(c.Control().File), code)
		}
	}
	for _, d := range p.Memory.Dismissed {
		if !inScope(d.File) {
			r.add(&record.Verdict{Header: record.Header{Kind: record.KindVerdict}, Candidates: d.Candidates, Result: record.Refuted, Reason: d.Reason})
		}
	}
	r.add(p.Private.Unknowns...)
	return r
}

func (p *Past) details(f Finding) *Account { return cmp.Or(f.Details, p.Private.Findings[f.ID]) }

func (r *Recalled) add(records ...record.Record) {
	for _, one := range records {
		one.Head().By = record.Remembered
	}
	r.Records = append(r.Records, records...)
}

func (r *Recalled) precedent(stored Precedent, code *quote.Code) {
	p := stored.Precedent
	p.RestsOn = slices.Clone(p.RestsOn)
	if stored.Fingerprint != "" && code.Fingerprint(record.Places(&p)) == stored.Fingerprint {
		r.Precedents = append(r.Precedents, Ruling{p.ID, p.Rule})
		r.add(&p)
		return
	}
	r.Flagged = append(r.Flagged, Ruling{p.ID, p.Rule})
	r.add(&record.Thread{Header: record.Header{Kind: record.KindThread}, ID: p.ID, Question: fmt.Sprintf(
		"The code under this precedent has changed (%s): %q If it still holds, send the precedent again, which closes this. If not, review what relied on it.",
		record.Join(p.RestsOn), p.Rule)})
}

// finding brings back all but the verdict, so that one line confirms a flaw that is still there.
func (r *Recalled) finding(f Finding, details *Account, code *quote.Code) {
	c := details.open()
	if c == nil || c.ID() != f.ID {
		if f.State != state.Fixed {
			r.Undetailed = append(r.Undetailed, f.ID)
		}
		return
	}
	if holds := details.holds(c, code); holds && c.Stands() {
		r.Untouched = append(r.Untouched, f.ID)
	} else if holds && f.State == state.Fixed {
		return
	}
	r.Recheck = append(r.Recheck, f.ID)
	r.add(c.Hypothesis)
	r.addEvidence(c.Bearing(record.Supports))
	if c.Finding != nil {
		r.add(c.Finding)
	}
}

// dropped brings back a case whole if it is settled, and else without its verdict.
func (r *Recalled) dropped(c *state.Case, settled bool, code *quote.Code) bool {
	if c.Verdict == nil || !settled && code.Relocate(&c.Hypothesis.At) != nil {
		return false
	}
	r.add(c.Hypothesis)
	r.addEvidence(c.Evidence)
	if c.Finding != nil {
		r.add(c.Finding)
	}
	if settled {
		r.add(c.Verdict)
	} else {
		r.Reopened = append(r.Reopened, Ruling{c.ID(), fmt.Sprintf("It was %s: %s", c.Verdict.Result, c.Verdict.Reason)})
	}
	return settled
}

func (r *Recalled) addEvidence(evidence []*record.Evidence) {
	for _, e := range evidence {
		if e.Grade != record.Observed {
			r.add(e)
		}
	}
}

// holds reports whether the code under the verdict is as it was. A verdict that
// only the canary bears out never holds: what it saw, it saw in another run.
func (a *Account) holds(c *state.Case, code *quote.Code) bool {
	read := func(g record.Grade) bool { return g.FirstHand() && g != record.Observed }
	borneOut := c.Ended(record.Inconclusive) || c.Ended(record.Refuted) && c.Has(record.Refutes, read) || c.Ended(record.Supported) && c.Has(record.Supports, read)
	return borneOut && a.Fingerprint != "" && code.Fingerprint(basis(c)) == a.Fingerprint
}

// basis lists the places that a case's verdict rests on.
func basis(c *state.Case) []record.Place {
	bearing := record.Supports
	if c.Ended(record.Refuted) {
		bearing = record.Refutes
	}
	var places []record.Place
	// A fix has usually removed the line of the flaw.
	if bearing == record.Supports || !record.IsFindingID(c.ID()) {
		places = append(places, record.Place{Location: c.Control()})
	}
	for _, e := range c.Bearing(bearing) {
		places = append(places, record.Places(e)...)
	}
	return places
}
