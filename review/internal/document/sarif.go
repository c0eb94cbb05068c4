package document

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/skillpack"
)

// SARIF writes the findings for code scanning. version is skillpack's.
func SARIF(w io.Writer, r *result.Result, version string) error {
	run := report.Run{Version: version}
	if r.Draft {
		run.Gaps = append(run.Gaps, "DRAFT: "+page{r}.Stamp())
	}
	for _, gap := range r.NotAssessed {
		run.Gaps = append(run.Gaps, fmt.Sprintf("Not assessed: %s: %s", page{}.List(gap.What), gap.Why))
	}
	for _, f := range r.Findings {
		rule := ruleOf(f)
		if !slices.Contains(run.Rules, rule) {
			run.Rules = append(run.Rules, rule)
		}
		out := rule.At(place(f.Locations[0]), "%s (%s confidence). %s", f.Title, f.Confidence, f.Exploit)
		out.Hint, out.OWASP, out.Fingerprint = f.FixPrompt, f.OWASP, f.ID
		for _, l := range f.Locations[1:] {
			out.Also = append(out.Also, place(l))
		}
		for _, l := range f.Chain {
			out.Steps = append(out.Steps, skillpack.Step{Location: place(l), Message: cmp.Or(l.Note, l.Quote), Text: l.Quote})
		}
		run.Findings = append(run.Findings, out)
	}
	return report.SARIF(w, run)
}

// ruleOf has the band in its id, because GitHub ranks an alert by its rule alone.
func ruleOf(f *result.Finding) skillpack.Rule {
	level := skillpack.Severity(f.Severity)
	if f.Severity == severity.Info {
		level = skillpack.Low
	}
	return skillpack.Rule{ID: fmt.Sprintf("CWE-%d/%s", f.CWE, f.Severity), Severity: level, Summary: f.CWEName}
}

func place(l record.Location) skillpack.Location {
	return skillpack.Location{File: l.File, Line: l.Line, Column: 1}
}
