// Package prefilter searches a text for many literals and regexps in one pass. A regexp runs only
// if all the literals that it requires are there, and only from the lines where a match can start.
package prefilter

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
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
	clauses [][]Literal
	start   []Literal // one of these is within lead lines of each match's start; nil if unknown
	lead    int
	whole   func() *regexp.Regexp
	inLine  func() *regexp.Regexp // matches after one byte of context, starting in that line
}

// Pattern adds a regexp in which ^ and $ match at each line.
func (s *Set) Pattern(expr string) (*Pattern, error) {
	expr = "(?m)" + expr
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	p := &Pattern{
		names:  parsed.CapNames(),
		whole:  sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }),
		inLine: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A(?s:.)[^\n]*?(` + parsed.String() + `)`) }),
	}
	clauses := required(parsed.Simplify())
	for _, c := range clauses {
		p.clauses = append(p.clauses, s.all(c.literals))
	}
	if len(clauses) > 0 && !needsTextStart(parsed) {
		if c := best(clauses); c.lead < unbounded {
			p.start, p.lead = s.all(c.literals), c.lead
		}
	}
	return p, nil
}

func (s *Set) all(texts []string) []Literal {
	ids := make([]Literal, len(texts))
	for i, text := range texts {
		ids[i] = s.Literal(text)
	}
	return ids
}

// Names returns the names of the pattern's groups, as regexp.Regexp.SubexpNames does.
func (p *Pattern) Names() []string { return p.names }

// Hits is the outcome of a search. Its zero value is ready, and reusing one saves its buffers.
type Hits struct {
	padded  []byte // a line break, so that the first line has context too, and then the text
	folded  []byte
	offsets [][]int
}

// Search looks for the set's literals in text, replacing what h held.
func (s *Set) Search(text []byte, h *Hits) {
	// Building fails only for an empty set, which has nothing to find.
	s.once.Do(func() {
		s.automaton, _ = ahocorasick.NewBuilder().SetPrefilter(false).AddStrings(s.literals).Build()
	})
	h.padded = append(append(h.padded[:0], '\n'), text...)
	h.offsets = slices.Grow(h.offsets[:0], len(s.literals))[:len(s.literals)]
	for i := range h.offsets {
		h.offsets[i] = h.offsets[i][:0]
	}
	if s.automaton == nil {
		return
	}
	h.folded = fold(h.folded, text)
	for _, m := range s.automaton.FindAllOverlapping(h.folded) {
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

// FindAll returns what regexp.Regexp.FindAllSubmatchIndex would.
func (h *Hits) FindAll(p *Pattern) [][]int {
	for _, c := range p.clauses {
		if !slices.ContainsFunc(c, h.Has) {
			return nil
		}
	}
	text := h.padded[1:]
	if p.start == nil {
		return p.whole().FindAllSubmatchIndex(text, -1)
	}
	var offsets []int
	for _, l := range p.start {
		offsets = append(offsets, h.offsets[l]...)
	}
	slices.Sort(offsets)
	var matches [][]int
	next := 0 // No match that is still to be found starts before here.
	for _, offset := range offsets {
		if offset < next {
			continue
		}
		for next += linesAbove(text[next:offset], p.lead); next <= offset; {
			m := p.inLine().FindSubmatchIndex(h.padded[next:])
			if m == nil {
				line, _, _ := bytes.Cut(text[next:], []byte("\n"))
				next += len(line) + 1
				continue
			}
			m = shift(m[2:], next-1)
			matches, next = append(matches, m), m[1]
		}
	}
	return matches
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
