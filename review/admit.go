package review

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/review/internal/taxonomy"
	"github.com/skillpack/skillpack/skillpack"
)

// admit applies the rules of a record's kind, and fills in what they derive.
func (in *intake) admit(r record.Record) {
	switch r := r.(type) {
	case *record.Thread:
		in.thread(r)
	case *record.Hypothesis:
		in.hypothesis(r)
	case *record.Evidence:
		in.evidence(r)
	case *record.Verdict:
		in.verdict(r)
	case *record.Unknown:
		in.unknown(r)
	case *record.Coverage:
		in.coverage(r)
	case *record.Finding:
		in.finding(r)
	case *record.Dissent:
		in.dissent(r)
	case *record.Precedent:
		in.precedent(r)
	}
}

// caseOf decodes only the records about one hypothesis, which keeps Add quick
// on a long ledger. It refuses the record in hand if there is no such hypothesis.
func (in *intake) caseOf(id string) (*state.State, *state.Case) {
	s := state.Of()
	for _, kind := range []string{record.KindHypothesis, record.KindEvidence, record.KindVerdict, record.KindFinding} {
		for _, r := range in.book.Find(kind, id) {
			s.Apply(r)
		}
	}
	for _, r := range in.book.Mentioning(record.KindUnknown, id) {
		s.Apply(in.book.Latest(record.KindUnknown, r.Key()))
	}
	if s.Case(id) == nil {
		in.refusef("no hypothesis %q is recorded: send it first%s", id, didYouMean(id, in.book.Keys(record.KindHypothesis)))
	}
	return s, s.Case(id)
}

func didYouMean(word string, choices []string) string {
	if near := skillpack.Suggest(word, choices); near != "" {
		return fmt.Sprintf(", or did you mean %q?", near)
	}
	return ""
}

func (in *intake) refuse(problems []gate.Problem) {
	for _, p := range problems {
		in.refusef("%s", p.Message)
	}
}

func (in *intake) thread(t *record.Thread) {
	old, _ := in.book.Latest(record.KindThread, t.ID).(*record.Thread)
	switch {
	case old == nil && t.Question == "":
		in.refusef(`there is no thread %q: send its "question"`, t.ID)
	case t.Question == "" && t.Outcome == "":
		in.refusef(`send its "outcome" to close it`)
	case old != nil && t.Question != "" && t.Question != old.Question:
		in.refusef(`that id belongs to another thread: choose a new one, or leave out "question" to close that one`)
	case old != nil:
		t.Question, t.Outcome = old.Question, cmp.Or(t.Outcome, old.Outcome)
	}
}

func (in *intake) hypothesis(h *record.Hypothesis) {
	if err := taxonomy.Check(h.CWE); err != nil {
		in.refusef("%v", err)
	}
	h.Candidates = in.candidates(h.Candidates, h.At.File)
	old, _ := in.book.Latest(record.KindHypothesis, h.ID).(*record.Hypothesis)
	if old == nil || old.Claim != h.Claim {
		in.againstMemory(h)
	}
	if old == nil || len(in.receipt.Problems) > 0 {
		return
	}
	switch {
	case old.Claim != h.Claim || old.Falsifier != h.Falsifier:
		in.refusef("that id belongs to another claim, and a claim and its falsifier never change: choose a new id")
	case old.By == record.Remembered:
		h.By = old.By
	case h.By != "" && old.By != "" && h.By != old.By:
		in.refusef("that id belongs to %s: start your ids with %s-, and the program will merge the two", old.By, h.By)
	}
	h.By = cmp.Or(h.By, old.By)
}

// againstMemory keeps a settled refutation from being argued twice.
func (in *intake) againstMemory(h *record.Hypothesis) {
	if record.IsFindingID(h.ID) {
		if past, err := in.past(); !in.failed(err) && past.Memory.States()[h.ID] == "" {
			in.refusef("an id of that form rechecks an earlier finding, and there is no such finding: choose another id")
		}
		return
	}
	if h.Reopens != "" {
		in.caseOf(h.Reopens)
		return
	}
	for _, r := range in.book.Recalled(record.KindHypothesis) {
		old := r.(*record.Hypothesis)
		if old.CWE != h.CWE || !record.Overlap([]record.Location{old.At}, []record.Location{h.At}) {
			continue
		}
		if v, _ := in.book.Latest(record.KindVerdict, old.ID).(*record.Verdict); v != nil && v.By == record.Remembered && v.Result == record.Refuted {
			in.refusef(`an earlier review refuted this, and its code is unchanged: %s Drop it, or if you have a path that it missed, send it under a new id with "reopens":%q`, v.Reason, old.ID)
		}
	}
}

// precedent closes the thread that flagged it, if there is one.
func (in *intake) precedent(p *record.Precedent) {
	flag, _ := in.book.Latest(record.KindThread, p.ID).(*record.Thread)
	if flag != nil && flag.By == record.Remembered && len(in.receipt.Problems) == 0 {
		flag.By, flag.Outcome = p.By, "The precedent still holds."
		in.book.Append(flag)
	}
}

