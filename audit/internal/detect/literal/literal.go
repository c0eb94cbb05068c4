// Package literal finds thousands of phrases in one pass over the words of a text.
//
// It hashes each word as it goes instead of running an automaton, because a matcher is built on every start of the
// program and must cost well under a millisecond, and because phrases need word boundaries and any letter case.
package literal

import (
	"math"
	"math/bits"
	"strings"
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
	slots   []int32 // index into entries, by hash of the first word; 0 ends a chain
	entries []entry
}

type entry struct {
	hash       uint64
	lead, rest string // what stands before and after the first word
	tag, next  int32
}

// continued is the tag of an entry which says that phrases go on from this word. They are filed under the first letter
// of their second word as well, or "the" would be tried against a hundred phrases wherever it stands.
const continued = math.MinInt32

const slotBits = 15

// New builds a matcher.
func New(groups ...Group) *Matcher {
	size := 1
	for _, g := range groups {
		size += strings.Count(g.Phrases, "|") + strings.Count(g.Phrases, "\n") + 1 + len(endings)*strings.Count(g.Phrases, "+")
	}
	m := &Matcher{slots: make([]int32, 1<<slotBits), entries: make([]entry, 1, size)}
	for _, g := range groups {
		for line := range strings.Lines(g.Phrases) {
			for phrase := range strings.SplitSeq(line, "|") {
				if phrase = strings.TrimSpace(phrase); phrase != "" {
					m.add(phrase, int32(g.Tag))
				}
			}
		}
	}
	return m
}

var endings = [...]string{"s", "es", "ed", "ing"}

func (m *Matcher) add(phrase string, tag int32) {
	start := strings.IndexFunc(phrase, func(r rune) bool { return r >= utf8.RuneSelf || IsWord(byte(r)) })
	end := start + 3
	if phrase[start] < utf8.RuneSelf {
		for end = start; end < len(phrase) && IsWord(phrase[end]); {
			end++
		}
	}
	word := phrase[start:end]
	rest, inflects := strings.CutPrefix(phrase[end:], "+")
	insert := func(hash uint64) {
		if len(rest) > 1 && rest[0] == ' ' && IsWord(rest[1]) {
			m.markContinued(hash)
			hash = continuation(hash, rest[1])
		}
		m.insert(entry{hash: hash, lead: phrase[:start], rest: rest, tag: tag})
	}
	insert(hashOf(word))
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
		insert(hashOf(stem + ending))
	}
}

func (m *Matcher) insert(e entry) {
	slot := &m.slots[slotOf(e.hash)]
	e.next = *slot
	m.entries = append(m.entries, e)
	*slot = int32(len(m.entries) - 1)
}

func (m *Matcher) markContinued(hash uint64) {
	for at := m.slots[slotOf(hash)]; at != 0; at = m.entries[at].next {
		if m.entries[at].hash == hash && m.entries[at].tag == continued {
			return
		}
	}
	m.insert(entry{hash: hash, tag: continued})
}

const (
	ones      = 0x0101010101010101
	highs     = 0x80 * ones
	lowerCase = 0x20 * ones
	mixer     = 0x9E3779B97F4A7C15
)

// readWord hashes the word that starts at i, and returns its end. It takes eight bytes at a time, because a branch
// on each byte, which guesses wrong at the end of every word, was most of the cost of a scan.
func readWord(text string, i int) (hash uint64, end int) {
	for {
		var chunk uint64
		if s := text[i:]; len(s) >= 8 {
			chunk = uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		} else {
			for k := range len(s) {
				chunk |= uint64(s[k]) << (8 * k)
			}
		}
		// Adding 0x80-n to a byte sets its high bit if it is at least n.
		ascii := chunk &^ highs
		lower := ascii | lowerCase
		letters := (lower + (0x80-'a')*ones) &^ (lower + (0x80-'z'-1)*ones)
		digits := (ascii + (0x80-'0')*ones) &^ (ascii + (0x80-'9'-1)*ones)
		length := bits.TrailingZeros64((^(letters|digits)|chunk)&highs) / 8
		if length < 8 {
			return hash ^ lower&(1<<(8*length)-1), i + length
		}
		hash, i = bits.RotateLeft64((hash^lower)*mixer, 29), i+8
	}
}

func hashOf(word string) uint64 {
	if word[0] >= utf8.RuneSelf {
		return hashOfCharacter(word)
	}
	hash, _ := readWord(word, 0)
	return hash
}

func hashOfCharacter(character string) uint64 {
	r, _ := utf8.DecodeRuneInString(character)
	return uint64(r) << 8
}

func continuation(hash uint64, next byte) uint64 { return hash*mixer + uint64(next|0x20) }

func slotOf(hash uint64) uint64 { return hash * mixer >> (64 - slotBits) }

// IsWord reports whether c is an ASCII letter or digit.
func IsWord(c byte) bool { return wordBytes[c] == 'w' }

// wordBytes has 'w' for each letter and digit, 'h' for the first byte of a Chinese character, and ' ' for what may
// stand between two words of a phrase.
const wordBytes = ".........  .. .................. ......... .. ..wwwwwwwwww......" +
	".wwwwwwwwwwwwwwwwwwwwwwwwww....  wwwwwwwwwwwwwwwwwwwwwwwwww....." +
	"................................................................" +
	"....................................hhhhhh......................"

const longestGap = 16

// Append adds the hits in text to hits, in the order of their first words. It stops when there are more than most.
func (m *Matcher) Append(hits []Hit, text string, most int) []Hit {
	slots := (*[1 << slotBits]int32)(m.slots)
	for i := 0; i < len(text); {
		start, hash := i, uint64(0)
		switch wordBytes[text[i]] {
		case 'w':
			hash, i = readWord(text, i)
		case 'h':
			i = min(i+3, len(text))
			hash = hashOfCharacter(text[start:i])
		default:
			i++
			continue
		}
		if slots[slotOf(hash)] != 0 {
			if hits = m.appendPhrases(hits, text, start, i, hash); len(hits) > most {
				break
			}
		}
		if i < len(text) && text[i] < utf8.RuneSelf && text[start] < utf8.RuneSelf {
			i++ // what ends a word starts none
		}
	}
	return hits
}

// appendPhrases adds the phrases that begin with the word text[start:end].
func (m *Matcher) appendPhrases(hits []Hit, text string, start, end int, hash uint64) []Hit {
	for at := m.slots[slotOf(hash)]; at != 0; {
		e := &m.entries[at]
		switch at = e.next; {
		case e.hash != hash:
		case e.tag == continued:
			if next := skipGap(text, end); next > end && next < len(text) {
				hits = m.appendPhrases(hits, text, start, end, continuation(hash, text[next]))
			}
		case e.lead == "" && e.rest == "":
			hits = append(hits, Hit{int(e.tag), start, end})
		case strings.HasSuffix(text[:start], e.lead):
			if last, ok := matchRest(text, end, e.rest); ok {
				hits = append(hits, Hit{int(e.tag), start - len(e.lead), last})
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
