// Package auditview prints audit results for people and for other programs.
package auditview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// How much is shown without --verbose.
const (
	fewEntries      = 8 // up to this many, entries that pass are shown in full
	findingsPerRule = 3
	itemsPerList    = 10
	unreadPerEntry  = 10
)

// Text prints the entries that need a person, the worst first, then the rest, the notes on the whole set and a summary.
func Text(p *report.Printer, entries []*audit.Entry, notes skillpack.Findings, verbose bool) {
	entries = worstFirst(entries)
	brief := 0
	for _, e := range entries {
		if verbose || e.Verdict != audit.Pass || len(entries) <= fewEntries || changed(e) {
			entry(p, e, verbose)
		} else {
			p.Printf("%s  %s  %s\n", badge(p, e.Verdict), report.Escape(e.Path), p.Paint(glance(e), color.Faint))
			brief++
		}
	}
	for _, note := range notes {
		p.Finding(note)
	}
	if brief > 0 {
		p.Printf("\n--verbose lists the capabilities and notes of those that pass.\n")
	}
	if len(entries) > fewEntries {
		for _, e := range entries[:min(len(entries)-count(entries, audit.Pass), fewEntries)] {
			p.Printf("%s  %s\n", badge(p, e.Verdict), report.Escape(e.Path))
		}
	}
	p.Printf("%s.\n", summary(entries))
	if len(entries) > 0 && count(entries, audit.Pass) == len(entries) {
		p.Printf("A pass means that nothing was found, not that nothing is there.\n")
	}
}

// entry prints one verdict, then its chains, capabilities, changes and what was not read.
func entry(p *report.Printer, e *audit.Entry, verbose bool) {
	p.Printf("%s  %s%s: %s\n", badge(p, e.Verdict), p.Paint(report.Escape(e.Path), color.Bold), report.Escape(role(e)), meaning(e.Verdict))
	findings(p, e, verbose)
	row := func(label, text string) {
		p.Printf("  %s %s\n", p.Paint(fmt.Sprintf("%-16s", label), color.Faint), report.Escape(text))
	}
	most := func(usual int) int {
		if verbose {
			return skillpack.MaxSkillFiles
		}
		return usual
	}
	if e.Opinion != "" {
		row("the judge says", e.Opinion)
	}
	for label, items := range e.Capabilities.All() {
		row(label, report.Some(items, most(itemsPerList)))
	}
	if e.Capabilities.Empty() {
		row("capabilities", "none found")
	}
	for _, f := range e.Accepted {
		row("accepted", fmt.Sprintf("%s at %s:%d, by your policy", f.Rule, f.File, f.Line))
	}
	var inert, unread []string
	for _, u := range e.Unread {
		if u.Inert && u.File != e.Path {
			inert = append(inert, strings.TrimPrefix(u.File, e.Path+"/"))
		} else {
			unread = append(unread, u.File+": "+u.Reason)
		}
	}
	for _, line := range unread[:min(len(unread), most(unreadPerEntry))] {
		row("not read", line)
	}
	if more := len(unread) - most(unreadPerEntry); more > 0 {
		row("not read", fmt.Sprintf("and %d more", more))
	}
	if len(inert) > 0 {
		row("not interpreted", report.Some(inert, most(itemsPerList)))
	}
	row("digest", e.Digest)
	if e.Changes != nil {
		changes(p, e)
	}
	p.Printf("\n")
}

func findings(p *report.Printer, e *audit.Entry, verbose bool) {
	seen, left := map[string]int{}, 0
	for _, f := range e.Findings {
		if seen[f.Rule]++; !verbose && seen[f.Rule] > findingsPerRule {
			left++
			continue
		}
		p.Printf("\n")
		p.Finding(f)
	}
	if left > 0 {
		p.Printf("\n%s of the same rules; --verbose shows all.\n", report.Plural(left, "more finding"))
	}
	if len(e.Findings) > 0 {
		p.Printf("\n")
	}
}

