package matrix

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
)

// KindPrefix marks an entry point pattern that finds a route prefix, not a surface.
const KindPrefix = "prefix"

// An EntryPoint tells `review start` where input enters a language's programs.
// docs/profile.md describes the named groups that its patterns may have.
type EntryPoint struct {
	Kind    string `yaml:"kind"`
	Pattern string `yaml:"pattern"` // matched against a file's text
	Path    string `yaml:"path"`    // matched against a file's path, for routes that folders define
	Files   string `yaml:"files"`
}

// Validate reports the first mistake in the declaration.
func (e EntryPoint) Validate() error {
	if e.Kind == "" {
		return errors.New("an entry point needs a kind, such as http, rpc, cli or queue")
	}
	if e.Pattern == "" && e.Path == "" {
		return errors.New("an entry point needs a pattern or a path")
	}
	groups := []string{"method", "route", "handler", "on", "name"}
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
