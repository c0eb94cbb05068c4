package tickets

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/tickets/githubtest"
)

func sender(t *testing.T, name string) Sender {
	t.Helper()
	r, err := FindRepository(t.Context(), t.TempDir(), name)
	if err != nil {
		t.Fatal(err)
	}
	return Sender{Repository: r}
}

func TestSendFilesEachFindingOnce(t *testing.T) {
	github := githubtest.Start(t)
	t.Setenv("GH_FORCE_TTY", "80")
	t.Setenv("CLICOLOR_FORCE", "1")
	findings := []*result.Finding{finding("F-1", awkward), finding("F-2", "@go.mod"), finding("F-3", strings.Repeat("long ", 20_000))}
	github.Issues = []githubtest.Issue{{State: "open"}, {State: "open", Body: marker(findings[0]), PullRequest: &struct{}{}}}
	s := sender(t, "team/app")
	s.Labels = []string{"@security"}

	github.Room = 1
	if issues, err := s.Send(t.Context(), findings); len(issues) != 1 || err == nil || !strings.Contains(err.Error(), "F-2 was not filed") {
		t.Fatalf("when GitHub stops accepting: got %+v, %v", issues, err)
	}
	filed := &github.Issues[2]
	if filed.Title != title(findings[0]) || filed.Body != issueBody(findings[0]) || !slices.Equal(filed.Labels, s.Labels) {
		t.Errorf("the text changed on its way: %+v", filed)
	}

	github.Room, filed.State, filed.Title, filed.Body = 100, "closed", "renamed", "Triage note.\r\n"+filed.Body
	for _, wantNew := range []bool{true, false} {
		issues, err := s.Send(t.Context(), findings)
		if err != nil || len(github.Issues) != 5 || issues[0].New || !issues[0].Closed || issues[1].New != wantNew || issues[2].New != wantNew {
			t.Fatalf("got %+v, %v, and %d issues", issues, err, len(github.Issues))
		}
	}
}

func TestSendRefusesAPublicRepositoryUnlessToldAgain(t *testing.T) {
	github := githubtest.Start(t)
	github.Public = true
	s, findings := sender(t, "team/app"), []*result.Finding{finding("F-1", "x")}
	if _, err := s.Send(t.Context(), findings); !errors.Is(err, ErrPublic) || len(github.Issues) > 0 {
		t.Fatalf("got %v and %+v", err, github.Issues)
	}
	s.Public = true
	if _, err := s.Send(t.Context(), findings); err != nil || len(github.Issues) != 1 {
		t.Errorf("got %v and %+v", err, github.Issues)
	}
}

func TestSendSaysWhyItCannot(t *testing.T) {
	githubtest.Start(t)
	if _, err := sender(t, "team/other").Send(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "Not Found") {
		t.Errorf("for a missing repository: got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := sender(t, "team/app").Send(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("without gh: got %v", err)
	}
}
