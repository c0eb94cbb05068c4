package cli

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/skillpack"
)

// selection is the skills that audit's --skill names.
type selection struct {
	choices []string

	mu           sync.Mutex
	seen, chosen map[string]bool // the skills' names, and the choices that one of them met
}

func newSelection(choices []string) *selection {
	return &selection{choices: choices, seen: map[string]bool{}, chosen: map[string]bool{}}
}

// has is an [audit.Options.Select]. With no choice, it takes every entry.
func (s *selection) has(e *audit.Entry) (found bool) {
	if len(s.choices) == 0 || e.Kind != audit.KindSkill {
		return len(s.choices) == 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen[e.Name] = true
	for _, choice := range s.choices {
		if choice == "*" || strings.EqualFold(e.Name, choice) || strings.HasSuffix("/"+e.Dir, "/"+path.Clean(filepath.ToSlash(choice))) {
			s.chosen[choice], found = true, true
		}
	}
	return found
}

// unmet returns an error for a choice that no skill met.
func (s *selection) unmet() error {
	for _, choice := range s.choices {
		if !s.chosen[choice] {
			return fmt.Errorf("no skill named %q was found; %s", choice, skillpack.ChoiceHint(choice, slices.Sorted(maps.Keys(s.seen))))
		}
	}
	return nil
}
