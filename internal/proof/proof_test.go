package proof

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/skillpack"
)

// The tests' language is the shell, which starts quickly.
const shellRecipe = `
  files:
    pair.sh: |
      set -e
      want() { test "$@" || { echo assertion failed; exit 1; }; }
      {{setup}}
      {{code}}
      works() {
        {{works}}
      }
      safe() {
        {{safe}}
      }
      "$1"
      echo reached the end
  build: [[sh, -n, pair.sh]]
  run: [sh, "{{dir}}/pair.sh", "{{check}}"]
  passed: ^reached the end$
  failed: ^assertion failed$
  crashed: ^fatal
`

type fences map[string]string

var sound = fences{
	"bad":   `allow() { echo yes; }`,
	"good":  `allow() { if [ "$1" = ann ]; then echo yes; else echo no; fi; }`,
	"works": `want "$(allow ann)" = yes`,
	"safe":  `want "$(allow eve)" = no`,
}

// pairText is the sound pair with some fences changed. "-" leaves one out.
func pairText(changes fences) string {
	all := maps.Clone(sound)
	maps.Copy(all, changes)
	text := "---\ntitle: A pair\nlibrary: core\n---\n"
	for _, tag := range slices.Concat(matrix.ShownTags, matrix.ProofTags) {
		if code, ok := all[tag]; ok && code != "-" {
			text += "\n```sh " + tag + "\n" + code + "\n```\n"
		}
	}
	return text
}

