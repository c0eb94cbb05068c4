package memory

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// DatedRecord returns the path and the text of the page about the run that led to m.
func (m *Memory) DatedRecord(run Run) (name string, text []byte) {
	var page strings.Builder
	linef := func(format string, args ...any) { fmt.Fprintf(&page, format+"\n", args...) }
	r := run.Result
	scope := "the whole repository"
	if r.Since != "" {
		scope = fmt.Sprintf("what changed since %.10s", r.Since)
	}
	linef("# Security review %d, %s\n", m.Reviews, run.Date)
	linef("- Commit: %s", cmp.Or(run.Commit, "none"))
	linef("- Scope: %s, in %s mode", scope, r.Mode)
	linef("- Surfaces: %d read, %d not assessed", r.SurfacesRead(), len(m.NotAssessed))
	for _, s := range r.Scanners {
		linef("- Scanner %s: %s", report.Markdown(s.Name), s.Status)
	}
	linef("- Refuted so far: %s\n\n## Findings\n", report.Plural(len(m.Refuted), "candidate"))
	for _, f := range m.Findings {
		details := ""
		if c := f.Details.open(); c != nil && c.Finding != nil {
			details = fmt.Sprintf(". %s (%s)", report.Markdown(c.Finding.Title), report.Markdown(c.Control().String()))
		}
		linef("- %s: %s, first found %s%s", f.ID, f.State, report.Markdown(f.Found), details)
	}
	if len(m.Findings) == 0 {
		linef("None in what was read.")
	}
	if len(m.Precedents) > 0 {
		linef("\n## Precedents\n")
	}
	for _, p := range m.Precedents {
		linef("- **%s**: %s", report.Markdown(p.ID), report.Markdown(fmt.Sprintf("%s %s Rests on %s.", p.Rule, p.Reason, record.Join(p.RestsOn))))
	}
	stem := strings.TrimSuffix(fmt.Sprintf("%s-%d-%.7s", run.Date, m.Reviews, run.Commit), "-")
	return path.Join(repo.RecordsFolder, stem+".md"), []byte(page.String())
}
