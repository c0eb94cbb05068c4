package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

func printLint(w io.Writer, format string, found *lint.Report, fixed int) error {
	switch format {
	case "json":
		return report.Frame(w, found.Skills, found.Findings)
	case "sarif":
		return report.SARIF(w, lintRun(found.All()))
	case "github":
		return report.Annotations(w, found.All())
	}
	printer := report.NewPrinter(w)
	for _, finding := range found.All() {
		printer.Finding(finding)
		printer.Printf("\n")
	}
	if fixed > 0 {
		printer.Printf("Fixed %s.\n", report.Plural(fixed, "file"))
	}
	printer.Printf("%s", lintSummary(found))
	return printer.Flush()
}

func lintRun(findings skillpack.Findings) report.Run {
	run := report.Run{Version: currentVersion(), Rules: lint.Rules(), Findings: findings}
	for _, finding := range findings {
		isRule := func(rule skillpack.Rule) bool { return rule.ID == finding.Rule }
		if !slices.ContainsFunc(run.Rules, isRule) { // one of a source's
			run.Rules = append(run.Rules, slices.DeleteFunc(allRules(), func(rule skillpack.Rule) bool { return !isRule(rule) })...)
		}
		if lint.IsGap(finding.Rule) {
			run.Gaps = append(run.Gaps, finding.File+": "+finding.Message)
		}
	}
	return run
}

func lintSummary(found *lint.Report) string {
	all := found.All()
	var counts []string
	for _, severity := range []skillpack.Severity{skillpack.Error, skillpack.Warning} {
		if n := all.Count(severity); n > 0 {
			counts = append(counts, report.Plural(n, string(severity)))
		}
	}
	summary := report.Plural(len(found.Skills), "skill") + ": " + cmp.Or(strings.Join(counts, ", "), "no findings")
	if found.Accepted > 0 {
		summary += fmt.Sprintf("; the baseline accepts %s", report.Number(found.Accepted))
	}
	summary += ".\n"
	for _, host := range hosts.All {
		if outcomes := hostOutcomes(found, host); outcomes != "" {
			summary += host.Title + " " + outcomes + ". "
		}
	}
	summary = strings.TrimSpace(summary) + "\n"
	if len(found.Fixes) > 0 {
		summary += fmt.Sprintf("skillpack lint --fix mends %s.\n", report.Plural(len(found.Fixes), "file"))
	}
	return summary
}

func hostOutcomes(found *lint.Report, host *hosts.Host) string {
	counts := map[hosts.Outcome]int{}
	for _, skill := range found.Skills {
		counts[hosts.Outcome(skill.Hosts[host.ID])]++
	}
	var parts []string
	for i, outcome := range []hosts.Outcome{hosts.Loads, hosts.Misread, hosts.Dropped, hosts.Unchecked} {
		if n := counts[outcome]; n > 0 {
			parts = append(parts, []string{"loads ", "misreads ", "drops ", "is unknown for "}[i]+report.Number(n))
		}
	}
	return strings.Join(parts, ", ")
}

// printFixes keeps the standard output a patch.
func printFixes(cmd *cobra.Command, found *lint.Report, strict bool) error {
	printer := report.NewPrinter(cmd.OutOrStdout())
	for _, fix := range found.Fixes {
		before, after, err := readFixed(fix)
		if err != nil {
			return err
		}
		if fix.NewPath == fix.Path {
			printer.Diff(report.Diff(fix.Path, before, after))
		} else {
			printer.Diff(report.Diff(fix.Path, before, nil) + report.Diff(fix.NewPath, nil, after))
		}
	}
	if err := printer.Flush(); err != nil {
		return err
	}
	cmd.PrintErr(lintSummary(found))
	if len(found.Fixes) > 0 {
		return errFailed
	}
	return lintVerdict(found, strict)
}
