package auditview

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/testenv"
)

// live would act in a terminal, a page or a workflow log.
const live = "\x1b[2J\u009b31m\u202e\r\n::error::forged ##[error]<img src=x onerror=alert(1)>"

var token = "ghp_" + strings.Repeat("aB3dE6", 6)

// hostileEntries has live text in every place that a target or a judge can fill.
func hostileEntries(t *testing.T) []*audit.Entry {
	t.Helper()
	quoted, _ := json.Marshal(live)
	text := fmt.Sprintf("---\nname: %s\nallowed-tools: %[1]s\n---\nsome marked words %s %s <script>document.write('ran')</script>\n", quoted, token, live)
	tree := fstest.MapFS{
		live + "/SKILL.md":         {Data: []byte(text)},
		live + "/" + live + ".zip": {Data: []byte("corrupt")},
		live + "/" + live + ".png": {Data: []byte("\x89PNG\r\n\x1a\n\x00")},
		live + "/" + live + ".so":  {Data: []byte("\x7fELF\x00")},
		live + "/link":             {Data: []byte("/" + live), Mode: fs.ModeSymlink},
	}
	policy, err := audit.ParsePolicy("", []byte("format: 1\nrules: [{id: marked, pattern: marked}]"))
	if err != nil {
		t.Fatal(err)
	}
	judge := func(context.Context, audit.Question) (string, error) {
		return fmt.Sprintf(`{"as_described": false, "verdict": "review", "summary": %s, "evidence": [{"quote": "some marked words", "reason": %[1]s}]}`, quoted), nil
	}
	var entries []*audit.Entry
	for e, err := range audit.Scan(t.Context(), audit.Options{Policy: policy, Judge: judge, KeepFiles: true}, audit.Target{FS: tree}) {
		if err != nil {
			t.Fatal(err)
		}
		e.Compare(&audit.Entry{})
		entries = append(entries, e)
	}
	return entries
}

func TestTargetsTextStaysText(t *testing.T) {
	entries := hostileEntries(t)
	for format, write := range map[string]func(io.Writer) error{
		"text":   func(w io.Writer) error { p := report.NewPrinter(w); Text(p, entries, nil, true); return p.Flush() },
		"json":   func(w io.Writer) error { return report.Frame(w, entries, nil) },
		"jsonl":  func(w io.Writer) error { return Line(w, entries[0]) },
		"sarif":  func(w io.Writer) error { return SARIF(w, entries, nil, "1", audit.Rules()) },
		"github": func(w io.Writer) error { return Annotations(w, entries, nil) },
		"html":   func(w io.Writer) error { return HTML(w, entries, nil) },
	} {
		var out bytes.Buffer
		if err := write(&out); err != nil || !strings.Contains(out.String(), "forged") {
			t.Fatalf("%s: %v\n%s", format, err, &out)
		}
		banned := []string{"\x1b", "\u009b", "\u202e", "\r", token}
		switch format {
		case "github":
			banned = append(banned, "\n::error::", "##[")
		case "text":
			banned = append(banned, "\n::error::")
		default:
			banned = append(banned, "<img", "<script")
		}
		for _, text := range banned {
			if at := strings.Index(out.String(), text); at >= 0 {
				t.Errorf("%s holds %q after %q", format, text, out.String()[max(0, at-60):at])
			}
		}
	}
}

func TestPageInABrowser(t *testing.T) {
	var page strings.Builder
	if err := HTML(&page, hostileEntries(t), nil); err != nil {
		t.Fatal(err)
	}
	dir := testenv.Folder(t, map[string]string{"audit.html": page.String()})
	dom := testenv.BrowserDOM(t, filepath.Join(dir, "audit.html"))
	for text, want := range map[string]bool{
		`<span class="badge block">block</span>`: true, "Audited 1 skill: 1 block": true, "not read": true, "&lt;img src=x": true,
		"<img": false, "<script": false, "<link": false, "href=": false,
	} {
		if strings.Contains(dom, text) != want {
			t.Errorf("the page holds %q: %v", text, !want)
		}
	}
}

func TestTheWorstComesFirstAndLast(t *testing.T) {
	var entries []*audit.Entry
	for i := range 20 {
		entries = append(entries, &audit.Entry{Path: fmt.Sprint("s", i), Name: fmt.Sprint("s", i), Kind: audit.KindSkill, Verdict: audit.Pass})
	}
	entries[7].Verdict, entries[12].Verdict = audit.Review, audit.Block
	var out strings.Builder
	p := report.NewPrinter(&out)
	Text(p, entries, nil, false)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	const end = "block  s12\nreview  s7\nAudited 20 skills: 1 block, 1 review, 18 pass.\n"
	if !strings.HasPrefix(out.String(), "block  s12: do not install this\n") || !strings.HasSuffix(out.String(), end) {
		t.Error(out.String())
	}
}
