package owned

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/skillpack"
)

type tree = map[string]string

const skills = ".claude/skills/"

func set(files tree) []Set {
	s := Set{Pack: "team", Target: "claude", Scope: []string{skills + "**"}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s.Files = append(s.Files, skillpack.File{Path: skills + name, Data: []byte(files[name])})
	}
	return []Set{s}
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func write(t failer, out string, sets []Set, options Options) Changes {
	t.Helper()
	changes, err := Write(out, sets, options)
	if err != nil {
		t.Fatalf("%v: %v", err, changes.Conflicts())
	}
	return changes
}

// holds requires exactly these files, and no empty folder.
func holds(t failer, out string, want tree) {
	t.Helper()
	got, root := tree{}, os.DirFS(filepath.Join(out, skills))
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if data, _ := fs.ReadFile(root, name); !entry.IsDir() {
			got[name] = string(data)
		} else if below, _ := fs.ReadDir(root, name); len(below) == 0 {
			got[name] = "an empty folder"
		}
		return nil
	})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("files differ:\n%s", diff)
	}
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.Symlink(target, path)); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func refused(t *testing.T, out string, sets []Set, options Options, want string) {
	t.Helper()
	options.Force = true
	_, err := Write(out, sets, options)
	if refusal, ok := errors.AsType[Refusal](err); !ok || !strings.Contains(string(refusal), want) {
		t.Fatalf("got %v, want a refusal with %q", err, want)
	}
}

// Each write stops after some of its steps, as a kill would stop it, and the next must mend that.
func TestAnySequenceOfWritesEndsInTheLastTree(t *testing.T) {
	testenv.Property(t, func(r *rapid.T) {
		out := t.TempDir()
		testenv.WriteFiles(t, out, tree{skills + "a/mine.txt": "mine"})
		for range 4 {
			files := tree{}
			for _, names := range [][]string{{"a/SKILL.md"}, {"a/x", "a/x/y", "a/X"}, {"b/SKILL.md"}, {"b/r/1", "b/r"}} {
				if content := rapid.SampledFrom([]string{"none", "", "one\n", "one\r\n", "two"}).Draw(r, "content"); content != "none" {
					files[rapid.SampledFrom(names).Draw(r, "name")] = content
				}
			}
			sets := set(files)
			if rapid.Bool().Draw(r, "whole") {
				sets[0].Whole = []string{skills + "a", skills + "b"}
			}
			if steps := rapid.IntRange(-6, 6).Draw(r, "steps"); steps >= 0 {
				stopEarly(r, out, sets, steps)
				continue
			}
			write(r, out, sets, Options{})
			files["a/mine.txt"] = "mine"
			holds(r, out, files)
			if again := write(r, out, sets, Options{}); len(again) > 0 {
				r.Fatalf("a second write changed %v", again)
			}
		}
	})
}

func stopEarly(t failer, out string, sets []Set, steps int) {
	p, err := newPlan(out, sets, Options{})
	if err != nil || p.blocked() {
		t.Fatalf("cannot plan: %v", err)
	}
	removals := slices.DeleteFunc(slices.Clone(p.changes), func(c Change) bool { return c.After != nil })
	if err := errors.Join(os.MkdirAll(p.manifests, 0o777), p.begin(), p.remove(removals), p.write(p.changes[:min(steps, len(p.changes))])); err != nil {
		t.Fatalf("%v", err)
	}
}

func TestConflictsChangeNothingUntilForced(t *testing.T) {
	for want, disturb := range map[string]tree{
		"was edited":      {skills + "a/SKILL.md": "edited"},
		"edited after":    {skills + "stale/SKILL.md": "edited"},
		"was not written": {skills + "b/SKILL.md": "hand-written"},
		"where a folder":  {skills + "b": "a file"},
	} {
		t.Run(want, func(t *testing.T) {
			out, next := t.TempDir(), tree{"a/SKILL.md": "2", "b/SKILL.md": "2", "b/more": "2"}
			before := tree{"a/SKILL.md": "1", "stale/SKILL.md": "1"}
			write(t, out, set(before), Options{})
			testenv.WriteFiles(t, out, disturb)
			for name, content := range disturb {
				before[strings.TrimPrefix(name, skills)] = content
			}
			changes, err := Write(out, set(next), Options{})
			if conflicts := changes.Conflicts(); !errors.Is(err, ErrConflict) || len(conflicts) != 1 || !strings.Contains(conflicts[0].Conflict, want) {
				t.Fatalf("got %v, %v", err, conflicts)
			}
			holds(t, out, before)
			write(t, out, set(next), Options{Force: true})
			holds(t, out, next)
		})
	}
}

func TestACRLFCheckoutIsNoEdit(t *testing.T) {
	out := t.TempDir()
	write(t, out, set(tree{"a/SKILL.md": "1\n"}), Options{})
	testenv.WriteFiles(t, out, tree{skills + "a/SKILL.md": "1\r\n"})
	if changes := write(t, out, set(tree{"a/SKILL.md": "1\n"}), Options{}); len(changes) > 0 {
		t.Errorf("changed %v", changes)
	}
	write(t, out, set(tree{"a/SKILL.md": "2\n"}), Options{})
	holds(t, out, tree{"a/SKILL.md": "2\n"})
}

