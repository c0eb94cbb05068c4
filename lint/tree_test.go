package lint_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/lint"
)

func TestHostileSkillsLeaveOthersWhole(t *testing.T) {
	head := func(keys string) string { return "---\nname: notify\ndescription: Posts.\n" + keys + "\n---\n" }
	bomb := "a0: &a0 [x, x, x]"
	for i := range 30 {
		bomb += fmt.Sprintf("\na%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]", i+1, i)
	}
	for name, test := range map[string]struct{ content, says string }{
		"20 MB":         {head("") + strings.Repeat("word ", 4_000_000), "limit of 4 MiB"},
		"deep YAML":     {head("a: " + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)), "64 levels"},
		"alias bomb":    {head(bomb), "aliases"},
		"huge value":    {head("a: " + strings.Repeat("a", 300_000)), "limit of 64 KiB"},
		"huge word":     {head("") + strings.Repeat("a", 300_000), "37,500 tokens"},
		"brackets":      {head("") + "[a](#b)" + strings.Repeat("[", 100_000), "limit of brackets"},
		"huge path":     {head("") + "[a](b" + strings.Repeat("/a", 500_000) + ")", "tokens"},
		"deep TOML key": {"+++\n" + strings.Repeat("a.", 30_000) + "a = 1\n+++\n", "limit of 1,000 keys"},
	} {
		found, err := lint.Tree(with(skillOf(test.content), "other/SKILL.md", plainSkill("other")+"[a](gone.md)"), lint.Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		if said := found.Skills[0].Findings.Error(); !strings.Contains(said, test.says) {
			t.Errorf("%s: %.300s", name, said)
		}
		if other := found.Skills[1]; other.Hosts["codex"] != "loads" || len(other.Findings) != 1 {
			t.Errorf("%s: the other skill got %+v", name, other)
		}
	}
}

func TestSymbolicLinks(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		".agents/skills/real/SKILL.md": plainSkill("real") + "[a](gone.md)", "key": "secret: 123\n", ".claude/skills/leak/keep": "", ".claude/skills/lost/keep": "",
	})
	for link, target := range map[string]string{
		".claude/skills/real": "../../.agents/skills/real", ".claude/skills/up": "..", ".agents/skills/real/self": ".",
		".claude/skills/leak/SKILL.md": "../../../key", ".claude/skills/lost/SKILL.md": "SKILL.md",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			testenv.Missing(t, "symbolic links: %v", err)
		}
	}
	want := []string{
		".agents/skills/real/SKILL.md:6 dead-link!", ".agents/skills/real/self:1 unreadable-file!", ".claude/skills/leak/SKILL.md:1 misplaced-skill",
		".claude/skills/leak/SKILL.md:1 missing-frontmatter!", ".claude/skills/lost/SKILL.md:1 unreadable-file!", ".claude/skills/up:1 unreadable-file!",
	}
	if got := places(t, os.DirFS(dir), lint.Options{}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if said := fmt.Sprintf("%#v", lintFolder(t, dir).All()); strings.Contains(said, "secret") {
		t.Errorf("a linked file is quoted: %s", said)
	}
}

func TestAnyFileStandsForItsSkill(t *testing.T) {
	fsys := with(with(with(skillOf(plainSkill("notify")), "notify/references/a.md", "[a](gone.md)"), "README.md", ""), "other/SKILL.md", "")
	for _, paths := range [][]string{{"notify/references/a.md"}, {"notify/references"}, {"notify/SKILL.md", "README.md", "notify/references/a.md", "notify"}} {
		if got := places(t, fsys, lint.Options{}, paths...); !slices.Equal(got, []string{"notify/references/a.md:1 dead-link!"}) {
			t.Errorf("%v: %v", paths, got)
		}
	}
	with(fsys, "docs/a.md", "")
	for _, paths := range [][]string{{"README.md"}, {"docs"}, {"notify", "docs"}} {
		if _, err := lint.Tree(fsys, lint.Options{}, paths...); !errors.Is(err, lint.ErrNoSkills) {
			t.Errorf("%v: %v", paths, err)
		}
	}
	if _, err := lint.Tree(fsys, lint.Options{}, "gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
}

func TestRepeatsAreOneFinding(t *testing.T) {
	found, err := lint.Tree(skillOf(plainSkill("notify")+"[a](one.md) [b](one.md) [c](two.md) [d](old/a.md) [e](old/b/c.md)"), lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var places []int
	for _, finding := range found.All() {
		places = append(places, 1+len(finding.Also))
	}
	if !slices.Equal(places, []int{2, 1, 2}) {
		t.Errorf("%v: %v", places, found.All())
	}
}

func TestTargets(t *testing.T) {
	fsys := fstest.MapFS{}
	with(fsys, "bom/SKILL.md", "\uFEFF"+plainSkill("bom"))
	with(fsys, "dashes/SKILL.md", "---\nname: dashes\ndescription: A --- b.\n---\n")
	with(fsys, "named/SKILL.md", plainSkill("other"))
	const bom, dashes, name = "bom/SKILL.md:1 byte-order-mark!", "dashes/SKILL.md:3 dashes-in-frontmatter!", "named/SKILL.md:2 name-mismatch"
	for targets, want := range map[string][]string{"": {bom, dashes, name + "!"}, "claude": {dashes, name}, "Codex": {bom, name}, "spec,claude": {bom, dashes, name + "!"}} {
		if got := places(t, fsys, lint.Options{Targets: []string{targets}}); !slices.Equal(got, want) {
			t.Errorf("%q: %v", targets, got)
		}
	}
}

func TestListingIsPerPlugin(t *testing.T) {
	fsys := fstest.MapFS{}
	for name, file := range pluginOf(20, 300) {
		fsys["one/"+name], fsys["two/"+name] = file, file
	}
	if got := places(t, fsys, lint.Options{}); len(got) != 0 {
		t.Errorf("two plugins of 6,000 characters: %v", got)
	}
	if got := places(t, fsys, lint.Options{Listing: 6049}); len(got) != 2 || !strings.HasSuffix(got[0], "listing-size!") {
		t.Errorf("a character over budget: %v", got)
	}
	if got := places(t, fsys, lint.Options{Listing: 6050}); len(got) != 0 {
		t.Errorf("at the budget: %v", got)
	}
}

func TestStoredBaseline(t *testing.T) {
	stored, err := os.ReadFile("testdata/format-1/baseline.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range []string{string(stored), toUTF16(strings.ReplaceAll(string(stored), "\n", "\r\n"))} {
		fsys := with(skillOf(plainSkill("notify")+"\n\nMoved, and reworded: [a](one.md)\n[b](one.md)\n"), "ci/baseline.json", data)
		with(fsys, "skillpack.yaml", "lint:\n  baseline: ci/baseline.json\n")
		if got := places(t, fsys, lint.Options{}); !slices.Equal(got, []string{"notify/SKILL.md:9 dead-link!"}) {
			t.Errorf("got %v", got)
		}
	}
	if _, err := lint.ParseBaseline([]byte(`{"format": 2, "findings": {}}`), "."); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a newer format: %v", err)
	}
}

func TestACopiedPageGivesFewFindings(t *testing.T) {
	page := "[a](a.md) [b](b.md) [c](c.md) [d](d.md) [e](e.md) [f](f.md)"
	fsys := with(skillOf(plainSkill("notify")), "notify/references/api.md", page)
	found, err := lint.Tree(fsys, lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if all := found.All(); len(all) != 3 || len(all[2].Also) != 3 {
		t.Errorf("want 3 findings, the last with 3 other places; got %+v", all)
	}
}
