package hosts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// An Outcome is what becomes of a skill in a host.
type Outcome string

// The outcomes. Unchecked is for a file past skillpack's own limits.
const (
	Loads     Outcome = "loads"
	Misread   Outcome = "misread"
	Dropped   Outcome = "dropped"
	Unchecked Outcome = "unchecked"
)

// A Reading is what one host makes of a SKILL.md.
type Reading struct {
	Refusal     string     // why the host drops the skill, or ""
	Fields      *yaml.Node // the frontmatter as the host sees it, or nil if it sees none
	Description string     // "" if the host finds none
	Cut         bool       // the description is over the host's limit
}

// Read predicts what the host makes of the bytes of a SKILL.md.
func (h *Host) Read(data []byte) Reading {
	return new(Parser).Read(h, data)
}

// Read is Host.Read, sharing the work of parsing with p's other calls.
func (p *Parser) Read(host *Host, data []byte) Reading {
	if host == Codex {
		return p.readAsCodex(data)
	}
	return p.readAsClaude(data)
}

// Outcome compares the reading with the description that the author meant.
func (r Reading) Outcome(meant string) Outcome {
	switch {
	case r.Refusal != "":
		return Dropped
	case r.Cut || r.Description == "" || !SameText(r.Description, meant):
		return Misread
	}
	return Loads
}

// SameText reports whether two descriptions differ at most in spacing, which the hosts do not keep.
func SameText(a, b string) bool {
	return a == b || oneLine(a) == oneLine(b)
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}

// Listed returns the characters that a skill's name and description take in the host's listing.
func (h *Host) Listed(name string, fields *yaml.Node) int {
	description := FieldText(fields, "description")
	length := utf8.RuneCountInString(description)
	if h == Claude {
		if hidden, _ := ParseFlag(FieldText(fields, "disable-model-invocation")); hidden {
			return 0
		}
		length = ClaudeLength(description, FieldText(fields, "when_to_use"))
	}
	return utf8.RuneCountInString(name) + min(length, h.DescriptionLimit)
}
