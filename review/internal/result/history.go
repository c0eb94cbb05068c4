package result

import (
	"maps"
	"slices"

	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/state"
)

// History is what earlier reviews said of their findings.
type History struct {
	States    map[string]string // by finding
	Untouched []string          // findings whose code is as it was
	Changed   []string          // files
}

func (h History) ageOf(id string) string {
	switch h.States[id] {
	case "":
		return state.New
	case state.Fixed:
		return state.Back
	}
	return state.Open
}

// refutedFinding files an earlier finding that no longer holds. It was fixed
// only if some code changed; otherwise it was wrong all along.
func (b *builder) refutedFinding(c *state.Case) (fixed bool) {
	proof := c.Bearing(record.Refutes)
	if len(proof) == 0 {
		return false // the gate reports it
	}
	changed := func(p record.Place) bool { return slices.Contains(b.history.Changed, p.File) }
	if slices.Contains(b.history.Untouched, c.ID()) && !slices.ContainsFunc(proof, func(e *record.Evidence) bool { return slices.ContainsFunc(record.Places(e), changed) }) {
		b.out.Withdrawn = append(b.out.Withdrawn, c.ID())
		return false
	}
	f := Fixed{ID: c.ID(), State: state.Fixed, Title: c.Hypothesis.Claim, Grade: proof[0].Grade, Reason: c.Verdict.Reason, Controls: proof[0].Controls}
	if c.Finding != nil {
		f.Title = c.Finding.Title
	}
	b.out.Fixed = append(b.out.Fixed, f)
	return true
}

// stillOpen lists the earlier findings that this review neither reports nor closes.
func (b *builder) stillOpen() {
	for _, id := range slices.Sorted(maps.Keys(b.history.States)) {
		settled := b.history.States[id] == state.Fixed || slices.Contains(b.out.Withdrawn, id) ||
			slices.ContainsFunc(b.out.Findings, func(f *Finding) bool { return f.ID == id }) ||
			slices.ContainsFunc(b.out.Fixed, func(f Fixed) bool { return f.ID == id })
		if !settled {
			b.out.StillOpen = append(b.out.StillOpen, id)
		}
	}
	b.out.Skip("Open after an earlier review, and neither confirmed nor shown to be fixed in this one.", b.out.StillOpen...)
}
