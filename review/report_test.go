package review

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/review/internal/severity"
)

const reportPath = "security-review/" + reportStem

func TestAFindingShowsWhatIsComputed(t *testing.T) {
	r := library(t)
	r.importSARIF()
	r.add(hypothesis.with("candidates", "gosec:G202"), evidence, verdict, finding, example("unknown"),
		object{"kind": "verdict", "candidates": "gosec:G104", "result": "refuted", "reason": "Harmless."})
	r.coverAll()
	f := r.report(ReportOptions{}).Findings[0]
	r.contains(r.read(reportPath+".md"), f.ID, "High, 3.00 (technical 3", "HIGH, confirmed on E2", "a scanner agrees", "CWE-89", "A05:2025",
		"7.1 CVSS:4.0/", "Human review", "1. main.go:27", "at store.go:12.\nProblem:", "Fail CI on gosec G202", "## Not assessed", `psql -c '\du library'`, "Harmless.")

	var log struct {
		Runs []struct {
			Invocations []struct{ ExecutionSuccessful bool }
			Results     []struct {
				CodeFlows []struct{ ThreadFlows []struct{ Locations []any } }
			}
		}
	}
	if err := json.Unmarshal([]byte(r.read(reportPath+".sarif")), &log); err != nil {
		t.Fatal(err)
	}
	if run := log.Runs[0]; len(run.Results[0].CodeFlows[0].ThreadFlows[0].Locations) != 3 || run.Invocations[0].ExecutionSuccessful {
		t.Errorf("want three hops, and a run with gaps; got %+v", run)
	}
}

func TestConfidenceRoutesAFinding(t *testing.T) {
	for _, c := range []struct {
		verdict object
		finding object
		section string
	}{
		{verdict.with("exploitability", 8), finding, "## Findings"},
		{verdict.with("exploitability", 7), finding, "## Appendix"},
		{verdict, finding.with("status", "likely"), "## Appendix"},
		{verdict.with("exploitability", 4), finding, "## Dropped"},
		{verdict.with("exploitability", 4), nil, "## Dropped"},
		{verdict.with("unreachable", true), nil, "## Dropped"},
		{verdict.with("result", "inconclusive"), nil, "## Unsettled"},
	} {
		r := library(t)
		r.add(hypothesis, evidence, c.verdict)
		if c.finding != nil {
			r.add(c.finding)
		}
		r.coverAll()
		r.report(ReportOptions{})
		_, section, _ := strings.Cut(r.read(reportPath+".md"), "\n"+c.section)
		section, _, _ = strings.Cut(section, "\n## ")
		r.contains(section, "store.go:12")
	}
}

func TestTheTallyCountsEachThingOnce(t *testing.T) {
	r := library(t)
	r.importSARIF()
	r.add(hypothesis, verdict.with("result", "inconclusive"), pathUnknown)
	r.coverAll()
	r.report(ReportOptions{Draft: true})
	r.contains(r.read(reportPath+".md"), "1 unsettled, 0 dropped, 1 not assessed", "Does the proxy filter?", "nginx -T", "suggests them: crypto")
}

func TestSilenceCountsOnlyInAClassThatTheScannerSees(t *testing.T) {
	for class, want := range map[string]int{"injection": 0, "authz": 1} {
		r := library(t)
		if err := r.open().storeResults([]scan.Result{{Tool: "gosec", Status: scan.Ran, Sees: []string{class}}}, true); err != nil {
			t.Fatal(err)
		}
		r.add(hypothesis, inferredPath, verdict.with("exploitability", 5), finding.with("status", "likely"))
		if got := len(r.result().With(severity.Probable)); got != want {
			t.Errorf("a scanner that sees %s left %d findings, want %d", class, got, want)
		}
	}
}

func TestAScannerThatFellShortIsNotAssessed(t *testing.T) {
	r := library(t)
	r.write("broken.go", "package main\n\nfunc broken() { undefined() }\n")
	r.coverAll()
	testenv.Need(t, "govulncheck")
	var out strings.Builder
	scanned := must(r.open().Scan(t.Context(), ScanOptions{Options: scan.Options{Only: []string{"go-vet", "govulncheck"}}}))
	t.Setenv("PATH", t.TempDir())
	absent := must(r.open().Scan(t.Context(), ScanOptions{Options: scan.Options{Only: []string{"gosec"}}}))
	if scanned.Print(&out) != nil || absent.Print(&out) != nil {
		t.Fatal("cannot print")
	}
	r.contains(out.String(), "go-vet: NOT ASSESSED", "govulncheck: NOT ASSESSED", "gosec: NOT ASSESSED", "Install:")
	r.report(ReportOptions{})
	r.contains(r.read(reportPath+".md"), "- **go-vet**:", "undefined", "- **govulncheck**:", "database", "- **gosec**: absent", "| gosec | absent | not assessed |")
	r.contains(r.read(reportPath+".sarif"), "Not assessed: go-vet", `"executionSuccessful": false`)
}

func TestADraftIsStampedInEveryFormat(t *testing.T) {
	r := library(t)
	r.add(hypothesis)
	r.report(ReportOptions{Draft: true})
	for extension, stamp := range map[string]string{".md": "# DRAFT", ".html": "<title>DRAFT", ".sarif": "DRAFT: ", ".json": `"draft": true`} {
		r.contains(r.read(reportPath+extension), stamp, "Not read.")
	}
}

const markup = "<script>document.title='ran'</script><img src=x> [link](https://example.com) ![i](x) | `a` `` <b> `\n# Heading"

// reportOfMarkup has markup in every text that a report prints.
func reportOfMarkup(t *testing.T) trial {
	r := library(t)
	r.edit("store.go", "+ sort", "+ sort // ``` </pre><img src=y>")
	texts := func(o object, keys ...string) object {
		for _, key := range keys {
			o = o.with(key, markup)
		}
		return o
	}
	sink := at("store.go", 12, "+ sort // ``` </pre><img src=y>").with("note", markup)
	r.add(hypothesis, texts(evidence, "summary").with("path", []object{at("main.go", 27, "s.books(r.FormValue("), sink}), verdict,
		texts(finding, "title", "behavior", "exploit", "fix", "test", "guardrail"), texts(example("unknown"), "question", "command"),
		texts(example("dissent"), "argument").with("stance", "dissent"), texts(example("precedent"), "rule", "reason"),
		texts(hypothesis, "claim").with("id", "other"), evidence.with("hypothesis", "other").with("bearing", "refutes"), texts(refutation, "reason").with("hypothesis", "other"),
		texts(object{"kind": "coverage", "surfaces": "job x", "status": "not-assessed"}, "note"))
	r.coverAll()
	r.report(ReportOptions{})
	return r
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	text := reportOfMarkup(t).read(reportPath + ".md")
	outline := markdown.Parse([]byte(text), 0)
	if len(outline.Links) > 0 || outline.Anchors()["heading"] || !outline.Anchors()["coverage"] {
		t.Errorf("links %+v and headings %+v in:\n%s", outline.Links, outline.Headings, text)
	}
}

func TestThePageInABrowser(t *testing.T) {
	r := reportOfMarkup(t)
	dom := testenv.BrowserDOM(t, filepath.Join(r.dir, reportPath+".html"))
	r.contains(dom, "<title>Security review of library</title>", "<h4>Call chain</h4>", "s.books(r.FormValue(", "<h2>Not assessed</h2>",
		"<h2>Dropped candidates</h2>", "<h2>Coverage</h2>", "&lt;script&gt;")
	r.lacks(dom, "<script", "<img", "<link", "<b>")
}
