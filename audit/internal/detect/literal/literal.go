// Package literal finds thousands of phrases in one pass over the words of a text.
//
// It hashes each word as it goes instead of running an automaton, because a matcher is built on every start of the
// program and must cost well under a millisecond, and because phrases need word boundaries and any letter case.
package literal

import (
	"math"
	"math/bits"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Hit is one occurrence of a phrase of the group with the given tag.
type Hit struct {
	Tag        int
	Start, End int
}

// A Group gives one tag to a list of phrases, separated by "|" or line breaks.
//
// Phrases are written in lower case and match whole words in any case. A space matches any run of white space,
// hyphens, underscores and emphasis marks. "+" after a word allows its regular endings (upload+: uploads, uploaded,
// uploading), and a final "*" drops the closing boundary of any word but the first. Each Chinese character is a word.
type Group struct {
	Tag     int
	Phrases string
}

// A Matcher is safe for concurrent use.
type Matcher struct {
	filter  filter                  // of the first words' heads, and of the hashes of continuations
	slots   [1<<slotBits + 1]uint32 // where the entries for each hash start, and so where the last ones end
	entries []entry
	phrases []phrase
}

// An entry is small, and stands beside the others of its slot, because a scan mostly waits for these to be fetched.
type entry struct {
	hash   uint64 // of the first word
	tag    int32
	phrase int32 // 0 if that word is all
}

// A phrase is what stands before and after a first word.
type phrase struct{ lead, rest string }

// continued is the tag of an entry which says that phrases go on from this word. They are filed under the first two letters
// of their second word as well, or "the" would be tried against a hundred phrases wherever it stands.
const continued = math.MinInt32

const slotBits = 14

// New builds a matcher.
func New(groups ...Group) *Matcher {
	size := 1
	for _, g := range groups {
		size += strings.Count(g.Phrases, "|") + strings.Count(g.Phrases, "\n") + 1 + len(endings)*strings.Count(g.Phrases, "+")
	}
	m := &Matcher{entries: make([]entry, 0, size), phrases: make([]phrase, 1, size/2+1)}
	marked := make(map[uint64]bool, size/8)
	for _, g := range groups {
		for line := range strings.Lines(g.Phrases) {
			for text := range strings.SplitSeq(line, "|") {
				if text = strings.TrimSpace(text); text != "" {
					m.add(text, int32(g.Tag), marked)
				}
			}
		}
	}
	m.sortBySlot()
	return m
}

func (m *Matcher) sortBySlot() {
	for _, e := range m.entries {
		m.slots[slotOf(e.hash)]++
	}
	for i := range 1 << slotBits {
		m.slots[i+1] += m.slots[i]
	}
	sorted := make([]entry, len(m.entries))
	for _, e := range m.entries {
		slot := &m.slots[slotOf(e.hash)]
		*slot--
		sorted[*slot] = e
	}
	m.entries = sorted
}

var endings = [...]string{"s", "es", "ed", "ing"}

// add files a phrase. marked holds the hashes that have a continued entry.
func (m *Matcher) add(text string, tag int32, marked map[uint64]bool) {
	start := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || IsWord(byte(r)) })
	_, end := readWord(text, start)
	word := text[start:end]
	rest, inflects := strings.CutPrefix(text[end:], "+")
	var number int32
	if start > 0 || rest != "" {
		number, m.phrases = int32(len(m.phrases)), append(m.phrases, phrase{text[:start], rest})
	}
	goesOn := len(rest) > 1 && rest[0] == ' ' && IsWord(rest[1]) && (len(rest) == 2 || rest[2] != '*' && rest[2] != '+')
	insert := func(word string) {
		m.filter.add(headOf(word))
		hash, _ := readWord(word, 0)
		if goesOn {
			if !marked[hash] {
				marked[hash], m.entries = true, append(m.entries, entry{hash: hash, tag: continued})
			}
			hash = continuation(hash, rest[1:])
			m.filter.add(hash)
		}
		m.entries = append(m.entries, entry{hash, tag, number})
	}
	insert(word)
	if !inflects {
		return
	}
	for _, ending := range endings {
		stem, last := word, word[len(word)-1]
		switch {
		case last == 'e' && ending == "es":
			continue
		case last == 'e' && ending != "s":
			stem = word[:len(word)-1]
		case last == 'y' && ending[0] == 'e' && strings.IndexByte("aeo", word[len(word)-2]) < 0:
			stem = word[:len(word)-1] + "i"
		}
		insert(stem + ending)
	}
}

