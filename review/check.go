package review

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/state"
)

// An Assessment is a review as it stands: its records, checked against today's
// code, and what they conclude.
type Assessment struct {
	plan   *Plan
	pack   *matrix.Source
	tools  *toolResults
	past   *memory.Past
	code   *quote.Code
	review *gate.Review
	result *result.Result

	remembered bool
}

// Passed reports whether the gate is open.
func (a *Assessment) Passed() bool { return len(a.result.Problems) == 0 }

// Assess runs the gate, and brings the phase files up to date.
func (w *Workspace) Assess(ctx context.Context) (*Assessment, error) {
	a := &Assessment{}
	err := w.checkOwned(ctx)
	if err != nil {
		return nil, err
	}
	if a.past, err = w.past(); err != nil {
		return nil, err
	}
	if a.plan, err = w.plan(); err != nil {
		return nil, err
	}
	if a.tools, err = w.tools(); err != nil {
		return nil, err
	}
	if a.pack, err = loadPack(a.plan.Pack); err != nil {
		return nil, err
	}
	s, problems, err := w.readState()
	if err != nil {
		return nil, err
	}
	added, edited, err := w.meanwhile(ctx, a.plan)
	if err != nil {
		return nil, err
	}
	a.code = quote.Open(ctx, w.Root)
	problems = append(problems, gate.Quotes(s, a.code)...)
	a.review = &gate.Review{
		State: s, Flaws: s.Flaws(a.pack), Scanners: a.tools.Scanners, Team: a.plan.Mode == teamMode,
		ToCover: a.toCover(s, added), Scoped: a.plan.scoped(), Code: a.plan.code(),
	}
	if err := w.writePhaseFiles(a); err != nil {
		return nil, err
	}
	leaks, err := gate.Credentials(w.path(""), []string{ledgerFile, profileFile, toolsFile, pastFile, privateFile, recalledFile}, append(reportFiles(), rawFile, verifiedFile, ticketsDir))
	if err != nil {
		return nil, err
	}
	a.result = result.Build(a.review, a.pack, a.code, a.history())
	a.result.Problems = slices.Concat(problems, a.review.Check(), leaks)
	a.describe(filepath.Base(w.Root))
	a.result.Skip("Changed after this review began.", edited...)
	return a, nil
}

func (a *Assessment) history() result.History {
	h := result.History{States: a.past.Memory.States()}
	if a.plan.Memory != nil {
		h.Untouched = a.plan.Memory.Untouched
	}
	if a.plan.Changes != nil {
		h.Changed = a.plan.Changes.Changed
	}
	return h
}

func (w *Workspace) readState() (*state.State, []gate.Problem, error) {
	book, err := w.openLedger()
	if err != nil {
		return nil, nil, err
	}
	if err := book.Close(); err != nil {
		return nil, nil, err
	}
	s := state.Of()
	s.Records = book.Len()
	var problems []gate.Problem
	for _, e := range book.Entries {
		r, err := e.Record()
		if err != nil {
			problems = append(problems, gate.Problem{Rule: "damaged-ledger", Subject: ledgerFile, Message: err.Error()})
			continue
		}
		s.Apply(r)
	}
	return s, problems, nil
}

// toCover is the plan's surfaces, the files that are new since, and then those that reviewers added.
func (a *Assessment) toCover(s *state.State, newFiles []string) []string {
	ids := append(a.plan.toCover(), newFiles...)
	a.plan.Discovered = slices.DeleteFunc(slices.Clone(s.Discovered), func(id string) bool { return slices.Contains(ids, id) })
	return append(ids, a.plan.Discovered...)
}

// describe adds what the plan knows to the result.
func (a *Assessment) describe(repository string) {
	r := a.result
	r.Repository, r.Mode, r.Date = repository, a.plan.Mode, time.Now().UTC().Format(time.DateOnly)
	r.Commit = a.plan.Began.Commit
	if a.plan.OneContext {
		r.Skip("One context played every reviewer, so votes and agreement are one opinion.", "a second opinion")
	}
	if a.plan.scoped() {
		r.Since = a.plan.Changes.Since
		r.Skip(fmt.Sprintf("Reviewed at commit %.10s. No change leads to it, so it was not searched for new flaws.", r.Since), "unchanged code")
	}
	r.Skip("This branch's own changes to the memory were not applied.", a.past.BranchChanges...)
	if len(a.tools.Scanners) > 0 && !a.tools.Complete {
		r.Skip("Only the scanners listed under Coverage were run.", "other scanners")
	}
	if n := a.plan.TestFiles; n > 0 {
		r.Skip("Left out: tests, by their names and folders.", report.Plural(n, "test file"))
	}
	var reasons []string
	skipped := map[string][]string{}
	for _, s := range a.plan.Skipped {
		if skipped[s.Reason] == nil {
			reasons = append(reasons, s.Reason)
		}
		skipped[s.Reason] = append(skipped[s.Reason], s.Path)
	}
	for _, reason := range reasons {
		r.Skip("Left out: "+reason+".", skipped[reason]...)
	}
	for _, id := range a.plan.ClassesLeftOut {
		if a.review.Status(classPrefix+id) == record.Unread {
			r.NoSignOf = append(r.NoSignOf, id)
		}
	}
}