func load(t *testing.T, recipe string, pairs ...string) []Case {
	t.Helper()
	testenv.Need(t, "sh")
	files := fstest.MapFS{
		"skillpack.yaml":        {Data: []byte("format: 1\nname: pack\n")},
		"vuln-classes/authz.md": {Data: []byte("---\ntitle: Access\n---\n## Deciding question\n\nWho may?\n")},
		"languages/sh/SKILL.md": {Data: []byte("---\ndescription: Shell.\ndetect: ['*.sh']\nproof:" + recipe + "---\n")},
	}
	for i, text := range pairs {
		files["languages/sh/pairs/authz/"+string(rune('a'+i))+".md"] = &fstest.MapFile{Data: []byte(text)}
	}
	source, err := matrix.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	cases, err := Filter{}.Select(source.Languages)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func options(t *testing.T) Options {
	return Options{Cache: t.TempDir(), Jobs: 4, Progress: func(string) {}}
}

func run(t *testing.T, cases []Case, options Options) []Result {
	t.Helper()
	results, err := Run(t.Context(), cases, options)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func wantStatus(t *testing.T, results []Result, status Status) {
	t.Helper()
	for _, r := range results {
		if r.Status != status {
			t.Fatalf("%s is %s, want %s: %+v\n%s", r.Path, r.Status, status, r.Finding, r.Output)
		}
	}
}

func TestVerdicts(t *testing.T) {
	crashOnBad := func(crash string) fences {
		return fences{"safe": `if [ "$(allow eve)" = yes ]; then ` + crash + "; fi"}
	}
	tests := []struct {
		name, recipe string
		changes      fences
		status       Status
		message      string
		line         string // the pair's line that is blamed
	}{
		{name: "sound", status: Proven},
		{name: "safe lookalike", changes: fences{"lookalike": sound["good"]}, status: Proven},
		{name: "unsafe lookalike", changes: fences{"lookalike": sound["bad"]}, status: Failed, message: "safe fails on the lookalike"},
		{name: "swapped", changes: fences{"bad": sound["good"], "good": sound["bad"]}, status: Failed, message: "safe passes on the bad", line: "```sh safe"},
		{name: "good is not mended", changes: fences{"good": sound["bad"]}, status: Failed, message: "safe fails on the good"},
		{name: "good refuses all", changes: fences{"good": "allow() { echo no; }"}, status: Failed, message: "works fails on the good", line: "```sh works"},
		{name: "empty safe", changes: fences{"safe": " "}, status: Failed, message: "safe block is empty", line: "```sh safe"},
		{name: "safe asserts nothing", changes: fences{"safe": ":"}, status: Failed, message: "safe passes"},
		{name: "no safe", changes: fences{"safe": "-"}, status: Failed, message: "safe block"},
		{name: "empty works", changes: fences{"works": ""}, status: Failed, message: "works block"},
		{name: "no proof", changes: fences{"works": "-", "safe": "-"}, status: NotRun, message: "no works and safe"},
		{name: "syntax error", changes: fences{"bad": "allow() ) {"}, status: Broken, message: "bad half does not build"},
		{name: "unknown name", changes: crashOnBad("no_such_function"), status: Broken, message: "no failed assertion"},
		{name: "signal", changes: crashOnBad("kill -KILL $$"), status: Broken, message: "no verdict"},
		{name: "crash after an assertion", changes: crashOnBad("echo fatal; want 1 = 2"), status: Broken, message: "crashed"},
		{name: "time-out", recipe: "  variants: [{timeout: 1}]\n", changes: fences{"works": "echo assertion failed; sleep 600"}, status: Broken, message: "timed out"},
		{name: "early exit", changes: fences{"good": "exit 0"}, status: Broken, message: "exited early"},
		{name: "checks share no files", changes: fences{"setup": "want ! -e mark -a ! -e ~/mark; touch mark ~/mark"}, status: Proven},
		{name: "placeholders in a pair are text", changes: fences{"setup": `want '{{dir}}{{safe}}' = '{''{dir}}{''{safe}}'`}, status: Proven},
		{name: "output names a line", changes: fences{"setup": ":\necho pair.sh:4: wrong; exit 3"}, status: Broken, line: "echo pair.sh:4: wrong; exit 3"},
		{name: "missing requirement", recipe: "  requires: [{run: [sh, -c, exit 1]}]\n", status: NotRun, message: "needs `sh -c exit 1`"},
		{name: "missing program", recipe: "  variants: [{run: [no-such-program]}]\n", status: NotRun, message: "no-such-program"},
		{name: "variant for others", recipe: "  variants: [{fences: [sh], libraries: [other], run: [no-such-program]}]\n", status: Proven},
		{name: "variant for this pair", recipe: "  variants: [{fences: [sh], libraries: [Core], classes: [authz], env: {A: b}}]\n", changes: fences{"setup": `want "$A" = b`}, status: Proven},
		{name: "any exit would fail", recipe: "  variants: [{failed: '.*'}]\n", status: Broken, message: "recipe is invalid"},
		{name: "file outside the folder", recipe: "  variants: [{files: {../x: '{{code}}{{works}}{{safe}}'}}]\n", status: Broken, message: "recipe is invalid"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			results := run(t, load(t, shellRecipe+test.recipe, pairText(test.changes)), options(t))
			wantStatus(t, results, test.status)
			if want := test.status == Proven || test.status == NotRun; Passed(results) != want {
				t.Errorf("Passed is %v", !want)
			}
			if f := results[0].Finding; f != nil && (!strings.Contains(f.Message, test.message) || test.line != "" && f.Excerpt.String() != test.line) {
				t.Errorf("got %q at %q, want %q at %q", f.Message, f.Excerpt, test.message, test.line)
			}
		})
	}
}

func TestEnvironmentIsScrubbed(t *testing.T) {
	t.Setenv("PAIR_SECRET", "leaked")
	t.Setenv("PAIR_KEPT", "mine")
	recipe := shellRecipe + "  env: {PAIR_KEPT: default, PAIR_UNSET: default, REAL_HOME: '{{home}}'}\n  keep-env: [PAIR_KEPT, PAIR_UNSET]\n"
	setup := `want "$PAIR_SECRET/$PAIR_KEPT/$PAIR_UNSET" = /mine/default; want "$HOME" != "$REAL_HOME"`
	wantStatus(t, run(t, load(t, recipe, pairText(fences{"setup": setup})), options(t)), Proven)
}

func TestDependenciesAreInstalledOnce(t *testing.T) {
	recipe := func(version string) string {
		return shellRecipe + `  dependencies:
    files: {manifest: ` + version + `}
    install: [[sh, -ec, 'echo $PWD >> "{{cache}}/log"; mkdir lib; test -z "$OFFLINE"; cp manifest lib/']]
    link: [lib, manifest]
  env: {DIR: "{{dir}}"}
`
	}
	pair := pairText(fences{"setup": `cmp "$DIR/lib/manifest" "$DIR/manifest"`})
	o := options(t)
	for i, step := range []struct {
		version, offline string
		status           Status
		installs         int
	}{{"one", "yes", NotRun, 1}, {"one", "", Proven, 2}, {"one", "yes", Proven, 2}, {"two", "", Proven, 3}} {
		t.Setenv("OFFLINE", step.offline)
		wantStatus(t, run(t, load(t, recipe(step.version), pair, pair, pair), o), step.status)
		log, err := os.ReadFile(filepath.Join(o.Cache, "sh", "cache", "log"))
		if got := strings.Count(string(log), "\n"); err != nil || got != step.installs {
			t.Fatalf("step %d: %d installs, want %d (%v)", i, got, step.installs, err)
		}
	}
}

func TestDependenciesFollowTheCompilersVersion(t *testing.T) {
	recipe := shellRecipe + `  dependencies:
    version: [sh, -c, 'echo ${COMPILER:?}']
    install: [[sh, -ec, 'echo $COMPILER > built-by; echo $COMPILER >> "{{cache}}/log"']]
  env: {DEPS: "{{deps}}"}
  keep-env: [COMPILER]
`
	pair, o := pairText(fences{"setup": `want "$(cat "$DEPS/built-by")" = "$COMPILER"`}), options(t)
	for _, version := range []string{"1", "2", "1"} {
		t.Setenv("COMPILER", version)
		wantStatus(t, run(t, load(t, recipe, pair, pair), o), Proven)
	}
	t.Setenv("COMPILER", "")
	wantStatus(t, run(t, load(t, recipe, pair), o), NotRun)
	if log, err := os.ReadFile(filepath.Join(o.Cache, "sh", "cache", "log")); string(log) != "1\n2\n" {
		t.Errorf("installed for %q, want each version once (%v)", log, err)
	}
}

func TestOnlyKeptFoldersRemain(t *testing.T) {
	cases, o, temp := load(t, shellRecipe, pairText(nil), pairText(fences{"safe": ":"})), options(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	run(t, cases, o)
	o.Keep = true
	kept := run(t, cases, o)[1].Kept
	if left, _ := filepath.Glob(filepath.Join(temp, "*")); !slices.Equal(left, []string{kept}) {
		t.Errorf("left %q, want only %q", left, kept)
	}
}

func TestInterruptedRunHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := options(t)
	o.Progress = func(string) { cancel() }
	if _, err := Run(ctx, load(t, shellRecipe, pairText(fences{"works": "sleep 600"})), o); err == nil {
		t.Error("the run reported results")
	}
}

func TestTextSaysASharedCauseOnce(t *testing.T) {
	recipe := shellRecipe + `  requires: [{run: [sh, -c, "printf '\\033[2J'; exit 1"], hint: install it}]` + "\n"
	o := options(t)
	o.Strict = true
	results := run(t, load(t, recipe, pairText(nil), pairText(nil)), o)
	var out strings.Builder
	if err := WriteText(&out, results); err != nil {
		t.Fatal(err)
	}
	text := out.String()
	if Passed(results) || strings.Count(text, "install it") != 1 || !strings.Contains(text, "b.md") || strings.Contains(text, "\x1b") {
		t.Errorf("passed: %v\n%s", Passed(results), text)
	}
}

func TestBlameReadsEachToolsForm(t *testing.T) {
	pair := load(t, shellRecipe, pairText(nil))[0].Pair
	dir := testenv.Folder(t, map[string]string{"src/p.x": "header\n\t" + sound["safe"] + "\n"})
	tr := trial{pair: pair, half: "bad", dir: dir, recipe: matrix.Recipe{Files: map[string]string{"src/p.x": ""}}}
	for output, want := range map[string]string{
		"./src/p.x:2:7: undefined":   sound["safe"],
		`File "/t/p.x", line 2, in`:  sound["safe"],
		"in /t/p.x on line 2":        sound["safe"],
		"p.x:1: first\np.x(2): then": sound["safe"],
		"app.x:2: another file":      "",
	} {
		if got := tr.blame("bad", output).Excerpt.String(); got != want {
			t.Errorf("%q blames %q, want %q", output, got, want)
		}
	}
}

func TestFillKeepsEveryLine(t *testing.T) {
	line := rapid.SampledFrom([]string{"a", "  b", "", "{{safe}}", "{{dir}}", "$1", "import x", "import y"})
	testenv.Property(t, func(t *rapid.T) {
		code := rapid.SliceOf(line).Draw(t, "code")
		code = append(code, "end")
		var imports, rest []string
		for _, l := range code {
			if !strings.HasPrefix(l, "import") {
				rest = append(rest, "\t"+l)
			} else if !slices.Contains(imports, l) {
				imports = append(imports, l)
			}
		}
		got := fill(fences{"code": strings.Join(code, "\n") + "\n", "safe": "S"}, "^import ", placeholders{"dir": "D"})("{{imports}}\n{{dir}} {{1}}\n\t{{code}}\n")
		if want := strings.Join(imports, "\n") + "\nD {{1}}\n" + strings.Join(rest, "\n") + "\n"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestPairSavedOnWindows(t *testing.T) {
	text := "\ufeff" + strings.ReplaceAll(pairText(nil), "\n", "\r\n")
	wantStatus(t, run(t, load(t, shellRecipe, text), options(t)), Proven)
}

func TestStrictMakesNotRunAnError(t *testing.T) {
	o := options(t)
	o.Strict = true
	if f := run(t, load(t, "\n", pairText(nil)), o)[0].Finding; f.Rule != "pair-not-run" || f.Severity != skillpack.Error {
		t.Errorf("got %+v", f)
	}
}
