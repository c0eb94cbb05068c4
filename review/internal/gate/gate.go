package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/review/internal/state"
)

// Seats names the reviewers at a team's round table.
func Seats() []string {
	return []string{"sast-triage", "dependency-triage", "targeted-expert", "broad-expert"}
}

// A Review is all that the gate judges.
type Review struct {
	*state.State
	Flaws    []state.Flaw
	ToCover  []string // surfaces
	Code     []string // those of them that start found, but for classes
	Scanners []scan.Result
	Team     bool
	Scoped   bool // to a change, which may be none
}

// Quotes opens the code again for every location that a conclusion rests on,
// and follows those that have moved.
func Quotes(s *state.State, code *quote.Code) []Problem {
	var all []Problem
	check := func(subject, resend string, places ...record.Place) {
		p := problems{subject: subject}
		for _, place := range places {
			if err := code.Relocate(place.Location); err != nil {
				p.addf("stale-quote", "%s: %v. The code has changed: send %s again", place.Field, err, resend)
			}
		}
		all = append(all, p.list...)
	}
	for _, c := range s.Cases {
		// A dropped hypothesis may be about code that has since been fixed.
		if err := code.Relocate(&c.Hypothesis.At); err != nil && c.Promoted() && c.Finding.At == nil {
			check(c.ID(), "the hypothesis", record.Places(c.Hypothesis)...)
		}
		var evidence []*record.Evidence
		switch {
		case c.Stands():
			evidence = c.Bearing(record.Supports)
		case c.Ended(record.Refuted):
			evidence = c.Bearing(record.Refutes)
		}
		for _, e := range evidence {
			check(c.ID(), fmt.Sprintf(`the evidence with "number":%d`, e.Number), record.Places(e)...)
		}
		if c.Promoted() {
			check(c.ID(), "the finding", record.Places(c.Finding)...)
		}
	}
	for _, precedent := range s.Precedents {
		check(precedent.ID, "the precedent", record.Places(precedent)...)
	}
	return all
}

// Check returns what is unproven or unfinished.
func (r *Review) Check() []Problem {
	var all []Problem
	for _, c := range r.Cases {
		all = append(all, Verdict(c)...)
		if c.Promoted() {
			all = append(all, Finding(r.State, c)...)
		}
	}
	var p problems
	nothingToRead := r.Scoped && len(r.ToCover) == 0
	// A class, or a surface that a reviewer named, is no sign that any code was opened.
	readable := r.Code
	if len(readable) == 0 {
		readable = slices.DeleteFunc(slices.Collect(maps.Keys(r.Surfaces)), func(id string) bool { return !r.Scoped && strings.HasPrefix(id, "class:") })
	}
	if !nothingToRead && !slices.ContainsFunc(readable, func(id string) bool { return r.Status(id) == record.Read }) {
		p.addf("empty-review", `nothing has been read: review the code, and send coverage of its files and entry points with "status":"read"`)
	}
	for _, list := range r.Unfinished() {
		p.addf(list.Rule, "%s (%s): %s", report.Plural(len(list.Items), list.Noun), Some(list.Items, 5), list.Cure)
	}
	return append(all, p.list...)
}

