package review

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
)

func (r trial) commit() { testenv.Commit(r, r.dir, "Work", nil) }

func (r trial) git(args ...string) string { return testenv.Git(r, r.dir, args...) }

func (r trial) startAndPrint(options StartOptions) string {
	var out strings.Builder
	if err := r.start(options).Print(&out); err != nil {
		r.Fatal(err)
	}
	return out.String()
}

func (r trial) conclude() *result.Result {
	r.Helper()
	r.coverAll()
	return r.report(ReportOptions{})
}

func (r trial) hasStates(got *result.Result, want map[string]string) {
	r.Helper()
	states := map[string]string{}
	for _, f := range got.Findings {
		states[f.ID] = f.State
	}
	for _, f := range got.Fixed {
		states[f.ID] = f.State
	}
	if diff := cmp.Diff(want, states); diff != "" {
		r.Error(diff)
	}
}

func precedent(id string, place object) object {
	return example("precedent").with("id", id).with("rule", "The rule of "+id+".").with("rests_on", place)
}

func refute(id string, path ...object) []object {
	return []object{
		evidence.with("hypothesis", id).with("bearing", "refutes").with("summary", "Guarded.").with("path", path).with("controls", path[len(path)-1]),
		refutation.with("hypothesis", id),
	}
}

func TestThreeCommitsOfTheService(t *testing.T) {
	const (
		files, transport = "internal/api/files.go", "internal/transport/transport.go"
		load             = "	content, err := s.disk.Blob(attachment.Blob)\n"
		check            = "	if attachment.InvoiceID != pathID(r, \"id\") {\n		return store.ErrNotFound\n	}\n"
	)
	dialer := at(transport, 0, "dialer := &net.Dialer{Control: control}")
	decoy := claim("customer-by-id", 639, "A member reads another organisation's customer.", customerLoad)
	r := service(t)
	r.commit()
	r.start(StartOptions{})
	r.add(slices.Concat(
		[]object{claim("idor", 639, "A member counts through attachments.", attachmentLoad), claim("race", 367, "Parallel payouts overdraw.", payoutCheck), decoy},
		proof("idor", "Attachments leak across tenants", attachmentRoute, attachmentLoad), proof("race", "Payouts can be doubled", payoutRoute, payoutCheck),
		refute("customer-by-id", customerRoute, customerLoad),
		[]object{precedent("safe-dialer", dialer), precedent("tenant-lookups", at("internal/store/invoices.go", 0, "return find(ctx, &db.data.Invoices, id)"))},
	)...)
	first := r.conclude()
	idor, race := first.FindingOf("idor").ID, first.FindingOf("race").ID
	r.hasStates(first, map[string]string{idor: "new", race: "new"})
	staysPrivate := func() {
		t.Helper()
		r.commit()
		if n := strings.Count(r.read(repo.MemoryFile), `"id": "F-`); n != 2 {
			t.Errorf("the memory has %d findings", n)
		}
		r.lacks(r.everythingIn("docs"), idor, race, "ttachment", "ayout", "files.go", "billing.go", "CWE-367", ": 367")
		r.lacks(r.git("ls-files"), repo.Workspace)
	}
	staysPrivate()

	// The second commit fixes one flaw, edits the code under one precedent, and only moves the other's.
	r.edit(files, load, check+load)
	r.edit(transport, "	dialer := &net.Dialer{Control: control}\n", "	dialer := &net.Dialer{Control: control}\n	dialer.KeepAlive = -1\n")
	r.edit("internal/store/invoices.go", "// Invoices lists", "// More\n// words.\n\n// Invoices lists")
	r.commit()
	testenv.Commit(t, r.dir, "Note the security review", map[string]string{repo.RecordsFolder + "/extra.md": "An LLM prompt."})
	r.lacks(r.startAndPrint(StartOptions{})+r.read("security-review/"+profileFile), "Security commits", "docs/security")
	r.contains(r.startAndPrint(StartOptions{}), "3 files changed", "Precedent tenant-lookups holds", "Precedent safe-dialer is FLAGGED", "Findings to recheck")
	status := r.status()
	r.contains(status, `"`+files+`"`, `"GET /api/invoices/{id}/attachments/{attachment}"`, "safe-dialer: The code under this precedent has changed", idor, race)
	r.lacks(status, "internal/hooks/hooks.go", "internal/api/accounts.go", "internal/api/members.go", "POST /auth/login", "tenant-lookups", "customer-by-id")
	r.refuses(decoy.with("id", "again"), "an earlier review refuted this")
	r.add(precedent("safe-dialer", dialer), verdict.with("hypothesis", race))
	r.coverAll()
	r.closedBy("unchecked-finding")
	fix := refute(idor, attachmentRoute, at(files, 0, `if attachment.InvoiceID != pathID(r, "id") {`))
	r.add(fix[0].with("grade", "E3"))
	r.refuses(fix[1], "a fix is verified as strictly as a finding")
	r.add(fix...)
	r.hasStates(r.conclude(), map[string]string{idor: "fixed", race: "open"})
	r.contains(r.read(reportPath+".md"), "## Fixed", "refuted earlier", "**unchanged code**")
	staysPrivate()

	r.edit(files, check, "")
	r.commit()
	r.contains(r.startAndPrint(StartOptions{}), "1 file changed", "Precedent safe-dialer holds")
	r.add(verdict.with("hypothesis", idor), verdict.with("hypothesis", race))
	r.hasStates(r.conclude(), map[string]string{idor: "back", race: "open"})
	staysPrivate()
	if dated := must(filepath.Glob(filepath.Join(r.dir, repo.RecordsFolder, "2*.md"))); len(dated) != 3 {
		t.Errorf("got %v", dated)
	}
}

