// Package scope works out what a review must read after a change: the changed
// files, the old code that the change can call, and the code that calls it.
//
// Calls are followed by name and by imports. That takes in too much rather than too little.
package scope

import (
	"context"
	"maps"
	"slices"

	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// A Scope is the part of a repository that has to be read again.
type Scope struct {
	Since       string   `json:"since" jsonschema:"the commit of the last review"`
	Changed     []string `json:"changed,omitempty"`
	Reached     []string `json:"reached,omitempty" jsonschema:"unchanged files that the change calls, or that call it"`
	EntryPoints []string `json:"entry_points,omitempty" jsonschema:"those that lead to the change"`
}

// Files lists the changed files, and then those that they reach.
func (s *Scope) Files() []string { return slices.Concat(s.Changed, s.Reached) }

// Since finds the scope of all that differs from a commit. The files in also
// count as changed throughout.
func Since(ctx context.Context, root, commit string, also []string, p *profile.Profile) (*Scope, error) {
	names, err := ChangedFiles(ctx, root, commit)
	if err != nil {
		return nil, err
	}
	s := &Scope{Since: commit}
	if len(names)+len(also) == 0 {
		return s, nil
	}
	lines, err := changedLines(ctx, root, commit)
	if err != nil {
		return nil, err
	}
	changed := map[string][]*hunk{}
	for _, name := range names {
		changed[name] = lines[name]
	}
	for _, name := range also {
		changed[name] = nil
	}
	for _, f := range p.Tree.Files {
		if _, ok := changed[f.Path]; ok && !f.Test && isText(p.Tree, f.Path) {
			s.Changed = append(s.Changed, f.Path)
		}
	}
	if slices.ContainsFunc(p.Sources, func(source profile.Source) bool { _, ok := changed[source.Path]; return ok }) {
		s.widen(newGraph(p), changed, p.Surfaces)
	}
	return s, nil
}

func isText(tree *repo.Tree, name string) bool {
	data, err := tree.Read(name, skillpack.MaxFileBytes)
	return err != nil || !slices.Contains(skillpack.Decode(data), 0)
}

func (s *Scope) widen(g *graph, changed map[string][]*hunk, surfaces []profile.Surface) {
	var touched []*unit
	for name, hunks := range changed {
		if f := g.byPath[name]; f != nil {
			touched = append(touched, touchedBy(hunks, f.parsed().units)...)
		}
	}
	files := map[string]bool{}
	for u := range walk(touched, g.callsOf) {
		files[u.file.path] = true
	}
	for _, u := range touched {
		for _, caller := range g.callersOf(u) {
			files[caller.file.path] = true
		}
	}
	for _, name := range s.Changed {
		delete(files, name)
	}
	s.Reached = slices.Sorted(maps.Keys(files))

	affected := walk(touched, g.callersOf)
	for _, surface := range surfaces {
		if f := g.byPath[surface.File]; f != nil && affected[f.entries[surface.ID]] {
			s.EntryPoints = append(s.EntryPoints, surface.ID)
		}
	}
}

// touchedBy returns the units of a file that its hunks change.
func touchedBy(hunks []*hunk, units []*unit) []*unit {
	if len(hunks) == 0 {
		return units
	}
	var touched []*unit
	for _, h := range hunks {
		placed := false
		for _, u := range units {
			if (h.adds || h.deletes) && slices.ContainsFunc(u.lines, h.Holds) {
				touched, placed = append(touched, u), placed || h.adds || u.head > 0
			}
		}
		// What is gone from between the functions, such as a guard for all routes, may matter to any.
		if h.deletes && !placed {
			return units
		}
	}
	return touched
}

func walk(from []*unit, next func(*unit) []*unit) map[*unit]bool {
	seen := map[*unit]bool{}
	for queue := [][]*unit{from}; len(queue) > 0; queue = queue[1:] {
		for _, u := range queue[0] {
			if !seen[u] {
				seen[u], queue = true, append(queue, next(u))
			}
		}
	}
	return seen
}
