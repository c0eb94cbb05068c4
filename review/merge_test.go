package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skillpack/skillpack/review/internal/gate"
)

func service(t testing.TB) trial { return copyOf(t, "../testdata/service") }

// Places in the test service. Their line numbers are left to the program.
var (
	attachmentRoute = at("internal/api/routes.go", 0, "member(download(s.showAttachment))")
	attachmentLoad  = at("internal/api/files.go", 0, `s.db.Attachment(r.Context(), pathID(r, "attachment"))`)
	attachmentRow   = at("internal/store/invoices.go", 0, "attachment, ok := db.data.Attachments.Rows[id]")
	batchRoute      = at("internal/api/routes.go", 0, "member(s.batchInvoices)")
	batchVoid       = at("internal/api/invoices.go", 0, "s.db.VoidInvoices(r.Context(), in.IDs...)")
	payoutRoute     = at("internal/api/routes.go", 0, "manager(s.createPayout)")
	payoutCheck     = at("internal/billing/billing.go", 0, "if org.Balance < amount {")
	payoutDebit     = at("internal/billing/billing.go", 0, "org.Balance -= amount")
	customerRoute   = at("internal/api/routes.go", 0, "member(s.showCustomer)")
	customerLoad    = at("internal/api/customers.go", 19, `s.db.Customer(r.Context(), pathID(r, "id"))`)
)

func claim(id string, cwe int, text string, place object) object {
	return hypothesis.with("id", id).with("cwe", cwe).with("claim", text).with("at", place)
}

// proof takes a hypothesis to a finding.
func proof(id, title string, path ...object) []object {
	return []object{
		evidence.with("hypothesis", id).with("path", path).with("controls", path[0]),
		verdict.with("hypothesis", id),
		finding.with("hypothesis", id).with("title", title).with("fix", "Mend "+id+"."),
	}
}

func TestThreeRunsMergeWithVotes(t *testing.T) {
	type account struct {
		run, id string
		cwe     int
		text    string
		control object
		path    []object
	}
	attachment, batch := []object{attachmentRoute, attachmentLoad, attachmentRow}, []object{batchRoute, batchVoid}
	payout := []object{payoutRoute, payoutCheck, payoutDebit}
	accounts := []account{
		{"run-1", "a1", 639, "A member downloads another organisation's attachments by counting ids.", attachmentLoad.with("line", 29), attachment},
		{"run-2", "a2", 862, "Cross-tenant file disclosure: the lookup has no owner filter.", attachmentRow.with("line", 180), attachment},
		{"run-3", "a3", 639, "IDOR on stored uploads.", attachmentLoad.with("line", 40), attachment[:2]},
		{"run-1", "b1", 862, "A viewer voids invoices through the batch route.", batchRoute.with("line", 44), batch},
		{"run-3", "b3", 863, "Bulk cancellation lacks the accountant role check.", batchVoid.with("line", 60), batch},
		{"run-2", "p2", 367, "Parallel payouts overdraw the balance.", payoutCheck, payout},
		{"run-3", "p3", 362, "Double spend: funds are debited after the bank call.", payoutDebit, payout},
		// The same CWE as the first, in nearly the same words, and another flaw.
		{"run-2", "c2", 639, "A member downloads another organisation's customers by counting ids.", customerLoad, []object{customerRoute, customerLoad}},
	}
	want := map[string]string{"a1 a2 a3": "run-1 run-2 run-3", "b1 b3": "run-1 run-3", "p2 p3": "run-2 run-3", "c2": "run-2"}
	for range 2 {
		r := service(t)
		r.start(StartOptions{Mode: "ensemble"})
		for _, a := range accounts {
			r.add(append([]object{claim(a.id, a.cwe, a.text, a.control).with("by", a.run)}, proof(a.id, a.text, a.path...)...)...)
		}
		r.coverAll()
		got := map[string]string{}
		for _, f := range r.report(ReportOptions{}).Findings {
			ids := []string{f.Hypothesis}
			for _, m := range f.Merged {
				ids = append(ids, m.Hypothesis)
			}
			slices.Sort(ids)
			got[strings.Join(ids, " ")] = strings.Join(f.Voters, " ")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
		r.contains(r.read(reportPath+".md"), "**Votes:** 3 (run-1, run-2, run-3)")
		slices.Reverse(accounts)
	}
}

func TestSupportEndsATwinButRefutationDoesNot(t *testing.T) {
	r := library(t)
	r.coverAll()
	r.add(hypothesis.with("by", "run-1"), hypothesis.with("by", "run-2").with("id", "twin").with("claim", "SQL injection in the ordering."))
	r.contains(r.status(), "shelf-sort = twin")
	r.add(evidence.with("bearing", "refutes"), refutation)
	r.closedBy("open-hypothesis")
	r.add(evidence, verdict, finding)
	r.closedBy()
	r.add(finding.with("distinct_from", "twin"))
	r.closedBy("open-hypothesis")
}

func TestAReviewerCanDeclareTwoClaimsOne(t *testing.T) {
	r := library(t)
	r.add(hypothesis, claim("far", 20, "Parameters go unchecked.", at("main.go", 18, "if !validSession(r) {")), evidence, verdict, finding.with("same_as", "far"))
	r.coverAll()
	if got := r.report(ReportOptions{}).Findings; len(got) != 1 || len(got[0].Locations) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestTheRoundTableHearsEverySeatAndKeepsDissent(t *testing.T) {
	r := copyOf(t, "testdata/library")
	r.start(StartOptions{Mode: teamMode, OneContext: true})
	r.add(hypothesis, evidence, verdict, finding)
	r.coverAll()
	turn := func(seat string, round int, stance string) object {
		return example("dissent").with("by", seat).with("round", round).with("stance", stance).with("argument", seat+" says "+stance)
	}
	r.refuses(turn("moderator", 1, "agree"), "is not a seat")
	for _, seat := range gate.Seats()[:3] {
		r.closedBy("no-round-table")
		r.add(turn(seat, 1, "agree"))
	}
	r.add(turn("broad-expert", 1, "challenge"), turn("targeted-expert", 2, "rebut"), turn("broad-expert", 2, "rebut"))
	r.closedBy("open-challenge")
	r.refuses(turn("broad-expert", 3, "challenge"), "the last round")
	r.refuses(turn("broad-expert", 4, "dissent"), `"round" cannot be 4`)
	r.add(turn("broad-expert", 3, "dissent"))
	r.report(ReportOptions{})
	r.contains(r.read(reportPath+".md"), "**Dissent:** broad-expert: broad-expert says dissent", "Round 2, targeted-expert, rebut", "One context played every reviewer")
}