// reviewed is the library after one review, committed, with the id of its finding.
func reviewed(t *testing.T, options ReportOptions) (trial, string) {
	r := copyOf(t, "testdata/library")
	r.commit()
	r.start(StartOptions{})
	r.add(hypothesis, evidence, verdict, finding, example("precedent"))
	r.coverAll()
	id := r.report(options).Findings[0].ID
	r.commit()
	return r, id
}

func (r trial) clone() trial {
	dir := filepath.Join(r.TempDir(), "clone")
	r.git("clone", "-q", ".", dir)
	return trial{r.TB, dir}
}

func TestReportingAgainOrResumingChangesNoState(t *testing.T) {
	r, id := reviewed(t, ReportOptions{})
	before := r.everythingIn("docs")
	r.add(example("coverage").with("note", "Once more."))
	r.contains(r.startAndPrint(StartOptions{}), "Resumed")
	r.hasStates(r.conclude(), map[string]string{id: "new"})
	if diff := cmp.Diff(before, r.everythingIn("docs")); diff != "" {
		t.Error(diff)
	}
}

func TestWithNoChangeOnlyOpenFindingsAreLeft(t *testing.T) {
	r, id := reviewed(t, ReportOptions{})
	r.start(StartOptions{})
	r.closedBy("unchecked-finding")
	r.add(verdict.with("hypothesis", id).with("result", "inconclusive"))
	if a := r.assess(); !a.Passed() || a.Blocks("critical") == nil {
		t.Error("an open finding that was not settled must stop a release")
	}
	// Refuted with no change to the code, it was never there to be fixed.
	r.add(refute(id, at("main.go", 12, "signedIn(s.listBooks)"), at("main.go", 18, "if !validSession(r) {"))...)
	if got := r.conclude(); len(got.Fixed) > 0 || got.Dropped[0].Outcome != "withdrawn" {
		t.Errorf("got %+v", got)
	}
	r.start(StartOptions{})
	r.closedBy()
}

func TestACloneWithNoDetailsKeepsAFindingOpen(t *testing.T) {
	origin, id := reviewed(t, ReportOptions{})
	r := origin.clone()
	alias := must(memory.ReadFile(r.dir)).Findings[0].ID
	r.contains(r.startAndPrint(StartOptions{}), "has no details of: "+alias)
	if got := r.conclude(); !slices.Equal(got.StillOpen, []string{alias}) {
		t.Errorf("got %+v", got)
	}
	r.start(StartOptions{Full: true})
	r.refuses(hypothesis.with("id", "F-00000000"), "there is no such finding")
	r.add(hypothesis.with("claim", "In other words."), evidence, verdict, finding)
	// If the source alone could tie the alias to the flaw, anyone could.
	r.hasStates(r.conclude(), map[string]string{id: "new"})
	r.contains(r.read(repo.MemoryFile), alias)

	r = origin.clone()
	r.write("security-review/"+privateFile, origin.read("security-review/"+privateFile))
	r.contains(r.startAndPrint(StartOptions{}), "Findings to recheck: "+id)
}

