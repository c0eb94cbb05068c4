// Package gate refuses what a review has not proven. `add` applies the rules
// about one record as it arrives, and Check applies all of them to the whole.
package gate

import (
	"fmt"
	"slices"

	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/review/internal/taxonomy"
)

// A Problem is one reason why the gate is closed. Its message gives the cure.
type Problem struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
}

// Problems collects the problems of one subject.
type problems struct {
	subject string
	list    []Problem
}

func (p *problems) addf(rule, format string, args ...any) {
	p.list = append(p.list, Problem{Rule: rule, Subject: p.subject, Message: fmt.Sprintf(format, args...)})
}

// Evidence checks that evidence has the locations that its grade implies.
func Evidence(e *record.Evidence) []Problem {
	p := problems{subject: e.Hypothesis}
	const location = `{"file","line","quote"}`
	switch {
	case e.Grade == record.Observed || !e.Grade.FirstHand():
	case e.Grade == record.Traced && e.Bearing == record.Supports:
		if !hasHops(e) {
			p.addf("untraced-path", `E2 is the whole path: send "path" with a %s for each hop from the entry point to the sink, or grade it E3`, location)
		}
		if len(e.Controls) == 0 {
			p.addf("controls-not-checked", `E2 needs "controls": a %s with a "note" for each place where a guard is, or would have to be`, location)
		}
	case len(e.Path)+len(e.Controls) == 0:
		p.addf("untraced-path", `%s rests on code that you read: send its %s in "path" or "controls"`, e.Grade, location)
	}
	return p.list
}

func hasHops(e *record.Evidence) bool {
	return slices.ContainsFunc(e.Path, func(l record.Location) bool { return l.Quote != e.Path[0].Quote })
}

// fixProven holds the refutation of an earlier finding to that finding's own standard.
func fixProven(c *state.Case) bool {
	wasConfiguration := !c.Has(record.Supports, record.Grade.Proves) && c.Has(record.Supports, func(g record.Grade) bool { return g == record.Configured })
	return slices.ContainsFunc(c.Bearing(record.Refutes), func(e *record.Evidence) bool {
		inToday := slices.ContainsFunc(e.Controls, func(l record.Location) bool { return l.Commit == "" })
		return e.Grade == record.Observed || inToday && (e.Grade == record.Traced && hasHops(e) || e.Grade == record.Configured && wasConfiguration)
	})
}

// Verdict checks that a case's verdict follows from its evidence.
func Verdict(c *state.Case) []Problem {
	p := problems{subject: c.ID()}
	observed := "" // what the canary saw last
	for _, e := range c.Evidence {
		if e.Grade == record.Observed {
			observed = e.Bearing
		}
	}
	switch {
	case c.Ended(record.Supported):
		if !c.Has(record.Supports, record.Grade.FirstHand) {
			p.addf("no-evidence", `supported needs evidence of grade E1 to E4 with "bearing":"supports", and E5 or E6 alone will not do: send that first, or end it as inconclusive`)
		}
		if c.Verdict.Exploitability == 0 && !c.Verdict.Unreachable {
			p.addf("no-exploitability", `supported needs "exploitability", 1 to 10`)
		}
	case c.Ended(record.Refuted):
		if record.IsFindingID(c.ID()) && !fixProven(c) {
			p.addf("fix-unproven", `a fix is verified as strictly as a finding: first send E2 evidence with "bearing":"refutes", the "path" in today's code from the entry point to where the attack now stops, and the fix in "controls"`)
		} else if !c.Has(record.Refutes, record.Grade.FirstHand) {
			p.addf("refuted-without-evidence", `refuting takes evidence too: first send evidence of grade E2 to E4 with "bearing":"refutes" that quotes the control in "controls"`)
		}
		if observed == record.Supports {
			p.addf("refuted-without-evidence", "the canary observed this, and reading cannot refute that: run the canary again, or end it as supported")
		}
	}
	return p.list
}

// Finding checks that a case's finding claims no more than is proven.
func Finding(s *state.State, c *state.Case) []Problem {
	p := problems{subject: c.ID()}
	if !c.Has(record.Supports, record.Grade.FirstHand) {
		p.addf("no-evidence", "a finding needs supporting evidence of grade E1 to E4, and E5 or E6 alone will not do: send that first")
		return p.list
	}
	if !c.Stands() {
		p.addf("not-supported", `a finding needs a verdict of "supported" on a reachable path: send that first`)
	}
	if !slices.ContainsFunc(c.Evidence, func(e *record.Evidence) bool { return len(e.Controls) > 0 }) {
		p.addf("controls-not-checked", `nothing records where controls were looked for: send evidence with "controls"`)
	}
	if err := taxonomy.Check(c.CWE()); err != nil {
		p.addf("bad-cwe", "%v", err)
	}
	if _, err := severity.CVSS(c.Finding.CVSS); err != nil && c.Finding.CVSS != "" {
		p.addf("bad-cvss", "%v", err)
	}
	band, err := severity.Of(c.Finding)
	if err != nil {
		p.addf("bad-override", "%v", err)
	}
	proven := c.Has(record.Supports, record.Grade.Proves)
	if band == severity.Critical && !proven {
		p.addf("critical-unproven", `Critical needs E1 or E2: trace the whole path, or send "override":{"severity":"high","reason":"..."}`)
	}
	if c.Finding.Status != record.Confirmed {
		return p.list
	}
	if !proven {
		p.addf("confirmed-unproven", `confirmed needs E1 or E2: trace the whole path, or send the finding with "status":"likely"`)
	}
	for _, u := range s.OpenUnknowns(c) {
		p.addf("confirmed-with-unknown", `the unknown %s is open on its path: answer that, or send the finding with "status":"likely"`, u.ID)
	}
	return p.list
}
