package result

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/skillpack"
)

type builder struct {
	*gate.Review
	pack    *matrix.Source
	code    *quote.Code
	history History
	out     *Result
}

// Build concludes a review. The caller says which repository it is of.
func Build(review *gate.Review, pack *matrix.Source, code *quote.Code, history History) *Result {
	b := builder{review, pack, code, history, &Result{
		Format: skillpack.Format, Records: review.Records, Precedents: review.Precedents,
		Findings: []*Finding{}, NotAssessed: []Gap{}, Coverage: []Covered{}, Scanners: []Scanner{},
	}}
	for _, flaw := range review.Flaws {
		b.route(flaw)
	}
	slices.SortStableFunc(b.out.Findings, func(x, y *Finding) int {
		return cmp.Or(cmp.Compare(x.Severity.Rank(), y.Severity.Rank()), cmp.Compare(y.Score, x.Score), cmp.Compare(x.ID, y.ID))
	})
	for _, u := range review.Unknowns {
		if u.Answer == "" {
			b.unknown(u)
		}
	}
	b.stillOpen()
	b.coverage()
	b.scanners()
	return b.out
}

// unknown is listed with the hypothesis that it leaves unsettled, or else alone.
func (b *builder) unknown(u *record.Unknown) {
	i := slices.IndexFunc(b.out.Unsettled, func(s Unsettled) bool { return s.ID == u.Hypothesis && s.Command == "" })
	if i < 0 {
		b.out.Unsettled = append(b.out.Unsettled, Unsettled{ID: u.ID, Question: u.Question, Command: u.Command})
		return
	}
	b.out.Unsettled[i].Question += " " + u.Question
	b.out.Unsettled[i].Command = u.Command
}

// route sends a flaw to the part of the report where it belongs.
func (b *builder) route(flaw state.Flaw) {
	c := flaw[0]
	drop := func(outcome, reason string) {
		b.out.Dropped = append(b.out.Dropped, Dropped{c.ID(), c.Hypothesis.Claim, c.Control().String(), outcome, reason})
	}
	unsettled := func(detail string) {
		b.out.Unsettled = append(b.out.Unsettled, Unsettled{ID: c.ID(), Question: c.Hypothesis.Claim, Detail: fmt.Sprintf("%s, at %s", detail, c.Control())})
	}
	switch {
	case c.Promoted():
		if f := b.finding(flaw); f.Confidence == severity.Doubtful {
			drop("LOW confidence", f.ConfidenceWhy+". "+c.Verdict.Reason)
		} else {
			b.out.Findings = append(b.out.Findings, f)
		}
	case c.Verdict == nil:
		unsettled("Not verified")
	case c.Minor():
		drop("LOW confidence", fmt.Sprintf("verifier's score %d/10. %s", c.Verdict.Exploitability, c.Verdict.Reason))
	case c.Stands():
		unsettled("Supported, but not written up")
	case c.Ended(record.Inconclusive):
		unsettled("Inconclusive (" + c.Verdict.Reason + ")")
	case c.Ended(record.Refuted) && record.IsFindingID(c.ID()):
		if !b.refutedFinding(c) {
			drop("withdrawn", c.Verdict.Reason+refutedAt(c))
		}
	case c.Ended(record.Refuted) && c.Verdict.By == record.Remembered:
		drop("refuted earlier", c.Verdict.Reason+refutedAt(c))
	case c.Ended(record.Refuted):
		drop("refuted", c.Verdict.Reason+refutedAt(c))
	default:
		drop("unreachable", c.Verdict.Reason)
	}
}

func refutedAt(c *state.Case) string {
	for _, e := range c.Bearing(record.Refutes) {
		if places := slices.Concat(e.Controls, e.Path); len(places) > 0 {
			return " See " + places[0].String() + "."
		}
	}
	return ""
}

func (b *builder) coverage() {
	var order []*record.Coverage
	surfaces := map[*record.Coverage][]string{}
	for _, id := range slices.Sorted(maps.Keys(b.Surfaces)) {
		c := b.Surfaces[id]
		if surfaces[c] == nil {
			order = append(order, c)
		}
		surfaces[c] = append(surfaces[c], id)
	}
	for _, c := range order {
		switch c.Status {
		case record.Read:
			b.out.Coverage = append(b.out.Coverage, Covered{surfaces[c], c.Note})
		case record.NotAssessed:
			b.out.Skip(c.Note, surfaces[c]...)
		}
	}
	b.out.Skip("Not read.", b.Unread()...)
}

// Skip lists things as not assessed.
func (r *Result) Skip(why string, what ...string) {
	if len(what) > 0 {
		r.NotAssessed = append(r.NotAssessed, Gap{what, why})
	}
}

func (b *builder) scanners() {
	if len(b.Scanners) == 0 {
		b.out.Skip("No scanner was run, so nothing is known of vulnerable dependencies or of secrets in git history.", "scanners")
	}
	for _, s := range b.Scanners {
		b.out.Scanners = append(b.out.Scanners, Scanner{s.Tool, s.Status, len(s.Candidates)})
		if s.Status != scan.Ran {
			b.out.Skip(Shortfall(s), s.Tool)
		}
		b.dismissed(s.Candidates)
	}
}

// Shortfall says why a scanner's run is not the whole story, and how to mend that.
func Shortfall(s scan.Result) string {
	why := fmt.Sprintf("%s: %s", s.Status, strings.TrimSuffix(s.Reason, "."))
	if s.Status == scan.Absent && s.Install != "" {
		why += ". Install: " + s.Install
	}
	return why
}

// MessageOf is what one rule's results say, or a sample of that.
func MessageOf(results []scan.Candidate) string {
	if slices.ContainsFunc(results, func(c scan.Candidate) bool { return c.Message != results[0].Message }) {
		return results[0].Message + " (and others like it)"
	}
	return results[0].Message
}

// dismissed lists a scanner's dismissed results, one row for each rule and verdict.
func (b *builder) dismissed(candidates []scan.Candidate) {
	type key struct {
		rule    string
		verdict *record.Verdict
	}
	var order []key
	groups := map[key][]scan.Candidate{}
	for _, c := range candidates {
		if k := (key{gate.RuleOf(c), b.Triage[c.ID]}); k.verdict != nil {
			if groups[k] == nil {
				order = append(order, k)
			}
			groups[k] = append(groups[k], c)
		}
	}
	for _, k := range order {
		first := groups[k][0]
		where := fmt.Sprintf("%s:%d", first.File, first.Line)
		if more := len(groups[k]) - 1; more > 0 {
			where += " and " + report.Plural(more, "other")
		}
		first.Message = MessageOf(groups[k])
		if k.verdict.Result == record.Inconclusive {
			b.out.Unsettled = append(b.out.Unsettled, Unsettled{ID: k.rule, Question: first.Message, Detail: fmt.Sprintf("Inconclusive (%s), at %s", k.verdict.Reason, where)})
			continue
		}
		b.out.Dropped = append(b.out.Dropped, Dropped{k.rule, first.Message, where, "refuted", k.verdict.Reason})
	}
}
