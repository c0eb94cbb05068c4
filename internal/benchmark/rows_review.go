//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// In these templates, @ stands for a file's number.
const (
	handlerFile = `package shop

func routes@(mux *http.ServeMux) { mux.HandleFunc("GET /shelves/@", list@) }

func list@(w http.ResponseWriter, r *http.Request) {
	rows, err := db.Query("SELECT title FROM shelf@ ORDER BY " + r.FormValue("sort"))
	respond(w, rows, err)
}
`
	filler = "\nfunc load@(id string) error {\n\treturn cache.Get(id).Validate(db)\n}\n"

	sink           = `{"file":"f@.go","line":6,"quote":"SELECT title FROM shelf@ ORDER BY"}`
	entry          = `{"file":"f@.go","line":3,"quote":"mux.HandleFunc(\"GET /shelves/@\", list@)","note":"no check of sort"}`
	evidenceRecord = `{"kind":"evidence","hypothesis":"h@","bearing":"supports","grade":"E2","summary":"sort reaches the SQL text unchanged.",` +
		`"path":[` + entry + `,` + sink + `],"controls":[` + entry + "]}\n"
	findingRecords = `{"kind":"hypothesis","id":"h@","claim":"Anyone can read any table through the sort parameter of shelf @.",` +
		`"falsifier":"sort is checked against a list of columns.","cwe":89,"at":` + sink + "}\n" +
		evidenceRecord +
		`{"kind":"verdict","hypothesis":"h@","result":"supported","exploitability":9,"reason":"Nothing on the path restricts sort."}` + "\n" +
		`{"kind":"finding","hypothesis":"h@","title":"Anyone can read the database through shelf @","status":"confirmed",` +
		`"behavior":"list@ appends sort to the SQL text.","exploit":"A subquery in sort reveals any table.",` +
		`"fix":"Map sort to fixed column names.","test":"An unknown sort returns 400.","guardrail":"Fail CI on gosec G202.",` +
		`"factors":{"technical":3,"exploitability":3,"business":3,"exposure":3}}` + "\n"
	recordsPerFinding = 4

	workspace = "security-review"
)

func numberedText(template string, n int) string {
	return strings.ReplaceAll(template, "@", fmt.Sprint(n))
}

func (b *bench) reviewRows() []*row {
	files := b.count(10_000)
	repository := b.newInput("repository", func(dir string) (string, error) {
		return fmt.Sprintf("%d Go files of about 3 KB, each with a route", files), writeService(dir, files)
	})
	start := repository.own("review start")
	start.prepare, start.proof = removing(filepath.Join(repository.dir, workspace)), counts(`Language: go \((\d+) file`, files)

	findings := b.count(10_000 / recordsPerFinding)
	ledger := b.newInput("ledger", func(dir string) (string, error) {
		return fmt.Sprintf("%d records, of %d findings", findings*recordsPerFinding, findings), b.writeReview(dir, findings)
	})
	add, report := ledger.own("review add", "../one.jsonl"), ledger.own("review report", "--no-memory")
	add.proof = counts(`Saved (\d+)`, 1)
	add.prepare = func() error {
		live := filepath.Join(ledger.dir, workspace)
		return errors.Join(os.RemoveAll(live), os.CopyFS(live, os.DirFS(ledger.beside(workspace))))
	}
	report.prepare, report.proof = add.prepare, counts(`(\d+) findings?`, findings)
	return []*row{start, add, report}
}

func writeService(dir string, files int) error {
	template := handlerFile
	for i := range 40 {
		template += strings.Replace(filler, "@", fmt.Sprint("@_", i), 1)
	}
	for i := range files {
		if err := writeFile(filepath.Join(dir, numberedText("f@.go", i)), []byte(numberedText(template, i))); err != nil {
			return err
		}
	}
	return writeFile(filepath.Join(dir, "go.mod"), []byte("module shop\n"))
}

// writeReview makes a review that passes the gate, and keeps a copy of its workspace beside dir.
func (b *bench) writeReview(dir string, findings int) error {
	if err := errors.Join(writeService(dir, findings), b.skillpack(dir, "review", "start")); err != nil {
		return err
	}
	records, err := b.coverageRecord(dir)
	if err != nil {
		return err
	}
	for i := range findings {
		records = append(records, numberedText(findingRecords, i)...)
	}
	one := strings.Replace(numberedText(evidenceRecord, 0), "unchanged", "as it came", 1)
	return errors.Join(
		writeFile(filepath.Join(dir, "../all.jsonl"), records),
		writeFile(filepath.Join(dir, "../one.jsonl"), []byte(one)),
		b.skillpack(dir, "review", "add", "../all.jsonl"),
		os.CopyFS(filepath.Join(dir, "..", workspace), os.DirFS(filepath.Join(dir, workspace))),
	)
}

// coverageRecord says that every surface was read.
func (b *bench) coverageRecord(dir string) ([]byte, error) {
	output, err := b.output(dir, []string{b.program, "review", "status", "--all"})
	if err != nil {
		return nil, err
	}
	unread := json.RawMessage(regexp.MustCompile(`\[".*"\]`).Find(output))
	return json.Marshal(map[string]any{"kind": "coverage", "surfaces": unread, "status": "read", "note": "Followed each parameter."})
}