// Some joins the first n items, and counts the rest.
func Some(items []string, n int) string {
	if len(items) <= n {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s; %d more", strings.Join(items[:n], "; "), len(items)-n)
}

// A Backlog is one kind of unfinished work.
type Backlog struct {
	Rule, Noun, Phase, Cure string
	Items                   []string
}

// UnreadSurface is the rule of the backlog whose items are surfaces.
const UnreadSurface = "unread-surface"

// Unfinished lists the work that is left, in the order to do it.
func (r *Review) Unfinished() []Backlog {
	var threads []string
	for _, t := range r.OpenThreads() {
		threads = append(threads, t.ID+": "+t.Question)
	}
	open, recheck, unpromoted := r.openCases()
	unheard, challenged := r.roundTable()
	return slices.DeleteFunc([]Backlog{
		{"open-thread", "open thread", "code-review", `finish the newest, then send it again with its "outcome"`, threads},
		{UnreadSurface, "unread surface", "code-review", `read each and send coverage, or declare it "not-assessed" with the reason`, r.Unread()},
		{"untriaged-candidate", "untriaged scanner rule", "code-review", `name its results in the "candidates" of a hypothesis, or of a verdict that refutes them`, r.untriagedRules()},
		{"open-hypothesis", "open claim", "verify", "verify each hypothesis: send its evidence, then its verdict", open},
		{"unchecked-finding", "earlier finding", "verify", `if the flaw is there, send a "supported" verdict; if it is fixed, send E2 evidence that refutes it, then "refuted"`, recheck},
		{"unpromoted", "supported claim", "report", "send a finding for each hypothesis", unpromoted},
		{"open-challenge", "open challenge", "round table", `the seat that raised the finding answers with "stance" rebut or agree; then the challenger, named here, sends agree or dissent`, challenged},
		{"no-round-table", "unheard reviewer", "round table", "each seat sends dissent records that cover the findings of `report --draft`: agree, challenge, dissent or abstain", unheard},
	}, func(b Backlog) bool { return len(b.Items) == 0 })
}

// Unread lists the surfaces that are neither read nor declared not assessed.
func (r *Review) Unread() []string {
	return slices.DeleteFunc(slices.Clone(r.ToCover), func(id string) bool { return r.Status(id) != record.Unread })
}

// untriaged returns the scanner results that nobody has taken up or dismissed.
func (r *Review) untriaged() []scan.Candidate {
	taken := map[string]bool{}
	for _, c := range r.Cases {
		for _, id := range c.Hypothesis.Candidates {
			taken[id] = true
		}
	}
	var left []scan.Candidate
	for _, result := range r.Scanners {
		for _, c := range result.Candidates {
			if !taken[c.ID] && r.Triage[c.ID] == nil {
				left = append(left, c)
			}
		}
	}
	return left
}

// RuleOf is how a record names all the results of one rule.
func RuleOf(c scan.Candidate) string { return c.Tool + ":" + c.Rule }

func (r *Review) untriagedRules() []string {
	counts := map[string]int{}
	for _, c := range r.untriaged() {
		counts[RuleOf(c)]++
	}
	var rules []string
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		rules = append(rules, fmt.Sprintf("%s (%d)", rule, counts[rule]))
	}
	return rules
}

func (r *Review) openCases() (open, recheck, unpromoted []string) {
	for _, flaw := range r.Flaws {
		lead := flaw[0]
		if lead.Stands() && !lead.Promoted() && !lead.Minor() {
			unpromoted = append(unpromoted, lead.ID())
		}
		var waiting []string
		for _, c := range flaw {
			if c.Verdict == nil && !flaw.Settles(c) {
				waiting = append(waiting, c.ID())
			}
		}
		const mostShown = 12
		if twins := strings.Join(waiting[:min(len(waiting), mostShown)], " = "); slices.ContainsFunc(waiting, record.IsFindingID) {
			recheck = append(recheck, twins)
		} else if len(waiting) > 0 {
			open = append(open, twins)
		}
	}
	return open, recheck, unpromoted
}

func (r *Review) roundTable() (unheard, challenged []string) {
	missing, findings := map[string][]string{}, 0
	for _, flaw := range r.Flaws {
		if !flaw[0].Promoted() {
			continue
		}
		findings++
		stances := state.Stances(flaw.Turns())
		for _, turn := range stances {
			if turn.Stance == record.Challenge {
				challenged = append(challenged, turn.By+" on "+flaw[0].ID())
			}
		}
		for _, seat := range Seats() {
			if r.Team && !slices.ContainsFunc(stances, func(t *record.Dissent) bool { return t.By == seat }) {
				missing[seat] = append(missing[seat], flaw[0].ID())
			}
		}
	}
	for _, seat := range slices.Sorted(maps.Keys(missing)) {
		on := strings.Join(missing[seat], ", ")
		if len(missing[seat]) == findings && findings > 1 {
			on = "every finding"
		}
		unheard = append(unheard, seat+" on "+on)
	}
	return unheard, challenged
}
