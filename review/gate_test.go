package review

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillpack/skillpack/review/internal/record"
)

// token has the form of a GitHub token. It is joined here so that no file of ours holds one.
const token = "ghp" + "_" + "Zk4Tn8VbQ2xLw7RcY9mHs3JdF6gAu1EpK5oW"

var (
	inferredPath = evidence.with("grade", "E3")
	pathUnknown  = object{"kind": "unknown", "id": "proxy", "hypothesis": "shelf-sort", "question": "Does the proxy filter?", "command": "nginx -T"}
	refutation   = object{"kind": "verdict", "hypothesis": "shelf-sort", "result": "refuted", "reason": "It is guarded."}
)

// Each case is a sound review but for its last record.
func TestAddRefuses(t *testing.T) {
	proven := []object{hypothesis, evidence, verdict}
	inferred := []object{hypothesis, inferredPath, verdict}
	invented := at("store.go", 12, `db.Exec("DELETE FROM " + table)`)
	for name, c := range map[string]struct {
		before []object
		record object
		words  string
	}{
		"an invented quote":            {nil, hypothesis.with("at", invented), "the quote is not in store.go"},
		"an invented hop":              {proven, evidence.with("path", []object{at("main.go", 27, "s.books(r.FormValue("), invented}), "path[1]: the quote is not in"},
		"an invented control":          {proven, evidence.with("controls", invented), "controls[0]: the quote is not in"},
		"an invented second place":     {proven, finding.with("also", invented), "also[0]: the quote is not in"},
		"an invented precedent":        {nil, example("precedent").with("rests_on", invented), "rests_on[0]: the quote is not in"},
		"a quote from memory":          {nil, hypothesis.with("at", at("store.go", 12, `query += " ORDER BY " + order`)), "line 12 is similar"},
		"a quote from another file":    {nil, hypothesis.with("at", at("main.go", 12, `query += " ORDER BY " + sort`)), "not in main.go"},
		"a quote too short to prove":   {nil, hypothesis.with("at", at("store.go", 12, "sort")), "too short"},
		"a quote that is only a mask":  {nil, hypothesis.with("at", at("store.go", 12, "[redacted]")), "too short"},
		"a quote in several places":    {nil, hypothesis.with("at", at("main.go", 0, "w.WriteHeader(")), "at lines 19, 29"},
		"a missing file":               {nil, hypothesis.with("at", at("store.go:12", 0, "query += ")), "there is no file"},
		"a file above the repository":  {nil, hypothesis.with("at", at("../x.go", 1, "package main")), "outside the reviewed code"},
		"a file of the workspace":      {nil, hypothesis.with("at", at("security-review/project-profile.json", 1, `"format": 1`)), "outside the reviewed code"},
		"no falsifier":                 {nil, hypothesis.with("falsifier", " "), `"falsifier" is missing`},
		"a falsifier changed later":    {proven, hypothesis.with("falsifier", "Pigs fly."), "never change"},
		"a CWE that does not exist":    {nil, hypothesis.with("cwe", 99999), "does not exist"},
		"a CWE that is a category":     {nil, hypothesis.with("cwe", 264), "is a category"},
		"a finding's bad CWE":          {proven, finding.with("cwe", 1000), "is a view"},
		"evidence before hypothesis":   {nil, evidence, "send it first"},
		"E1 from a reviewer":           {proven, evidence.with("grade", "e1").with("by", "canary"), "only `skillpack review canary`"},
		"E2 with no path":              {proven, evidence.with("path", nil), "E2 is the whole path"},
		"E2 with no controls":          {proven, evidence.with("controls", nil), `E2 needs "controls"`},
		"E3 with no code":              {proven, inferredPath.with("controls", nil).with("path", nil), "rests on code that you read"},
		"support with no evidence":     {proven[:1], verdict, "supported needs evidence"},
		"support with no score":        {proven, verdict.with("exploitability", nil), `needs "exploitability"`},
		"refuting with no evidence":    {proven, refutation, "refuting takes evidence too"},
		"a finding with no evidence":   {proven[:1], finding, "a finding needs supporting evidence"},
		"a finding with no verdict":    {proven[:2], finding, `needs a verdict of "supported"`},
		"only E5 and E6":               {[]object{hypothesis, evidence.with("grade", "E5"), evidence.with("grade", "E6")}, finding, "E5 or E6 alone will not do"},
		"confirmed on E3":              {inferred, finding, "confirmed needs E1 or E2"},
		"Critical on E3":               {inferred, finding.with("status", "likely").with("factors", factors(4, 4, 4, 4)), "Critical needs E1 or E2"},
		"overridden to Critical on E3": {inferred, finding.with("status", "likely").with("override", object{"severity": "critical", "reason": "Bad."}), "Critical needs E1 or E2"},
		"confirmed with an unknown":    {append(proven[:3:3], pathUnknown), finding, "the unknown proxy is open"},
		"no look for controls":         {[]object{hypothesis, inferredPath.with("controls", nil), verdict}, finding.with("status", "likely"), "where controls were looked for"},
		"an override of two bands":     {proven, finding.with("override", object{"severity": "low", "reason": "Meh."}), "moves one band"},
		"an override with no reason":   {proven, finding.with("override", object{"severity": "medium"}), `"override.reason" is missing`},
		"a severity of its own":        {proven, finding.with("severity", "critical"), "the program computes it"},
		"a factor out of range":        {proven, finding.with("factors", factors(5, 1, 1, 1)), `"factors.technical" cannot be 5`},
		"a CVSS 3 vector":              {proven, finding.with("cvss", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"), "not a CVSS 4.0 vector"},
		"an unknown with no command":   {proven, pathUnknown.with("command", nil), "would settle it"},
		"a surface that is not there":  {nil, example("coverage").with("surfaces", "GET /book"), `did you mean "GET /books"`},
		"a scanner rule never seen":    {nil, hypothesis.with("candidates", "gosec:G999"), "no scanner result is called"},
		"a turn on no finding":         {proven, example("dissent"), "is not a finding yet"},
	} {
		t.Run(name, func(t *testing.T) {
			r := library(t)
			if c.before != nil {
				r.add(c.before...)
			}
			r.refuses(c.record, c.words)
		})
	}
}

// Each case spoils a review that passes, and then mends it.
func TestGateCloses(t *testing.T) {
	adding := func(records ...object) func(trial) { return func(r trial) { r.add(records...) } }
	second := hypothesis.with("id", "open").with("cwe", 306).with("claim", "Anyone lists books.").with("at", at("main.go", 26, "func (s *server) listBooks("))
	scheduled := object{"kind": "coverage", "surfaces": "job nightly", "status": "unread", "note": "Cron."}
	for rule, c := range map[string]struct{ spoil, mend func(trial) }{
		"open-thread":            {adding(example("thread")), adding(object{"kind": "thread", "id": "cache-key", "outcome": "It does."})},
		"open-hypothesis":        {adding(second), adding(refutation.with("hypothesis", "open").with("result", "inconclusive"))},
		"unread-surface":         {adding(scheduled), adding(scheduled.with("status", "not-assessed"))},
		"confirmed-with-unknown": {adding(pathUnknown), adding(object{"kind": "unknown", "id": "proxy", "answer": "No."})},
		"confirmed-unproven":     {adding(inferredPath.with("number", 1)), adding(finding.with("status", "likely"))},
		"no-evidence":            {adding(evidence.with("grade", "E6").with("number", 1)), adding(evidence)},
		"open-challenge":         {adding(example("dissent")), adding(example("dissent").with("round", 2).with("stance", "dissent"))},
		"unpromoted": {
			adding(second, evidence.with("hypothesis", "open"), verdict.with("hypothesis", "open")),
			adding(finding.with("hypothesis", "open")),
		},
		"untriaged-candidate": {
			trial.importSARIF,
			adding(hypothesis.with("candidates", "gosec:G202"), object{"kind": "verdict", "candidates": "gosec:G104", "result": "refuted", "reason": "Harmless."}),
		},
		"stale-quote": {
			func(r trial) { r.edit("store.go", `" + sort`, `" + columns[sort]`) },
			func(r trial) { r.edit("store.go", "columns[sort]", "sort") },
		},
		"credential-in-workspace": {
			func(r trial) { r.write("security-review/notes/seat.md", "found "+token) },
			func(r trial) { r.edit("security-review/notes/seat.md", token, "[redacted]") },
		},
		"damaged-ledger": {
			func(r trial) { r.edit(ledgerPath, `"confirmed"`, `"likely"`); r.add(finding) },
			func(r trial) { r.edit(ledgerPath, `"likely"`, `"confirmed"`) },
		},
	} {
		t.Run(rule, func(t *testing.T) {
			r := library(t)
			r.add(hypothesis, evidence, verdict, finding)
			r.coverAll()
			r.closedBy()
			c.spoil(r)
			r.closedBy(rule)
			if r.open().Report(r.assess(), ReportOptions{}) == nil {
				t.Error("a report was written past a closed gate")
			}
			c.mend(r)
			r.closedBy()
		})
	}
}

func TestEmptyReviewFailsAndZeroFindingsPass(t *testing.T) {
	r := library(t)
	r.closedBy("empty-review", "unread-surface")
	everything := r.assess().review.Unread()
	r.add(object{"kind": "coverage", "surfaces": everything, "status": "not-assessed", "note": "No time."})
	r.closedBy("empty-review")
	r.add(object{"kind": "coverage", "surfaces": everything, "status": "read", "note": "Read."})
	r.closedBy()
	if got := r.report(ReportOptions{}); len(got.Findings) != 0 || got.NotAssessed[0].What[0] != "scanners" {
		t.Errorf("got %+v", got)
	}
}

func TestDriftedLinesAreCorrectedAndIDsSurvive(t *testing.T) {
	r := library(t)
	r.contains(r.add(hypothesis.with("at", at(`.\store.go`, 400, `query+=" ORDER BY "  +  sort`)), evidence, verdict, finding), "at is at line 12, not 400")
	before := r.result().Findings[0]
	if l := before.Locations[0]; l.String() != "store.go:12" || l.Quote != `query += " ORDER BY " + sort` {
		t.Errorf("got %+v", l)
	}
	r.edit("store.go", "type server", "func added() {\n}\n\ntype server")
	r.edit("store.go", "\tquery +=", "\t// sorted\n\t\tquery +=")
	after := r.result().Findings[0]
	if after.ID != before.ID || after.Locations[0].Line != 16 || after.Chain[2].Line != 16 {
		t.Errorf("%s became %+v", before.ID, after)
	}
}

func TestALinkDoesNotLeadOutOfTheRepository(t *testing.T) {
	r, outside := library(t), copyOf(t, "testdata/library")
	if err := os.Symlink(filepath.Join(outside.dir, "store.go"), filepath.Join(r.dir, "linked.go")); err != nil {
		t.Skip(err)
	}
	r.refuses(hypothesis.with("at", at("linked.go", 12, `query += " ORDER BY " + sort`)), "outside the reviewed code")
}

func TestASecretIsCheckedAndThenRedacted(t *testing.T) {
	const password = "correct-horse-77"
	r := library(t)
	r.write("keys.go", "package main\n\nconst deploy = \""+token+"\"\n\nvar dbPassword = \""+password+"\"\n")
	r.refuses(hypothesis.with("at", at("keys.go", 3, `const deploy = "`+token[:30]+`0000000000"`)), "the quote is not in keys.go")
	place := at("keys.go", 3, `const deploy = "`+token+`"`)
	r.add(hypothesis.with("at", place).with("cwe", 798).with("claim", "Anyone can use "+token),
		evidence.with("path", []object{place, at("keys.go", 5, `"`+password+`"`)}).with("summary", "It is "+password+"."), verdict, finding)
	r.coverAll()
	r.report(ReportOptions{})
	r.lacks(r.everythingIn("security-review"), token, password)
	r.contains(r.read("security-review/security-review-report.md"), `const deploy = "[redacted]"`)
}

func TestAProgramInTheWorkspaceIsNoCredential(t *testing.T) {
	r := library(t)
	r.coverAll()
	r.write("security-review/probe", "\x7fELF\x00password=\"unexpected-EOF\"\x00")
	r.closedBy()
	r.write("security-review/probe", "\x7fELF\x00"+token+"\x00")
	r.closedBy("credential-in-workspace")
}

func TestWhatTheCanarySawStands(t *testing.T) {
	r := library(t)
	r.add(hypothesis)
	if err := r.open().observe(t.Context(), record.Evidence{Hypothesis: "shelf-sort", Bearing: record.Supports, Summary: "The token arrived."}); err != nil {
		t.Fatal(err)
	}
	r.refuses(evidence.with("number", 1), "is the canary's, and stays")
	r.add(evidence.with("bearing", "refutes"))
	r.refuses(refutation, "reading cannot refute that")
}

func TestOnlyReadCodeMakesAReview(t *testing.T) {
	r := library(t)
	invented := object{"kind": "coverage", "surfaces": "the design", "status": "unread", "note": "A surface."}
	r.add(invented.with("surfaces", r.assess().review.Unread()).with("status", "not-assessed"), invented)
	r.add(invented.with("surfaces", []string{"the design", "class:injection"}).with("status", "read"))
	r.closedBy("empty-review")

	r = trial{t, t.TempDir()}
	r.start(StartOptions{})
	r.coverAll()
	r.closedBy("empty-review")
	r.write("main.tf", "terraform {}\n")
	r.add(invented.with("surfaces", "main.tf").with("status", "read"))
	r.closedBy()
}

func TestCodeThatChangesUnderAReviewIsNotTakenForRead(t *testing.T) {
	for _, inGit := range []bool{false, true} {
		r := copyOf(t, "testdata/library")
		if inGit {
			r.commit()
			r.edit("store.go", "package main\n", "package main // uncommitted\n")
		}
		r.start(StartOptions{})
		r.coverAll()
		r.edit("store.go", "package main", "package main // again")
		if later := time.Now().Add(time.Second); os.Chtimes(filepath.Join(r.dir, "store.go"), later, later) != nil {
			t.Fatal("cannot set the file's time")
		}
		r.write("late.py", "print(1)\n")
		r.write("late_test.go", "package main\n")
		r.closedBy("unread-surface")
		r.lacks(r.status(), "late_test.go")
		r.conclude()
		r.contains(r.read(reportPath+".md"), "**store.go**: Changed after this review began")
	}
}

func TestCommittedCodeCannotBeHiddenUnnoticed(t *testing.T) {
	r := copyOf(t, "testdata/library")
	for _, name := range []string{"a/CACHEDIR.TAG", "a/a.go", "b/pyvenv.cfg", "b/b.py", "tests/c.py"} {
		r.write(name, "x\n")
	}
	r.commit()
	r.write("venv/pyvenv.cfg", "x\n")
	r.write("venv/d.py", "x\n")
	r.start(StartOptions{})
	r.contains(r.status(), "a/a.go", "b/b.py")
	r.conclude()
	r.contains(r.read(reportPath+".md"), "**1 test file**", "**venv/**")
}
