package document

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/severity"
)

// page and finding hold the wording that Markdown and HTML share.
type (
	page    struct{ *result.Result }
	finding struct{ *result.Finding }
)

func (p page) Title() string {
	if p.Draft {
		return "DRAFT security review of " + p.Repository
	}
	return "Security review of " + p.Repository
}

func (p page) Provenance() string {
	parts := []string{p.Date, p.Mode + " mode", report.Plural(p.SurfacesRead(), "surface") + " read"}
	if p.Commit != "" {
		parts = append(parts, fmt.Sprintf("commit %.10s", p.Commit))
	}
	if p.Since != "" {
		parts = append(parts, fmt.Sprintf("changes since %.10s", p.Since))
	}
	return strings.Join(parts, " · ")
}

func (p page) Stamp() string {
	switch {
	case len(p.Problems) > 0:
		return "This draft has not passed the gate. Do not rely on it, least of all on what it leaves out."
	case p.Draft:
		return "This is a draft, and may still change."
	}
	return "The gate passed: every quote was checked against the code. The reasoning is a model's, and nothing was sent to a deployed system."
}

func (p page) Tally() string { return Tally(p.Result) }

// Tally is the review's outcome in one line.
func Tally(r *result.Result) string {
	var bands []string
	counted := 0
	for _, band := range severity.Bands() {
		if n := r.AtLeast(band) - counted; n > 0 {
			bands = append(bands, fmt.Sprintf("%d %s", n, band))
			counted += n
		}
	}
	tally := report.Plural(len(r.Findings), "finding")
	if len(bands) > 0 {
		tally += " (" + strings.Join(bands, ", ") + ")"
	}
	if len(r.Fixed) > 0 {
		tally += fmt.Sprintf(", %d fixed", len(r.Fixed))
	}
	if len(r.StillOpen) > 0 {
		tally += fmt.Sprintf(", %d still open from earlier", len(r.StillOpen))
	}
	gaps := 0
	for _, gap := range r.NotAssessed {
		gaps += len(gap.What)
	}
	return fmt.Sprintf("%s, %d unsettled, %d dropped, %d not assessed", tally, len(r.Unsettled), len(r.Dropped), gaps)
}

func (p page) ForDevelopers() []finding { return views(p.With(severity.Sure)) }
func (p page) Appendix() []finding      { return views(p.With(severity.Probable)) }

// List shortens a list that the JSON report has in full.
func (page) List(items []string) string { return gate.Some(items, 60) }

func views(findings []*result.Finding) []finding {
	list := make([]finding, len(findings))
	for i, f := range findings {
		list[i] = finding{f}
	}
	return list
}

// A fact is one labelled line of a finding.
type fact struct{ Label, Value string }

func (f finding) Facts() []fact {
	x := f.Factors
	band := fmt.Sprintf("%s, %.2f (technical %d, exploitability %d, business %d, exposure %d)", f.Severity.Title(), f.Score, x.Technical, x.Exploitability, x.Business, x.Exposure)
	if f.Override != nil {
		band += fmt.Sprintf("; moved from %s: %s", severity.Computed(x).Title(), f.Override.Reason)
	}
	facts := []fact{
		{"Where", record.Join(f.Locations)},
		{"Severity", band},
		{"Confidence", fmt.Sprintf("%s, %s on %s (%s)", f.Confidence, f.Status, f.Grade, f.ConfidenceWhy)},
		{"Weakness", fmt.Sprintf("CWE-%d %s", f.CWE, f.CWEName)},
		{"OWASP", cmp.Or(f.OWASP, "no category of the Top 10:2025 lists this CWE")},
	}
	if f.CVSS != "" {
		facts = append(facts, fact{"CVSS", fmt.Sprintf("%.1f %s", f.CVSSScore, f.CVSS)})
	}
	if len(f.Scanners) > 0 {
		facts = append(facts, fact{"Scanners", strings.Join(f.Scanners, ", ")})
	}
	if f.Votes > 1 {
		facts = append(facts, fact{"Votes", fmt.Sprintf("%d (%s)", f.Votes, strings.Join(f.Voters, ", "))})
	}
	if f.HumanReview {
		facts = append(facts, fact{"Human review", "required before this is closed"})
	}
	for _, turn := range f.Dissent {
		facts = append(facts, fact{"Dissent", turn.By + ": " + turn.Argument})
	}
	return facts
}
