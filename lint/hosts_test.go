package lint_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/hosttest"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

func project(t *testing.T, files map[string]string) (string, *lint.Report) {
	t.Helper()
	dir := testenv.Folder(t, files)
	return dir, lintFolder(t, dir)
}

func lintFolder(t *testing.T, dir string) *lint.Report {
	t.Helper()
	report, err := lint.Tree(os.DirFS(dir), lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// observe returns each case's outcome in the real hosts.
func observe(t *testing.T, cases []hostCase) (outcomes []map[string]string) {
	t.Helper()
	box, dir, files := hosttest.New(t), t.TempDir(), map[string]string{}
	box.Setenv("SLASH_COMMAND_TOOL_CHAR_BUDGET", "1000000")
	for _, c := range cases {
		files[".claude/skills/"+c.path], files[".agents/skills/"+c.path] = c.content, c.content
	}
	testenv.WriteFiles(t, dir, files)
	claude, codex := box.Claude(dir), box.Codex(dir)
	for _, c := range cases {
		outcome := func(listed bool, description string) string {
			if !listed {
				return "dropped"
			} else if !hosts.SameText(description, c.meant) {
				return "misread"
			}
			return "loads"
		}
		description, listed := claude.Skills[path.Dir(c.path)]
		if strings.Contains(c.content, "disable-model-invocation: true") { // only the user is offered it, with no description
			description, listed = c.meant, slices.Contains(claude.Commands, path.Dir(c.path))
		}
		name, loaded := codex.Paths[".agents/skills/"+c.path]
		inCodex := outcome(loaded, codex.Skills[name])
		if inCodex == "loads" && len(c.meant) > 1000 { // the cut shows only in the prompt, which has room for few skills
			alone := t.TempDir()
			testenv.WriteFiles(t, alone, map[string]string{".agents/skills/" + c.path: c.content})
			if box.CodexPrompt(alone).Text(c.meant) == "" {
				inCodex = "misread"
			}
		}
		outcomes = append(outcomes, map[string]string{"claude": outcome(listed, description), "codex": inCodex})
	}
	return outcomes
}

func TestPredictionsMatchTheRealHosts(t *testing.T) {
	cases := append(recordedCases(t), generatedCases(4, 400)...)
	kinds := map[string]int{}
	for i, seen := range observe(t, cases) {
		kinds[fmt.Sprint(seen)]++
		if predicted := cases[i].lint(t).Skills[0].Hosts; fmt.Sprint(predicted) != fmt.Sprint(seen) {
			t.Errorf("%q\npredicted %v, observed %v", cases[i].content, predicted, seen)
		}
	}
	if t.Log(kinds); len(kinds) < 6 {
		t.Errorf("the cases have only these outcomes: %v", kinds)
	}
}

func TestFixedSkillsLoadInTheRealHosts(t *testing.T) {
	var cases []hostCase
	for _, c := range append(recordedCases(t), generatedCases(5, 400)...) {
		if after, changed := c.fixed(t); c.clear || changed && after.lint(t).Skills[0].Findings.Count(skillpack.Error) == 0 {
			cases = append(cases, after)
		}
	}
	for i, seen := range observe(t, cases) {
		if seen["claude"] != "loads" || seen["codex"] != "loads" {
			t.Errorf("%q: %v", cases[i].content, seen)
		}
	}
}

func plainSkill(name string) string {
	return "---\nname: " + name + "\ndescription: Posts reports.\n---\nText.\n"
}

func TestPlacesMatchTheRealHosts(t *testing.T) {
	box, files := hosttest.New(t), map[string]string{"elsewhere/linked.md": plainSkill("linked")}
	for _, dir := range []string{
		".claude/skills/one", ".claude/skills/a/two", ".claude/skills/one/inner", ".claude/skill/typo", ".claude/bare", ".agents/skills/first", ".agents/skills/first/nested",
		".codex/skills/a/b/c/d/e/six", ".codex/skills/a/b/c/d/e/f/seven", ".codex/skills/.old/hidden", ".agents/loose",
	} {
		files[dir+"/SKILL.md"] = plainSkill(path.Base(dir))
	}
	dir, _ := project(t, files)
	for _, top := range []string{".claude", ".agents"} {
		link := filepath.Join(dir, top, "skills", "linked")
		if err := os.Mkdir(link, 0o755); err != nil || os.Symlink("../../../elsewhere/linked.md", filepath.Join(link, "SKILL.md")) != nil {
			t.Fatal("cannot link", err)
		}
	}
	seen := map[string]hosttest.Loaded{"claude": box.Claude(dir), "codex": box.Codex(dir)}
	for _, skill := range lintFolder(t, dir).Skills {
		host := "codex"
		if strings.HasPrefix(skill.Path, ".claude") {
			host = "claude"
		}
		if _, listed := seen[host].Skills[skill.Name]; listed != (skill.Hosts[host] == "loads") {
			t.Errorf("%s: predicted %s, and %s lists it: %v", skill.Path, skill.Hosts[host], host, listed)
		}
	}
	for _, name := range hosts.Claude.BuiltIns {
		if _, listed := seen["claude"].Skills[name]; !listed && !slices.Contains(seen["claude"].Commands, name) {
			t.Errorf("Claude Code has no built-in %s", name)
		}
	}
}

func TestPluginPlacesMatchTheRealHosts(t *testing.T) {
	box := hosttest.New(t)
	dir, report := project(t, map[string]string{
		".claude-plugin/marketplace.json": `{"name":"m","owner":{"name":"o"},"plugins":[{"name":"p","source":"./"}]}`,
		".claude-plugin/plugin.json":      `{"name":"p","skills":["./more","./skills/team/listed"]}`,
		"skills/usual/SKILL.md":           plainSkill("usual"), "skills/team/listed/SKILL.md": plainSkill("listed"), "more/extra/SKILL.md": plainSkill("extra"),
		"skills/team/deep/SKILL.md": plainSkill("deep"),
	})
	box.InstallPlugin(dir, "p@m")
	for host, loaded := range map[string]hosttest.Loaded{"claude": box.Claude(t.TempDir()), "codex": box.Codex(t.TempDir())} {
		for _, skill := range report.Skills {
			if _, listed := loaded.Skills["p:"+skill.Name]; listed != (skill.Hosts[host] == "loads") {
				t.Errorf("%s: predicted %s, and %s lists it: %v", skill.Path, skill.Hosts[host], host, listed)
			}
		}
	}
}

// Each file hides its skill from the model, unless Codex ignores the file.
func TestSidecarsMatchCodex(t *testing.T) {
	const policy = "policy:\n  allow_implicit_invocation: false\n"
	box, files := hosttest.New(t), map[string]string{}
	for i, content := range []string{
		policy, "\uFEFF" + policy, toUTF16(policy), strings.ReplaceAll(policy, "\n", "\r\n"), strings.ReplaceAll(policy, "false", `"false"`),
		strings.ReplaceAll(policy, "false", "no"), strings.ReplaceAll(policy, "  ", "\t"), policy + "extra: 1\n", policy + "interface: text\n",
		policy + "interface:\n  display_name: 1\n", policy + "interface:\n  default_prompt: Use: this\n", policy + "dependencies:\n  tools: github\n", policy + policy,
	} {
		name := fmt.Sprintf("sidecar-%d-end", i)
		files[".agents/skills/"+name+"/SKILL.md"], files[".agents/skills/"+name+"/agents/openai.yaml"] = plainSkill(name), content
	}
	dir, report := project(t, files)
	prompt := box.CodexPrompt(dir)
	for _, skill := range report.Skills {
		if ignored := prompt.Text(skill.Name) != ""; ignored != (skill.Findings.Count(skillpack.Error) > 0) {
			t.Errorf("%q: Codex ignores it: %v; lint found %v", files[skill.Path+"/agents/openai.yaml"], ignored, skill.Findings)
		}
	}
}

func TestSubagentsMatchClaudeCode(t *testing.T) {
	box, files := hosttest.New(t), map[string]string{}
	for name, keys := range map[string]string{
		"plain": "name: plain\ndescription: Reads.", "unnamed": "description: Reads.", "bare": "name: bare", "colon": "name: colon\ndescription: Use when: asked.",
		"quote": "name: quote\ndescription: \"Reads\" files.", "a-b": "name: a:b\ndescription: Reads.", "team/deep": "name: deep\ndescription: Reads.",
		"wrapped": "name: wrapped\ndescription: Reads\nfiles.",
	} {
		files[".claude/agents/"+name+".md"] = "---\n" + keys + "\n---\nText.\n"
	}
	dir, report := project(t, files)
	loaded := box.Claude(dir).Agents
	for file := range files {
		dropped := slices.ContainsFunc(report.Findings, func(f skillpack.Finding) bool { return f.File == file && strings.Contains(f.Message, "drops") })
		if dropped == slices.Contains(loaded, strings.TrimSuffix(path.Base(file), ".md")) {
			t.Errorf("%s: predicted dropped: %v; Claude Code has %v", file, dropped, loaded)
		}
	}
}

func TestManifestsMatchClaudeCodesValidator(t *testing.T) {
	box := hosttest.New(t)
	const market = `"name":"m","owner":{"name":"o"},"plugins":`
	for _, manifest := range []string{
		`"name":"a"`, `"name":"a b"`, `"name":"A_b","extra":1`, `"version":"1"`, `"name":"a",`, `"name":"a","author":"me"`, `"name":"a","version":1`,
		`"name":"a","keywords":"x"`, `"name":"a","skills":"skills"`, `"name":"a","skills":["./skills"]`, `"name":"a","skills":"./gone"`, `"name":"a","agents":"./skills"`,
		market + `[{"name":"a","source":"./"}]`, market + `[{"name":"a","source":"skills"}]`, market + `[{"name":"a"}]`, market + `[{"name":"a","source":"./../x"}]`,
		market + `[{"name":"a","source":"./"},{"name":"a","source":"./"}]`, market + `[{"name":"a","source":{"source":"github","repo":"a/b"}}]`, `"name":"m","plugins":[]`,
	} {
		name := ".claude-plugin/plugin.json"
		if strings.Contains(manifest, `"plugins"`) {
			name = ".claude-plugin/marketplace.json"
		}
		dir, report := project(t, map[string]string{name: "{" + manifest + "}", "skills/one/SKILL.md": plainSkill("one")})
		if _, err := box.Run(dir, "claude", "plugin", "validate", "."); (err != nil) != (report.Findings.Count(skillpack.Error) > 0) {
			t.Errorf("{%s}: lint found %v, and Claude Code: %v", manifest, report.Findings, err)
		}
	}
}

func TestArgumentsMatchClaudeCode(t *testing.T) {
	lines := []string{
		`echo "$1"`, `echo $0`, `\$1`, `\\$1`, `$1.00`, `$1,000`, `$1, $2`, `$10`, `$1x`, `$1.`, `US$1`, `${1}`, `awk '{print $1}'`, `awk -F: '{print $2, $1}'`,
		`awk 'NR==2 {print $1}'`, `id = $1`, `s/(a)/$1/`,
	}
	body := ""
	for i, line := range lines {
		body += fmt.Sprintf("line%d. %s\n", i, line)
	}
	dir, _ := project(t, map[string]string{".claude/skills/one/SKILL.md": plainSkill("one") + "```\n" + body + "```\n"})
	_, requests := hosttest.New(t).Prompt(dir, "/one ZERO ONE TWO")
	sent := requests[len(requests)-1].Text("line0. ")
	for i, line := range lines {
		_, after, _ := strings.Cut(sent, fmt.Sprintf("line%d. ", i))
		after, _, _ = strings.Cut(after, "\n")
		if replaced := strings.Contains(after, "ONE") || strings.Contains(after, "ZERO"); after == "" || replaced != (hosts.ClaudeArguments([]byte(line)) != nil) {
			t.Errorf("%s became %q", line, after)
		}
	}
}

func TestCommandsMatchClaudeCode(t *testing.T) {
	forms := []string{"!`%s`", "Status: !`%s`", "<!-- !`%s` -->", "```md\nNow !`%s`\n```", "```!\n%s\n```", "`` !`%s` ``", "Wow!`%s`", "`a !`%s`", "! `%s`"}
	body := "---\nname: one\ndescription: Posts.\nallowed-tools: Bash(echo:*)\n---\n"
	for i := range forms {
		forms[i] = fmt.Sprintf(forms[i], fmt.Sprintf("echo mark''%d", i))
		body += forms[i] + "\n\n"
	}
	dir, _ := project(t, map[string]string{".claude/skills/one/SKILL.md": body})
	_, requests := hosttest.New(t).Prompt(dir, "/one")
	for i, form := range forms {
		if ran := requests[len(requests)-1].Text(fmt.Sprint("mark", i)) != ""; ran != (hosts.ClaudeCommands([]byte(form)) != nil) {
			t.Errorf("%q ran: %v", form, ran)
		}
	}
}

func TestFactsAreOfTheInstalledVersions(t *testing.T) {
	box := hosttest.New(t)
	for _, host := range hosts.All {
		if version := box.MustRun(box.Home, host.ID, "--version"); !strings.Contains(version, host.Version) {
			t.Errorf("the table is of %s %s, and the tests run %s", host.Title, host.Version, version)
		}
	}
}
