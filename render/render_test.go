package render_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/catalog"
	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/render"
	"github.com/skillpack/skillpack/skillpack"
)

const header = "---\ndescription: D.\n---\n"

func source(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{"skillpack.yaml": {Data: []byte("format: 1\nname: p\nversion: 1.0.0\n")}}
	for file := range slices.Chunk(files, 2) {
		fsys[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return fsys
}

func sample(t *testing.T) fstest.MapFS {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/format-1/source.txtar")
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for _, file := range archive.Files {
		fsys[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return fsys
}

func output(t *testing.T, fsys fs.FS, targets ...string) (files []skillpack.File) {
	t.Helper()
	pack, err := render.Build(fsys, targets...)
	if err != nil {
		t.Fatal(err)
	}
	for _, tree := range pack.Trees {
		files = append(files, tree.Files...)
	}
	return files
}

func TestSampleSource(t *testing.T) {
	for _, target := range config.Targets[:3] {
		var archive txtar.Archive
		for _, file := range output(t, sample(t), target) {
			if file.Executable {
				file.Path += " (executable)"
			}
			archive.Files = append(archive.Files, txtar.File{Name: file.Path, Data: file.Data})
		}
		testenv.Golden(t, "testdata/"+target+".txtar", txtar.Format(&archive))
	}
}

func TestHoweverASourceIsSavedItBuildsTheSameBytes(t *testing.T) {
	crlf := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) }
	utf16 := func(order unicode.Endianness) func([]byte) []byte {
		return func(data []byte) []byte {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(crlf(data))
			return encoded
		}
	}
	want := output(t, sample(t), config.Targets...)
	for name, save := range map[string]func([]byte) []byte{
		"CRLF": crlf, "BOM": func(data []byte) []byte { return append([]byte("\ufeff"), data...) },
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		saved := sample(t)
		for name, file := range saved {
			if !strings.Contains(name, "/assets/") {
				file.Data = save(file.Data)
			}
		}
		if diff := cmp.Diff(want, output(t, saved, config.Targets...)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestTheEmbeddedPackIsTheCatalog(t *testing.T) {
	if diff := cmp.Diff(output(t, os.DirFS("../catalog"), config.Targets...), output(t, catalog.FS, config.Targets...)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryLinkOfThePackStaysInItsSkill(t *testing.T) {
	pack, err := render.Build(catalog.FS, config.Targets...)
	if err != nil {
		t.Fatal(err)
	}
	links := 0
	for _, tree := range pack.Trees {
		for _, built := range tree.Skills {
			skill := skillpack.Skill{Files: built.Files}
			for _, file := range skill.Files {
				for _, link := range markdown.Parse(file.Data, 0).Links {
					target, _, local := markdown.LocalTarget(link.Target)
					if links++; local && target != "" && (strings.Contains(target, "../") || skill.File(path.Join(path.Dir(file.Path), target)) == nil) {
						t.Errorf("%s/%s links to %s", built.Name, file.Path, target)
					}
				}
			}
		}
	}
	if links == 0 {
		t.Error("no link was checked")
	}
}

func TestZipHasOneTopFolderAndOnlySpecKeys(t *testing.T) {
	files := output(t, sample(t), "zip")
	data := files[slices.IndexFunc(files, func(f skillpack.File) bool { return f.Path == "deploy.zip" })].Data
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	main, _ := fs.ReadFile(archive, "deploy/SKILL.md")
	if text := string(main); strings.Contains(text, "disable-model") || !strings.Contains(text, `allowed-tools: "Read Grep"`) {
		t.Error(text)
	}
	if top, _ := fs.ReadDir(archive, "."); len(top) != 1 {
		t.Errorf("top level: %v", top)
	}
	if script, err := fs.Stat(archive, "deploy/scripts/ship"); err != nil || script.Mode()&0o100 == 0 {
		t.Errorf("the script: %v, %v", script, err)
	}
}

func TestAnyDescriptionReachesBothHosts(t *testing.T) {
	words := rapid.SampledFrom([]string{"a", ": ", " #", "-", "---", `"`, "'", `\`, "日本語", "🙂", "[", "{", "*", "&", "%", "`", "\t", "\n", "\u2028", "|"})
	testenv.Property(t, func(r *rapid.T) {
		description := "x" + strings.Join(rapid.SliceOfN(words, 0, 12).Draw(r, "words"), "") + "y"
		main := fmt.Sprintf("---\ndescription: %+q\n---\nBody.\n", description)
		built := output(t, source("skills/a/SKILL.md", main), "claude")[0].Data
		for _, host := range hosts.All {
			if reading := host.Read(built); reading.Outcome(description) != hosts.Loads {
				r.Fatalf("%s reads %+v from\n%s", host.ID, reading, built)
			}
		}
	})
}

func TestMistakesAreFoundAtTheirLine(t *testing.T) {
	const a = "skills/a/SKILL.md"
	bomb := []string{a, header + "<!-- include: ../../0.md -->\n", "15.md", "x"}
	for i := range 15 {
		bomb = append(bomb, fmt.Sprint(i, ".md"), strings.Repeat(fmt.Sprint("<!-- include: ", i+1, ".md -->\n"), 10))
	}
	for want, files := range map[string][]string{
		a + `:5:5: dead link: Notes.md does not exist; did you mean "notes.md"?`: {a, header + "\n[x](Notes.md)", "skills/a/notes.md", ""},
		`this file's folder: did you mean "y.md"?`:                               {a, header, "skills/a/r/x.md", "[y](r/y.md)", "skills/a/r/y.md", ""},
		a + ":4:6: dead link: gone.md":                                           {a, header + "[x]: gone.md\n"},
		a + ":4:11: dead link: gone.png":                                         {a, header + `<img src="gone.png">`},
		a + ":4:26: dead link":                                                   {a, header + "<!-- host: claude -->[x](gone.md)<!-- /host -->"},
		"p.md:1:5: dead link":                                                    {a, header + "[p](../../p.md)", "p.md", "[q](q.md)"},
		a + ":4:5: the link leads out of the source":                             {a, header + "[x](../../../x.md)"},
		a + ":4:5: the link leads out of the source: /etc/hosts":                 {a, header + "[x](/etc/hosts)"},
		a + ":4:1: the include leads out":                                        {a, header + "<!-- include: ../../../x.md -->"},
		"y.md:1:1: the includes form a cycle: x.md -> y.md -> x.md":              {a, header + "<!-- include: ../../x.md -->", "x.md", "<!-- include: y.md -->", "y.md", "<!-- include: x.md -->"},
		"write <!-- include: x.md -->":                                           {a, header + "<!-- inclde: x.md -->"},
		`did you mean "claude"?`:                                                 {a, header + "<!-- host: claud -->"},
		a + ":4:1: the host block is never closed":                               {a, header + "<!-- host: codex -->\n"},
		a + ":4:1: no host block is open":                                        {a, header + "<!-- /host -->\n"},
		"skills/a/b/SKILL.md:1:1: inside the skill a":                            {a, header, "skills/a/b/SKILL.md", header},
		"the folder ../.. holds skills":                                          {a, header + "[all](../..)"},
		"agents/r.md:4:5: a subagent is one file":                                {"agents/r.md", header + "[x](../x.md)", "x.md", ""},
		`did you mean "assets/forms/f.md"?`:                                      {a, header + "[x](forms/f.md)", "skills/a/assets/forms/f.md", ""},
		"is a duplicate":                                                         {a, header, "skills/group/A/SKILL.md", header},
		a + `:2:14: YAML cuts the description at " #"`:                           {a, "---\ndescription: Note: posts to #general\n---\n"},
		"a/SKILL.md is over the limit of 4 MiB":                                  {a, header + strings.Repeat("1", 9000) + " <!-- include: ../../x.md -->", "x.md", strings.Repeat("x\n", 9000)},
		"b/SKILL.md is over the limit of 4 MiB": {
			"skills/b/SKILL.md", header + "<!-- include: ../../x.md -->", "x.md", strings.Repeat("[x]\n\n", 900) + "[x]: https://x/" + strings.Repeat("x", 9000),
		},
		"its name is not UTF-8": {a, header, "skills/a/caf\xe9.txt", ""},
		"10000 includes":        bomb,
		"phases/one/SKILL.md:4:9: one reads x, which no earlier phase writes": {"phases/one/SKILL.md", "---\ndescription: D.\norder: 1\nreads: [x]\n---\n"},
		`phases/one/SKILL.md:3:1: unknown key "ordr"; did you mean "order"?`:  {"phases/one/SKILL.md", "---\ndescription: D.\nordr: 1\n---\n"},
		"skillpack.yaml:1:9: format 2 is newer":                               {"skillpack.yaml", "format: 2\nname: p\nnew: key\n"},
		"CWE-1 leads to no class":                                             {"standards/s.md", "---\ntitle: S\ncomplete: true\nentries: [{id: CWE-1, cwe: 1}]\n---\n"},
		"x.md:4:1: the pair has no good half": {
			"vuln-classes/c.md", "---\ntitle: C\n---\n", "languages/l/SKILL.md", "---\ndescription: D.\ndetect: '*.l'\n---\n",
			"languages/l/pairs/c/x.md", "---\ntitle: X\n---\n```l bad\n1\n```\n",
		},
	} {
		_, err := render.Build(source(files...))
		if _, ok := errors.AsType[skillpack.Findings](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

// A directive, even an inert one, forces the full parse, which the shortcut for untouched files must agree with.
func FuzzDocument(f *testing.F) {
	for _, seed := range []string{
		"[a](own.md) [b](../../p.md#x)", "[a]:\n  ../../p.md\n\n[a]", "x[1]: y", "<a HREF = 'gone'>", "[a](<own.md>)", "[a]( gone )",
		"> <!-- include: ../../p.md -->\n", "- <!-- host: codex -->a<!-- /host -->", "[![i](own.md)](../b/)", "<!-- table: classes -->", "<!--:-->",
		`[a]("#)`, "<!--host:<!--",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		const comment = "`<!-- /host -->`\n\n***\n\n"
		build := func(body string) (string, bool) {
			pack, err := render.Build(source("skills/a/SKILL.md", header+body, "skills/a/own.md", "", "skills/b/SKILL.md", header, "p.md", "P\nQ\n"), "plugin")
			if err != nil {
				return "", false
			}
			_, built, _ := strings.Cut(string(pack.Trees[0].Skills[0].Files[0].Data), "\n---\n")
			return built, true
		}
		quick, quickOK := build("\n***\n\n" + body)
		full, fullOK := build("\n" + comment + body)
		if quickOK != fullOK || strings.TrimSpace(quick) != strings.TrimSpace(strings.Replace(full, "`<!-- /host -->`\n\n", "", 1)) {
			t.Errorf("without parsing: %q, %v\nwith: %q, %v", quick, quickOK, full, fullOK)
		}
	})
}

func ExampleBuild() {
	pack, err := render.Build(fstest.MapFS{
		"skillpack.yaml":        {Data: []byte("format: 1\nname: team\n")},
		"partials/style.md":     {Data: []byte("Be brief.\n")},
		"skills/notes/SKILL.md": {Data: []byte("---\ndescription: Drafts notes.\n---\nFollow [our style](../../partials/style.md).\n")},
	}, "claude")
	if err != nil {
		panic(err)
	}
	for _, file := range pack.Trees[0].Files {
		fmt.Println(file.Path)
	}
	// Output:
	// .claude/skills/notes/SKILL.md
	// .claude/skills/notes/references/style.md
}
