package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

func fieldRules() []skillpack.Rule {
	return []skillpack.Rule{missingDescription, valueTooLong, wrongType, unknownKey, uploadRefused}
}

var missingDescription = skillpack.Rule{
	ID: "missing-description", Severity: skillpack.Error,
	Summary: "The description is missing or empty",
	Reason:  "A model chooses a skill by its description. Codex drops a skill that has none, and Claude Code lists the first line of the body instead.",
	Example: "---\nname: notify\ndescription:\n---",
	Fix:     "Say what the skill does, and when to use it.",
}

var valueTooLong = skillpack.Rule{
	ID: "value-too-long", Severity: skillpack.Error,
	Summary: "The description or `compatibility` is over its limit",
	Reason: "The specification allows 1,024 characters of description and 500 of `compatibility`. Codex cuts a description at 1,024, " +
		"and Claude Code cuts it, together with `when_to_use`, at 1,536. The end, which often says when to use the skill, is lost.",
	Example: "a description of 1,100 characters",
	Fix:     "Shorten it, and move the detail into the body.",
}

var wrongType = skillpack.Rule{
	ID: "wrong-type", Severity: skillpack.Error,
	Summary: "A key has a value of the wrong type, or one that is not among its choices",
	Reason: "Claude Code ignores such a value in silence, and Codex drops a skill whose `metadata` is no mapping. " +
		"Breaches that both hosts take, such as nested metadata or a list of `allowed-tools`, are reported only with `--target spec`.",
	Example: "---\nname: notify\ndescription: Posts reports.\ndisable-model-invocation: maybe\n---",
	Fix:     "Write the type or the choice that the message names.",
}

var unknownKey = skillpack.Rule{
	ID: "unknown-key", Severity: skillpack.Warning,
	Summary: "The frontmatter has keys that no host reads",
	Reason: "A misspelt key is ignored, so a restriction can seem to hold when it does not. Claude Code's documented keys are accepted. " +
		"With `--target spec` only the specification's six are, as in uploads to claude.ai, and any other is an error.",
	Example: "---\nname: notify\ndescription: Posts reports.\nallowed_tools: Read\n---",
	Fix:     "Mend the spelling, or move your own keys under `metadata`.",
}

var uploadRefused = skillpack.Rule{
	ID: "upload-refused", Severity: skillpack.Error, Optional: true,
	Summary: "claude.ai and the API refuse the name or the description",
	Reason:  "By their documentation, uploads take no XML tag in the description, and neither `claude` nor `anthropic` in the name.",
	Example: "---\nname: notify\ndescription: Posts <report> files.\n---",
	Fix:     "Reword it.",
}

func (s *skill) checkFields() {
	s.checkDescription()
	var unknown []*yaml.Node
	for entry := range slices.Chunk(s.main.Fields.Content, 2) {
		key, known := hosts.FindKey(entry[0].Value)
		if known && (key.Spec || !s.Spec) {
			s.checkType(key, hosts.Resolve(entry[1]))
		} else if entry[0].Value != "<<" {
			unknown = append(unknown, entry[0])
		}
	}
	s.reportUnknown(unknown)
	if length := utf8.RuneCountInString(hosts.FieldText(s.main.Fields, "compatibility")); length > hosts.SpecCompatibilityLimit {
		s.main.reportValue(valueTooLong, "compatibility", "compatibility has %s characters, and the specification allows %d",
			report.Number(length), hosts.SpecCompatibilityLimit).as(s.specSeverity())
	}
	if s.asked(uploadRefused, s.main.Path) {
		s.checkUpload()
	}
}

func (s *skill) checkDescription() {
	d, description := s.main, s.main.Description()
	if _, value := hosts.Field(d.Fields, "description"); description == "" {
		if (value == nil || value.Kind == yaml.ScalarNode) && !d.Guessed() {
			d.reportKey(missingDescription, "description", "Codex drops this skill, and Claude Code lists its first line of text: it has no description")
		}
		return
	}
	length, inClaude := utf8.RuneCountInString(description), hosts.ClaudeLength(description, hosts.FieldText(d.Fields, "when_to_use"))
	var cuts []string
	if s.targets(hosts.Codex) && length > hosts.Codex.DescriptionLimit {
		cuts = append(cuts, "Codex cuts it at "+report.Number(hosts.Codex.DescriptionLimit))
	}
	if s.targets(hosts.Claude) && inClaude > hosts.Claude.DescriptionLimit {
		cuts = append(cuts, "Claude Code cuts it at "+report.Number(hosts.Claude.DescriptionLimit))
		if inClaude != length {
			cuts[len(cuts)-1] += ", counting " + report.Number(inClaude) + " with when_to_use and escapes"
		}
	}
	if cuts != nil {
		d.reportValue(valueTooLong, "description", "the description has %s characters: %s", report.Number(length), strings.Join(cuts, ", and "))
	} else if length > hosts.SpecDescriptionLimit {
		d.reportValue(valueTooLong, "description", "the description has %s characters, and the specification allows %s",
			report.Number(length), report.Number(hosts.SpecDescriptionLimit)).as(s.specSeverity())
	}
}

