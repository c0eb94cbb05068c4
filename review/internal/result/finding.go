package result

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/review/internal/taxonomy"
)

func (b *builder) finding(flaw state.Flaw) *Finding {
	c := flaw[0]
	sent := c.Finding
	f := &Finding{
		Hypothesis: c.ID(), Title: sent.Title, Status: sent.Status,
		Score: float64(severity.Hundredths(sent.Factors)) / 100, Factors: sent.Factors, Override: sent.Override, CVSS: sent.CVSS,
		CWE: c.CWE(), CWEName: taxonomy.Name(c.CWE()), OWASP: taxonomy.OWASP(b.pack, c.CWE()),
		Chain: c.Chain(), Behavior: sent.Behavior, Exploit: sent.Exploit, Guardrail: sent.Guardrail,
		Voters: flaw.Voters(), RoundTable: flaw.Turns(),
	}
	// The gate reports a bad override or vector; a draft shows what is left.
	f.Severity, _ = severity.Of(sent)
	f.CVSSScore, _ = severity.CVSS(sent.CVSS)
	f.Votes = len(f.Voters)
	f.Dissent = slices.DeleteFunc(state.Stances(f.RoundTable), func(t *record.Dissent) bool { return t.Stance != record.Disagree })
	f.gather(flaw)

	classes := taxonomy.Classes(b.pack, f.CWE)
	if len(classes) > 0 {
		f.Class = classes[0].ID
	}
	f.ID = b.id(flaw, f)
	f.State = b.history.ageOf(f.ID)
	f.HumanReview = f.Severity.Rank() <= severity.High.Rank() || aboutIAM(f) ||
		slices.ContainsFunc(classes, func(c *matrix.Class) bool { return c.HumanReview })
	f.Scanners = b.agreeing(flaw, f, classes)
	f.Confidence, f.ConfidenceWhy = severity.Support{
		Exploitability: c.Verdict.Exploitability,
		Established:    f.Status == record.Confirmed || f.Grade == record.Configured,
		OpenUnknown:    len(b.OpenUnknowns(c)) > 0,
		ScannerAgrees:  len(f.Scanners) > 0,
		ScannerSilent:  b.couldSee(f.Class),
	}.Confidence()
	f.FixPrompt = fixPrompt(f, sent)
	return f
}

// gather takes the lead's evidence, and the places and words of every account.
func (f *Finding) gather(flaw state.Flaw) {
	for _, e := range flaw[0].Bearing(record.Supports) {
		f.Grade = cmp.Or(f.Grade, e.Grade)
		f.Evidence = append(f.Evidence, fmt.Sprintf("%s: %s", e.Grade, e.Summary))
		f.Controls = union(f.Controls, e.Controls...)
	}
	for _, e := range flaw[0].Bearing(record.Refutes) {
		f.Evidence = append(f.Evidence, fmt.Sprintf("%s, against: %s", e.Grade, e.Summary))
	}
	for i, c := range flaw {
		f.Locations = union(f.Locations, *c.Control())
		account := Merged{Hypothesis: c.ID(), By: c.Hypothesis.By, Claim: c.Hypothesis.Claim}
		if c.Finding != nil {
			f.Locations = union(f.Locations, c.Finding.Also...)
			account.Fix = c.Finding.Fix
		}
		if i > 0 {
			f.Merged = append(f.Merged, account)
		}
	}
}

func union(list []record.Location, more ...record.Location) []record.Location {
	for _, l := range more {
		if !record.Overlap(list, []record.Location{l}) {
			list = append(list, l)
		}
	}
	return list
}

// id depends on the code and the class, and not on line numbers or wording.
// A finding that was rechecked keeps its id, whatever became of its code.
func (b *builder) id(flaw state.Flaw, f *Finding) string {
	if i := slices.IndexFunc(flaw, func(c *state.Case) bool { return record.IsFindingID(c.ID()) }); i >= 0 {
		return flaw[i].ID()
	}
	seed := b.code.Anchor(f.Locations[0]) + "\n" + cmp.Or(f.Class, fmt.Sprint(f.CWE))
	for {
		sum := sha256.Sum256([]byte(seed))
		id := fmt.Sprintf("F-%x", sum[:4])
		if b.Case(id) == nil && !slices.ContainsFunc(b.out.Findings, func(other *Finding) bool { return other.ID == id }) {
			return id
		}
		seed += "+" // a second flaw of one class on one line
	}
}

// aboutIAM spots cloud permissions, which no class of the pack has to itself.
func aboutIAM(f *Finding) bool {
	privilegeCWEs := []int{250, 266, 269, 272, 732}
	return slices.Contains(privilegeCWEs, f.CWE) || strings.Contains(f.Title+" "+f.Behavior, "IAM")
}

// agreeing lists the rules that flag this class of flaw at its control or its sink.
// A result that a hypothesis only names does not count: a reviewer could name any.
func (b *builder) agreeing(flaw state.Flaw, f *Finding, classes []*matrix.Class) []string {
	places := slices.Concat(f.Locations, f.Chain[max(0, len(f.Chain)-1):])
	related := func(cwe int) bool {
		return cwe == f.CWE || slices.ContainsFunc(taxonomy.Classes(b.pack, cwe), func(c *matrix.Class) bool { return slices.Contains(classes, c) })
	}
	var rules []string
	for _, s := range b.Scanners {
		for _, c := range s.Candidates {
			named := slices.ContainsFunc(flaw, func(of *state.Case) bool { return slices.Contains(of.Hypothesis.Candidates, c.ID) })
			at := []record.Location{{File: c.File, Line: c.Line}}
			fits := slices.ContainsFunc(c.CWE, related) || len(c.CWE) == 0 && slices.Contains(s.Sees, f.Class)
			if fits && (record.Overlap(places, at) || named && record.Overlap(f.Chain, at)) {
				rules = append(rules, gate.RuleOf(c))
			}
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func (b *builder) couldSee(class string) bool {
	return slices.ContainsFunc(b.Scanners, func(s scan.Result) bool { return s.Status == scan.Ran && slices.Contains(s.Sees, class) })
}

func fixPrompt(f *Finding, sent *record.Finding) string {
	return fmt.Sprintf("Fix a security flaw (CWE-%d) at %s.\nProblem: %s\nChange: %s\nFirst add this regression test, and see it fail: %s",
		f.CWE, record.Join(f.Locations), sent.Behavior, sent.Fix, sent.Test)
}
