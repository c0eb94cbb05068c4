package quote

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/review/internal/record"
)

// Anchor describes a location without its line number: by its file, the
// function around it, its line's text, and which such line there it is.
// Moving or reindenting the code leaves the anchor as it was.
func (c *Code) Anchor(l record.Location) string {
	f, err := c.open(&l)
	if err != nil {
		return l.File + "\n" + l.Quote
	}
	bare := func(n int) string {
		start, end := f.lineRange(n)
		text, _ := f.masked(match{start: start, end: end})
		return strings.Join(strings.Fields(text), "")
	}
	around := f.outline().Around(l.Line)
	text, repeats := bare(l.Line), 0
	for n := around.First; n < l.Line; n++ {
		if bare(n) == text {
			repeats++
		}
	}
	return fmt.Sprintf("%s\n%s\n%s\n%d", l.File, around.Name, text, repeats)
}

// Fingerprint hashes the whole function around each place, since a control can
// be undone by a line that nobody quoted. Moving a function does not change it.
// It follows places that have moved, and is empty if one is gone.
func (c *Code) Fingerprint(places []record.Place) string {
	var blocks []string
	for _, place := range places {
		if c.Relocate(place.Location) != nil {
			return ""
		}
		f, _ := c.open(place.Location) // Relocate has opened it
		around := f.outline().Around(place.Line)
		block := f.path
		for n := around.First; n <= max(around.Last, place.LastLine()); n++ {
			// Indentation stays: in some languages it decides what a check guards.
			if line := strings.TrimRight(f.outline().Line(n), " \t"); line != "" {
				block += "\n" + line
			}
		}
		blocks = append(blocks, block)
	}
	slices.Sort(blocks)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(blocks), "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}
