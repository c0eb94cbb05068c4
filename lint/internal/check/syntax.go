package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/lint/internal/header"
	"github.com/skillpack/skillpack/skillpack"
)

// A Fix is a new name or a new start for a file.
type Fix struct {
	Path, NewPath string
	Before, After []byte
}

// Apply returns the file's new content, and false if data is no longer what was checked.
func (f *Fix) Apply(data []byte) ([]byte, bool) {
	rest, ok := bytes.CutPrefix(data, f.Before)
	return slices.Concat(f.After, rest), ok
}

// Detach copies the fix out of the file's memory. It drops the body, which would make a report as large as the tree.
func (f *Fix) Detach() {
	const context = 512
	same := 0
	for same < min(len(f.Before), len(f.After)) && f.Before[len(f.Before)-1-same] == f.After[len(f.After)-1-same] {
		same++
	}
	cut := max(same-context, 0)
	f.Before, f.After = slices.Clone(f.Before[:len(f.Before)-cut]), slices.Clone(f.After[:len(f.After)-cut])
}

// fixHint ends the hint of each finding that a Fix mends.
const fixHint = ", or run: skillpack lint --fix"

// WithdrawFix takes back what the hints promise, for a file that a symbolic link leads to.
func WithdrawFix(notes []*Note) {
	for _, note := range notes {
		note.Hint = strings.Replace(note.Hint, fixHint, "; --fix does not write through a symbolic link", 1)
	}
}

// A harm is what a flaw does to a file in the targeted hosts, as the start of a message. It is "" for none.
type harm func(data []byte, cause header.Cause) string

// checkSyntax predicts each host's outcome, and reports the flaws of the frontmatter with what each one costs.
func (s *skill) checkSyntax(data []byte) {
	d := s.main
	if !d.Has(header.Limit) {
		for _, host := range hosts.All {
			s.Outcomes[host] = d.Parser.Read(host, data).Outcome(d.Description())
		}
	}
	s.Fix = d.reportProblems(s.Settings, data, s.harm)
}

func (s *skill) harm(data []byte, cause header.Cause) string {
	var harms []string
	for _, host := range s.Hosts {
		reading := host.Read(data)
		reading.Cut = false // that is no flaw of syntax, and has a rule of its own
		switch outcome := reading.Outcome(s.main.Description()); {
		case outcome == hosts.Dropped:
			harms = append(harms, host.Title+" drops this skill")
		case reading.Fields == nil:
			harms = append(harms, host.Title+" ignores all its frontmatter")
		case outcome == hosts.Misread:
			harms = append(harms, host.Title+" misreads the description")
		case cause == header.Dashes && host == hosts.Claude:
			harms = append(harms, host.Title+" loses the rest of the frontmatter")
		}
	}
	if slices.Reverse(harms); len(harms) == 1 {
		return strings.Replace(harms[0], "all its", "all the", 1)
	}
	return strings.Join(harms, ", and ")
}

// reportProblems reports the header's problems, and returns the fix for those that were reported, if there is a sure one.
func (d *document) reportProblems(settings *Settings, data []byte, harmOf harm) *Fix {
	if len(d.Problems) == 0 {
		return nil
	}
	var leave []header.Cause
	harms, from := map[header.Cause]string{}, len(*d.notes)
	for _, p := range d.Problems {
		if _, done := harms[p.Cause]; !done && p.Cause != header.Limit {
			harms[p.Cause] = harmOf(d.Mend(p.Cause), p.Cause) // with this flaw alone
		}
		before := len(*d.notes)
		d.reportProblem(settings, p, harms[p.Cause])
		if len(*d.notes) == before && d.repeats[string(p.Cause)] < maxRepeats || settings.Level(string(p.Cause), d.Path) == "off" {
			leave = append(leave, p.Cause)
		}
	}
	mended := d.Fixed(leave...)
	if mended == nil {
		return nil
	}
	for _, note := range (*d.notes)[from:] {
		note.Hint += fixHint
	}
	return &Fix{Path: d.Path, NewPath: d.Path, Before: data, After: mended}
}

func (d *document) reportProblem(settings *Settings, p header.Problem, harm string) {
	rule, message, severity := ruleOf(p.Cause), p.Message, skillpack.Error
	switch {
	case p.Cause == header.Limit:
		message = "the frontmatter was not checked: " + message
	case p.Cause == header.Hash:
	case harm != "":
		message = harm + ": " + message
	case settings.Spec && p.Cause != header.Dashes:
		message = "the specification asks for valid YAML at the top of a UTF-8 file: " + message
	case p.Cause == header.ByteOrderMark, p.Cause == header.Dashes:
		return
	default:
		message, severity = "strict YAML readers refuse this file, though the hosts load it: "+message, skillpack.Warning
	}
	d.report(rule, p.Start, p.End, "%s", message).as(severity).hint(p.Hint).cause(p.Message)
}

