// Package githubtest stands in for GitHub on loopback, for tests that run the real gh.
package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

// An Issue is what the stand-in stores.
type Issue struct {
	URL         string    `json:"html_url"`
	State       string    `json:"state"`
	Title       string    `json:"title"`
	Body        string    `json:"body"`
	Labels      []string  `json:"labels,omitempty"`
	PullRequest *struct{} `json:"pull_request,omitempty"`
}

// A Server has one repository, team/app. Its fields may be used between runs of gh.
type Server struct {
	Public   bool
	Room     int // how many more issues it takes before it fails
	Issues   []Issue
	Requests int

	mu sync.Mutex
}

// Start points gh at a new stand-in for the rest of the test, with no login but a made-up one.
func Start(t *testing.T) *Server {
	t.Helper()
	testenv.Need(t, "gh")
	s := &Server{Room: 100}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	// gh speaks plain HTTP to this one host name, and the proxy settings bring every request here.
	for name, value := range map[string]string{
		"GH_HOST": "github.localhost", "GH_TOKEN": "made-up", "GH_ENTERPRISE_TOKEN": "made-up", "GH_CONFIG_DIR": t.TempDir(),
		"XDG_STATE_HOME": t.TempDir(), "GH_TELEMETRY": "0", "HTTP_PROXY": server.URL, "HTTPS_PROXY": server.URL, "NO_PROXY": "", "no_proxy": "",
	} {
		t.Setenv(name, value)
	}
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Requests++
	w.Header().Set("Content-Type", "application/json")
	status, answer := s.answer(w.Header(), r)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // gh reports an answer that is cut short
}

func (s *Server) answer(header http.Header, r *http.Request) (int, any) {
	const pageSize = 2
	switch r.Method + " " + r.URL.Path {
	case "GET /repos/team/app":
		return http.StatusOK, map[string]bool{"private": !s.Public, "has_issues": true}
	case "GET /repos/team/app/issues":
		query, listed := r.URL.Query(), []Issue{}
		for _, issue := range s.Issues {
			if issue.State == "open" || query.Get("state") == "all" {
				listed = append(listed, issue)
			}
		}
		from, _ := strconv.Atoi(query.Get("after"))
		if from+pageSize < len(listed) {
			query.Set("after", strconv.Itoa(from+pageSize))
			header.Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
		}
		return http.StatusOK, listed[from:min(from+pageSize, len(listed))]
	case "POST /repos/team/app/issues":
		issue := Issue{State: "open", URL: fmt.Sprint("http://github.localhost/team/app/issues/", len(s.Issues)+1)}
		if s.Room--; s.Room < 0 || json.NewDecoder(r.Body).Decode(&issue) != nil || len(issue.Title) > 256 || len(issue.Body) > 65_536 {
			return http.StatusForbidden, map[string]string{"message": "Not accepted"}
		}
		s.Issues = append(s.Issues, issue)
		return http.StatusCreated, issue
	}
	return http.StatusNotFound, map[string]string{"message": "Not Found"}
}
