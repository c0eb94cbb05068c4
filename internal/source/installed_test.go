package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/hosttest"
	"github.com/skillpack/skillpack/internal/testenv"
)

func writeSkills(t *testing.T, dir string, folders ...string) {
	t.Helper()
	for _, folder := range folders {
		testenv.WriteFiles(t, dir, map[string]string{folder + "/SKILL.md": "---\nname: " + filepath.Base(folder) + "\ndescription: A test's own.\n---\nHello.\n"})
	}
}

func TestInstalledCoversWhatTheHostsLoad(t *testing.T) {
	box, project, market, elsewhere := hosttest.New(t), t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", "")
	testenv.WriteFiles(t, market, map[string]string{
		".claude-plugin/marketplace.json": `{"name":"m","owner":{"name":"o"},"plugins":[{"name":"zoo","source":"./zoo"},{"name":"farm","source":"./farm"}]}`,
		"zoo/.claude-plugin/plugin.json":  `{"name":"zoo","version":"1.0.0"}`,
		"farm/.claude-plugin/plugin.json": `{"name":"farm","version":"1.0.0"}`,
	})
	writeSkills(t, market, "zoo/skills/zebra", "farm/skills/cow")
	box.InstallPlugin(market, "zoo@m")
	box.MustRun(elsewhere, "claude", "plugin", "install", "farm@m", "--scope", "project")
	writeSkills(t, market, "zoo/skills/added-later")
	writeSkills(t, box.Home, ".claude/skills/home-claude", ".agents/skills/home-agents", ".codex/skills/home-codex")
	writeSkills(t, project, ".claude/skills/top", ".agents/skills/group/deep", "a/.claude/skills/middle", "a/.codex/skills/legacy")
	writeSkills(t, elsewhere, "linked")
	testenv.WriteFiles(t, project, map[string]string{"a/b/README.md": "", ".git/HEAD": "ref: refs/heads/main\n"})
	if err := os.Symlink(filepath.Join(elsewhere, "linked"), filepath.Join(project, ".agents/skills/group/linked")); err != nil {
		t.Fatal(err)
	}
	here := filepath.Join(project, "a", "b")

	var loaded, audited []string
	for _, host := range []hosttest.Loaded{box.Claude(here), box.Codex(here)} {
		for name, description := range host.Skills {
			if description == "A test's own." {
				loaded = append(loaded, name[strings.Index(name, ":")+1:])
			}
		}
	}
	folders, err := Installed(here, box.Home)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range slices.DeleteFunc(folders, func(folder string) bool { return filepath.Base(folder) == ".system" }) {
		for e, err := range audit.Scan(t.Context(), audit.Options{}, audit.Target{FS: os.DirFS(folder)}) {
			if err != nil {
				t.Fatal(err)
			}
			if e.Kind == audit.KindSkill {
				audited = append(audited, e.Name)
			}
		}
	}
	set := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	if !slices.Equal(set(audited), set(loaded)) || len(set(loaded)) != 10 {
		t.Errorf("audited %v\nthe hosts load %v", set(audited), set(loaded))
	}
}

func TestInstalledSaysWhatItCouldNotList(t *testing.T) {
	home := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", "")
	writeSkills(t, home, ".claude/skills/notes")
	testenv.WriteFiles(t, home, map[string]string{".claude/plugins/installed_plugins.json": "{", ".claude/skills/.DS_Store": "", ".git": ""})
	if folders, err := Installed(home, home); len(folders) != 1 || err == nil || !strings.Contains(err.Error(), "installed_plugins.json") {
		t.Errorf("%v, %v", folders, err)
	}
}

func TestAProjectsLinksLeadOnlyToWhatHostsLoad(t *testing.T) {
	project, home := t.TempDir(), t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", "")
	writeSkills(t, home, "private/work/notes")
	testenv.WriteFiles(t, home, map[string]string{"private/keys/id": "", "private/deploy.md": ""})
	testenv.WriteFiles(t, project, map[string]string{".git": "", ".claude/skills/.keep": "", ".agents/skills/.keep": ""})
	for _, link := range []string{project + "/.claude/skills/x", project + "/.agents/skills/x", project + "/.claude/commands", home + "/private/again"} {
		if err := os.Symlink(filepath.Join(home, "private"), link); err != nil {
			t.Skip(err)
		}
	}
	folders, err := Installed(project, home)
	for i, folder := range folders {
		folders[i] = filepath.Base(folder)
	}
	if want := []string{"notes", "deploy.md", "SKILL.md"}; err != nil || !slices.Equal(folders, want) {
		t.Errorf("%v, %v; want %v", folders, err, want)
	}
}