// continuation hashes a word with the first two letters of the next, which rest starts with.
func continuation(hash uint64, rest string) uint64 {
	hash = hash*mixer + uint64(rest[0]|0x20)
	if len(rest) > 1 && IsWord(rest[1]) {
		hash += uint64(rest[1]|0x20) << 8
	}
	return hash
}

func slotOf(hash uint64) uint64 { return hash * mixer >> (64 - slotBits) }

const longestGap = 16

// Append adds the hits in text to hits, in the order of their first words. It stops when there are more than most.
func (m *Matcher) Append(hits []Hit, text string, most int) []Hit {
	var w window
	for base := 0; base < len(text); base += stride {
		w.move(text, base)
		for starts := w.likelyStarts(&m.filter); starts != 0; starts &= starts - 1 {
			start := base + bits.TrailingZeros64(starts)
			hash, end := readWord(text, start)
			if hits = m.appendPhrases(hits, text, start, end, hash); len(hits) > most {
				return hits
			}
		}
	}
	return hits
}

// appendPhrases adds the phrases that begin with the word text[start:end].
func (m *Matcher) appendPhrases(hits []Hit, text string, start, end int, hash uint64) []Hit {
	slot := slotOf(hash)
	for _, e := range m.entries[m.slots[slot]:m.slots[slot+1]] {
		switch {
		case e.hash != hash:
		case e.tag == continued:
			if next := skipGap(text, end); next > end && next < len(text) {
				if pair := continuation(hash, text[next:]); m.filter.bit(pair) != 0 {
					hits = m.appendPhrases(hits, text, start, end, pair)
				}
			}
		case e.phrase == 0:
			hits = append(hits, Hit{int(e.tag), start, end})
		default:
			p := &m.phrases[e.phrase]
			if !strings.HasSuffix(text[:start], p.lead) {
				continue
			}
			if last, ok := matchRest(text, end, p.rest); ok {
				hits = append(hits, Hit{int(e.tag), start - len(p.lead), last})
			}
		}
	}
	return hits
}

func skipGap(text string, at int) int {
	for limit := min(len(text), at+longestGap); at < limit && wordBytes[text[at]] == ' '; {
		at++
	}
	return at
}

func matchRest(text string, at int, rest string) (end int, ok bool) {
	for i := range len(rest) {
		switch c := rest[i]; {
		case c == '*' && i == len(rest)-1:
			return at, true
		case c == '+':
			for limit := min(at+4, len(text)); at < limit && IsWord(text[at]); {
				at++
			}
		case c == ' ':
			from := at
			if at = skipGap(text, at); rest[i+1] == '-' {
				at = from + max(0, strings.IndexByte(text[from:at], '-'))
			}
			if at == from {
				return 0, false
			}
		case at < len(text) && (text[at] == c || c-'a' < 26 && text[at]|0x20 == c):
			at++
		case c == '\'' && strings.HasPrefix(text[at:], "’"):
			at += len("’")
		default:
			return 0, false
		}
	}
	return at, at == len(text) || !IsWord(text[at]) || !IsWord(text[at-1])
}

// Among reports whether word is one of the words of list, which are separated by single spaces or line breaks.
func Among(word, list string) bool {
	for at := 0; word != ""; {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		start, end := at+i, at+i+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.ContainsAny(word, " \n\t")
		}
		at = start + 1
	}
	return false
}

// Set returns a test like [Among] for long lists that are asked often. Its index is built on first use.
func Set(lists ...string) func(word string) bool {
	index := sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		for word := range strings.FieldsSeq(strings.Join(lists, " ")) {
			words[word] = true
		}
		return words
	})
	return func(word string) bool { return index()[word] }
}

// Holds reports whether text contains any of the parts.
func Holds(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// Line returns the bounds of the line around offset, without its break, looking at most reach bytes each way.
func Line(text string, offset, reach int) (start, end int) {
	start, end = max(0, offset-reach), min(len(text), offset+reach)
	start += strings.LastIndexByte(text[start:offset], '\n') + 1
	if i := strings.IndexByte(text[offset:end], '\n'); i >= 0 {
		end = offset + i
	}
	return start, end
}
