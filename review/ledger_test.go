package review

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/repo"
)

const ledgerPath = "security-review/" + ledgerFile

func thread(id string) object { return example("thread").with("id", id) }

func TestParallelWritersAndKillsLoseNothingAcknowledged(t *testing.T) {
	binary, r := testenv.Binary(t), library(t)
	var acknowledged sync.Map
	var writers sync.WaitGroup
	for writer := range 8 {
		writers.Go(func() {
			for turn := range 12 {
				first, second := fmt.Sprintf("w%d-%d-a", writer, turn), fmt.Sprintf("w%d-%d-b", writer, turn)
				cmd := exec.CommandContext(t.Context(), binary, "review", "add", "--dir", r.dir)
				var out bytes.Buffer
				cmd.Stdin, cmd.Stdout = strings.NewReader(jsonLines(thread(first), thread(second))), &out
				if err := cmd.Start(); err != nil {
					t.Error(err)
					return
				}
				doomed := turn%2 == 1
				if doomed {
					time.Sleep(time.Duration(turn*writer) * 400 * time.Microsecond)
					_ = cmd.Process.Kill() // it may have finished
				}
				if err := cmd.Wait(); err != nil && !doomed {
					t.Errorf("%s: %v", first, err)
				}
				if strings.Contains(out.String(), "Saved 2 records") {
					acknowledged.Store(first, true)
					acknowledged.Store(second, true)
				}
			}
		})
	}
	writers.Wait()
	status, count := r.status(), 0
	for id := range acknowledged.Range {
		r.contains(status, id.(string)+":")
		count++
	}
	if count < 8*12 {
		t.Errorf("only %d records were acknowledged", count)
	}
	r.contains(status, "Next: the open threads")
	r.closedBy("empty-review", "open-thread", "unread-surface")
}

func TestAWriteCutShortAnywhereIsMended(t *testing.T) {
	r := library(t)
	r.add(thread("kept"))
	sound := r.read(ledgerPath)
	r.add(thread("torn"))
	whole := r.read(ledgerPath)
	for cut := len(sound); cut < len(whole); cut += 7 {
		r.write(ledgerPath, whole[:cut])
		r.add(thread("torn"))
		if got := r.read(ledgerPath); got != whole {
			t.Fatalf("cut at %d:\n%s", cut, got)
		}
	}
}

func TestABatchKeepsItsGoodRecordsAndCanBeSentAgain(t *testing.T) {
	r := library(t)
	batch := jsonLines(hypothesis) + `{"kind":"thread","id":"a","question":"an "unescaped" quote"}` + "\n" + jsonLines(evidence, verdict, finding, example("coverage"), example("dissent"))
	for range 2 {
		var out strings.Builder
		if refused := must(PrintReceipts(&out, r.send(batch))); refused != 1 || r.records() != 6 {
			t.Fatalf("%d records after:\n%s", r.records(), &out)
		}
		r.contains(out.String(), "(input line 2)", "not JSON", "Saved 6 of 7")
	}
}

func TestRecordsAsPeopleSaveThem(t *testing.T) {
	twoLines := hypothesis.with("at", at("store.go", 12, "query += \" ORDER BY \" + sort\r\n\treturn s.db.Query("))
	clean := jsonLines(twoLines, evidence)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf))
	}
	want := library(t)
	want.send(clean)
	for name, text := range map[string]string{
		"CRLF and a BOM":       "\ufeff" + crlf,
		"UTF-16LE":             utf16(unicode.LittleEndian),
		"UTF-16BE":             utf16(unicode.BigEndian),
		"an array":             "[\n" + jsonLines(twoLines) + ",\n" + jsonLines(evidence) + "]",
		"a code fence":         "```json\n" + clean + "```\n",
		"case and quoted ints": jsonLines(twoLines.with("kind", " Hypothesis").with("cwe", "CWE-89"), evidence.with("grade", "e2").with("bearing", "Supports")),
	} {
		t.Run(name, func(t *testing.T) {
			r := library(t)
			if receipts := r.send(text); r.records() != 2 || r.read(ledgerPath) != want.read(ledgerPath) {
				t.Errorf("got %+v\n%s", receipts, r.read(ledgerPath))
			}
		})
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	r := library(t)
	r.write("store.go", must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(r.read("store.go"), "\n", "\r\n"))))
	r.add(hypothesis, evidence, verdict)
	for _, name := range []string{"main.go", ledgerPath, "security-review/" + profileFile} {
		r.write(name, "\ufeff"+strings.ReplaceAll(r.read(name), "\n", "\r\n"))
	}
	r.add(finding)
	r.coverAll()
	if got := r.report(ReportOptions{}).Findings[0].Locations[0]; got.String() != "store.go:12" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkAdd times the real command on a ledger of 10,000 records.
func BenchmarkAdd(b *testing.B) {
	binary, r := testenv.Binary(b), library(b)
	var records []object
	for i := range 2500 {
		id := fmt.Sprint("h", i)
		records = append(records, hypothesis.with("id", id), evidence.with("hypothesis", id), verdict.with("hypothesis", id), finding.with("hypothesis", id))
	}
	r.add(records...)
	var cpu time.Duration
	for i := 0; b.Loop(); i++ {
		cmd := exec.CommandContext(b.Context(), binary, "review", "add", "--dir", r.dir)
		cmd.Stdin = strings.NewReader(jsonLines(evidence.with("hypothesis", "h7").with("summary", fmt.Sprint("Take ", i))))
		must(cmd.Output())
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
}

// BenchmarkStart times the real command on 10,000 files, and then after a change to one.
func BenchmarkStart(b *testing.B) {
	binary, r := testenv.Binary(b), copyOf(b, "testdata/library")
	for i := range 10_000 {
		r.write(fmt.Sprintf("p%d/f%d.go", i/50, i), strings.ReplaceAll(r.read("main.go"), "/books", fmt.Sprint("/books", i)))
	}
	start := func(b *testing.B) {
		var cpu time.Duration
		for b.Loop() {
			cmd := exec.CommandContext(b.Context(), binary, "review", "start", r.dir)
			must(cmd.Output())
			cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
		b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
	}
	b.Run("full", start)
	r.commit()
	r.write(repo.MemoryFile, fmt.Sprintf(`{"format":1,"last_reviewed_sha":%q}`, r.git("rev-parse", "HEAD")))
	r.edit("store.go", "ORDER BY", "GROUP BY")
	b.Run("scoped", start)
}
