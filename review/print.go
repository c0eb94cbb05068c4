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
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/scan"
)

// lines prints output for a model to read: short, plain, and with whatever
// came from the repository kept on its own line.
type lines struct{ *report.Printer }

func newLines(w io.Writer) lines { return lines{report.NewPrinter(w)} }

func (l lines) linef(format string, args ...any) {
	l.Printf("%s\n", report.Escape(fmt.Sprintf(format, args...)))
}

func (l lines) list(label string, items []string) {
	if len(items) > 0 {
		l.linef("%s: %s", label, gate.Some(items, 20))
	}
}

// Print shows the scope and the cost.
func (s *Started) Print(w io.Writer) error {
	out, p := newLines(w), s.Plan
	out.linef("Scope: %s (%s tokens) and %s in %s", report.Plural(p.SourceFiles, "source file"), report.Number(p.SourceTokens), report.Plural(len(p.Surfaces), "entry point"), p.Root)
	s.printMemory(out)
	for _, l := range p.Languages {
		out.linef("Language: %s (%s); load the skill %s", l.ID, strings.Join(append([]string{report.Plural(l.Files, "file")}, l.Frameworks...), ", "), s.skillOf(l.ID))
	}
	var unguided, classes, hazards, commits []string
	for _, source := range p.Sources {
		if source.Language == "" {
			unguided = append(unguided, source.Path)
		}
	}
	for _, c := range p.Classes {
		classes = append(classes, c.ID)
	}
	for _, h := range p.Hazards {
		hazards = append(hazards, fmt.Sprintf("%s at %s:%d", h.Name, h.File, h.Line))
	}
	if p.Git != nil {
		for _, c := range p.Git.SecurityCommits {
			commits = append(commits, fmt.Sprintf("%.10s %s", c.SHA, c.Subject))
		}
	}
	out.list("No language skill for", unguided)
	out.linef("Classes: %s", strings.Join(classes, " "))
	out.list("No sign of", p.ClassesLeftOut)
	out.list("Hazards", hazards)
	out.list("Security commits", commits)
	out.linef("Mode: %s; estimate %s to %s tokens", p.Mode, report.Number(p.Estimate.Low), report.Number(p.Estimate.High))
	out.linef("Profile: %s/%s", repo.Workspace, profileFile)
	if s.Archived != "" {
		out.linef("The last review is now in %s", s.Archived)
	}
	if s.Kept > 0 {
		out.linef("Resumed with %s; --fresh starts over. Next: skillpack review status", report.Plural(s.Kept, "record"))
	} else {
		out.linef("Next: show the user this scope, then discover, then `skillpack review scan`")
	}
	return out.Flush()
}

func (s *Started) printMemory(out lines) {
	p, m := s.Plan, s.past.Memory
	switch {
	case s.past.Unread:
		out.linef("Memory: not read, because no default branch is here to vouch for it; fetch that branch, or name it with --default-branch")
	case p.scoped():
		out.linef("Narrowed to what changed since %.10s: %s changed, %d more reached, %s; --full reviews everything", p.Changes.Since,
			report.Plural(len(p.Changes.Changed), "file"), len(p.Changes.Reached), report.Plural(len(p.Changes.EntryPoints), "entry point"))
		out.list("Changed", p.Changes.Changed)
		out.list("Reached", p.Changes.Reached)
		out.list("Not assessed last time", p.LeftOver)
	case p.Changes == nil && m.LastReviewedSHA != "":
		out.linef("A full review: the last reviewed commit, %.10s, is not in this repository", m.LastReviewedSHA)
	}
	if s.past.Branch != "" && m.Reviews > 0 {
		out.linef("Memory: read from the branch %s", s.past.Branch)
	}
	out.list("Not applied, since it is this branch's own change to the memory", s.past.BranchChanges)
	r := p.Memory
	if r == nil {
		return
	}
	for _, precedent := range r.Precedents {
		out.linef("Precedent %s holds: %s", precedent.ID, precedent.Text)
	}
	for _, precedent := range r.Flagged {
		out.linef("Precedent %s is FLAGGED, its code changed: %s", precedent.ID, precedent.Text)
	}
	if len(r.Refuted) > 0 {
		out.linef("Refuted earlier, and unchanged: %s, under memory.refuted in the profile", report.Plural(len(r.Refuted), "candidate"))
	}
	var reopened []string
	for _, ruling := range r.Reopened {
		reopened = append(reopened, ruling.ID)
	}
	out.list("Reopened, since the change touches or reaches a function that they quote", reopened)
	out.list("Findings to recheck", r.Recheck)
	out.list("Open findings that this checkout has no details of", r.Undetailed)
	if len(r.Undetailed) > 0 {
		out.linef("  Copy %s/%s from the checkout that found them and start with --fresh", repo.Workspace, privateFile)
	}
}

func (s *Started) skillOf(language string) string {
	for _, l := range s.pack.Languages {
		if l.ID == language {
			return l.Name
		}
	}
	return language
}

// Print shows how each scanner fared, and its results by rule.
func (s *Scanned) Print(w io.Writer) error {
	out := newLines(w)
	for _, r := range s.results {
		if r.Status == scan.Ran {
			out.linef("%s: ran, %s", r.Tool, report.Plural(len(r.Candidates), "result"))
		} else {
			out.linef("%s: NOT ASSESSED, %s", r.Tool, result.Shortfall(r))
		}
		printCandidates(out, r.Candidates, s.spot)
	}
	if len(s.results) == 0 {
		out.linef("NOT ASSESSED: no scanner of the pack applies here")
	}
	if !s.spot {
		out.linef("Results are candidates, not findings. Each is in %s/%s with its id.", repo.Workspace, toolsFile)
	}
	return out.Flush()
}

func printCandidates(out lines, candidates []scan.Candidate, each bool) {
	var rules []string
	places, results := map[string][]string{}, map[string][]scan.Candidate{}
	for _, c := range candidates {
		rule := gate.RuleOf(c)
		if each {
			out.linef("  %s:%d %s %s", c.File, c.Line, rule, c.Message)
			continue
		}
		if places[rule] == nil {
			rules = append(rules, rule)
		}
		results[rule] = append(results[rule], c)
		places[rule] = append(places[rule], fmt.Sprintf("%s:%d", c.File, c.Line))
	}
	for _, rule := range rules[:min(len(rules), 30)] {
		out.linef("  %s %.80s: %s", rule, result.MessageOf(results[rule]), gate.Some(places[rule], 4))
	}
	if len(rules) > 30 {
		out.linef("  and %d more rules", len(rules)-30)
	}
}

// PrintReceipts shows what was refused, corrected or derived, and counts the refusals.
func PrintReceipts(w io.Writer, receipts []Receipt) (refused int, err error) {
	out := newLines(w)
	for _, r := range receipts {
		if len(r.Problems) > 0 {
			refused++
			out.linef("REFUSED %s (input line %d)", r.Label, r.Line)
			for _, problem := range r.Problems {
				out.linef("  %s", problem)
			}
		} else if len(r.Notes) > 0 {
			out.linef("ok %s: %s", r.Label, strings.Join(r.Notes, "; "))
		}
	}
	if refused > 0 {
		out.linef("Saved %d of %d. Send only the refused ones again.", len(receipts)-refused, len(receipts))
	} else {
		out.linef("Saved %s.", report.Plural(len(receipts), "record"))
	}
	return refused, out.Flush()
}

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