func (s *skill) checkType(key hosts.Key, value *yaml.Node) {
	d := s.main
	want := typeFlaw(key, value)
	switch decisive := key.Name == "name" || key.Name == "description" || key.Name == "metadata"; {
	case want != "" && decisive && s.targets(hosts.Codex):
		d.reportValue(wrongType, key.Name, "Codex drops this skill: %s must be %s", key.Name, want).hint(typeHint(key, value))
	case want != "" && key.Spec && (s.Spec || decisive && key.Name != "metadata"):
		d.reportValue(wrongType, key.Name, "the specification requires %s to be %s", key.Name, want).hint(typeHint(key, value))
	case want != "" && s.targets(hosts.Claude) && (!key.Spec || key.Type == hosts.Words):
		d.reportValue(wrongType, key.Name, "Claude Code ignores %s: it must be %s", key.Name, want).hint(typeHint(key, value))
	case s.Spec:
		s.checkSpecType(key, value)
	}
}

// typeFlaw returns what a value should be, or "" if the hosts take it.
func typeFlaw(key hosts.Key, value *yaml.Node) string {
	scalar := value.Kind == yaml.ScalarNode
	_, isFlag := hosts.ParseFlag(value.Value)
	switch {
	case decode.IsNull(value):
	case key.Type == hosts.Mapping && value.Kind != yaml.MappingNode:
		return "a mapping"
	case key.Type == hosts.Flag && !isFlag:
		return "true or false"
	case key.Type == hosts.Words && !key.Prose && value.Kind == yaml.MappingNode:
		return "text or a list"
	case key.Type == hosts.Text && !scalar:
		return "text"
	case key.Choices != nil && !slices.ContainsFunc(key.Choices, func(choice string) bool { return strings.EqualFold(choice, value.Value) }) &&
		(key.Name != "effort" || value.ShortTag() != "!!int"):
		return "one of " + strings.Join(key.Choices, ", ")
	}
	return ""
}

func typeHint(key hosts.Key, value *yaml.Node) string {
	switch {
	case key.Choices != nil:
		return skillpack.ChoiceHint(value.Value, key.Choices)
	case key.Type == hosts.Mapping:
		return "put indented `key: value` lines below it"
	case key.Type == hosts.Flag:
		return "write true or false"
	}
	return "write it on one line, in double quotes"
}

// checkSpecType reports what only the letter of the specification forbids.
func (s *skill) checkSpecType(key hosts.Key, value *yaml.Node) {
	d := s.main
	switch {
	case key.Type == hosts.Mapping && value.Kind == yaml.MappingNode:
		for entry := range slices.Chunk(value.Content, 2) {
			if hosts.Resolve(entry[1]).ShortTag() != "!!str" {
				start, end := d.Span(entry[0])
				d.report(wrongType, start, end, "the specification allows only text in metadata, and %s is not", entry[0].Value).
					hint("put the value in double quotes, on one line").cause("metadata")
			}
		}
	case key.Type == hosts.Mapping:
		d.reportKey(wrongType, key.Name, "the specification requires metadata to be a mapping").hint("fill it, or remove it")
	case key.Type == hosts.Words && (value.Kind != yaml.ScalarNode || separatedByCommas(value.Value)):
		d.reportValue(wrongType, key.Name, "the specification requires allowed-tools to be one line, with spaces between the tools").hint("write: allowed-tools: Read Grep")
	case key.Name == "compatibility" && hosts.FieldText(d.Fields, key.Name) == "":
		d.reportKey(wrongType, key.Name, "the specification does not allow an empty compatibility").hint("fill it, or remove it")
	case value.ShortTag() != "!!str" && !decode.IsNull(value):
		d.reportValue(wrongType, key.Name, "the specification requires %s to be text, and YAML reads this as another type", key.Name).hint("put it in double quotes")
	}
}

func separatedByCommas(tools string) bool {
	depth := 0
	return strings.ContainsFunc(tools, func(r rune) bool {
		depth += strings.Count(string(r), "(") - strings.Count(string(r), ")")
		return r == ',' && depth == 0
	})
}

func (s *skill) reportUnknown(keys []*yaml.Node) {
	if len(keys) == 0 {
		return
	}
	message, severity, known := "no host reads the key %s, and claude.ai refuses an upload that has it", skillpack.Warning, hosts.KeyNames()
	if s.Spec {
		message, severity = "the specification does not allow the key %s", skillpack.Error
		known = slices.DeleteFunc(known, func(name string) bool { key, _ := hosts.FindKey(name); return !key.Spec })
	}
	for _, key := range keys[:min(len(keys), maxRepeats)] {
		hint := "move it under metadata, or remove it"
		if best := suggestKey(key.Value, known); best != "" {
			hint = fmt.Sprintf("did you mean %q?", best)
		}
		start, end := s.main.Span(key)
		s.main.report(unknownKey, start, end, message, strconv.Quote(key.Value)).as(severity).hint(hint).about(key.Value).cause("unknown")
	}
}

func suggestKey(word string, known []string) string {
	if word == "tools" && slices.Contains(known, "allowed-tools") { // a subagent's key
		return "allowed-tools"
	}
	return skillpack.Suggest(word, known)
}

var xmlTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[A-Za-z][^<>]*>`) })

func (s *skill) checkUpload() {
	if tag := xmlTag().FindString(s.main.Description()); tag != "" {
		s.main.reportValue(uploadRefused, "description", "claude.ai and the API refuse a description with the tag %s", tag)
	}
	for _, word := range []string{"claude", "anthropic"} {
		if strings.Contains(strings.ToLower(s.Name), word) {
			s.main.reportValue(uploadRefused, "name", "claude.ai and the API refuse a name with %q in it", word)
		}
	}
}