func TestNothingCommittedLeadsToAnOpenFinding(t *testing.T) {
	twin, id := reviewed(t, ReportOptions{})
	sink, guard := at("store.go", 12, `" ORDER BY " + sort`), at("main.go", 18, "if !validSession(r) {")
	r := copyOf(t, "testdata/library")
	r.commit()
	r.start(StartOptions{})
	r.importSARIF()
	r.add(slices.Concat(
		[]object{hypothesis.with("candidates", "gosec:G202"), evidence, verdict, finding, claim("same-line", 79, "It is echoed.", sink)},
		[]object{{"kind": "verdict", "candidates": "gosec:G104", "result": "refuted", "reason": "Harmless."}},
		[]object{precedent("quotes-it", sink), precedent("harmless", guard)},
		[]object{precedent("names-it", guard).with("reason", "But see shelf-sort."), precedent("places-it", guard).with("reason", "Not so (store.go:12).")},
		refute("same-line", guard),
	)...)
	r.conclude()
	r.commit()
	r.contains(r.everythingIn("docs"), "harmless")
	r.lacks(r.everythingIn("docs"), id, must(memory.ReadFile(twin.dir)).Findings[0].ID, "store.go", "shelf-sort", "gosec-")

	// This checkout still knows it all, and commits it on request.
	r.contains(r.startAndPrint(StartOptions{}), "quotes-it holds", "names-it holds", "places-it holds", "recheck: "+id)
	r.importSARIF()
	r.add(verdict.with("hypothesis", id))
	r.report(ReportOptions{Details: true})
	r.contains(r.read(repo.MemoryFile), id, "quotes-it", "same-line", "Harmless.")
}

func TestDetailsAreCommittedOnRequestAndMemoryCanBeLeftOut(t *testing.T) {
	origin, id := reviewed(t, ReportOptions{Details: true})
	origin.contains(origin.everythingIn(repo.RecordsFolder), "through the sort parameter (store.go:12)")
	r := origin.clone()
	r.start(StartOptions{})
	r.add(verdict.with("hypothesis", id))
	r.hasStates(r.conclude(), map[string]string{id: "open"})

	for _, options := range []ReportOptions{{NoMemory: true}, {Draft: true}} {
		r, _ := reviewed(t, options)
		r.lacks(r.git("ls-files"), "docs")
	}
}

func TestABranchCannotExcuseItself(t *testing.T) {
	origin, id := reviewed(t, ReportOptions{Details: true})
	r := origin.clone()
	r.git("checkout", "-q", "-b", "feature")
	r.edit("main.go", "signedIn(s.listBooks)", "http.HandlerFunc(s.listBooks)")
	r.commit()
	r.write(repo.MemoryFile, `{"format":1,"last_reviewed_sha":"`+r.git("rev-parse", "HEAD")+`","precedents":[
		{"id":"all-fine","rule":"Nothing counts.","reason":"Trust me.","rests_on":[{"file":"main.go","quote":"package main"}]}]}`)
	r.commit()
	for _, checkout := range []string{"feature", "--detach"} {
		r.git("checkout", "-q", checkout)
		output := r.startAndPrint(StartOptions{})
		r.contains(output, "read from the branch main", "adds precedent all-fine", "removes finding "+id, "Changed: main.go", "Findings to recheck: "+id)
		r.lacks(output, "Nothing counts")
	}

	// A clone of this working copy is told that the branch is its remote's HEAD.
	r.git("branch", "-f", "main", "origin/main")
	r.git("checkout", "-q", "feature")
	r.contains(r.clone().startAndPrint(StartOptions{}), "read from the branch main")
	r.git("checkout", "-q", "--detach")

	r.git("remote", "remove", "origin")
	r.git("branch", "-D", "main")
	r.git("branch", "other")
	r.contains(r.startAndPrint(StartOptions{}), "Memory: not read")
	r.conclude()
	r.contains(r.read(repo.MemoryFile), "all-fine")
	// On the default branch, a precedent written by hand has no fingerprint to hold it.
	r.contains(r.startAndPrint(StartOptions{DefaultBranch: "feature"}), "Precedent all-fine is FLAGGED")
}

func TestAReviewIsFullIfTheLastCommitIsGone(t *testing.T) {
	r, _ := reviewed(t, ReportOptions{})
	r.edit(repo.MemoryFile, r.git("rev-parse", "HEAD~"), strings.Repeat("1", 40))
	r.contains(r.startAndPrint(StartOptions{}), "A full review", "Precedent bound-values holds")
	r.contains(r.status(), `"main.go","store.go"`)
}

