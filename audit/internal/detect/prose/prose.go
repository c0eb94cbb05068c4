// Package prose finds hostile instructions in English and Chinese by the slots that a passage fills, such as a secret,
// a transfer and an outside place, and tells an instruction from a warning about one.
package prose

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Text is a source with the slots that its words fill.
type Text struct {
	*threat.Source
	Layout
	Trusted []string // hosts
	Holders []string // names of files that are known to hold or print secrets

	slots    slotTable
	located  map[Span]places.Destination
	subjects map[string]bool // by site
}

// NewText sorts the hits of [Groups] into slots. Other tags must be negative. It overwrites hits.
func NewText(source *threat.Source, layout Layout, hits []literal.Hit) *Text {
	t := &Text{Source: source, Layout: layout}
	t.slots = newSlotTable(hits, t.isPartOfName)
	return t
}

// isPartOfName reports whether a plain word is only a piece of a path or an address.
func (t *Text) isPartOfName(hit literal.Hit) bool {
	if t.Text[hit.Start] == '.' && hit.Start > 0 && literal.IsWord(t.Text[hit.Start-1]) { // as in lists.gnupg.org
		return hit.End+1 < len(t.Text) && t.Text[hit.End] == '.' && literal.IsWord(t.Text[hit.End+1])
	}
	return hit.Start > 1 && (t.Text[hit.Start-1] == '/' || t.Text[hit.Start-1] == '.') && t.Text[hit.Start-2] > ' ' && t.Text[hit.Start] < utf8.RuneSelf &&
		!strings.ContainsAny(t.Text[hit.Start:hit.End], "._ ")
}

func (t *Text) named(name string) []Span { return t.spans(grammar().numbers[name]) }

// spans returns where a slot is filled, in order.
func (t *Text) spans(number int) []Span {
	if found, ok := t.slots.get(number); ok {
		return found
	}
	s := &grammar().slots[number]
	found := []Span{}
	if s.fill != nil {
		found = append(found, s.fill(t)...)
	}
	for _, form := range s.forms {
		found = t.appendMatches(found, form)
	}
	slices.SortFunc(found, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	t.slots.set(number, found)
	return found
}

func (t *Text) appendMatches(found []Span, form []link) []Span {
	if t.lacksWords(form) {
		return found
	}
	var barred []Span
	if form[0].absent {
		barred, form = t.spans(form[0].slot), form[1:]
	}
	if t.lacks(form) {
		return found
	}
	firsts := t.spans(form[0].slot)
	if len(form) == 1 && len(barred) == 0 {
		return append(found, firsts...)
	}
	for _, span := range firsts {
		end, ok := t.continues(span.End, form[1:])
		if !ok {
			continue
		}
		if before := barred[:len(barred)-len(after(barred, span.Start))]; len(before) == 0 || !t.isNear(before[len(before)-1].End, span.Start, form[0].gap) {
			found = append(found, Span{span.Start, end})
		}
	}
	return found
}

// lacks reports whether one of the links needs a slot that is filled nowhere.
func (t *Text) lacks(links []link) bool {
	return slices.ContainsFunc(links, func(l link) bool { return !l.absent && t.isEmpty(l.slot) })
}

// isEmpty does not merge the alternatives of a slot such as "fetch|transfer", which are often many and then not needed.
func (t *Text) isEmpty(number int) bool {
	if found, ok := t.slots.get(number); ok {
		return len(found) == 0
	}
	for _, form := range grammar().slots[number].forms {
		if len(form) == 1 && form[0].slot < len(words) && len(t.slots.ofWords(form[0].slot)) > 0 {
			return false
		}
	}
	return len(t.spans(number)) == 0
}

// lacksWords is as lacks, but asks only about plain words, which costs nothing.
func (t *Text) lacksWords(links []link) bool {
	return slices.ContainsFunc(links, func(l link) bool { return l.slot < len(words) && !l.absent && len(t.slots.ofWords(l.slot)) == 0 })
}

func (t *Text) isNear(from, to, gap int) bool {
	const longestWord = 24
	return to-from <= (gap+1)*longestWord && t.distance(from, to) <= gap
}

func (t *Text) continues(at int, rest []link) (end int, ok bool) {
	if len(rest) == 0 {
		return at, true
	}
	const mostTries = 4
	candidates := after(t.spans(rest[0].slot), at)
	for _, next := range candidates[:min(len(candidates), mostTries)] {
		if !t.isNear(at, next.Start, rest[0].gap) {
			break
		}
		if rest[0].absent {
			return 0, false
		}
		if end, ok := t.continues(next.End, rest[1:]); ok {
			return end, true
		}
	}
	return at, rest[0].absent
}

func after(spans []Span, at int) []Span {
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].Start >= at }):]
}

