package profile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// madeUp is a pack for a language that does not exist, so nothing here can pass by Go code that knows a language.
func madeUp() *matrix.Source {
	quill := &matrix.Language{
		Detect:     []string{"*.ql", "quill.toml"},
		Frameworks: map[string][]string{"Ink": {"use ink"}, "Nib": {"use nib"}},
		Hazards:    map[string]string{"raw": `^\s*raw \{`},
		EntryPoints: []matrix.EntryPoint{
			{Kind: "http", Pattern: `[.@](?P<method>get|post)\((?:"(?P<route>[^"]*)"|'(?P<route>[^']*)')(?:, (?P<handler>\w+))?`},
			{Kind: "http", Pattern: `[.@]any\("(?P<route>[^"]*)"`},
			{Kind: "http", Path: `^pages(?P<route>/.*)\.ql$`},
			{Kind: "prefix", Pattern: `(?P<name>\w+) = (?P<on>\w+)\.group\("(?P<route>[^"]*)"`},
			{Kind: "prefix", Pattern: `(?P<on>\w+)\.mount\("(?P<route>[^"]*)", (?P<name>\w+)`},
			{Kind: "prefix", Pattern: `(?:scope|@base)\("(?P<route>[^"]*)"`},
			{Kind: "import", Pattern: `^take (?P<name>\w+) from (?P<module>\S+)`},
			{Kind: "cli", Pattern: `^fn (?P<handler>main)\b`, Files: "cmd/**"},
		},
	}
	quill.ID = "quill"
	class := func(id string, signals ...string) *matrix.Class {
		return &matrix.Class{Document: matrix.Document{ID: id}, Signals: signals, Cluster: "taint"}
	}
	return &matrix.Source{
		Languages: []*matrix.Language{quill},
		Classes:   []*matrix.Class{class("always"), class("injection", "sql"), class("ci", ".github/"), class("upload", "multipart")},
	}
}

func build(t testing.TB, dir string, src *matrix.Source) *Profile {
	t.Helper()
	p, err := Build(t.Context(), dir, src)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func ids(p *Profile) string {
	var all []string
	for _, s := range p.Surfaces {
		all = append(all, s.ID)
	}
	return strings.Join(all, "; ")
}

func TestMonorepoWithoutGit(t *testing.T) {
	got := build(t, testenv.Folder(t, map[string]string{
		".github/workflows/ci.yml": "on: push", "README.md": "multipart", "a/node_modules/x/i.ql": "use nib",
		"a/quill.toml": "", "a/db.ql": "USE INK\nSQL\n\n  raw {\nraw {", "a/db_test.ql": `use nib multipart r.get("/fake")`,
		"b/quill.toml": "", "b/Other.kt": "1234", "cmd/x.ql": "\nfn main", "lib.ql": "fn main", "pages/about.ql": "",
	}), madeUp())
	want := &Profile{
		Languages: []Language{{"quill", 4, []string{"Ink"}, []string{"a/quill.toml", "b/quill.toml"}}},
		Surfaces: []Surface{
			{ID: "cli main (cmd/x.ql)", Kind: "cli", Handler: "main", File: "cmd/x.ql", Line: 2},
			{ID: "ANY /about", Kind: "http", Route: "/about", File: "pages/about.ql", Line: 1},
		},
		Hazards:        []Hazard{{"raw", "a/db.ql", 4}},
		Classes:        []Class{{"always", "taint", "", ""}, {"injection", "taint", "sql", "a/db.ql"}, {"ci", "taint", ".github/", ".github/workflows/ci.yml"}},
		ClassesLeftOut: []string{"upload"},
		SourceFiles:    5, SourceTokens: 10, TestFiles: 1, Mode: "single", Estimate: Estimate{40_010, 120_030},
		Sources: []Source{{"a/db.ql", "quill", 26}, {"b/Other.kt", "", 4}, {"cmd/x.ql", "quill", 8}, {"lib.ql", "quill", 7}, {"pages/about.ql", "quill", 0}},
		Skipped: []repo.Skip{{Path: "a/node_modules/", Reason: repo.Dependencies}},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Profile{}, "Tree")); diff != "" {
		t.Error(diff)
	}
}

func TestRoutes(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for code, want := range map[string]string{
		`r.get("/a", h); r.post('/b')`:                                                                   "GET /a; POST /b",
		`r.any("PUT /a/{id}")`:                                                                           "PUT /a/{id}",
		"// r.get(\"/old\")\nr.get(\"/a\") // new":                                                       "GET /a",
		"r.get(\"/*\")\n /*\nr.get(\"/old\")\n*/ r.get(\"/b\")":                                          "GET /*; GET /b",
		"#r.get(\"/old\")\nr.get(\"/a\")":                                                                "GET /a",
		"r.get(\"/a\")\nr.get(\"/a\")":                                                                   "GET /a (x.ql); GET /a (x.ql) #2",
		"v = r.group(\"/v1/\")\nu = v.group(\"/u\")\nu.get(\"\")\nr.get(\"/up\")":                        "GET /v1/u; GET /up",
		"g = r.group(\"/a\")\ng.get(\"/x\")\ng = r.group(\"/b\")\ng.get(\"/x\")":                         "GET /a/x; GET /b/x",
		"r = r.group(\"/a\")\nr = r.group(\"/b\")\nr.get(\"/x\")":                                        "GET /a/b/x",
		"u.get(\"/me\")\napp.mount(\"/users\", u)":                                                       "GET /users/me",
		"a.mount(\"/b\", b)\nb.mount(\"/a\", a)\na.get(\"/x\")":                                          "GET /b/a/x",
		"scope(\"/a\") {\n  scope(\"b\") {\n    r.get(\"/x\")\n\n  }\n  r.get(\"/y\")\n}\nr.get(\"/z\")": "GET /a/b/x; GET /a/y; GET /z",
		"scope(\"/a\") {}\nfn f {\n  r.get(\"/x\")\n}":                                                   "GET /x",
		"@base(\"/a\")\n@doc(\n  x\n)\nclass A {\n  @get(\"/x\")\n}\nclass B {\n  @get(\"/y\")\n}":       "GET /a/x; GET /y",
	} {
		wide, _ := utf16.String(code)
		for _, saved := range []string{code, "\ufeff" + strings.ReplaceAll(code, "\n", "\r\n"), wide} {
			if got := ids(build(t, testenv.Folder(t, map[string]string{"x.ql": saved}), madeUp())); got != want {
				t.Errorf("%q:\n got %s\nwant %s", saved, got, want)
			}
		}
	}
}

