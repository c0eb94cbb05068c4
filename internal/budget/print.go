package budget

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

const (
	advisedMetadata = 100 // tokens, by the specification
	longestLabel    = 44
)

type view struct {
	*report.Printer
	width int // of the first column
}

// Print writes the report as bars or, if it has been compared, the change.
func (r *Report) Print(w io.Writer) error {
	v := &view{Printer: report.NewPrinter(w)}
	if r.Against != nil {
		v.change(r)
	} else {
		v.skills(r)
		v.listings(r.Listings)
		for _, route := range r.Routes {
			v.parts("Heaviest path from "+report.Escape(route.Router)+": "+report.Plural(route.Tokens, "token"), route.Steps, route.Tokens, false)
		}
	}
	if len(r.Findings) > 0 {
		v.Printf("\nThese counts are incomplete:\n")
		v.Findings(r.Findings)
	}
	return v.Flush()
}

func (v *view) fit(labels ...string) {
	for _, label := range labels {
		v.width = min(max(v.width, utf8.RuneCountInString(report.Escape(label))), longestLabel)
	}
}

// label pads or cuts a name to the first column. A path keeps its end.
func (v *view) label(name string) string {
	runes := []rune(report.Escape(name))
	if len(runes) > v.width {
		runes = append([]rune("…"), runes[len(runes)-v.width+1:]...)
	}
	return fmt.Sprintf("%-*s", v.width, string(runes))
}

// bar draws a count against a scale. If that is a limit, a count over it is marked.
func (v *view) bar(count, scale, width int, isLimit bool) string {
	filled := min((count*width+max(scale, 1)-1)/max(scale, 1), width)
	bar, mark := strings.Repeat("█", filled), " "
	if isLimit && count > scale {
		bar, mark = v.PaintSeverity(bar, skillpack.Error), "!"
	}
	return fmt.Sprintf("%7s %s%s%s", report.Number(count), bar, strings.Repeat("·", width-filled), mark)
}

func (v *view) skills(r *Report) {
	names, most := map[string]int{}, 0
	for _, skill := range r.Skills {
		names[skill.Name]++
		most = max(most, skill.Tokens.References)
	}
	labels := make([]string, len(r.Skills))
	for i, skill := range r.Skills {
		if labels[i] = skill.Name; names[skill.Name] > 1 {
			labels[i] = skill.Path
		}
	}
	total := report.Plural(len(r.Skills), "skill")
	v.fit(append(labels, "Tokens (o200k)", total)...)
	v.Printf("%s %-15s %-25s %s\n", v.label("Tokens (o200k)"), "metadata", "   body", "references")
	for i, s := range r.Skills {
		v.Printf("%s  %s %s %s\n", v.label(labels[i]), v.bar(s.Tokens.Metadata, cmp.Or(s.Budget.Metadata, advisedMetadata), 5, s.Budget.Metadata > 0),
			v.bar(s.Tokens.Body, s.Budget.Body, 16, true), strings.TrimRight(v.bar(s.Tokens.References, most, 8, false), " "))
	}
	if len(r.Skills) > 1 {
		v.Printf("%s  %7s %14s %25s\n", v.label(total), report.Number(r.Total.Metadata), report.Number(r.Total.Body), report.Number(r.Total.References))
	}
	v.Printf("\nA full bar is the budget, and ! is over it. References are drawn against the heaviest.\n")
	if len(r.Skills) == 1 {
		only := r.Skills[0]
		v.parts("Sections of the body", only.Sections, only.Tokens.Body, false)
		v.parts("References, against their budget of "+report.Number(only.Budget.Reference)+" each", only.References, only.Budget.Reference, true)
	}
}

func (v *view) parts(title string, parts []Part, scale int, isLimit bool) {
	if len(parts) == 0 {
		return
	}
	v.Printf("\n%s\n", title)
	v.width = 0
	for _, part := range parts {
		v.fit(part.Name)
	}
	for _, part := range parts {
		v.Printf("  %s %s\n", v.label(part.Name), strings.TrimRight(v.bar(part.Tokens, scale, 24, isLimit), " "))
	}
}

func (v *view) listings(listings []lint.Listing) {
	v.Printf("\nListing: the characters of names and descriptions that are in every conversation\n")
	v.width = 0
	for _, listing := range listings {
		v.fit(listing.Path)
	}
	for _, l := range listings {
		v.Printf("  %s  %-11s %s of %s, %s\n", v.label(l.Path), title(l.Host), v.bar(l.Characters, l.Limit, 16, true),
			report.Number(l.Limit), report.Plural(l.Skills, "skill"))
	}
}

func title(id string) string {
	return hosts.All[slices.IndexFunc(hosts.All, func(host *hosts.Host) bool { return host.ID == id })].Title
}

func (v *view) change(r *Report) {
	c, heading := r.Against, "Tokens (o200k) against "+r.Against.Revision
	if len(c.Skills) == 0 && c.Listings[hosts.Claude.ID] == 0 && c.Listings[hosts.Codex.ID] == 0 {
		v.Printf("No count has changed since %s.\n", report.Escape(c.Revision))
		return
	}
	v.fit(heading)
	for _, skill := range c.Skills {
		v.fit(skill.Path)
	}
	row := func(label string, t Tokens, note string) {
		v.Printf("%s\n", strings.TrimRight(fmt.Sprintf("%s %9s %9s %11s  %s", v.label(label), signed(t.Metadata), signed(t.Body), signed(t.References), note), " "))
	}
	v.Printf("%s %9s %9s %11s\n", v.label(heading), "metadata", "body", "references")
	now := map[string]Skill{}
	for _, skill := range r.Skills {
		now[skill.Path] = skill
	}
	for _, skill := range c.Skills {
		note := skill.Status
		if s := now[skill.Path]; s.Tokens.Body > s.Budget.Body {
			note += v.PaintSeverity(fmt.Sprintf("; its body is %s, over the budget of %s", report.Number(s.Tokens.Body), report.Number(s.Budget.Body)), skillpack.Error)
		}
		row(skill.Path, skill.Tokens, note)
	}
	row("Total", c.Total, "")
	v.Printf("\n")
	for _, host := range hosts.All {
		if characters, listed := c.Listings[host.ID]; listed {
			v.Printf("%s's listing: %s characters\n", host.Title, signed(characters))
		}
	}
	if len(r.Routes) > 0 {
		v.Printf("Heaviest path: %s tokens\n", signed(c.Route))
	}
}

func signed(n int) string {
	if n > 0 {
		return "+" + report.Number(n)
	}
	return report.Number(n)
}