func TestPacksDoNotShareAFile(t *testing.T) {
	out, other := t.TempDir(), set(tree{"a/SKILL.md": "1"})
	write(t, out, set(tree{"a/SKILL.md": "1"}), Options{})
	other[0].Pack = "other"
	if changes, err := Write(out, other, Options{}); !errors.Is(err, ErrConflict) || changes[0].Conflict != "belongs to team" {
		t.Errorf("got %v, %v", changes, err)
	}
}

func TestRefusals(t *testing.T) {
	files := set(tree{"a/SKILL.md": "1"})
	t.Run("an input", func(t *testing.T) {
		out, _ := filepath.EvalSymlinks(t.TempDir())
		refused(t, out, files, Options{Inputs: []string{filepath.Join(out, ".claude")}}, "into the source")
		if entries, _ := os.ReadDir(out); len(entries) > 0 {
			t.Errorf("wrote %v", entries)
		}
	})
	t.Run("a link that leaves", func(t *testing.T) {
		out := t.TempDir()
		link(t, t.TempDir(), filepath.Join(out, ".claude"))
		refused(t, out, files, Options{}, "leads out")
		write(t, out, files, Options{TrustLinks: true})
		holds(t, out, tree{"a/SKILL.md": "1"})
	})
	t.Run("a manifest that leaves its scope", func(t *testing.T) {
		for _, name := range []string{"README.md", skills + "../../README.md", "/etc/hosts"} {
			out := t.TempDir()
			testenv.WriteFiles(t, out, tree{".skillpack/team.claude.json": `{"format":1,"files":{"` + name + `":"0"}}`})
			refused(t, out, files, Options{}, "outside")
		}
	})
	t.Run("a folder with the user's file", func(t *testing.T) {
		out := t.TempDir()
		testenv.WriteFiles(t, out, tree{skills + "a/SKILL.md/mine": "mine"})
		refused(t, out, files, Options{}, "move that away")
	})
}

func TestALinkedSkillIsNeverWrittenThrough(t *testing.T) {
	out, elsewhere := t.TempDir(), t.TempDir()
	link(t, elsewhere, filepath.Join(out, skills, "a"))
	write(t, out, set(tree{"a/SKILL.md": "1"}), Options{Force: true})
	holds(t, out, tree{"a/SKILL.md": "1"})
	if entries, _ := os.ReadDir(elsewhere); len(entries) > 0 {
		t.Errorf("wrote %v", entries)
	}
}

func TestTwoTargetsInOneFolder(t *testing.T) {
	out := t.TempDir()
	testenv.WriteFiles(t, out, tree{".agents/skills/mine": "mine"})
	link(t, "../.agents/skills", filepath.Join(out, ".claude", "skills"))
	both := func(codex string) []Set {
		return append(set(tree{"a/SKILL.md": "1"}), Set{
			Pack: "team", Target: "codex", Scope: []string{".agents/skills/**"},
			Files: []skillpack.File{{Path: ".agents/skills/a/SKILL.md", Data: []byte(codex)}},
		})
	}
	write(t, out, both("1"), Options{})
	holds(t, out, tree{"a/SKILL.md": "1", "mine": "mine"})
	refused(t, out, both("2"), Options{}, "one file on disk")
}

func TestAKillBetweenTwoRenamesLosesNothing(t *testing.T) {
	out := t.TempDir()
	write(t, out, set(tree{"a/SKILL.md": "1"}), Options{})
	testenv.WriteFiles(t, out, tree{skills + "a/mine": "mine", skills + workFolder + "/new/b/half": ""})
	stopEarly(t, out, set(tree{"a/SKILL.md": "2"}), 0)
	if err := replaceInTwoSteps(filepath.Join(out, "missing"), filepath.Join(out, skills, "a")); !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	write(t, out, set(tree{"a/SKILL.md": "3"}), Options{})
	holds(t, out, tree{"a/SKILL.md": "3", "a/mine": "mine"})
}

func TestWritersTakeTurns(t *testing.T) {
	out := t.TempDir()
	var writers sync.WaitGroup
	for _, content := range strings.Split("abcdefgh", "") {
		writers.Go(func() {
			if _, err := Write(out, set(tree{"a/1": content, "b/2": content}), Options{}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	last, _ := os.ReadFile(filepath.Join(out, skills, "a/1"))
	holds(t, out, tree{"a/1": string(last), "b/2": string(last)})
}

func TestStoredManifests(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1/team.claude.json")
	if err != nil {
		t.Fatal(err)
	}
	out, newer := t.TempDir(), strings.Replace(string(sample), `"format": 1`, `"format": 2`, 1)
	testenv.WriteFiles(t, out, tree{".skillpack/team.claude.json": newer, skills + "old/SKILL.md": "old\n"})
	if _, err := Write(out, set(nil), Options{Force: true}); err == nil || !strings.Contains(err.Error(), "upgrade skillpack") {
		t.Errorf("format 2: %v", err)
	}
	holds(t, out, tree{"old/SKILL.md": "old\n"})
	testenv.WriteFiles(t, out, tree{".skillpack/team.claude.json": "\ufeff" + string(sample)})
	write(t, out, set(nil), Options{})
	holds(t, out, tree{})
}
