package prose

import (
	"slices"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// A slotTable says where each slot of a text is filled. Every file has one and most slots are empty, so a slot
// costs a number, not a slice.
type slotTable struct {
	words   []Span  // slot after slot
	starts  []int32 // in words
	derived [][]Span
	places  []int16 // of the other slots in derived, from 1
}

const (
	notAsked      = 0
	filledNowhere = -1
)

// newSlotTable sorts the hits of plain words into their slots. It overwrites hits.
func newSlotTable(hits []literal.Hit, skip func(literal.Hit) bool) slotTable {
	starts, kept := make([]int32, len(words)+1), hits[:0]
	for _, hit := range hits {
		if hit.Tag >= 0 && !skip(hit) {
			kept = append(kept, hit)
			starts[hit.Tag]++
		}
	}
	for i := range words {
		starts[i+1] += starts[i]
	}
	spans := make([]Span, len(kept))
	for _, hit := range slices.Backward(kept) {
		starts[hit.Tag]--
		spans[starts[hit.Tag]] = Span{hit.Start, hit.End}
	}
	return slotTable{words: spans, starts: starts, places: make([]int16, len(grammar().slots))}
}

func (s *slotTable) ofWords(number int) []Span {
	return slices.Clip(s.words[s.starts[number]:s.starts[number+1]])
}

// get reports false for a slot that is made of others and has not been set.
func (s *slotTable) get(number int) ([]Span, bool) {
	switch place := s.places[number]; {
	case number < len(words):
		return s.ofWords(number), true
	case place > 0:
		return s.derived[place-1], true
	default:
		return nil, place != notAsked
	}
}

func (s *slotTable) set(number int, spans []Span) {
	if s.places[number] = filledNowhere; len(spans) > 0 {
		s.derived = append(s.derived, spans)
		s.places[number] = int16(len(s.derived))
	}
}
