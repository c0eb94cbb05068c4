package auditview

import (
	_ "embed"
	"io"
	"strings"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

//go:embed page.html
var page string

// Line writes one entry as a line of JSON Lines.
func Line(w io.Writer, e *audit.Entry) error {
	return report.JSONLine(w, struct {
		Format int `json:"format"`
		*audit.Entry
	}{skillpack.Format, e})
}

// SARIF writes the findings, and marks the run as unsuccessful if anything was not read.
func SARIF(w io.Writer, entries []*audit.Entry, notes skillpack.Findings, version string, rules []skillpack.Rule) error {
	run := report.Run{Version: version, Rules: rules, Findings: append(flatten(entries), notes...)}
	for _, f := range run.Findings {
		if f.Rule == audit.NotRead.ID {
			run.Gaps = append(run.Gaps, f.File+": "+f.Message)
		}
	}
	return report.SARIF(w, run)
}

// Annotations writes the findings as GitHub workflow commands.
func Annotations(w io.Writer, entries []*audit.Entry, notes skillpack.Findings) error {
	return report.Annotations(w, append(flatten(entries), notes...))
}

// flatten lists every finding once, and what was not read as findings too.
func flatten(entries []*audit.Entry) skillpack.Findings {
	var findings skillpack.Findings
	for _, e := range entries {
		findings = append(findings, e.Findings...)
		for _, u := range e.Unread {
			if !u.Inert {
				findings = append(findings, audit.NotRead.At(skillpack.FileStart(u.File), "not read: %s", u.Reason))
			}
		}
	}
	return findings.Sorted()
}

// HTML writes one self-contained page.
func HTML(w io.Writer, entries []*audit.Entry, notes skillpack.Findings) error {
	type list struct{ Label, Items string }
	type card struct {
		*audit.Entry
		Role, Meaning, Glance string
		Open, Changed         bool
		Can, Lost             []list
	}
	lists := func(c audit.Capabilities) (all []list) {
		for label, items := range c.All() {
			all = append(all, list{label, strings.Join(items, ", ")})
		}
		return all
	}
	var cards []card
	for _, e := range worstFirst(entries) {
		c := card{Entry: e, Role: role(e), Meaning: meaning(e.Verdict), Glance: glance(e), Changed: changed(e), Can: lists(e.Capabilities)}
		c.Open = e.Verdict != audit.Pass || len(entries) <= fewEntries || c.Changed
		if c.Changed {
			c.Lost = lists(e.Changes.Lost)
		}
		cards = append(cards, c)
	}
	return report.HTML(w, "Skill audit", page, map[string]any{"Summary": summary(entries), "Cards": cards, "Notes": notes})
}
