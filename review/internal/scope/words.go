package scope

import (
	"strings"
	"unicode"
)

// A use is a name in code: word alone, or as a member, as in of.word.
type use struct {
	word, of string
	member   bool
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) })
}

func isComment(code string) bool {
	return strings.HasPrefix(code, "//") || strings.HasPrefix(code, "# ") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "* ")
}

// read notes the names that a line uses, and those that it declares.
func (u *unit) read(n int, code string) {
	u.lines = append(u.lines, n)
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
		name := use{word: code[start : len(code)-len(rest)]}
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
