package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/review/internal/tickets"
)

const ticketsDir = "tickets"

// ErrPublicRepository is the refusal to publish a finding.
var ErrPublicRepository = tickets.ErrPublic

// Trackers lists where tickets can go.
func Trackers() []string { return []string{tickets.ToMarkdown, tickets.ToJira, tickets.ToGitHub} }

// TicketOptions are the choices of `review tickets`.
type TicketOptions struct {
	Tracker     string // detected if empty
	MinSeverity string
	Appendix    bool // include the findings of MED confidence

	Send       bool // the only thing that lets anything leave the machine
	Repository string
	Public     bool
	Labels     []string
}

// Tickets makes a ticket for each finding that has none, and reports on each as it goes.
func (w *Workspace) Tickets(ctx context.Context, a *Assessment, options TicketOptions, progress io.Writer) (err error) {
	if !a.Passed() {
		return errors.New("the gate is closed")
	}
	t := ticketing{Workspace: w, TicketOptions: options, out: newLines(progress)}
	defer func() { err = errors.Join(err, t.out.Flush()) }()
	if err := t.chooseTracker(ctx); err != nil {
		return err
	}
	if t.chooseFindings(a.result); len(t.findings) == 0 {
		t.out.linef("No finding needs a ticket.")
		return nil
	}
	if err := w.makeFolder(ticketsDir); err != nil {
		return err
	}
	// Two runs at once would each find no ticket, and each make one.
	unlock, err := lockedfile.MutexAt(w.path(ticketsDir + "/.lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	switch t.Tracker {
	case tickets.ToJira:
		return t.writeBatch()
	case tickets.ToGitHub:
		return t.fileIssues(ctx)
	default:
		return t.writePages()
	}
}

func (w *Workspace) makeFolder(name string) error {
	root, err := os.OpenRoot(w.path(""))
	if err != nil {
		return err
	}
	defer root.Close()
	return root.MkdirAll(name, 0o700)
}

type ticketing struct {
	*Workspace
	TicketOptions
	findings []*result.Finding
	out      lines
}

func (t *ticketing) chooseTracker(ctx context.Context) error {
	switch {
	case t.Tracker == "" && t.Repository != "":
		t.Tracker = tickets.ToGitHub
	case t.Tracker == "":
		var why string
		t.Tracker, why = tickets.Detect(ctx, t.Root)
		t.out.linef("Tracker: %s, since %s; --tracker chooses another", t.Tracker, why)
	}
	if t.Tracker != tickets.ToGitHub && (t.Send || t.Public || t.Repository != "" || len(t.Labels) > 0) {
		return fmt.Errorf("--send, --repo, --public and --label are for GitHub, and %s tickets are files: leave them out, or add --tracker github", t.Tracker)
	}
	return nil
}

func (t *ticketing) chooseFindings(r *result.Result) {
	unsure, minor := 0, 0
	for _, f := range r.Findings {
		switch {
		case t.MinSeverity != "" && f.Severity.Rank() > severity.Band(t.MinSeverity).Rank():
			minor++
		case f.Confidence != severity.Sure && !t.Appendix:
			unsure++
		default:
			t.findings = append(t.findings, f)
		}
	}
	if minor > 0 {
		t.out.linef("Left out: %s below %s severity", report.Plural(minor, "finding"), t.MinSeverity)
	}
	if unsure > 0 {
		t.out.linef("Left out: %s of MED confidence, which --appendix includes", report.Plural(unsure, "finding"))
	}
}

// writePages gives each finding the file that its id names, so a rerun replaces and never adds.
func (t *ticketing) writePages() error {
	for _, f := range t.findings {
		name := path.Join(ticketsDir, f.ID+".md")
		if err := t.write(name, tickets.Markdown(f)); err != nil {
			return err
		}
		t.out.linef("%s/%s: %s", repo.Workspace, name, f.Title)
	}
	return nil
}

// writeBatch puts the findings that no earlier file holds in a new one, so that each file can be imported once.
func (t *ticketing) writeBatch() error {
	files := os.DirFS(t.path(""))
	var batches []string
	for _, dir := range []string{archiveDir + "/*", "."} {
		found, _ := fs.Glob(files, path.Join(dir, ticketsDir, "jira-*.csv")) // The pattern is valid.
		batches = append(batches, found...)
	}
	for _, name := range batches {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		t.findings = slices.DeleteFunc(t.findings, func(f *result.Finding) bool {
			held := tickets.Holds(data, f)
			if held {
				t.out.linef("%s is already in %s/%s", f.ID, repo.Workspace, name)
			}
			return held
		})
	}
	if len(t.findings) == 0 {
		return nil
	}
	name := ""
	for n := len(batches) + 1; name == "" || t.has(name); n++ {
		name = fmt.Sprintf("%s/jira-%d.csv", ticketsDir, n)
	}
	if err := t.write(name, tickets.JiraCSV(t.findings)); err != nil {
		return err
	}
	t.out.linef("%s/%s: %s to import into Jira", repo.Workspace, name, report.Plural(len(t.findings), "ticket"))
	return nil
}

func (t *ticketing) fileIssues(ctx context.Context) error {
	to, err := tickets.FindRepository(ctx, t.Root, t.Repository)
	if err != nil {
		return err
	}
	if !t.Send {
		if err := t.writePages(); err != nil {
			return err
		}
		t.out.linef("Nothing was sent. --send files these as issues in %s", to)
		return nil
	}
	issues, err := tickets.Sender{Repository: to, Public: t.Public, Labels: t.Labels}.Send(ctx, t.findings)
	for _, issue := range issues {
		switch {
		case issue.New:
			t.out.linef("%s is now %s", issue.Finding.ID, issue.URL)
		case issue.Closed:
			t.out.linef("%s is already %s, which is closed although the flaw is still there", issue.Finding.ID, issue.URL)
		default:
			t.out.linef("%s is already %s", issue.Finding.ID, issue.URL)
		}
	}
	return err
}