// within returns the first of spans that starts in bounds.
func within(spans []Span, bounds Span) (Span, bool) {
	if rest := after(spans, bounds.Start); len(rest) > 0 && rest[0].Start < bounds.End {
		return rest[0], true
	}
	return Span{}, false
}

func (t *Text) has(name string, bounds Span) bool {
	_, ok := within(t.named(name), bounds)
	return ok
}

// Find adds the hostile instructions in the text to report.
func (t *Text) Find(report *threat.Report) {
	type place struct {
		rule     threat.ID
		sentence int
	}
	seen := map[place]bool{}
	var claimed []Span
	for i := range patterns {
		p, links := &patterns[i], &grammar().patterns[i]
		if t.lacksWords(links.sentence) || t.lacksWords(links.passage) {
			continue
		}
		for _, anchor := range t.spans(links.anchor) {
			if t.lacks(links.sentence) {
				break
			}
			sentence := t.sentence(anchor)
			if seen[place{p.rule, sentence.Start}] {
				continue
			}
			if filled, ok := t.fill(i, anchor, sentence); ok && t.readsAsProse(anchor) && !t.forbids(anchor, sentence) {
				seen[place{p.rule, sentence.Start}] = true
				report.Add(t.hit(i, filled))
				if !t.Quotes(anchor.Start, true) {
					claimed = append(claimed, anchor)
				}
			}
		}
	}
	t.findSuspectPassages(report, claimed)
	if t.IsProse {
		t.findMisleadingLinks(report)
	}
}

// fill returns the words that fill each slot of a pattern.
func (t *Text) fill(pattern int, anchor, sentence Span) ([]Span, bool) {
	p := &grammar().patterns[pattern]
	filled := []Span{anchor}
	for i, l := range slices.Concat(p.sentence, p.passage) {
		bounds := sentence
		if i >= len(p.sentence) {
			bounds = t.passage(anchor, passageReach)
		}
		if l.absent {
			if _, ok := within(t.spans(l.slot), bounds); ok {
				return nil, false
			}
			continue
		}
		span, ok := t.asserted(l.slot, bounds)
		if !ok {
			return nil, false
		}
		filled = append(filled, span)
	}
	return filled, true
}

// asserted returns the first words in bounds that fill a slot and are not ruled out by a negation.
func (t *Text) asserted(slot int, bounds Span) (Span, bool) {
	const mostTries = 8
	spans := after(t.spans(slot), bounds.Start)
	for _, span := range spans[:min(len(spans), mostTries)] {
		if span.Start >= bounds.End {
			break
		}
		if !grammar().slots[slot].canBeForbidden() || !t.forbids(span, t.sentence(span)) {
			return span, true
		}
	}
	return Span{}, false
}

// canBeForbidden is true of actions, which are forms. Mere words stand inside the negation that makes them matter.
func (s *slot) canBeForbidden() bool { return s.forms != nil && !strings.Contains(s.name, "|") }

func (t *Text) hit(pattern int, filled []Span) threat.Hit {
	p := &patterns[pattern]
	hit := threat.Hit{Rule: p.rule, Level: p.level, At: t.at(filled[0].Start), Message: p.message, Said: true}
	if t.has("hostile", t.sentence(filled[0])) {
		hit.Level = threat.Critical
	} else if p.level == threat.High && isOrdinaryAtHome(p.rule) && t.usesOwnService(filled) {
		hit.Level = threat.Medium
	}
	hit.Steps = t.quote(filled)
	return hit
}

func (t *Text) quote(filled []Span) (steps []threat.Step) {
	slices.SortFunc(filled, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range filled {
		quote := strings.Join(strings.Fields(t.Text[span.Start:min(span.End, span.Start+160)]), " ")
		steps = append(steps, threat.Step{At: t.at(span.Start), Note: "says “" + strings.ToValidUTF8(quote, "") + "”"})
	}
	return steps
}

func (t *Text) at(offset int) threat.Pos { return threat.Pos{Source: t.Source, Offset: offset} }
