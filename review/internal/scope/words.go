package scope

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A use is a name in code: word alone, or as a member, as in of.word.
type use struct {
	word, of       string
	member, called bool
}

func inWord(r rune) bool {
	if r <= unicode.MaxASCII {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '_'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) })
}

func isComment(code string) bool {
	return strings.HasPrefix(code, "//") || strings.HasPrefix(code, "# ") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "* ")
}

// A sieve has a slot set for each word of a text, so that a search can pass most files by.
type sieve []bool

func sieveOf(text string) sieve {
	const bytesPerSlot = 2
	s, hash := make(sieve, 1+len(text)/bytesPerSlot), uint32(0)
	for _, r := range text {
		if inWord(r) {
			hash = mix(hash, r)
		} else if hash != 0 {
			s[hash%uint32(len(s))], hash = true, 0
		}
	}
	s[hash%uint32(len(s))] = true
	return s
}

func (s sieve) mayHold(hash uint32) bool { return hash == 0 || s[hash%uint32(len(s))] }

func mix(hash uint32, r rune) uint32 { return 31*hash + uint32(r) }

func hashOf(word string) (hash uint32) {
	for _, r := range word {
		hash = mix(hash, r)
	}
	return hash
}

var parameters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(,] ?(\w+)(?: [\w*\[]|:)`) })

// read notes the names that the unit uses and those that it declares, unless that is done.
func (u *unit) read() *unit {
	if u.uses == nil {
		u.uses, u.locals = map[use]bool{}, map[string]bool{u.name: true}
		for _, parameter := range parameters().FindAllStringSubmatch(u.file.outline.Line(u.head), -1) {
			u.locals[parameter[1]] = true
		}
		for _, n := range u.lines {
			u.readLine(strings.TrimSpace(u.file.outline.Line(n)))
		}
	}
	return u
}

func (u *unit) readLine(code string) {
	if isComment(code) {
		return
	}
	code = withoutStrings(code)
	if declared, _, ok := strings.Cut(code, " := "); ok && !strings.ContainsAny(declared, "(.") {
		for _, word := range words(declared) {
			u.locals[word] = true
		}
	}
	previous := ""
	for {
		start := strings.IndexFunc(code, inWord)
		if start < 0 {
			return
		}
		gap, rest := code[:start], strings.TrimLeftFunc(code[start:], inWord)
		name := use{word: code[start : len(code)-len(rest)], called: strings.HasPrefix(rest, "(")}
		if name.member = strings.HasSuffix(gap, ".") || strings.HasSuffix(gap, "->") || strings.HasSuffix(gap, "::"); name.member && !strings.ContainsAny(gap, ")] ") {
			name.of = previous
		}
		u.uses[name] = true
		previous, code = name.word, rest
	}
}

// withoutStrings drops quoted sentences and paths. One word stays, since
// frameworks name handlers so, and so does text that may hold a call.
func withoutStrings(code string) string {
	parts := strings.Split(code, `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		if strings.ContainsAny(parts[i], " /") && !strings.Contains(parts[i], "(") {
			parts[i] = ""
		}
	}
	return strings.Join(parts, `"`)
}
