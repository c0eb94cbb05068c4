package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/ledger"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/scope"
	"github.com/skillpack/skillpack/skillpack"
)

// A Beginning is the state of the code when a review began. Resuming keeps it,
// so that what changed in between is never taken for reviewed.
type Beginning struct {
	Date        string   `json:"date"`
	Time        int64    `json:"time,omitempty" jsonschema:"in milliseconds since 1970"`
	Commit      string   `json:"commit,omitempty"`
	Uncommitted []string `json:"uncommitted,omitempty"`
}

func (w *Workspace) begin(ctx context.Context, plan *Plan) (err error) {
	now := time.Now().UTC()
	plan.Began = Beginning{Date: now.Format(time.DateOnly), Time: now.UnixMilli()}
	if plan.Git != nil {
		plan.Began.Commit = plan.Git.Head
		plan.Began.Uncommitted, err = w.changedSince(ctx, plan)
	}
	return err
}

// changedSince lists the files that differ from the review's first commit, but for those that it leaves out.
func (w *Workspace) changedSince(ctx context.Context, plan *Plan) ([]string, error) {
	names, err := scope.ChangedFiles(ctx, w.Root, plan.Began.Commit)
	skipped := map[string]bool{}
	for _, s := range plan.Skipped {
		skipped[path.Clean(s.Path)] = true
	}
	return slices.DeleteFunc(names, func(name string) bool {
		for name != "." && !skipped[name] {
			name = path.Dir(name)
		}
		return name != "."
	}), err
}

// meanwhile lists the source files that were added or edited while the review went on.
func (w *Workspace) meanwhile(ctx context.Context, plan *Plan) (added, edited []string, err error) {
	tree, err := repo.List(ctx, w.Root)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	inGit := scope.Exists(ctx, w.Root, plan.Began.Commit)
	if inGit {
		names, err = w.changedSince(ctx, plan)
	}
	changed, uncommitted, profiled := setOf(names), setOf(plan.Began.Uncommitted), setOf(plan.surfaces())
	for _, s := range plan.Skipped {
		profiled[s.Path] = false
	}
	for _, f := range tree.Files {
		switch isSource, known := profiled[f.Path]; {
		case !known && !f.Test && profile.IsCode(f.Path):
			added = append(added, f.Path)
		case !isSource:
		case inGit && !uncommitted[f.Path]:
			if changed[f.Path] {
				edited = append(edited, f.Path)
			}
		default: // no commit holds what it was
			if info, err := os.Stat(tree.Abs(f.Path)); err == nil && plan.Began.Time > 0 && info.ModTime().UnixMilli() > plan.Began.Time {
				edited = append(edited, f.Path)
			}
		}
	}
	return added, edited, err
}

func (w *Workspace) loadPast(ctx context.Context, defaultBranch string) (*memory.Past, error) {
	past, err := memory.Load(ctx, w.Root, defaultBranch)
	if _, damaged := errors.AsType[*decode.Damage](err); damaged {
		return nil, fmt.Errorf("%w: mend it, restore it from git, or delete it to start with no memory", err)
	}
	if err != nil {
		return nil, err
	}
	err = w.readJSON(privateFile, &past.Private, "skillpack review start --full")
	past.Reveal()
	return past, err
}

func (w *Workspace) readPast() (*memory.Past, error) {
	past := &memory.Past{Format: skillpack.Format, Memory: memory.Empty()}
	return past, w.readJSON(pastFile, past, "skillpack review start --fresh")
}

// recall narrows the plan to what has changed, and lays what was settled beneath the ledger.
func (w *Workspace) recall(ctx context.Context, s *Started) (err error) {
	plan, m := s.Plan, s.past.Memory
	if scope.Exists(ctx, w.Root, m.LastReviewedSHA) {
		if plan.Changes, err = scope.Since(ctx, w.Root, m.LastReviewedSHA, m.Uncommitted, &plan.Profile); err != nil {
			return err
		}
	}
	if plan.scoped() {
		whole := setOf(plan.surfaces())
		plan.LeftOver = slices.DeleteFunc(slices.Clone(m.NotAssessed), func(id string) bool {
			return !whole[id] && looksLikeAFile(id)
		})
	}
	recalled := s.past.Recall(quote.Open(ctx, w.Root), plan.Changes)
	if len(recalled.Records)+len(recalled.Undetailed) > 0 {
		plan.Memory = recalled
	}
	return errors.Join(w.writeJSON(pastFile, s.past), w.write(recalledFile, ledger.Encode(recalled.Records)))
}

// looksLikeAFile tells a source file that is gone from a surface that a reviewer added.
func looksLikeAFile(id string) bool {
	return path.Ext(id) != "" && !strings.ContainsAny(id, " :")
}

// remember writes the memory of a review that has passed the gate.
func (w *Workspace) remember(a *Assessment, details bool) error {
	// This leaves alone a file of a newer format, or one with a merge conflict.
	_, err := memory.ReadFile(w.Root)
	var kept memory.Private
	if err = errors.Join(err, w.readJSON(privateFile, &kept, "skillpack review report")); err != nil {
		return fmt.Errorf("the report is written, but not the memory: %w", err)
	}
	began := a.plan.Began
	run := memory.Run{Review: a.review, Result: a.result, Code: a.code, Date: began.Date, Commit: began.Commit, Uncommitted: began.Uncommitted, Aliases: kept.Aliases, Details: details}
	public, private := a.past.Learn(run)
	var text bytes.Buffer
	if err := errors.Join(report.JSON(&text, public), w.writeJSON(privateFile, private)); err != nil {
		return err
	}
	name, page := public.DatedRecord(run)
	if err := w.replace(name, page, 0o644); err != nil {
		return err
	}
	return w.replace(repo.MemoryFile, text.Bytes(), 0o644)
}
