package memory

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/state"
)

// Private is the half of the memory that is never committed.
type Private struct {
	Format     int                 `json:"format"`
	Aliases    map[string]string   `json:"aliases,omitempty" jsonschema:"what each finding is called in committed files"`
	Findings   map[string]*Account `json:"findings,omitempty"`
	Unsettled  []Account           `json:"unsettled,omitempty" jsonschema:"hypotheses that were neither reported nor publicly refuted"`
	Unknowns   Records             `json:"unknowns,omitempty"`
	Precedents []Precedent         `json:"precedents,omitempty" jsonschema:"those that would give an open finding away"`
	Dismissed  []Dismissal         `json:"dismissed,omitempty" jsonschema:"the same for scanner results"`
}

// alias is a finding's id in committed files. Its own id is a hash of its line,
// which anyone with the source could find by trying each.
func (p *Private) alias(id string) string {
	if p.Aliases[id] == "" {
		var random [4]byte
		rand.Read(random[:])
		p.Aliases[id] = fmt.Sprintf("F-%x", random)
	}
	return p.Aliases[id]
}

// Reveal completes the memory with what was kept out of it.
func (p *Past) Reveal() {
	m := p.Memory
	known := m.States()
	for id, alias := range p.Private.Aliases {
		// Another checkout may have committed the same finding under its own id.
		if i := slices.IndexFunc(m.Findings, func(f Finding) bool { return f.ID == alias }); i >= 0 && known[id] == "" {
			m.Findings[i].ID = id
		}
	}
	for _, kept := range p.Private.Precedents {
		if !slices.ContainsFunc(m.Precedents, func(known Precedent) bool { return known.ID == kept.ID }) {
			m.Precedents = append(m.Precedents, kept)
		}
	}
	for _, kept := range p.Private.Dismissed {
		if !slices.ContainsFunc(m.Dismissed, func(known Dismissal) bool { return reflect.DeepEqual(known, kept) }) {
			m.Dismissed = append(m.Dismissed, kept)
		}
	}
}

// conceal moves whatever leads to an open finding's place into the private half.
func (l *learner) conceal() {
	var open clues
	scanned := false
	for i, f := range l.public.Findings {
		c := l.private.Findings[f.ID].open()
		if c == nil {
			continue // another checkout's alias
		}
		l.public.Findings[i].ID = l.private.alias(f.ID)
		if f.State != state.Fixed {
			open.add(c)
			scanned = scanned || len(c.Hypothesis.Candidates) > 0
		}
	}
	slices.SortFunc(l.public.Findings, func(a, b Finding) int { return cmp.Compare(a.ID, b.ID) })
	for _, f := range l.Result.Findings {
		open.names = append(open.names, f.Hypothesis)
	}
	l.public.Refuted = withhold(l.public.Refuted, &l.private.Unsettled, func(a Account) bool { return slices.ContainsFunc(a.Records, open.in) })
	l.public.Precedents = withhold(l.public.Precedents, &l.private.Precedents, func(p Precedent) bool { return open.in(&p.Precedent) })
	// The results that a list of dismissed ones leaves out are the real ones.
	l.public.Dismissed = withhold(l.public.Dismissed, &l.private.Dismissed, func(d Dismissal) bool { return scanned || open.namedIn(d.Reason) })
}

func withhold[T any](public []T, private *[]T, tells func(T) bool) []T {
	return slices.DeleteFunc(public, func(item T) bool {
		told := tells(item)
		if told {
			*private = append(*private, item)
		}
		return told
	})
}

// clues are the places and the names of the open findings.
type clues struct {
	places []record.Location
	names  []string
}

func (c *clues) add(open *state.Case) {
	places := []record.Location{*open.Control()}
	if open.Finding != nil {
		places = append(places, open.Finding.Also...)
	}
	c.places, c.names = append(c.places, places...), append(c.names, open.ID())
	for _, place := range places {
		c.names = append(c.names, place.String())
	}
}

// in reports whether a record quotes or names an open finding.
func (c *clues) in(r record.Record) bool {
	found := slices.ContainsFunc(record.Places(r), func(p record.Place) bool { return record.Overlap(c.places, []record.Location{*p.Location}) })
	record.Rewrite(r, func(text string) string {
		found = found || c.namedIn(text)
		return text
	})
	return found
}

func (c *clues) namedIn(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return slices.Contains(c.names, strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
	})
}
