package review

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/tickets/githubtest"
)

// finish takes a review of the library past the gate, with the example's finding.
func (r trial) finish(records ...object) trial {
	r.Helper()
	r.add(hypothesis, evidence, verdict, finding.with("behavior", `It runs with password = "hunter2!".`))
	if len(records) > 0 {
		r.add(records...)
	}
	r.write("security-review/"+toolsFile, `{"format": 1, "complete": true, "scanners": [{"tool": "gosec", "status": "absent"}]}`)
	r.coverAll()
	r.closedBy()
	return r
}

func (r trial) tickets(options TicketOptions) (string, error) {
	var out strings.Builder
	err := r.open().Tickets(r.Context(), r.assess(), options, &out)
	return out.String(), err
}

func (r trial) ticketFiles() []string {
	return must(filepath.Glob(filepath.Join(r.dir, "security-review/tickets/[^.]*")))
}

func TestTicketFilesAreNotDuplicated(t *testing.T) {
	r := library(t)
	if _, err := r.tickets(TicketOptions{}); err == nil {
		t.Error("tickets went past a closed gate")
	}
	r.finish()
	for range 2 {
		r.contains(must(r.tickets(TicketOptions{})), "Tracker: markdown")
		must(r.tickets(TicketOptions{Tracker: "jira"}))
	}
	if files := r.ticketFiles(); len(files) != 2 {
		t.Errorf("got %q", files)
	}
	r.contains(r.everythingIn("security-review/tickets"), "# \\[High\\] Any member", "[High] Any member", "store.go:12")
	r.lacks(r.everythingIn("security-review"), "hunter2")
	r.closedBy()

	r.edit("store.go", "package main", "// The lines move.\npackage main")
	r.start(StartOptions{Fresh: true})
	r.finish()
	r.contains(must(r.tickets(TicketOptions{Tracker: "jira"})), "already in security-review/archive/1/tickets/jira-1.csv")
}

func TestWhichFindingsGetTickets(t *testing.T) {
	r := library(t).finish(verdict.with("exploitability", 6))
	r.contains(must(r.tickets(TicketOptions{})), "1 finding of MED confidence", "No finding needs a ticket")
	r.contains(must(r.tickets(TicketOptions{Appendix: true, MinSeverity: "critical"})), "1 finding below critical")
	r.contains(must(r.tickets(TicketOptions{Appendix: true, MinSeverity: "high"})), "tickets/F-")
}

func TestTicketsAreSentOnlyWhenTold(t *testing.T) {
	github := githubtest.Start(t)
	r := library(t).finish()
	testenv.Commit(t, r.dir, "first", nil)
	testenv.Git(t, r.dir, "remote", "add", "origin", "http://github.localhost/team/app.git")
	r.contains(must(r.tickets(TicketOptions{Public: true})), "Tracker: github", "Nothing was sent")
	if github.Requests > 0 {
		t.Fatalf("gh made %d requests", github.Requests)
	}
	github.Public = true
	if _, err := r.tickets(TicketOptions{Send: true}); !errors.Is(err, ErrPublicRepository) {
		t.Fatalf("got %v", err)
	}
	github.Public = false
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { r.contains(must(r.tickets(TicketOptions{Send: true})), "team/app/issues/1\n") })
	}
	if runs.Wait(); len(github.Issues) != 1 {
		t.Errorf("got %+v", github.Issues)
	}
}

func TestTicketsStayInTheWorkspace(t *testing.T) {
	r, outside := library(t).finish(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(r.dir, "security-review", ticketsDir)); err != nil {
		t.Skip(err)
	}
	if _, err := r.tickets(TicketOptions{}); err == nil || len(must(os.ReadDir(outside))) > 0 {
		t.Errorf("got %v", err)
	}
}
