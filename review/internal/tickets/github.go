package tickets

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/document"
	"github.com/skillpack/skillpack/review/internal/result"
)

// ErrPublic is why Send refuses a repository that anyone can read.
var ErrPublic = errors.New("is public, and an issue there would publish a flaw that is not fixed yet: " +
	"name a private one with --repo, draft a security advisory instead, or add --public to file there anyway")

// An Issue is a finding's ticket on GitHub.
type Issue struct {
	Finding *result.Finding
	URL     string
	New     bool
	Closed  bool
}

// A Sender files issues with the gh program, as whoever is logged in to it.
type Sender struct {
	Repository
	Public bool // file even if the repository is public
	Labels []string
}

type wireIssue struct {
	URL         string    `json:"html_url"`
	State       string    `json:"state"`
	Body        string    `json:"body"`
	PullRequest *struct{} `json:"pull_request"`
}

// Send files an issue for each finding that has none, open or closed. After an error it
// returns those so far. GitHub is the only record of what was filed, so a rerun on any machine is safe.
func (s Sender) Send(ctx context.Context, findings []*result.Finding) ([]Issue, error) {
	if err := s.check(ctx); err != nil {
		return nil, err
	}
	// The search API would be quicker, but it lags behind, and so would miss the last run's issues.
	pages, err := api[[]wireIssue](ctx, s.Repository, "/issues?state=all&per_page=100", nil, "--paginate", "--jq", "map({html_url, state, body, pull_request})")
	if err != nil {
		return nil, err
	}
	existing := slices.Concat(pages...)
	var issues []Issue
	for _, f := range findings {
		i := slices.IndexFunc(existing, func(w wireIssue) bool { return w.PullRequest == nil && hasMarker(w.Body, f) })
		if i >= 0 {
			issues = append(issues, Issue{Finding: f, URL: existing[i].URL, Closed: existing[i].State == "closed"})
			continue
		}
		request, _ := json.Marshal(struct { // strings always marshal
			Title  string   `json:"title"`
			Body   string   `json:"body"`
			Labels []string `json:"labels,omitempty"`
		}{title(f), issueBody(f), s.Labels})
		made, err := api[wireIssue](ctx, s.Repository, "/issues", request, "--method", "POST", "--input", "-")
		if err != nil {
			return issues, fmt.Errorf("%s was not filed, and running this again will go on from there: %w", f.ID, err)
		}
		issues = append(issues, Issue{Finding: f, URL: made[0].URL, New: true})
	}
	return issues, nil
}

func (s Sender) check(ctx context.Context) error {
	about, err := api[struct {
		Private   bool  `json:"private"`
		HasIssues *bool `json:"has_issues"`
	}](ctx, s.Repository, "", nil)
	switch {
	case err != nil:
		return err
	case !about[0].Private && !s.Public:
		return fmt.Errorf("%s %w", s.Repository, ErrPublic)
	case about[0].HasIssues != nil && !*about[0].HasIssues:
		return fmt.Errorf("%s has issues turned off: name another with --repo, or choose --tracker markdown", s.Repository)
	}
	return nil
}

func marker(f *result.Finding) string { return "<!-- skillpack finding " + f.ID + " -->" }

// hasMarker wants it at the start of a line, where no finding's own text can put it:
// that is either escaped or in a fence, and the marker comes before the first fence.
func hasMarker(body string, f *result.Finding) bool {
	before, _, _ := strings.Cut(body, "```")
	return strings.Contains("\n"+before, "\n"+marker(f))
}

func issueBody(f *result.Finding) string {
	const longest = 65_000 // GitHub takes 65,536 characters.
	return report.Clip(marker(f)+"\n\n"+withoutMentions(document.Finding(f)), longest)
}

// api calls a repository's endpoint and returns each page of the answer. A finding's text
// travels only as JSON on standard input, so gh can never take it for a flag or a file name.
func api[Page any](ctx context.Context, r Repository, endpoint string, input []byte, flags ...string) ([]Page, error) {
	cmd := exec.CommandContext(ctx, "gh", append([]string{"api", "--hostname", r.host, "repos/" + r.path + endpoint}, flags...)...)
	var complaint strings.Builder
	cmd.Env = append(os.Environ(), "GH_FORCE_TTY=", "CLICOLOR_FORCE=0", "GH_NO_UPDATE_NOTIFIER=1")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("gh is not installed: get it from https://cli.github.com, and run `gh auth login`")
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s", r, secrets.Redact(cmp.Or(strings.TrimSpace(complaint.String()), err.Error())))
	}
	var pages []Page
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var page Page
		if err := decoder.Decode(&page); errors.Is(err, io.EOF) && len(pages) > 0 {
			return pages, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: gh's answer is not what GitHub sends: %w", r, err)
		}
		pages = append(pages, page)
	}
}
