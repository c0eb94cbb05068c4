// Package prefilter searches a text for many literals and regexps in one pass. A regexp runs only
// if all the literals that it requires are there, and only from the lines where a match can start.
package prefilter

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/coregx/ahocorasick"
)

// A Set holds the things to search for. Add all of them before the first Search; it is then safe for concurrent use.
type Set struct {
	ids       map[string]Literal
	literals  []string
	once      sync.Once
	automaton *ahocorasick.Automaton
}

// A Literal is a string of a Set, found whatever its ASCII case.
type Literal int

// Literal adds text, which must not be empty.
func (s *Set) Literal(text string) Literal {
	text = string(fold(nil, []byte(text)))
	id, ok := s.ids[text]
	if !ok {
		if s.ids == nil {
			s.ids = map[string]Literal{}
		}
		id = Literal(len(s.literals))
		s.ids[text], s.literals = id, append(s.literals, text)
	}
	return id
}

// A Pattern is a regexp of a Set. Under (?i), only ASCII letters are sure to match in another case.
type Pattern struct {
	names   []string
	clauses []anchor
	local   bool // some clause says where a match can start
	whole   func() *regexp.Regexp
	inLine  func() *regexp.Regexp // matches after one byte of context, starting in that line
}

// An anchor is literals, one of which is within lead non-blank lines below each match's start.
type anchor struct {
	literals  []Literal
	spellings []string
	lead      int
}

// Pattern adds a regexp in which ^ and $ match at each line.
func (s *Set) Pattern(expr string) (*Pattern, error) {
	expr = "(?m)" + expr
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if strings.Contains(expr, `\Q`) { // Left open, it would quote the bracket that is put after it.
		expr = parsed.String()
	}
	p := &Pattern{
		names:  parsed.CapNames(),
		whole:  sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }),
		inLine: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A(?s:.)[^\n]*?(` + expr + `)`) }),
	}
	for _, c := range required(parsed.Simplify()) {
		a := anchor{spellings: c.literals, lead: c.lead}
		for _, text := range c.literals {
			a.literals = append(a.literals, s.Literal(text))
		}
		p.clauses, p.local = append(p.clauses, a), p.local || c.lead < unbounded
	}
	p.local = p.local && !needsTextStart(parsed)
	return p, nil
}

// Names returns the names of the pattern's groups, as regexp.Regexp.SubexpNames does.
func (p *Pattern) Names() []string { return p.names }

// Hits is the outcome of a search. Its zero value is ready, and reusing one saves its buffers.
type Hits struct {
	padded  []byte // a line break, so that the first line has context too, and then the text
	folded  []byte
	matches []ahocorasick.Match
	offsets [][]int // by literal
}

// Search looks for the set's literals in text, replacing what h held.
func (s *Set) Search(text []byte, h *Hits) {
	// Building fails only for an empty set, which has nothing to find.
	s.once.Do(func() {
		s.automaton, _ = ahocorasick.NewBuilder().SetPrefilter(false).AddStrings(s.literals).Build()
	})
	h.padded = append(append(h.padded[:0], '\n'), text...)
	for _, m := range h.matches {
		h.offsets[m.PatternID] = h.offsets[m.PatternID][:0]
	}
	h.offsets, h.matches = slices.Grow(h.offsets[:0], len(s.literals))[:len(s.literals)], nil
	if s.automaton == nil {
		return
	}
	h.folded = fold(h.folded, text)
	h.matches = s.automaton.FindAllOverlapping(h.folded)
	for _, m := range h.matches {
		h.offsets[m.PatternID] = append(h.offsets[m.PatternID], m.Start)
	}
}

// fold lowers ASCII letters only, so that offsets hold.
func fold(buffer, text []byte) []byte {
	buffer = append(buffer[:0], text...)
	for i, c := range buffer {
		if c-'A' < 26 {
			buffer[i] = c | 0x20
		}
	}
	return buffer
}

// Has reports whether the text holds l.
func (h *Hits) Has(l Literal) bool { return len(h.offsets[l]) > 0 }

// Could reports whether the text holds all the literals that p requires.
func (h *Hits) Could(p *Pattern) bool {
	return !slices.ContainsFunc(p.clauses, func(c anchor) bool { return !slices.ContainsFunc(c.literals, h.Has) })
}

// FindAll returns what regexp.Regexp.FindAllSubmatchIndex would.
func (h *Hits) FindAll(p *Pattern) [][]int {
	if !h.Could(p) {
		return nil
	}
	clauseHits := make([][]int, len(p.clauses))
	for i, c := range p.clauses {
		if clauseHits[i] = h.of(c); clauseHits[i] == nil {
			return nil
		}
	}
	text := h.padded[1:]
	if !p.local {
		return p.whole().FindAllSubmatchIndex(text, -1)
	}
	var matches [][]int
	for next := p.nextStart(text, clauseHits, 0); next >= 0; next = p.nextStart(text, clauseHits, next) {
		if m := p.inLine().FindSubmatchIndex(h.padded[next:]); m != nil {
			m = shift(m[2:], next-1)
			matches, next = append(matches, m), m[1]
		} else {
			line, _, _ := bytes.Cut(text[next:], []byte("\n"))
			next += len(line) + 1
		}
	}
	return matches
}

// nextStart returns the first offset, from from on, that has a literal of every clause near enough below it, or -1.
func (p *Pattern) nextStart(text []byte, clauseHits [][]int, from int) int {
	for settled := -1; settled != from; {
		settled = from
		for i, c := range p.clauses {
			hits := clauseHits[i]
			first, _ := slices.BinarySearch(hits, from)
			if first == len(hits) {
				return -1
			}
			if c.lead < unbounded {
				from += linesAbove(text[from:hits[first]], c.lead)
			}
		}
	}
	return from
}

// of returns where an anchor's literals are, in order, with their capitals.
func (h *Hits) of(a anchor) []int {
	var offsets []int
	for i, l := range a.literals {
		for _, offset := range h.offsets[l] {
			if hasCapitalsOf(h.padded[1+offset:], a.spellings[i]) {
				offsets = append(offsets, offset)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}

func hasCapitalsOf(text []byte, spelling string) bool {
	for i := range len(spelling) {
		if spelling[i]-'A' < 26 && text[i] != spelling[i] {
			return false
		}
	}
	return true
}

// linesAbove returns the start of the line that is n non-blank lines above the last line of text.
func linesAbove(text []byte, n int) int {
	start := bytes.LastIndexByte(text, '\n') + 1
	for ; n > 0 && start > 0; n-- {
		filled := bytes.TrimRightFunc(text[:start], func(r rune) bool { return r <= ' ' })
		start = bytes.LastIndexByte(filled, '\n') + 1
	}
	return start
}

func shift(indexes []int, by int) []int {
	for i, index := range indexes {
		if index >= 0 {
			indexes[i] += by
		}
	}
	return indexes
}