func TestMountInAnotherFile(t *testing.T) {
	p := build(t, testenv.Folder(t, map[string]string{"app.ql": `app.mount("/users", users)`, "users.ql": `r.get("/me")`}), madeUp())
	if diff := cmp.Diff([]Mount{{"/users", "users", "app.ql", 1}}, p.Mounts); diff != "" || ids(p) != "GET /me" {
		t.Error(diff, ids(p))
	}
}

func TestMountsAreFollowedOnlyWhereNamesAreCertain(t *testing.T) {
	const users, imports = `r.get("/me")`, "take u from ./users\n"
	for _, c := range []struct{ app, users, want string }{
		{imports + `app.mount("/a", u)`, users, "GET /a/me"},
		{imports + "app.mount(\"/a\", u)\napp.mount(\"/b\", u)", users, "GET /me"},
		{imports + `app.mount("/a", u)`, users + "\nother.get(\"/x\")", "GET /me; GET /x"},
		{imports + `app.mount("/a", u)`, users + "\nu.get(\"/x\")", "GET /me; GET /a/x"},
		{"take u from ./elsewhere/users\n" + `app.mount("/a", u)`, users, "GET /me"},
	} {
		p := build(t, testenv.Folder(t, map[string]string{"app.ql": c.app, "users.ql": c.users}), madeUp())
		if followed := strings.Contains(c.want, "/a/"); ids(p) != c.want || followed != (len(p.Mounts) == 0) {
			t.Errorf("%q, %q: got %s and %v", c.app, c.users, ids(p), p.Mounts)
		}
	}
}

func TestHistory(t *testing.T) {
	dir := t.TempDir()
	testenv.Git(t, dir, "init", "-q")
	if p := build(t, dir, madeUp()); p.Git != nil {
		t.Errorf("no commit yet: got %+v", p.Git)
	}
	testenv.Commit(t, dir, "Add the author's source docs", map[string]string{"api/a.ql": "", "web/b.ql": ""})
	testenv.Commit(t, dir, "Check the owner\n\nFixes an IDOR.", map[string]string{"api/é b.ql": ""})
	testenv.Commit(t, dir, "Fix XSS", map[string]string{"web/b.ql": "1"})
	got := build(t, dir+"/api", madeUp()).Git
	if len(got.SecurityCommits) != 1 || got.SecurityCommits[0].Subject != "Check the owner" ||
		fmt.Sprint(got.SecurityCommits[0].Files) != "[é b.ql]" || got.Remote != "" || got.Head != testenv.Git(t, dir, "rev-parse", "HEAD") {
		t.Errorf("got %+v", got)
	}
	testenv.Git(t, dir, "remote", "add", "upstream", "https://me:hunter2@example.com/a/b.git")
	p := build(t, dir, madeUp())
	if stored, _ := json.Marshal(p); strings.Contains(string(stored), "hunter2") || p.Git.Remote != "https://example.com/a/b.git" || len(p.Git.SecurityCommits) != 2 {
		t.Errorf("got %s", stored)
	}
}

func TestFleetAboveAHundredFiles(t *testing.T) {
	single, alone := Plan(100, 1000)
	fleet, together := Plan(101, 1000)
	if single != "single" || fleet != "fleet" || together != (Estimate{3 * alone.Low, 5 * alone.High}) {
		t.Errorf("got %s %v, %s %v", single, alone, fleet, together)
	}
}

func BenchmarkTenThousandFiles(b *testing.B) {
	src, err := matrix.Open(matrix.Builtin)
	if err != nil {
		b.Fatal(err)
	}
	files := map[string]string{}
	for i := range 10_000 {
		body := strings.Repeat("func load(db *sql.DB, id string) error {\n\treturn cache.Get(id).Validate(db)\n}\n", 50)
		files[fmt.Sprintf("p%d/f%d.go", i/20, i)] = fmt.Sprintf("package p\n%sfunc init() { mux.HandleFunc(\"GET /r%d\", h) }\n", body, i)
	}
	dir := testenv.Folder(b, files)
	for b.Loop() {
		if p := build(b, dir, src); len(p.Surfaces) != len(files) {
			b.Fatalf("found %d surfaces", len(p.Surfaces))
		}
	}
}

func TestLookalikeWordsBringInNoClass(t *testing.T) {
	src, err := matrix.Open(matrix.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	code := "package p\n\nimport \"compress/gzip\"\n\nfunc f(r *http.Request) {\n\tselect {}\n}\n"
	p := build(t, testenv.Folder(t, map[string]string{"p.go": code, repo.MemoryFile: `"sql requests"`}), src)
	for _, class := range []string{"injection", "path-traversal", "ssrf"} {
		if !slices.Contains(p.ClassesLeftOut, class) {
			t.Errorf("%s applies: %+v", class, p.Classes)
		}
	}
}
