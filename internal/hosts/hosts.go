// Package hosts holds what is known of the programs that load skills, and predicts what each makes of a SKILL.md.
//
// The facts were observed on the versions below, except those marked as documented. The tests of lint
// check them against the real programs.
package hosts

import "strings"

// A Host is a program that loads skills.
type Host struct {
	ID, Title, Version string

	// SkillFolders hold skills, in a project and at home. The first is the one to install into.
	SkillFolders []string
	// AgentFolder holds subagents, in files that end in AgentExtension.
	AgentFolder, AgentExtension string
	// Depth is how many folders down from a skill folder a SKILL.md may be.
	Depth int

	NameLimit        int // characters past which the skill is dropped; 0 for none
	DescriptionLimit int // characters past which the description is cut
	ListingLimit     int // characters for all names and descriptions, at a context of 200,000 tokens (documented)

	// BuiltIns are the host's own skills and commands, which a project's skill of the same name hides.
	BuiltIns []string
}

// The hosts.
var (
	Claude = &Host{
		ID: "claude", Title: "Claude Code", Version: "2.1.358",
		SkillFolders: []string{".claude/skills"}, AgentFolder: ".claude/agents", AgentExtension: ".md", Depth: 1,
		DescriptionLimit: 1536, ListingLimit: 8000,
		BuiltIns: []string{
			"agents", "batch", "claude-api", "clear", "code-review", "compact", "config", "context", "dataviz", "debug",
			"deep-research", "doctor", "effort", "fewer-permission-prompts", "init", "insights", "keybindings-help", "loop",
			"mcp", "model", "plugin-authoring", "recap", "rename", "run", "security-review", "simplify", "update-config",
			"usage", "verify", "workflow-authoring",
		},
	}
	Codex = &Host{
		ID: "codex", Title: "Codex", Version: "0.177.4",
		SkillFolders: []string{".agents/skills", ".codex/skills"}, AgentFolder: ".codex/agents", AgentExtension: ".toml", Depth: 6,
		NameLimit: 64, DescriptionLimit: 1024, ListingLimit: 8000,
	}
	All = []*Host{Claude, Codex}
)

// IDs returns the id of each of All.
func IDs() []string {
	ids := make([]string, len(All))
	for i, host := range All {
		ids[i] = host.ID
	}
	return ids
}

// The limits of the specification at agentskills.io, in characters, and its advice on size.
const (
	SpecNameLimit          = 64
	SpecDescriptionLimit   = 1024
	SpecCompatibilityLimit = 500
	SpecBodyTokens         = 5000
	SpecBodyLines          = 500
)

// ClaudeReadTokens is the most that Claude Code reads of a file in one go (documented).
const ClaudeReadTokens = 25_000

// A Type is what a frontmatter key holds.
type Type int

// The types of value.
const (
	Text  Type = iota
	Words      // text, or a list of texts
	Flag
	Mapping
	Any
)

// A Key is one key of a skill's frontmatter.
type Key struct {
	Name    string
	Type    Type
	Spec    bool     // the others are Claude Code's own (documented)
	Prose   bool     // its value is a phrase, in which YAML's symbols are meant as text
	Choices []string // the only values, if it has few
}

// Keys are the keys that a host gives a meaning to.
var Keys = []Key{
	{Name: "name", Spec: true},
	{Name: "description", Spec: true, Prose: true},
	{Name: "license", Spec: true},
	{Name: "compatibility", Spec: true, Prose: true},
	{Name: "metadata", Spec: true, Type: Mapping},
	{Name: "allowed-tools", Spec: true, Type: Words},
	{Name: "when_to_use", Prose: true},
	{Name: "argument-hint", Type: Words, Prose: true},
	{Name: "arguments", Type: Words},
	{Name: "disable-model-invocation", Type: Flag},
	{Name: "user-invocable", Type: Flag},
	{Name: "disallowed-tools", Type: Words},
	{Name: "model"},
	{Name: "effort", Choices: []string{"low", "medium", "high", "xhigh", "max"}},
	{Name: "context", Choices: []string{"fork", "inline"}},
	{Name: "agent"},
	{Name: "background", Type: Flag},
	{Name: "hooks", Type: Mapping},
	{Name: "paths", Type: Words},
	{Name: "shell", Choices: []string{"bash", "powershell"}},
}

// ClaudeAgentKeys are the keys of a Claude Code subagent (documented).
var ClaudeAgentKeys = []Key{
	{Name: "name"}, {Name: "description"}, {Name: "model"}, {Name: "color"}, {Name: "initialPrompt"}, {Name: "maxTurns"},
	{Name: "tools", Type: Words}, {Name: "disallowedTools", Type: Words}, {Name: "skills", Type: Words},
	{Name: "mcpServers", Type: Any}, {Name: "hooks", Type: Mapping}, {Name: "background", Type: Flag}, {Name: "isolation"},
	{Name: "permissionMode", Choices: []string{"default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"}},
	{Name: "memory", Choices: []string{"user", "project", "local"}},
	{Name: "effort", Choices: []string{"low", "medium", "high", "xhigh", "max"}},
}

// CodexAgentKeys are the keys that a Codex agent must have. It may have any of Codex's settings besides.
var CodexAgentKeys = []string{"name", "description", "developer_instructions"}

// FindKey returns the key of that name, and whether there is one.
func FindKey(name string) (Key, bool) {
	for _, key := range Keys {
		if key.Name == name {
			return key, true
		}
	}
	return Key{}, false
}

// KeyNames returns the names of Keys.
func KeyNames() []string {
	names := make([]string, len(Keys))
	for i, key := range Keys {
		names[i] = key.Name
	}
	return names
}

// ParseFlag reads a Flag as Claude Code does, which ignores any other spelling.
func ParseFlag(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, false
}
