package review

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/document"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// PrintCheck shows why the gate is closed, or that it is open.
func (a *Assessment) PrintCheck(w io.Writer) error {
	out := newLines(w)
	for _, p := range a.result.Problems {
		printProblem(out, p)
	}
	if a.Passed() {
		out.linef("The gate is open: %s.", document.Tally(a.result))
	} else {
		out.linef("The gate is closed: %s. `skillpack review status` lists all that is left.", report.Plural(len(a.result.Problems), "problem"))
	}
	return out.Flush()
}

func printProblem(out lines, p gate.Problem) {
	if p.Subject != "" {
		p.Message = p.Subject + ": " + p.Message
	}
	out.linef("%s [%s]", p.Message, p.Rule)
}

// PrintReport shows the findings of a report that has been written.
func (a *Assessment) PrintReport(w io.Writer) error {
	out := newLines(w)
	for _, f := range a.result.Findings {
		marks := fmt.Sprintf("%s, %s severity, %s confidence", f.State, f.Severity, f.Confidence)
		if f.HumanReview {
			marks += ", needs human review"
		}
		out.linef("%s %s: %s (%s) [%s]", f.ID, f.Locations[0], f.Title, marks, f.Hypothesis)
		for _, turn := range f.Dissent {
			out.linef("  %s dissents: %s", turn.By, turn.Argument)
		}
		var merged []string
		for _, m := range f.Merged {
			merged = append(merged, m.Hypothesis)
		}
		out.list("  merged with", merged)
	}
	for _, f := range a.result.Fixed {
		out.linef("%s fixed: %s", f.ID, f.Title)
	}
	var gaps, unsettled []string
	for _, gap := range a.result.NotAssessed {
		gaps = append(gaps, gap.What...)
	}
	for _, u := range a.result.Unsettled {
		unsettled = append(unsettled, u.ID)
	}
	out.list("Not assessed", gaps)
	out.list("Unsettled", unsettled)
	stamp := "Gated report"
	if a.result.Draft {
		stamp = "DRAFT"
	}
	out.linef("%s: %s.", stamp, document.Tally(a.result))
	out.linef("Wrote %s/%s.md, .html, .sarif and .json", repo.Workspace, reportStem)
	if a.remembered {
		out.linef("Updated the memory in %s/: commit it", path.Dir(repo.MemoryFile))
	}
	return out.Flush()
}

// PrintStatus shows where the review stands and what comes next. Unless all is
// set, long lists are cut.
func (a *Assessment) PrintStatus(w io.Writer, all bool) error {
	out := newLines(w)
	surfaces := len(a.review.ToCover)
	out.linef("%s mode, %s; %d of %d surfaces covered; %s.", a.plan.Mode, report.Plural(a.review.Records, "record"), surfaces-len(a.review.Unread()), surfaces, report.Plural(len(a.result.Findings), "finding"))
	backlogs := a.review.Unfinished()
	for _, b := range backlogs {
		out.linef("%s: %s", report.Plural(len(b.Items), b.Noun), b.Cure)
		printBacklog(out, b, all)
	}
	for _, p := range a.result.Problems {
		if p.Subject != "" {
			printProblem(out, p)
		}
	}
	for _, u := range a.review.Unknowns {
		if u.Answer == "" {
			out.linef("Unknown %s (may stay open): %s", u.ID, u.Question)
		}
	}
	out.linef("Next: %s", a.next(backlogs))
	return out.Flush()
}

func printBacklog(out lines, b gate.Backlog, all bool) {
	limit, items := 30, slices.Clone(b.Items)
	if b.Rule == gate.UnreadSurface {
		limit = 150
	}
	if !all {
		items = items[:min(len(items), limit)]
	}
	if b.Rule == gate.UnreadSurface {
		// One JSON list, to paste from.
		for i := range items {
			items[i] = strconv.Quote(items[i])
		}
		out.linef("  [%s]", strings.Join(items, ","))
	} else {
		for _, item := range items {
			out.linef("  %s", item)
		}
	}
	if more := len(b.Items) - len(items); more > 0 {
		out.linef("  and %d more, which --all lists", more)
	}
}

func (a *Assessment) next(backlogs []gate.Backlog) string {
	switch {
	case a.Passed():
		return "skillpack review report"
	case a.review.Records == 0 && len(a.tools.Scanners) == 0:
		return "discover, then `skillpack review scan`, then code-review"
	case len(backlogs) > 0:
		return fmt.Sprintf("the %ss, in the %s phase", backlogs[0].Noun, backlogs[0].Phase)
	}
	return "mend what `skillpack review check` lists"
}
