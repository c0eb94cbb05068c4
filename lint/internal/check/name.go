package check

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

func nameRules() []skillpack.Rule {
	return []skillpack.Rule{missingName, invalidName, nameMismatch, hidesBuiltIn}
}

var missingName = skillpack.Rule{
	ID: "missing-name", Severity: skillpack.Error,
	Summary: "The frontmatter has no name",
	Reason:  "The specification requires one. Both hosts fall back on the folder's name, but installers and uploads refuse the skill.",
	Example: "---\ndescription: Posts reports.\n---",
	Fix:     "Add `name`, with the folder's name.",
}

var invalidName = skillpack.Rule{
	ID: "invalid-name", Severity: skillpack.Error,
	Summary: "The name is too long, or has characters that the specification forbids",
	Reason:  "A name is 1 to 64 lower-case letters of any script, digits and single inner hyphens. Codex drops a skill with a longer one.",
	Example: "---\nname: Notify Team\ndescription: Posts reports.\n---",
	Fix:     "Rename the skill and its folder, as in `notify-team`.",
}

var nameMismatch = skillpack.Rule{
	ID: "name-mismatch", Severity: skillpack.Error,
	Summary: "The name is not the folder's name",
	Reason:  "Claude Code knows a skill by its folder and Codex by its `name`, so one skill has two names. The specification requires them to be equal.",
	Example: "---\nname: not-the-folder\ndescription: Posts reports.\n---",
	Fix:     "Change the name or the folder, so that they agree.",
}

var hidesBuiltIn = skillpack.Rule{
	ID: "hides-built-in", Severity: skillpack.Warning,
	Summary: "The skill has the name of one of Claude Code's own",
	Reason:  "A project's or a user's skill takes the place of the built-in skill or command of the same name. A plugin's skills have a prefix, and do not.",
	Example: "-- .claude/skills/code-review/SKILL.md --\n---\nname: code-review\ndescription: Reviews code.\n---",
	Fix:     "Give it a name of its own, such as `team-code-review`.",
}

func (s *skill) checkName() {
	d, folder := s.main, path.Base(s.Path)
	if s.targets(hosts.Claude) && !s.InPlugin && s.readBy(hosts.Claude) && slices.Contains(hosts.Claude.BuiltIns, folder) {
		d.reportValue(hidesBuiltIn, "name", "this skill hides Claude Code's own /%s", folder).hint("give it a name of its own, such as team-" + folder)
	}
	_, value := hosts.Field(d.Fields, "name")
	name := hosts.FieldText(d.Fields, "name")
	if name == "" {
		if (value == nil || value.Kind == yaml.ScalarNode) && !d.Guessed() {
			d.reportKey(missingName, "name", "the skill has no name, which the specification requires").as(s.specSeverity()).hint("add the line: name: " + slug(folder))
		}
		return
	}
	s.Name, s.NameAt = name, d.Locate(d.Span(value))
	if length := utf8.RuneCountInString(name); length > hosts.Codex.NameLimit && s.targets(hosts.Codex) {
		d.reportValue(invalidName, "name", "Codex drops this skill: its name has %d characters, and the limit is %d", length, hosts.Codex.NameLimit).
			hint("shorten the name, and the folder's with it")
	} else if flaw := nameFlaw(norm.NFKC.String(name)); flaw != "" {
		cure := "name the skill and its folder " + slug(name)
		if nameFlaw(folder) == "" {
			cure = "write: name: " + folder
		}
		d.reportValue(invalidName, "name", "the specification does not allow a name that %s", flaw).as(s.specSeverity()).hint(cure)
	} else if folder != "." && norm.NFKC.String(name) != norm.NFKC.String(folder) && !s.AtTop {
		d.reportValue(nameMismatch, "name", "Codex calls this skill %q, and Claude Code calls it by its folder, %q", name, folder).as(s.specSeverity())
	}
}

func nameFlaw(name string) string {
	switch {
	case utf8.RuneCountInString(name) > hosts.SpecNameLimit:
		return "is over 64 characters"
	case strings.ContainsFunc(name, unicode.IsSpace):
		return "has a space"
	case name != strings.ToLower(name):
		return "has a capital letter"
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-"):
		return "starts or ends with a hyphen"
	case strings.Contains(name, "--"):
		return "has two hyphens in a row"
	}
	for _, r := range name {
		if r != '-' && !isNameRune(r) {
			return "has the character " + string(r)
		}
	}
	return ""
}

// isNameRune counts marks as letters: many scripts write their vowels with them.
func isNameRune(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

// slug returns the nearest valid name.
func slug(name string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isNameRune(r) }), "-"))
	return strings.TrimSuffix(string(runes[:min(len(runes), hosts.SpecNameLimit)]), "-")
}