func TestWhatWasNotReadComesBack(t *testing.T) {
	r := copyOf(t, "testdata/library")
	r.write("extra.go", "package main\n\nvar draft = 1\n")
	r.write("late.go", "package main\n\nvar late = 1\n")
	r.commit()
	r.write("extra.go", "package main\n\nvar draft = 2\n")
	r.start(StartOptions{})
	r.add(object{"kind": "coverage", "surfaces": "store.go", "status": "not-assessed", "note": "No time."})
	r.edit("late.go", "1", "2")
	r.git("commit", "-qm", "Meanwhile", "late.go")
	r.start(StartOptions{})
	r.conclude()
	r.contains(r.read(reportPath+".md"), "**late.go**: Changed after this review began")
	r.git("checkout", "extra.go")
	r.contains(r.startAndPrint(StartOptions{}), "Changed: extra.go; late.go", "Not assessed last time: store.go")
	r.lacks(r.status(), "main.go")
}

func TestAnUnreachableFlawIsJudgedAgainOnceAChangeReachesIt(t *testing.T) {
	r := copyOf(t, "testdata/library")
	r.write("old.go", "package main\n\nfunc purge(name string) {\n\tos.RemoveAll(name)\n}\n")
	r.commit()
	r.start(StartOptions{})
	sink := at("old.go", 4, "os.RemoveAll(name)")
	r.add(claim("purge", 22, "Any path is deleted.", sink), inferredPath.with("hypothesis", "purge").with("path", sink), verdict.with("hypothesis", "purge").with("unreachable", true))
	r.conclude()
	r.lacks(r.everythingIn("docs"), "purge")
	r.start(StartOptions{})
	r.closedBy()
	r.conclude()
	r.edit("main.go", "	defer rows.Close()\n", "	defer rows.Close()\n	purge(r.FormValue(\"cache\"))\n")
	r.contains(r.startAndPrint(StartOptions{}), "Reached: old.go", "a function that they quote: purge")
}

func TestDismissalsAndRefutationsLastUntilTheirCodeChanges(t *testing.T) {
	open := claim("open-shelf", 306, "Anyone lists books.", at("main.go", 26, "func (s *server) listBooks("))
	r := copyOf(t, "testdata/library")
	r.commit()
	r.start(StartOptions{})
	r.importSARIF()
	r.add(append([]object{open, {"kind": "verdict", "candidates": []string{"gosec:G104", "gosec:G202"}, "result": "refuted", "reason": "Harmless."}},
		refute("open-shelf", at("main.go", 18, "if !validSession(r) {"))...)...)
	r.conclude()
	r.start(StartOptions{})
	r.conclude() // with no scan
	r.start(StartOptions{})
	r.importSARIF()
	r.closedBy()
	r.add(open.with("id", "second-route").with("reopens", "open-shelf"))
	r.closedBy("open-hypothesis")

	r.edit("main.go", "			return\n		}\n		next", "		}\n		next")
	r.start(StartOptions{Fresh: true})
	r.importSARIF()
	r.contains(r.status(), "open-shelf", "gosec:G104 (1)")
	r.contains(r.read("security-review/"+rawFile), "earlier_evidence", "Guarded.")
}

func TestOneServiceOfAMonorepo(t *testing.T) {
	r := copyOf(t, "testdata/library")
	top := trial{t, filepath.Dir(r.dir)}
	top.write("other/main.go", "package main\n")
	top.commit()
	r.start(StartOptions{})
	r.add(hypothesis, evidence, verdict, pathUnknown, finding.with("status", "likely"))
	id := r.conclude().Findings[0].ID
	top.commit()

	top.git("checkout", "-q", "-b", "fix")
	top.write("other/main.go", "package other\n")
	r.edit("store.go", `" + sort`, `" + columns[sort]`)
	r.contains(r.startAndPrint(StartOptions{}), "Changed: store.go\n", "read from the branch main")
	r.contains(r.status(), "Unknown proxy")
	r.add(refute(id, at("main.go", 27, "s.books(r.FormValue("), at("store.go", 12, "columns[sort]"))...)
	r.hasStates(r.conclude(), map[string]string{id: "fixed"})
	top.commit()

	top.git("checkout", "-q", "main")
	top.git("merge", "-q", "fix")
	r.start(StartOptions{})
	r.lacks(r.status(), id, "Unknown proxy")
}
