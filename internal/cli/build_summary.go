package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/lint"
)

// summarySkills is the most skills that a summary lists.
const summarySkills = 20

func printOutcome(printer *report.Printer, built *compiled, changes owned.Changes) {
	removed := 0
	for _, change := range changes {
		if change.After == nil {
			removed++
		}
	}
	outcome := report.Plural(len(changes)-removed, "file") + " written"
	if len(changes) == 0 {
		outcome = "up to date, nothing written"
	} else if removed > 0 {
		outcome += fmt.Sprintf(", %s removed", report.Number(removed))
	}
	content := report.Plural(len(built.report.Skills), "skill")
	if agents := len(built.source.Agents); agents > 0 {
		content += " and " + report.Plural(agents, "subagent")
	}
	var targets []string
	for _, tree := range built.pack.Trees {
		targets = append(targets, tree.Target)
	}
	printer.Printf("Built %s for %s: %s; %s.\n", built.pack.Name, strings.Join(targets, ", "), content, outcome)
}

func printSummary(printer *report.Printer, built *compiled, out string) {
	if len(built.report.Skills) == 0 {
		return
	}
	printTable(printer, tokenRows(built.report))
	printTable(printer, pairRows(built.source))
	printTable(printer, nextRows(built, out))
}

func printTable(printer *report.Printer, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	printer.Printf("\n")
	table := tabwriter.NewWriter(printer, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, report.Escape(strings.Join(row, "\t"))) // errors surface in the printer's Flush
	}
	_ = table.Flush()
}

func tokenRows(found *lint.Report) [][]string {
	against := func(used, budget int) string {
		if budget == 0 {
			return report.Number(used)
		}
		return report.Number(used) + "/" + report.Number(budget)
	}
	skills, rows := slices.Clone(found.Skills), [][]string{{"Tokens/budget", "metadata", "body"}}
	if len(skills) > summarySkills {
		slices.SortStableFunc(skills, func(a, b lint.Skill) int {
			return cmp.Compare(b.Tokens.Body*a.Limits.Body, a.Tokens.Body*b.Limits.Body)
		})
		skills, rows[0][0] = skills[:summarySkills/2], "Tokens/budget, the fullest skills"
	}
	for _, skill := range skills {
		rows = append(rows, []string{"  " + skill.Name, against(skill.Tokens.Metadata, skill.Limits.Metadata), against(skill.Tokens.Body, skill.Limits.Body)})
	}
	listing := slices.MaxFunc(found.Listings, func(a, b lint.Listing) int { return cmp.Compare(a.Characters, b.Characters) })
	return append(rows, []string{"  listing: " + against(listing.Characters, listing.Limit) + " characters"})
}

func pairRows(source *matrix.Source) [][]string {
	if len(source.Languages) == 0 {
		return nil
	}
	rows := [][]string{{"Pairs"}}
	for _, class := range source.Classes {
		rows = append(rows, []string{"  " + class.ID})
	}
	for _, language := range source.Languages {
		rows[0] = append(rows[0], language.ID)
		counts := map[string]int{}
		for _, pair := range language.Pairs {
			counts[pair.Class]++
		}
		for i, class := range source.Classes {
			count := "."
			if counts[class.ID] > 0 {
				count = strconv.Itoa(counts[class.ID])
			}
			rows[i+1] = append(rows[i+1], count)
		}
	}
	return rows
}

func nextRows(built *compiled, out string) [][]string {
	pack, skill := built.pack.Name, built.report.Skills[0].Name // the router, if there is one
	folder := filepath.ToSlash(filepath.Clean(out))
	if !filepath.IsAbs(out) && !strings.HasPrefix(folder, "../") {
		folder = strings.TrimSuffix("./"+folder, ".") // a bare a/b would be taken for a GitHub repository
	}
	folder = shellWord(folder)
	rows := [][]string{{"Next"}}
	for _, tree := range built.pack.Trees {
		rows = append(rows, map[string][][]string{
			"claude": {{"  In Claude Code", "/" + skill}},
			"codex":  {{"  In Codex", "$" + skill}},
			"plugin": {
				{"  Claude Code", fmt.Sprintf("claude plugin marketplace add %s && claude plugin install %s@%[2]s, then /%[2]s:%s", folder, pack, skill)},
				{"  Codex", fmt.Sprintf("codex plugin marketplace add %s && codex plugin add %s@%[2]s, then $%[2]s:%s", folder, pack, skill)},
			},
			"zip": {{"  On claude.ai", "upload " + filepath.Join(out, skill+".zip") + " as a skill"}},
		}[tree.Target]...)
	}
	return rows
}