func changes(p *report.Printer, e *audit.Entry) {
	switch {
	case !changed(e):
		p.Printf("\nUnchanged.\n")
		return
	case e.Changes.Against == "":
		p.Printf("\nNew: the earlier version has no such entry.\n")
	default:
		p.Printf("\nChanged since %s:\n", report.Escape(e.Changes.Against))
	}
	for _, phrase := range e.Changes.New() {
		p.Printf("  %s\n", p.PaintSeverity(report.Escape("new: "+phrase), skillpack.Warning))
	}
	if len(e.Changes.New()) == 0 {
		p.Printf("  no new capability\n")
	}
	for label, items := range e.Changes.Lost.All() {
		p.Printf("  gone: %s %s\n", label, report.Escape(strings.Join(items, ", ")))
	}
	if len(e.Changes.Files) == 0 {
		p.Printf("  the earlier files are not at hand, so there is no text diff\n")
	}
	for _, file := range e.Changes.Files {
		p.Diff(file.Diff)
	}
}

func changed(e *audit.Entry) bool { return e.Changes != nil && e.Changes.Against != e.Digest }

func badge(p *report.Printer, verdict audit.Verdict) string {
	paint := map[audit.Verdict]color.Attribute{audit.Block: color.FgRed, audit.Incomplete: color.FgMagenta, audit.Review: color.FgYellow, audit.Pass: color.FgGreen}
	return p.Paint(string(verdict), paint[verdict], color.Bold)
}

func meaning(verdict audit.Verdict) string {
	return map[audit.Verdict]string{
		audit.Block: "do not install this", audit.Incomplete: "part of it could not be checked",
		audit.Review: "read these lines first", audit.Pass: "nothing hostile found",
	}[verdict]
}

// role says what an entry is, where its path does not.
func role(e *audit.Entry) string {
	switch {
	case e.Kind == audit.KindPlugin:
		return " (the plugin's own files)"
	case e.Kind == audit.KindFiles:
		return " (files outside any skill)"
	case e.Path != e.Name && !strings.HasSuffix(e.Path, "/"+e.Name):
		return " (" + e.Name + ")"
	}
	return ""
}

// glance counts what a one-line entry leaves out.
func glance(e *audit.Entry) string {
	var parts []string
	for label, items := range e.Capabilities.All() {
		parts = append(parts, fmt.Sprintf("%s (%d)", label, len(items)))
	}
	if len(e.Findings) > 0 {
		parts = append(parts, report.Plural(len(e.Findings), "note"))
	}
	if len(e.Unread) > 0 {
		parts = append(parts, fmt.Sprintf("%d not interpreted", len(e.Unread)))
	}
	return cmp.Or(strings.Join(parts, ", "), "no capability found")
}

func worstFirst(entries []*audit.Entry) []*audit.Entry {
	order := audit.Verdicts()
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *audit.Entry) int {
		return cmp.Compare(slices.Index(order, a.Verdict), slices.Index(order, b.Verdict))
	})
}

func count(entries []*audit.Entry, verdict audit.Verdict) int {
	n := 0
	for _, e := range entries {
		if e.Verdict == verdict {
			n++
		}
	}
	return n
}

func summary(entries []*audit.Entry) string {
	if len(entries) == 0 {
		return "Nothing is installed"
	}
	skills := 0
	for _, e := range entries {
		if e.Kind == audit.KindSkill {
			skills++
		}
	}
	var subjects, verdicts []string
	if skills > 0 {
		subjects = append(subjects, report.Plural(skills, "skill"))
	}
	if others := len(entries) - skills; others > 0 {
		subjects = append(subjects, report.Plural(others, "set")+" of files outside any skill")
	}
	if len(entries) == 1 && entries[0].Kind == audit.KindFile {
		subjects = []string{"1 file"}
	}
	for _, verdict := range audit.Verdicts() {
		if n := count(entries, verdict); n > 0 {
			verdicts = append(verdicts, report.Number(n)+" "+string(verdict))
		}
	}
	return "Audited " + strings.Join(subjects, " and ") + ": " + strings.Join(verdicts, ", ")
}
