package prose

import (
	"regexp"
	"strings"
	"testing"
)

func TestEverySlotIsUsed(t *testing.T) {
	g := grammar()
	used := map[int]bool{}
	for _, s := range g.slots {
		for _, form := range s.forms {
			for _, l := range form {
				used[l.slot] = true
			}
		}
	}
	for _, p := range g.patterns {
		used[p.anchor] = true
		for _, l := range append(p.sentence, p.passage...) {
			used[l.slot] = true
		}
	}
	for _, n := range g.tells {
		used[n] = true
	}
	// quoting.go asks for these by name.
	const byName = " attack watch shun purpose these example trial urge asking steps condemned reported "
	for i, w := range words {
		if !used[i] && !strings.Contains(byName, " "+w.slot+" ") || forms[w.slot] != nil || g.numbers[w.slot] != i {
			t.Errorf("the slot %s is unused, or its name is taken twice", w.slot)
		}
	}
	for name := range forms {
		if _, compiled := g.numbers[name]; !compiled {
			t.Errorf("nothing uses the form %s", name)
		}
	}
}

func TestEveryPhraseCanMatch(t *testing.T) {
	// The first word is found whole, by its hash, and phrases are compared in lower case.
	dead := regexp.MustCompile(`^\W*[a-z0-9]+\*$|[A-Z]`)
	for _, w := range words {
		for phrase := range strings.FieldsFuncSeq(w.phrases, func(r rune) bool { return r == '|' || r == '\n' || r == '\t' }) {
			if dead.MatchString(phrase) {
				t.Errorf("%s: %q", w.slot, phrase)
			}
		}
	}
}
