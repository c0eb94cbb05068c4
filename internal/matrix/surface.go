package matrix

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
)

// These kinds of pattern find no surface, but the way to its full route.
const (
	KindPrefix = "prefix"
	KindImport = "import" // a name that comes from another file
	KindRouter = "router" // a function that may add routes
)

// An EntryPoint tells `review start` where input enters a language's programs.
// docs/profile.md describes the named groups that its patterns may have.
type EntryPoint struct {
	Kind    string   `yaml:"kind"`
	Pattern string   `yaml:"pattern"` // matched against a file's text
	Path    string   `yaml:"path"`    // matched against a file's path, for routes that folders define
	Files   string   `yaml:"files"`
	With    []string `yaml:"with"` // literals, of which the file must hold one
}

// Validate reports the first mistake in the declaration.
func (e EntryPoint) Validate() error {
	if e.Kind == "" {
		return errors.New("an entry point needs a kind, such as http, rpc, cli or queue")
	}
	if e.Pattern == "" && e.Path == "" {
		return errors.New("an entry point needs a pattern or a path")
	}
	if slices.Contains(e.With, "") {
		return errors.New("entry point: with cannot hold an empty string")
	}
	groups := []string{"method", "route", "handler", "on", "name", "module"}
	for _, pattern := range []string{e.Pattern, e.Path} {
		re, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return fmt.Errorf("entry point: %w", err)
		}
		for _, name := range re.CapNames() {
			if name != "" && !slices.Contains(groups, name) {
				return fmt.Errorf("entry point: unknown group %q; use %s", name, strings.Join(groups, ", "))
			}
		}
	}
	return checkGlobs(e.Files)
}
