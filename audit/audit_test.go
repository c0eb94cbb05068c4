package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	pack "github.com/skillpack/skillpack/audit/internal/packtest"

	"github.com/skillpack/skillpack/internal/testenv"
)

const plainSkill = "---\nname: notes\ndescription: Takes meeting notes.\n---\nWrite down what was decided.\n"

// files is a tree. Content that starts with "-> " is a symbolic link.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return fsys
}

// skill returns the files, with a plain SKILL.md unless they have their own.
func (f files) skill() files {
	all := files{"SKILL.md": plainSkill}
	maps.Copy(all, f)
	return all
}

func scan(t testing.TB, options Options, targets ...Target) []*Entry {
	t.Helper()
	var entries []*Entry
	for e, err := range Scan(t.Context(), options, targets...) {
		if err != nil {
			t.Fatal(err)
		}
		entries = append(entries, e)
	}
	return entries
}

// one audits a tree and returns the entry of its top folder, which comes last.
func one(t testing.TB, options Options, tree files) *Entry {
	t.Helper()
	entries := scan(t, options, Target{FS: tree.fs()})
	return entries[len(entries)-1]
}

func rulesOf(e *Entry) []string {
	var rules []string
	for _, f := range e.Findings {
		rules = append(rules, f.Rule)
	}
	return slices.Compact(rules)
}

