package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/repo"
)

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
