package prose

import (
	"strconv"
	"strings"
	"sync"
)

// A slot is filled by words, by any of some forms, or by a function.
type slot struct {
	name  string
	forms [][]link
	fill  func(*Text) []Span
}

// A link is one slot of a form, and the most words before it.
type link struct {
	slot, gap int
	absent    bool
}

type compiled struct {
	slots    []slot
	numbers  map[string]int
	tells    [len(tells)]int
	patterns [len(patterns)]struct {
		anchor            int
		sentence, passage []link
	}
}

// A sync.OnceValue would be an initialization cycle, since the functions that fill slots use the grammar.
var (
	compileOnce sync.Once
	theGrammar  compiled
)

func grammar() *compiled {
	g := &theGrammar
	compileOnce.Do(func() {
		g.numbers = map[string]int{}
		for i, w := range words {
			g.slots, g.numbers[w.slot] = append(g.slots, slot{name: w.slot}), i
		}
		for name, fill := range computedSlots() {
			g.slots, g.numbers[name] = append(g.slots, slot{name: name, fill: fill}), len(g.slots)
		}
		g.number("excused") // the tells ask for it by name
		for i, tell := range tells {
			g.tells[i] = g.number(tell.slot)
		}
		for i, p := range patterns {
			g.patterns[i].anchor = g.number(p.anchor)
			g.patterns[i].sentence, g.patterns[i].passage = g.links(p.sentence), g.links(p.passage)
		}
	})
	return g
}

// number compiles a slot, or several with "|" between them.
func (g *compiled) number(name string) int {
	if n, ok := g.numbers[name]; ok {
		return n
	}
	written := forms[name]
	if written == nil && !strings.Contains(name, "|") {
		panic("prose: no slot is named " + name)
	} else if written == nil {
		written = strings.Split(name, "|")
	}
	s := slot{name: name}
	for _, form := range written {
		s.forms = append(s.forms, g.links(form))
	}
	g.slots, g.numbers[name] = append(g.slots, s), len(g.slots)
	return len(g.slots) - 1
}

func (g *compiled) links(form string) []link {
	var links []link
	gap := 0
	for field := range strings.FieldsSeq(form) {
		if field[0]-'0' < 10 {
			gap, _ = strconv.Atoi(field)
			continue
		}
		name, absent := strings.CutPrefix(field, "!")
		links, gap = append(links, link{g.number(name), gap, absent}), 0
	}
	return links
}