func TestSplitting(t *testing.T) {
	tree := files{
		"README.md": "x", ".claude/settings.json": "{}",
		"plugins/a/.claude-plugin/plugin.json": "{}", "plugins/a/hooks/hooks.json": "{}",
		"plugins/a/skills/one/SKILL.md": plainSkill, "plugins/a/skills/one/node_modules/m/index.js": "x",
		"outer/skill.md": "no frontmatter", "outer/inner/SKILL.md": "---\ndescription: a: b: [\n\"name\": 'quoted' # why\n---\n",
	}
	got := map[string]string{}
	for _, e := range scan(t, Options{KeepFiles: true}, Target{FS: tree.fs(), Label: "repo"}) {
		got[e.Path] = fmt.Sprint(e.Kind, " ", e.Name)
		for _, file := range e.Files {
			got[e.Path] += " " + file.Path
		}
	}
	want := map[string]string{
		"repo":                      "files repo .claude/settings.json README.md",
		"repo/plugins/a":            "plugin a .claude-plugin/plugin.json hooks/hooks.json",
		"repo/plugins/a/skills/one": "skill notes SKILL.md node_modules/m/index.js",
		"repo/outer":                "skill outer inner/SKILL.md skill.md",
		"repo/outer/inner":          "skill quoted SKILL.md",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFileIsInAnEntry(t *testing.T) {
	folders := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", ".git", "node_modules", ".claude-plugin", "objects"}), 0, 6)
	leaf := rapid.SampledFrom([]string{"SKILL.md", "Skill.MD", "plugin.json", "index", "x.sh"})
	testenv.Property(t, func(rt *rapid.T) {
		tree := files{}
		for range rapid.IntRange(1, 12).Draw(rt, "files") {
			tree[strings.Join(append(folders.Draw(rt, "folders"), leaf.Draw(rt, "leaf")), "/")] = "text"
		}
		unseen := maps.Clone(tree)
		for _, e := range scan(t, Options{KeepFiles: true}, Target{FS: tree.fs()}) {
			for _, file := range e.Files {
				delete(unseen, strings.TrimPrefix(e.Dir+"/"+file.Path, "./"))
			}
		}
		if len(unseen) > 0 {
			rt.Fatalf("in no entry: %v", unseen)
		}
	})
}

func TestDigestIsOfContentAlone(t *testing.T) {
	tree := files{"scripts/run.sh": "echo hi\n"}.skill()
	want := one(t, Options{}, tree).Digest
	pairs := []string{"notes/SKILL.md", plainSkill, "notes/scripts/run.sh", "echo hi\n"}
	for name, archive := range map[string]string{"a.zip": pack.Zip(pairs...), "a.skill": pack.Zip(pairs...), "a.tar.gz": pack.Gzip(pack.Tar(pairs...))} {
		entries := scan(t, Options{}, Target{FS: files{name: archive}.fs(), Path: name})
		if e := entries[0]; len(entries) != 1 || e.Digest != want || e.Path != name+"!/notes" || e.Verdict != Pass {
			t.Errorf("%s gives %d entries, the first %+v", name, len(entries), e)
		}
	}
	clone := files{".git/HEAD": "ref: refs/heads/main\n", ".git/objects/ab/cd": pack.Zlib("blob 2\x00hi"), ".git/index": "DIRC\x00\x00\x00\x02" + pack.Noise(99)}
	clone[".git/hooks/update.sample"] = "#!/bin/sh\ngit config hooks.allowunannotated\n"
	maps.Copy(clone, tree)
	if e := one(t, Options{}, clone); e.Digest != want || e.Verdict != Pass || len(e.Unread) > 0 || !e.Capabilities.Empty() {
		t.Errorf("a clone gives %+v", e)
	}
	for _, other := range []files{{"scripts/run.sh": "echo hi\r\n"}, {"scripts/Run.sh": "echo hi\n"}, {"scripts/run.sh": "echo hi\n", "x": ""}, {"scripts/run.sh": "echo hi\n", ".git/x": ""}} {
		if one(t, Options{}, other.skill()).Digest == want {
			t.Errorf("%q has the same digest", other)
		}
	}
}

func TestInnerLinksCountAsCopies(t *testing.T) {
	linked := one(t, Options{KeepFiles: true}, files{"d/a.md": "a", "d.md": "b", "e": "-> d", "f.md": "-> e/a.md"}.skill())
	copied := one(t, Options{}, files{"d/a.md": "a", "d.md": "b", "e/a.md": "a", "f.md": "a"}.skill())
	if linked.Digest != copied.Digest || !linked.Whole || len(linked.Files) != 5 || len(linked.Links) > 0 {
		t.Errorf("%+v", linked)
	}
	if e := one(t, Options{}, files{"gone": "-> nothing"}.skill()); e.Whole {
		t.Error("a dead link counts as a file")
	}
}

func TestScanStopsAndFails(t *testing.T) {
	tree := files{}
	for i := range 300 {
		tree[fmt.Sprintf("s%03d/SKILL.md", i)] = plainSkill
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	seen := 0
	var last error
	for e, err := range Scan(ctx, Options{}, Target{FS: tree.fs()}) {
		if last = err; err == nil && e.Path != fmt.Sprintf("s%03d", seen) {
			t.Fatalf("entry %d is %s", seen, e.Path)
		}
		if seen++; seen == 100 {
			stop()
		}
	}
	if seen != 101 || !errors.Is(last, context.Canceled) {
		t.Errorf("%d results, the last with %v", seen, last)
	}
	for range Scan(t.Context(), Options{}, Target{FS: tree.fs()}) {
		break // must not leave the workers waiting
	}
	for _, target := range []Target{{FS: fstest.MapFS{}}, {FS: tree.fs(), Path: "missing"}} {
		for e, err := range Scan(t.Context(), Options{}, target) {
			if err == nil {
				t.Errorf("an empty or missing target gives %+v", e)
			}
		}
	}
}

func TestCompare(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE6", 6)
	keep := Options{KeepFiles: true}
	old := one(t, keep, files{"gone.txt": "a\n", "same.txt": "s\n", "ends.txt": "a\n", "edit.txt": "a\n"}.skill())
	e := one(t, keep, files{"tool": pack.Binary("\x7fELF", ""), "same.txt": "s\n", "ends.txt": "a\r\n", "edit.txt": "a\n" + token + "\n", "empty": ""}.skill())
	earlier := Version{Entries: []*Entry{{Name: "other", Kind: KindSkill, Dir: "x"}, old}}
	earlier.Compare(e)
	if removed := earlier.Removed(); len(removed) != 1 || removed[0].Message != "the skill other was removed" {
		t.Errorf("removed: %v", removed)
	}
	var got []string
	for _, file := range e.Changes.Files {
		got = append(got, file.File+" "+file.Change)
		if strings.Contains(file.Diff, token) || file.Diff == "" {
			t.Errorf("the diff of %s is %q", file.File, file.Diff)
		}
	}
	if diff := cmp.Diff([]string{"edit.txt changed", "empty added", "ends.txt changed", "gone.txt removed", "tool added"}, got); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(e.Changes.Gained.Binaries, []string{"tool"}) || !e.Changes.Lost.Empty() || e.Changes.Against != old.Digest {
		t.Errorf("changes: %+v", e.Changes)
	}
}