func (in *intake) evidence(e *record.Evidence) {
	in.refuse(gate.Evidence(e))
	_, c := in.caseOf(e.Hypothesis)
	if c == nil {
		return
	}
	last := 0
	for _, old := range c.Evidence {
		last = max(last, old.Number)
		renumbered := *e
		renumbered.Number = old.Number
		if e.Number == old.Number && old.Grade == record.Observed {
			in.refusef(`evidence number %d is the canary's, and stays: leave out "number"`, old.Number)
		}
		// The canary's last word stands, so it may have to say an earlier one again.
		in.repeat = in.repeat && (old.Grade != record.Observed || e.Grade != record.Observed) || e.Number == 0 && reflect.DeepEqual(&renumbered, old)
	}
	if e.Number == 0 || e.Number > last {
		e.Number = last + 1
	}
}

func (in *intake) verdict(v *record.Verdict) {
	switch {
	case (v.Hypothesis == "") == (len(v.Candidates) == 0):
		in.refusef(`send either "hypothesis" or "candidates"`)
	case v.Hypothesis == "" && v.Result == record.Supported:
		in.refusef(`a scanner's word supports nothing: send a hypothesis with these "candidates", then its evidence`)
	case v.Hypothesis == "":
		v.Candidates = in.candidates(v.Candidates, "")
	default:
		if s, c := in.caseOf(v.Hypothesis); c != nil {
			s.Apply(v)
			in.refuse(gate.Verdict(c))
		}
	}
}

// candidates turns names into the ids of today's results, so that dismissing a
// rule does not dismiss what a later scan finds. Within a file, if one is given
// and has any, a rule stands only for its results there.
func (in *intake) candidates(names []string, file string) []string {
	if len(names) == 0 {
		return nil
	}
	tools, err := in.tools()
	if in.failed(err) {
		return nil
	}
	var ids []string
	for _, name := range names {
		var anywhere, inFile, rules []string
		for _, s := range tools.Scanners {
			for _, c := range s.Candidates {
				rules = append(rules, gate.RuleOf(c))
				if c.ID == name || strings.EqualFold(gate.RuleOf(c), name) {
					anywhere = append(anywhere, c.ID)
					if c.File == file {
						inFile = append(inFile, c.ID)
					}
				}
			}
		}
		if len(anywhere) == 0 {
			in.refusef("no scanner result is called %q: send an id or a SCANNER:RULE from %s%s", name, toolsFile, didYouMean(name, rules))
		}
		if file != "" && len(inFile) > 0 {
			anywhere = inFile
		}
		ids = append(ids, anywhere...)
	}
	return ids
}

func (in *intake) unknown(u *record.Unknown) {
	if u.Hypothesis != "" {
		in.caseOf(u.Hypothesis)
	}
	if old, ok := in.book.Latest(record.KindUnknown, u.ID).(*record.Unknown); ok {
		if u.Question != "" && u.Question != old.Question {
			in.refusef(`that id belongs to another unknown: choose a new one, or leave out "question" to answer that one`)
		}
		u.Question, u.Command, u.Answer = old.Question, cmp.Or(u.Command, old.Command), cmp.Or(u.Answer, old.Answer)
		u.Hypothesis = cmp.Or(old.Hypothesis, u.Hypothesis)
	}
	if u.Question == "" || u.Command == "" {
		in.refusef(`a new unknown needs a "question", and the "command" that would settle it`)
	}
}

func (in *intake) finding(f *record.Finding) {
	for _, id := range slices.Concat(f.SameAs, f.DistinctFrom) {
		in.caseOf(id)
	}
	s, c := in.caseOf(f.Hypothesis)
	if c == nil {
		return
	}
	s.Apply(f)
	in.refuse(gate.Finding(s, c))
	if band, err := severity.Of(f); err == nil {
		in.notef("%s", band)
	}
}

func (in *intake) dissent(d *record.Dissent) {
	plan, err := in.plan()
	if in.failed(err) {
		return
	}
	switch seats := strings.Join(gate.Seats(), ", "); {
	case d.By == "":
		in.refusef(`"by" is missing: send the reviewer's name, which in a team is one of %s`, seats)
	case plan.Mode == teamMode && !slices.Contains(gate.Seats(), d.By):
		in.refusef(`%s is not a seat, and only the reviewers speak at the table: send "by" as one of %s`, d.By, seats)
	case d.Round == record.LastRound && d.Stance == record.Challenge:
		in.refusef(`round %d is the last round: send "stance" as agree or dissent`, d.Round)
	}
	for _, id := range d.Findings {
		if _, c := in.caseOf(id); c != nil && c.Finding == nil {
			in.refusef("%s is not a finding yet: the round table is about the draft's findings", id)
		}
	}
	for _, r := range in.book.Find(record.KindDissent, d.By) {
		in.repeat = in.repeat || reflect.DeepEqual(r, d)
	}
}
