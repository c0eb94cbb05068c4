package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/skillpack/skillpack/skillpack"
)

func defaultLevel(rule skillpack.Rule) string {
	if rule.Optional {
		return "off"
	}
	return string(rule.Severity)
}

// RuleList prints one line per rule.
func (p *Printer) RuleList(rules []skillpack.Rule) {
	longest := 0
	for _, rule := range rules {
		longest = max(longest, len(rule.ID))
	}
	for _, rule := range rules {
		p.Printf("%-*s  %-8s  %s\n", longest, rule.ID, defaultLevel(rule), rule.Summary)
	}
}

// Rule prints a rule's help.
func (p *Printer) Rule(rule skillpack.Rule) {
	p.Printf("%s (%s): %s\n\n%s\n\nExample:\n", p.Paint(rule.ID, color.Bold), defaultLevel(rule), rule.Summary, rule.Reason)
	p.indented("    ", rule.Example)
	p.Printf("\nFix: %s\n", rule.Fix)
}

// RuleReference returns the same help as Markdown, for the docs.
func RuleReference(rules []skillpack.Rule) string {
	var page strings.Builder
	page.WriteString("| Rule | Default | Finds |\n|---|---|---|\n")
	for _, rule := range rules {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s |\n", rule.ID, defaultLevel(rule), strings.ReplaceAll(rule.Summary, "|", `\|`))
	}
	for _, rule := range rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s\nFix: %s\n", rule.ID, rule.Reason, CodeFence("text", EscapeLines(rule.Example)), rule.Fix)
	}
	return page.String()
}
