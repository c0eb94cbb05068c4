package lint_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/lint"
)

// In testdata/rules, a line that ends in "<- rule, rule" must get those findings, and no other line may get any. A rule
// is marked ! if the finding is an error. The marks are cut off before lint sees the file.
var mark = regexp.MustCompile(`(?m) *<- ([a-z!, -]+)$`)

func TestRules(t *testing.T) {
	archives, _ := filepath.Glob("testdata/rules/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for form, save := range map[string]func(string) string{
			"LF":   func(text string) string { return text },
			"CRLF": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) {
				fsys, want := fstest.MapFS{}, []string{}
				for _, file := range archive.Files {
					fsys[file.Name] = &fstest.MapFile{Data: []byte(save(mark.ReplaceAllString(string(file.Data), "")))}
					want = append(want, marked(file)...)
				}
				slices.Sort(want)
				if diff := cmp.Diff(want, places(t, fsys, lint.Options{})); diff != "" {
					t.Errorf("-want +got:\n%s", diff)
				}
			})
		}
	}
}

func marked(file txtar.File) (want []string) {
	for i, line := range strings.Split(string(file.Data), "\n") {
		if match := mark.FindStringSubmatch(line); match != nil {
			for rule := range strings.SplitSeq(match[1], ", ") {
				want = append(want, fmt.Sprintf("%s:%d %s", file.Name, i+1, rule))
			}
		}
	}
	return want
}

// places lists every place of every finding.
func places(t *testing.T, fsys fs.FS, options lint.Options, paths ...string) []string {
	t.Helper()
	found, err := lint.Tree(fsys, options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{}
	for _, finding := range found.All() {
		for _, at := range append(finding.Also, finding.Location) {
			got = append(got, fmt.Sprintf("%s:%d %s%s", at.File, at.Line, finding.Rule, map[bool]string{true: "!"}[finding.Severity == "error"]))
		}
	}
	slices.Sort(got)
	return got
}

func TestEachExampleBreaksItsRule(t *testing.T) {
	described := map[string]fstest.MapFS{ // the examples that are told in words
		"wrong-encoding":   skillOf(toUTF16(plainSkill("notify"))),
		"value-too-long":   skillOf("---\nname: notify\ndescription: " + strings.Repeat("a", 1100) + "\n---\n"),
		"body-tokens":      skillOf(plainSkill("notify") + strings.Repeat(" word", 7200)),
		"body-lines":       skillOf(plainSkill("notify") + strings.Repeat("a\n", 640)),
		"reference-tokens": with(skillOf(plainSkill("notify")), "notify/references/api.md", strings.Repeat(" word", 40_000)),
		"over-limit":       with(skillOf(plainSkill("notify")), "notify/references/dump.md", strings.Repeat(" word", 4_000_000)),
		"unreadable-file":  {"notify/SKILL.md": {Data: []byte(plainSkill("notify"))}, "notify/api.md": {Data: []byte("gone.md"), Mode: fs.ModeSymlink}},
		"listing-size":     pluginOf(40, 300),
	}
	seen := map[string]bool{}
	for _, rule := range lint.Rules() {
		if seen[rule.ID] || rule.Summary == "" || rule.Reason == "" || rule.Fix == "" {
			t.Errorf("%s is given twice, or lacks help", rule.ID)
		}
		seen[rule.ID] = true
		fsys := described[rule.ID]
		if files := txtar.Parse([]byte(rule.Example)).Files; files != nil {
			fsys = fstest.MapFS{}
			for _, file := range files {
				with(fsys, file.Name, string(file.Data))
			}
		} else if fsys == nil {
			fsys = skillOf(rule.Example + "\n")
		}
		found, err := lint.Tree(fsys, lint.Options{Level: func(id, _ string) string { return map[bool]string{true: "warning"}[id == rule.ID && rule.Optional] }})
		if err != nil {
			t.Fatal(rule.ID, err)
		}
		if all := found.All(); len(all) != 1 || all[0].Rule != rule.ID || all[0].Hint == "" {
			t.Errorf("the example of %s gives %+v", rule.ID, all)
		}
	}
}

func skillOf(content string) fstest.MapFS { return with(fstest.MapFS{}, "notify/SKILL.md", content) }

func with(fsys fstest.MapFS, name, content string) fstest.MapFS {
	fsys[name] = &fstest.MapFile{Data: []byte(content)}
	return fsys
}

func pluginOf(skills, description int) fstest.MapFS {
	fsys := with(fstest.MapFS{}, ".claude-plugin/plugin.json", `{"name": "team"}`)
	for i := range skills {
		with(fsys, fmt.Sprintf("skills/s%d/SKILL.md", i), fmt.Sprintf("---\nname: s%d\ndescription: %s\n---\n", i, strings.Repeat("a", description)))
	}
	return fsys
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	testenv.Golden(t, "../docs/lint-rules.md", []byte("# Lint rules\n\n"+
		"This page is generated from the rules. `skillpack explain RULE` prints the same help, and [lint.md](lint.md) says how to set a rule's level.\n"+
		"In an example, a line such as `-- notify/SKILL.md --` starts a file.\n\n"+report.RuleReference(lint.Rules())))
}
