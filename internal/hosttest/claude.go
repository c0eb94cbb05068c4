package hosttest

import (
	"encoding/json"
	"slices"
	"strings"
)

// Loaded is what one host made of a project.
type Loaded struct {
	// Skills maps the name of each skill that the model is told of to its description. The host's own are included.
	// Skills of a plugin are named PLUGIN:NAME.
	Skills map[string]string
	// Commands lists the skills that a user can invoke, among them those hidden from the model (Claude Code only).
	Commands []string
	// Agents lists the subagents (Claude Code only).
	Agents []string
	// Errors maps the path of each SKILL.md that was refused, from the project, to the reason (Codex only).
	Errors map[string]string
	// Paths maps the path of each SKILL.md that loaded, from the project, to its name (Codex only).
	Paths map[string]string
}

const claudeListingHeading = "available for use with the Skill tool"

// Claude starts Claude Code in a project and reports what it loaded. Past its listing budget Claude Code leaves
// descriptions out; Setenv("SLASH_COMMAND_TOOL_CHAR_BUDGET", ...) raises that budget.
func (s *Sandbox) Claude(project string) Loaded {
	s.t.Helper()
	loaded := Loaded{Skills: map[string]string{}}
	out, requests := s.Prompt(project, "hi")
	for line := range strings.Lines(out) {
		var event struct {
			Subtype  string
			Agents   []string
			Commands []string `json:"slash_commands"`
		}
		if json.Unmarshal([]byte(line), &event) == nil && event.Subtype == "init" {
			loaded.Agents, loaded.Commands = event.Agents, event.Commands
		}
	}
	for _, request := range requests {
		if _, listing, ok := strings.Cut(request.Text(claudeListingHeading), claudeListingHeading); ok {
			loaded.Skills = parseClaudeListing(listing)
			return loaded
		}
	}
	s.t.Fatalf("Claude Code sent no skill listing:\n%s", out)
	return loaded
}

// Prompt sends one prompt, such as "/name an argument", to Claude Code. It returns the host's stream of JSON events
// and the requests that it made.
func (s *Sandbox) Prompt(project, prompt string, flags ...string) (string, []Request) {
	s.t.Helper()
	s.Requests()
	out := s.MustRun(project, "claude", slices.Concat([]string{"-p", prompt, "--output-format", "stream-json", "--verbose"}, flags)...)
	return out, s.Requests()
}

// parseClaudeListing reads "- name: description" entries. A description may go on over several lines.
func parseClaudeListing(listing string) map[string]string {
	listing, _, _ = strings.Cut(listing, "\n</system-reminder>")
	skills := map[string]string{}
	for _, entry := range strings.Split(listing, "\n- ")[1:] {
		name, description, _ := strings.Cut(entry, ": ")
		name, _, _ = strings.Cut(name, " (") // "folder (name)" where the two differ
		skills[strings.TrimSpace(name)] = strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(description)
	}
	return skills
}
