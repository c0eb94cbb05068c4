package review

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
)

// A trial is a review of a throwaway repository. Like the command line, it opens
// the workspace afresh for each step.
type trial struct {
	testing.TB
	dir string
}

// object is a record as a reviewer sends it.
type object map[string]any

func (o object) with(key string, value any) object {
	changed := maps.Clone(o)
	changed[key] = value
	return changed
}

func at(file string, line int, quote string) object {
	return object{"file": file, "line": line, "quote": quote}
}

func example(kind string) object {
	var o object
	if err := json.Unmarshal([]byte(record.Examples(kind)[0]), &o); err != nil {
		panic(err)
	}
	return o
}

// The example records, which prove one flaw in testdata/library.
var (
	hypothesis = example(record.KindHypothesis)
	evidence   = example(record.KindEvidence)
	verdict    = example(record.KindVerdict)
	finding    = example(record.KindFinding)
)

func factors(technical, exploitability, business, exposure int) object {
	return object{"technical": technical, "exploitability": exploitability, "business": business, "exposure": exposure}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func copyOf(t testing.TB, source string) trial {
	dir := filepath.Join(t.TempDir(), filepath.Base(source))
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	return trial{t, dir}
}

// library starts a review of the repository that the examples are about.
func library(t testing.TB) trial {
	r := copyOf(t, "testdata/library")
	r.start(StartOptions{})
	return r
}

func (r trial) start(options StartOptions) *Started {
	r.Helper()
	started, err := Start(r.Context(), r.dir, options)
	if err != nil {
		r.Fatal(err)
	}
	return started
}

func (r trial) open() *Workspace { return must(Open(r.dir)) }

func jsonLines(records ...object) string {
	var text strings.Builder
	for _, o := range records {
		text.Write(append(must(json.Marshal(o)), '\n'))
	}
	return text.String()
}

func (r trial) send(text string) []Receipt {
	return must(r.open().Add(r.Context(), strings.NewReader(text), ""))
}

// add requires every record to be taken, and returns the notes on them.
func (r trial) add(records ...object) string {
	r.Helper()
	var notes []string
	for _, receipt := range r.send(jsonLines(records...)) {
		if len(receipt.Problems) > 0 {
			r.Fatalf("%s was refused: %q", receipt.Label, receipt.Problems)
		}
		notes = append(notes, receipt.Notes...)
	}
	return strings.Join(notes, "\n")
}

// refuses requires a record to be refused with these words, and not stored.
func (r trial) refuses(o object, words string) {
	r.Helper()
	before := r.records()
	r.contains(strings.Join(r.send(jsonLines(o))[0].Problems, "\n"), words)
	if r.records() != before {
		r.Error("the refused record was stored")
	}
}

func (r trial) records() int { return r.result().Records }

func (r trial) coverAll() {
	r.Helper()
	if unread := r.assess().review.Unread(); len(unread) > 0 {
		r.add(object{"kind": "coverage", "surfaces": unread, "status": "read", "note": "Read."})
	}
}

func (r trial) assess() *Assessment { return must(r.open().Assess(r.Context())) }

func (r trial) result() *result.Result { return r.assess().result }

// closedBy requires the gate to be closed by just these rules, or open for none.
func (r trial) closedBy(rules ...string) {
	r.Helper()
	problems := r.result().Problems
	var got []string
	for _, p := range problems {
		got = append(got, p.Rule)
	}
	if !slices.Equal(slices.Compact(got), rules) {
		r.Fatalf("want the gate closed by %q, got %+v", rules, problems)
	}
}

func (r trial) report(options ReportOptions) *result.Result {
	r.Helper()
	a := r.assess()
	if err := r.open().Report(a, options); err != nil {
		r.Fatal(err, a.result.Problems)
	}
	return a.result
}

func (r trial) status() string {
	var out strings.Builder
	if err := r.assess().PrintStatus(&out, true); err != nil {
		r.Fatal(err)
	}
	return out.String()
}

func (r trial) importSARIF() {
	must(r.open().Scan(r.Context(), ScanOptions{SARIF: []string{"testdata/library.sarif"}}))
}

func (r trial) read(name string) string { return string(must(os.ReadFile(filepath.Join(r.dir, name)))) }

func (r trial) write(name, text string) { testenv.WriteFiles(r, r.dir, map[string]string{name: text}) }

func (r trial) edit(name, old, replacement string) {
	r.Helper()
	text := r.read(name)
	r.contains(text, old)
	r.write(name, strings.Replace(text, old, replacement, 1))
}

// everythingIn joins all the files under a folder.
func (r trial) everythingIn(folder string) string {
	var all strings.Builder
	err := filepath.WalkDir(filepath.Join(r.dir, folder), func(name string, d os.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			all.Write(must(os.ReadFile(name)))
		}
		return err
	})
	if err != nil {
		r.Fatal(err)
	}
	return all.String()
}

func (r trial) contains(text string, wanted ...string) {
	r.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			r.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func (r trial) lacks(text string, unwanted ...string) {
	r.Helper()
	for _, word := range unwanted {
		if strings.Contains(text, word) {
			r.Errorf("want no %q in:\n%s", word, text)
		}
	}
}
