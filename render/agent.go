package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// Tiers map to aliases, which outlive any one model.
var (
	claudeModels = map[string]string{"small": "haiku", "medium": "sonnet", "large": "opus"}
	codexEfforts = map[string]string{"small": "low", "medium": "medium", "large": "high"}
)

var readingTools = []string{"Read", "Grep", "Glob", "LS", "Skill", "WebFetch", "WebSearch"}

// agents builds the subagents into a folder. A file has the subagent's whole
// name, so that two packs with the same roles can share the folder.
func (c *compiler) agents(folder string, to audience) (files []skillpack.File) {
	for _, agent := range c.Agents {
		p := (&builder{compiler: c, audience: to, Skill: &Skill{}}).newPage("", agent.Text)
		file := skillpack.File{Path: folder + "/" + agent.Name}
		if to.host == hosts.Codex.ID {
			file.Path, file.Data = file.Path+hosts.Codex.AgentExtension, p.codexAgent(agent)
		} else {
			file.Path, file.Data = file.Path+hosts.Claude.AgentExtension, p.claudeAgent(agent)
		}
		if !agent.Broken {
			files = append(files, file)
		}
	}
	return files
}

func (p *page) claudeAgent(agent *matrix.Agent) []byte {
	fields := []field{{"name", text(agent.Name)}, {"description", text(strings.TrimSpace(agent.Description))}}
	if len(agent.Tools) > 0 {
		fields = append(fields, field{"tools", text(strings.Join(agent.Tools, ", "))})
	}
	if agent.Model != "" {
		fields = append(fields, field{"model", text(claudeModels[agent.Model])})
	}
	if len(agent.Skills) > 0 {
		skills := &yaml.Node{Kind: yaml.SequenceNode}
		for _, name := range agent.Skills {
			skills.Content = append(skills.Content, text(name))
		}
		fields = append(fields, field{"skills", skills})
	}
	p.frontmatter(agent.Tree, append(fields, passed(agent.Tree, func(key string) bool { return slices.Contains(matrix.AgentKeys, key) })...))
	p.document(p.compiler.document(agent.Path))
	return p.out
}

func (p *page) codexAgent(agent *matrix.Agent) []byte {
	p.document(p.compiler.document(agent.Path))
	instructions := string(bytes.TrimSpace(p.out))
	if len(agent.Skills) > 0 {
		instructions += "\n\nBefore you start, load these skills: " + code(agent.Skills...) + "."
	}
	sandbox := ""
	if len(agent.Tools) > 0 && !slices.ContainsFunc(agent.Tools, func(tool string) bool { return !slices.Contains(readingTools, tool) }) {
		sandbox = "read-only"
	}
	if instructions = strings.TrimSpace(instructions); instructions == "" {
		instructions = agent.Description // Codex refuses an agent with none
	}
	data, _ := toml.Marshal(struct { // strings always encode
		Name         string `toml:"name"`
		Description  string `toml:"description"`
		Effort       string `toml:"model_reasoning_effort,omitempty"`
		Sandbox      string `toml:"sandbox_mode,omitempty"`
		Instructions string `toml:"developer_instructions"`
	}{agent.Name, strings.TrimSpace(agent.Description), codexEfforts[agent.Model], sandbox, instructions})
	return append([]byte(p.notice()), data...)
}