// explainOutcomes makes sure that no host fails to load a skill without a finding that says so.
func (s *skill) explainOutcomes() {
	if slices.ContainsFunc(s.Notes, func(n *Note) bool { return n.Severity == skillpack.Error }) || len(s.main.markers) > 0 {
		return
	}
	for _, host := range s.Hosts {
		if outcome := s.Outcomes[host]; outcome == hosts.Dropped {
			s.main.reportKey(ruleOf(header.Invalid), "", "%s drops this skill: %s", host.Title, host.Read(s.main.Original()).Refusal)
		} else if outcome == hosts.Misread {
			s.main.reportValue(ruleOf(header.Invalid), "description", "%s reads the description as %q", host.Title, host.Read(s.main.Original()).Description).
				hint("write it as plain text, in double quotes")
		}
	}
}

func ruleOf(cause header.Cause) skillpack.Rule {
	for _, rule := range syntaxRules() {
		if rule.ID == string(cause) {
			return rule
		}
	}
	return overLimit
}

func syntaxRules() []skillpack.Rule {
	const lost = "Codex drops the skill. Claude Code ignores all its frontmatter, restrictions included, and lists the first line of text as the description; in a plugin it hides the skill from the model."
	rule := func(cause header.Cause, summary, reason, example, fix string) skillpack.Rule {
		return skillpack.Rule{ID: string(cause), Severity: skillpack.Error, Summary: summary, Reason: reason, Example: example, Fix: fix}
	}
	return []skillpack.Rule{
		rule(header.ByteOrderMark, "The file starts with a byte order mark",
			"Some Windows editors put three invisible bytes before the first `---`. Codex then finds no frontmatter, and drops the skill.",
			"\uFEFF---\nname: notify\ndescription: Posts reports.\n---",
			"Save the file as UTF-8 without a BOM. `--fix` does it."),
		rule(header.Encoding, "The file is not UTF-8",
			"Codex drops the skill, and Claude Code reads wrong characters. Windows PowerShell writes UTF-16 with `>`.",
			"a SKILL.md saved as UTF-16 or as Windows-1252",
			"Save the file as UTF-8. `--fix` converts UTF-16, and does not guess at other encodings."),
		rule(header.Missing, "The file has no frontmatter", "Codex drops the skill, and Claude Code lists the first line of text as the description.",
			"# Notify\n\nPost the report.",
			"Start the file with `name` and `description`, between two `---` lines."),
		rule(header.Preamble, "A comment, a blank line or text comes before the frontmatter", lost,
			"<!-- generated -->\n---\nname: notify\ndescription: Posts reports.\n---",
			"Make `---` the first line. `--fix` moves comments down and removes blank lines."),
		rule(header.Fence, "A `---` line of the frontmatter is missing or miswritten", lost,
			"---\nname: notify\ndescription: Posts reports.\n\n# Notify",
			"Put exactly three dashes on a line of their own, above and below the keys. `--fix` does it where the place is clear."),
		rule(header.Foreign, "The frontmatter is TOML or JSON", "The hosts read only YAML. "+lost,
			"+++\nname = \"notify\"\ndescription = \"Posts reports.\"\n+++",
			"Write it as YAML. `--fix` converts it, and keeps the comments."),
		rule(header.Unquoted, "A value needs quotes",
			"YAML gives a meaning to `: ` in a value, and to a quote or a symbol at its start. The hosts retry some such values with quotes, each in its own way. "+
				"If all targeted hosts get it right, this is a warning: other tools still refuse the file.",
			"---\nname: notify\ndescription: **Posts** reports.\n---",
			"Put the value in double quotes. `--fix` does it."),
		rule(header.Hash, "An unquoted ` #` cuts a value short",
			"YAML takes the rest of the line for a comment, so every host drops those words in silence. What reads as a real comment is not reported.",
			"---\nname: notify\ndescription: Posts reports to #general when asked.\n---",
			"Put the value in double quotes. `--fix` does it."),
		rule(header.Dashes, "`---` inside the frontmatter ends it early",
			"Claude Code ends the frontmatter at the first `---`, even in the middle of a line or inside quotes. Codex ends it at an indented `---` line.",
			"---\nname: notify\ndescription: Posts reports --- daily.\n---",
			"Use other punctuation, or write `-\\u002d-` in double quotes. `--fix` does the second."),
		rule(header.Indentation, "A line of the frontmatter is indented with a tab, or wrongly", "YAML takes only spaces, and needs the later lines of a value indented. Codex drops the skill.",
			"---\nname: notify\ndescription: Posts reports\nwhen asked.\n---",
			"Indent with spaces, and line the keys up. `--fix` does it where the meaning is clear."),
		rule(header.Duplicate, "A key is given twice", "Codex drops a skill that repeats a key that it reads, and Claude Code takes the last value.",
			"---\nname: notify\ndescription: Posts reports.\ndescription: Sends reports.\n---",
			"Keep one. `--fix` removes an exact repeat, and does not choose between two values."),
		rule(header.Invalid, "The frontmatter is not YAML that every host reads", lost,
			"---\nname: notify\ndescription:Posts reports.\n---",
			"Write `key: value` lines, indent with spaces, and quote any value that holds symbols."),
	}
}
