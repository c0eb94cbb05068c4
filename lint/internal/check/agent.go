package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/lint/internal/header"
	"github.com/skillpack/skillpack/skillpack"
)

var invalidAgent = skillpack.Rule{
	ID: "invalid-agent", Severity: skillpack.Error,
	Summary: "A host drops a subagent, or ignores a part of it",
	Reason: "Claude Code drops a subagent with no name or description in silence, and gives every tool to one that says `allowed-tools` for `tools`. " +
		"A Codex agent is TOML with `name`, `description` and `developer_instructions`. The rules on frontmatter apply to subagents too.",
	Example: "-- .claude/agents/reviewer.md --\n---\nname: reviewer\ndescription: Reviews code.\nallowed-tools: Read\n---",
	Fix:     "Write the key or the type that the message names.",
}

// An Agent is what was learnt of one subagent.
type Agent struct {
	Name   string
	NameAt skillpack.Location
	Notes  []*Note
	Fix    *Fix
}

// ClaudeAgent checks a subagent's Markdown file. A plugin's subagent may take its name from its file.
func ClaudeAgent(path string, data []byte, inPlugin bool, settings Settings) (agent Agent) {
	if !settings.targets(hosts.Claude) {
		return agent
	}
	settings.Spec = false
	d := newDocument(path, data, &agent.Notes)
	harm := func(data []byte, cause header.Cause) string {
		switch reading := hosts.Claude.Read(data); {
		case reading.Fields == nil && !inPlugin:
			return "Claude Code drops this subagent"
		case reading.Fields == nil:
			return "Claude Code ignores all this subagent's frontmatter"
		case cause == header.Dashes || !hosts.SameText(reading.Description, d.Description()):
			return "Claude Code misreads this subagent"
		}
		return ""
	}
	// Only Claude Code reads these files, so what it takes is no flaw.
	d.Problems = slices.DeleteFunc(d.Problems, func(p header.Problem) bool {
		return p.Cause == header.Unquoted && len(d.Problems) == 1 && harm(data, p.Cause) == ""
	})
	agent.Fix = d.reportProblems(&settings, data, harm)
	if d.Fields == nil || d.Guessed() {
		return agent
	}
	_, name := hosts.Field(d.Fields, "name")
	agent.Name, agent.NameAt = hosts.FieldText(d.Fields, "name"), d.Locate(d.Span(name))
	switch {
	case d.Description() == "" && inPlugin:
		d.reportKey(invalidAgent, "description", "the model cannot tell when to use this subagent: it has no description").hint("add one")
	case inPlugin:
	case d.Description() == "":
		d.reportKey(invalidAgent, "description", "Claude Code drops this subagent: it has no description").hint("add one")
	case agent.Name == "":
		d.reportKey(invalidAgent, "name", "Claude Code drops this subagent: it has no name").hint("add one")
	case strings.Contains(agent.Name, ":"):
		d.reportValue(invalidAgent, "name", "Claude Code drops this subagent: its name has a colon").hint("use letters, digits and hyphens")
	}
	d.checkAgentKeys()
	return agent
}

func (d *document) checkAgentKeys() {
	var known []string
	for _, key := range hosts.ClaudeAgentKeys {
		known = append(known, key.Name)
		if _, value := hosts.Field(d.Fields, key.Name); value != nil && typeFlaw(key, value) != "" {
			d.reportValue(invalidAgent, key.Name, "Claude Code ignores %s: it must be %s", key.Name, typeFlaw(key, value)).hint(typeHint(key, value))
		}
	}
	for i := 0; i < min(len(d.Fields.Content), 2*maxRepeats); i += 2 {
		switch name := d.Fields.Content[i].Value; {
		case slices.Contains(known, name):
		case skillpack.Suggest(name, []string{"allowed-tools", "disallowed-tools"}) == "allowed-tools" && hosts.FieldText(d.Fields, "tools") == "":
			d.reportKey(invalidAgent, name, "this subagent gets every tool: Claude Code ignores %s here", name).hint(`did you mean "tools"?`)
		default:
			note := d.reportKey(unknownKey, name, "Claude Code does not read the key %q in a subagent", name).hint("remove it").cause("unknown")
			if best := skillpack.Suggest(name, known); best != "" {
				note.hint(fmt.Sprintf("did you mean %q?", best))
			}
		}
	}
}

// CodexAgent checks an agent's TOML file.
func CodexAgent(path string, data []byte, settings *Settings) (agent Agent) {
	if !settings.targets(hosts.Codex) {
		return agent
	}
	f := newFile(path, skillpack.Decode(data), &agent.Notes)
	// The library has no limit on nesting.
	if decode.CountAny(data, ".[{") > 4000 || len(data) > 4*skillpack.MaxFrontmatterBytes {
		f.report(overLimit, 0, 0, "this file was not checked: it is over the limit of 256 KiB, or of 4,000 dots and brackets")
		return agent
	}
	var values map[string]any
	if err := toml.Unmarshal(data, &values); err != nil {
		parse, _ := errors.AsType[toml.ParseError](err)
		start, end := f.Line(parse.Position.Line)
		f.report(invalidAgent, start, end, "Codex drops this agent: invalid TOML: %s", parse.Message).hint("put text in double quotes")
		return agent
	}
	agent.Name, _ = values["name"].(string)
	agent.NameAt = skillpack.FileStart(path)
	for _, key := range hosts.CodexAgentKeys {
		if text, _ := values[key].(string); strings.TrimSpace(text) == "" {
			f.report(invalidAgent, 0, len(f.Data), "Codex drops this agent: it has no %s", key).about(key).hint("add it, as text").cause("missing")
		}
	}
	return agent
}

// SameAgent is the note for a subagent that has the name of another in its folder.
func SameAgent(agent, other *Agent) *Note {
	finding := duplicateName.At(agent.NameAt, "another subagent in the same folder is named %q, and the host keeps only one", agent.Name).WithHint("%s", hintOf(duplicateName))
	finding.Also = []skillpack.Location{other.NameAt}
	return &Note{Finding: finding, Subject: agent.Name}
}
