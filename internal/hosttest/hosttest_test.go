package hosttest

import (
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

const (
	skill = "---\nname: zebra\ndescription: Counts <stripes>.\n---\nCount them all.\n"
	agent = "---\nname: keeper\ndescription: Feeds zebras.\ntools: Read\n---\nYou feed zebras.\n"
)

func TestProject(t *testing.T) {
	box := New(t)
	project := testenv.Folder(t, map[string]string{
		".claude/skills/zebra/SKILL.md": skill,
		".claude/agents/keeper.md":      agent,
		".agents/skills/zebra/SKILL.md": skill,
		".agents/skills/bare/SKILL.md":  "No frontmatter.\n",
	})
	claude, codex := box.Claude(project), box.Codex(project)
	if got := claude.Skills["zebra"]; got != "Counts <stripes>." || !slices.Contains(claude.Agents, "keeper") {
		t.Errorf("Claude Code: description %q, agents %v", got, claude.Agents)
	}
	if got := codex.Skills["zebra"]; got != "Counts <stripes>." || codex.Errors[".agents/skills/bare/SKILL.md"] == "" {
		t.Errorf("Codex: description %q, errors %v", got, codex.Errors)
	}
	if box.CodexPrompt(project).Text("zebra: Counts") == "" {
		t.Error("Codex's prompt does not list the skill")
	}

	box.Script(ToolCall{"Skill", map[string]any{"skill": "zebra"}})
	_, requests := box.Prompt(project, "hi")
	if last := requests[len(requests)-1]; last.Text("Count them all.") == "" || !slices.Contains(last.Tools(), "Skill") {
		t.Errorf("the scripted call did not load the skill; tools: %v", last.Tools())
	}
}

func TestPlugin(t *testing.T) {
	box := New(t)
	marketplace := testenv.Folder(t, map[string]string{
		".claude-plugin/marketplace.json": `{"name":"m","description":"A zoo.","owner":{"name":"o"},"plugins":[{"name":"zoo","source":"./"}]}`,
		".claude-plugin/plugin.json":      `{"name":"zoo","version":"1.0.0","description":"A zoo.","author":{"name":"o"}}`,
		"skills/zebra/SKILL.md":           skill,
	})
	box.MustRun(marketplace, "claude", "plugin", "validate", "--strict", ".")
	if out := box.MustRun(t.TempDir(), "skills", "add", marketplace, "--list"); !strings.Contains(out, "zebra") {
		t.Errorf("skills add --list: %s", out)
	}
	box.InstallPlugin(marketplace, "zoo@m")
	for host, loaded := range map[string]Loaded{"claude": box.Claude(t.TempDir()), "codex": box.Codex(t.TempDir())} {
		if loaded.Skills["zoo:zebra"] != "Counts <stripes>." {
			t.Errorf("%s loaded %v", host, loaded.Skills)
		}
	}
}

func TestOnlyLoopback(t *testing.T) {
	var interfaces []net.Interface
	box := New(t)
	box.check(box.network.do(func() (err error) {
		interfaces, err = net.Interfaces()
		return err
	}))
	for _, each := range interfaces {
		if up, loopback := each.Flags&net.FlagUp != 0, each.Flags&net.FlagLoopback != 0; up != loopback {
			t.Errorf("interface %s has flags %v", each.Name, each.Flags)
		}
	}
}
