package check

import (
	"bytes"
	"cmp"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/tokens"
	"github.com/skillpack/skillpack/skillpack"
)

func sizeRules() []skillpack.Rule {
	return []skillpack.Rule{bodyTokens, bodyLines, metadataTokens, referenceTokens}
}

var bodyTokens = skillpack.Rule{
	ID: "body-tokens", Severity: skillpack.Error,
	Summary: "The body is over its budget, by default 5,000 tokens",
	Reason:  "The whole body enters the context whenever the skill is used, and after compaction Claude Code brings back only its first 5,000 tokens.",
	Example: "a SKILL.md of 7,200 tokens",
	Fix:     "Move detail into files under `references/` and link to them, or set `budgets.body`.",
}

var bodyLines = skillpack.Rule{
	ID: "body-lines", Severity: skillpack.Warning,
	Summary: "The body is within its tokens, but over 500 lines",
	Reason:  "The specification advises under 500 lines, with the rest in references that load only when needed. Over a `budgets.lines` that you set, it is an error.",
	Example: "a SKILL.md of 640 short lines",
	Fix:     "Move detail into files under `references/` and link to them, or set `budgets.lines`.",
}

var metadataTokens = skillpack.Rule{
	ID: "metadata-tokens", Severity: skillpack.Error,
	Summary: "The name and description are over `budgets.metadata`",
	Reason:  "They are in the context of every conversation. The specification advises about 100 tokens; many sound skills have more, so there is no default.",
	Example: "-- skillpack.yaml --\nbudgets:\n  metadata: 5\n-- notify/SKILL.md --\n---\nname: notify\ndescription: Posts reports to the team's channel when asked.\n---",
	Fix:     "Shorten the description.",
}

var referenceTokens = skillpack.Rule{
	ID: "reference-tokens", Severity: skillpack.Warning,
	Summary: "A Markdown file beside SKILL.md is over its budget, by default 25,000 tokens",
	Reason:  "Claude Code does not read more than 25,000 tokens of a file at once. Over a `budgets.reference` that you set, it is an error.",
	Example: "references/api.md, of 40,000 tokens",
	Fix:     "Split it by topic, or set `budgets.reference`.",
}

// budgetSeverity makes an error of any budget that the user has set.
func budgetSeverity(rule skillpack.Rule, budget int) skillpack.Severity {
	if budget > 0 {
		return skillpack.Error
	}
	return rule.Severity
}

func (s *skill) checkSize() {
	d, number := s.main, report.Number
	if limit := s.Limits.Metadata; limit > 0 && s.Metadata > limit {
		d.reportValue(metadataTokens, "description", "the name and description are %s tokens, over the budget of %s", number(s.Metadata), number(limit))
	}
	body := d.Data[d.body:]
	first := len(d.Data) - len(bytes.TrimLeft(body, " \t\r\n"))
	if limit := cmp.Or(s.Limits.Body, hosts.SpecBodyTokens); s.Body > limit {
		d.report(bodyTokens, first, len(d.Data), "the body is %s tokens, over the budget of %s", number(s.Body), number(limit)).about("")
		if s.Limits.Lines == 0 {
			return
		}
	}
	lines := bytes.Count(bytes.TrimRight(body, " \t\r\n"), []byte("\n")) + 1
	if limit := cmp.Or(s.Limits.Lines, hosts.SpecBodyLines); lines > limit {
		d.report(bodyLines, first, len(d.Data), "the body is %s lines, over the budget of %s", number(lines), number(limit)).
			as(budgetSeverity(bodyLines, s.Limits.Lines)).about("")
	}
}

func (s *skill) checkReferenceSize(name string, f *file) {
	limit := cmp.Or(s.Limits.Reference, hosts.ClaudeReadTokens)
	if !s.Detail && (len(f.Data) <= limit || tokens.Within(skillpack.Normalize(f.Data), limit)) {
		return
	}
	count := tokens.Count(skillpack.Normalize(f.Data))
	if s.Detail {
		if s.References == nil {
			s.References = map[string]int{}
		}
		s.References[name] = count
	}
	if count > limit {
		f.report(referenceTokens, 0, len(f.Data), "%s is %s tokens, over the budget of %s", name, report.Number(count), report.Number(limit)).
			as(budgetSeverity(referenceTokens, s.Limits.Reference)).about("").cause("size")
	}
}
