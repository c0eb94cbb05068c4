package matrix

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// When a scanner runs.
const (
	WhenAlways    = "always"    // the default
	WhenInstalled = "installed" // its absence is reported as optional
	WhenRequested = "requested" // only if named: it is noisy, or runs the reviewed code
	WhenMust      = "must"      // a must-catch check: even if the user names other scanners
)

// A Scanner declares a program that `review scan` runs. docs/scanners.md describes each key.
type Scanner struct {
	Name    string   `yaml:"name"`
	Run     []string `yaml:"run"`
	Stdin   []string `yaml:"stdin"`
	Output  string   `yaml:"output"`
	Exit    []int    `yaml:"exit"`
	When    string   `yaml:"when"`
	Install string   `yaml:"install"`
	Sees    []string `yaml:"sees"`
	Timeout string   `yaml:"timeout"`

	Needs []string `yaml:"needs"`
	Each  string   `yaml:"each"`
	Reads []string `yaml:"reads"`

	Network    bool     `yaml:"network"`
	Offline    []string `yaml:"offline"`
	Online     []string `yaml:"online"`
	Database   []string `yaml:"database"`
	NoDatabase []string `yaml:"no-database"`

	Env          map[string]string `yaml:"env"`
	Files        map[string]string `yaml:"files"`
	Hide         []string          `yaml:"hide"`
	Suppressions []string          `yaml:"suppressions"`
	Incomplete   []string          `yaml:"incomplete"`
}

// ScannerOutputs lists the output formats that a scanner may declare.
func ScannerOutputs() []string {
	return []string{
		"bandit", "cargo-audit", "eslint", "gitleaks", "go-list", "go-test", "go-vet", "golangci-lint", "gosec",
		"govulncheck", "lines", "nancy", "osv-scanner", "ruff", "sarif", "staticcheck", "trivy", "trufflehog",
	}
}

// Validate reports the first mistake in the declaration.
func (s Scanner) Validate() error {
	if s.Name == "" {
		return errors.New("a scanner needs a name")
	}
	if err := s.check(); err != nil {
		return fmt.Errorf("scanner %s: %w", s.Name, err)
	}
	return nil
}

func (s Scanner) check() error {
	whens := []string{WhenAlways, WhenInstalled, WhenRequested, WhenMust}
	switch {
	case len(s.Run) == 0 || s.Run[0] == "":
		return errors.New("run must list the program and its arguments")
	case !slices.Contains(ScannerOutputs(), s.Output):
		return fmt.Errorf("output is %q; use one of %s", s.Output, strings.Join(ScannerOutputs(), ", "))
	case s.When != "" && !slices.Contains(whens, s.When):
		return fmt.Errorf("when is %q; use one of %s", s.When, strings.Join(whens, ", "))
	case slices.Contains(slices.Concat(s.Suppressions, s.Incomplete, s.NoDatabase), ""):
		return errors.New("suppressions, incomplete and no-database cannot hold an empty string")
	}
	if limit, err := time.ParseDuration(s.Timeout); s.Timeout != "" && (err != nil || limit <= 0) {
		return fmt.Errorf("timeout is %q; write it like 90s or 10m", s.Timeout)
	}
	for name := range s.Files {
		if !fs.ValidPath(name) || strings.ContainsAny(name, `/\:`) {
			return fmt.Errorf("files: %q must be a plain file name", name)
		}
	}
	return checkGlobs(slices.Concat(s.Needs, s.Hide, []string{s.Each})...)
}

func checkGlobs(globs ...string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}
