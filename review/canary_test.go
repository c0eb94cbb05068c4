package review

import (
	"errors"
	"testing"
	"time"

	"github.com/skillpack/skillpack/review/internal/canary"
	"github.com/skillpack/skillpack/review/internal/record"
)

// probe uses git as the HTTP client, since every test may count on it.
func probe(header string, triggers ...string) CanaryOptions {
	return CanaryOptions{
		Command:  []string{"git", "-c", "http.extraHeader=" + header, "ls-remote", "{{trusted-url}}"},
		Triggers: triggers, Timeout: time.Minute, Consent: func() error { return nil },
	}
}

func (r trial) canary(options CanaryOptions, want canary.Verdict, recorded bool) {
	r.Helper()
	before := r.records()
	o := must(r.open().Canary(r.Context(), "shelf-sort", options))
	if o.Verdict != want || o.Recorded != recorded || (r.records() > before) != recorded {
		r.Fatalf("got %+v and %d more records, want %s", o, r.records()-before, want)
	}
}

func TestCanaryWritesE1(t *testing.T) {
	r := library(t)
	r.add(hypothesis, evidence.with("grade", "E3"), verdict)
	r.refuses(finding, "confirmed needs E1 or E2")
	r.canary(probe("X-Api-Key: none"), canary.Inconclusive, false)
	r.canary(probe("X-Api-Key: {{token}}"), canary.Leak, true)
	r.add(finding)
	if f := r.result().Findings[0]; f.Grade != record.Observed || len(f.Chain) != 3 {
		t.Errorf("got %+v", f)
	}
	r.report(ReportOptions{Draft: true})
	r.contains(r.read("security-review/security-review-report.md"), "E1: Under the trigger redirect", "header X-Api-Key (plain)", "ls-remote")
}

func TestNothingElseWritesOrUnwritesE1(t *testing.T) {
	r := library(t)
	r.add(hypothesis)
	for _, grade := range []string{"E1", "e1", " E1 ", "1"} {
		r.refuses(evidence.with("grade", grade).with("by", "canary"), "E1")
	}
	r.canary(probe("X-Api-Key: {{token}}"), canary.Leak, true)
	r.refuses(evidence.with("number", 1), "the canary's")
	r.edit("security-review/ledger.jsonl", `"bearing":"supports"`, `"bearing":"refutes"`)
	r.contains(r.status(), "not written by `add`")
}

func TestOnlyTheSameTriggerUndoesALeak(t *testing.T) {
	r := library(t)
	refuted := object{"kind": "verdict", "hypothesis": "shelf-sort", "result": "refuted", "reason": "No leak."}
	r.add(hypothesis)
	r.canary(probe("X-Api-Key: {{token}}", "redirect"), canary.Leak, true)
	r.canary(probe("Authorization: Bearer {{token}}", "keep-body"), canary.NoLeak, false)
	r.refuses(refuted, "the canary observed this")
	r.canary(probe("Authorization: Bearer {{token}}", "keep-body", "redirect"), canary.NoLeak, true)
	r.add(refuted)
	r.canary(probe("X-Api-Key: {{token}}", "redirect"), canary.Leak, true)
	r.contains(r.status(), "the canary observed this")
}

func TestCanaryRunsNothingUnasked(t *testing.T) {
	r := library(t)
	r.add(hypothesis)
	declined := errors.New("declined")
	options := CanaryOptions{Command: []string{"git", "init", r.dir + "/ran"}, Timeout: time.Minute, Consent: func() error { return declined }}
	if _, err := r.open().Canary(t.Context(), "shelf-sort", options); !errors.Is(err, declined) {
		t.Errorf("got %v", err)
	}
	options.Consent = func() error { return nil }
	if _, err := r.open().Canary(t.Context(), "shelf-srot", options); err == nil {
		t.Error("a hypothesis that does not exist was accepted")
	}
	r.lacks(r.everythingIn("."), "repositoryformatversion")
}
