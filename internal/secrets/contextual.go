package secrets

import (
	"regexp"
	"strings"
	"sync"
)

// A context is a pattern in which the surroundings mark a value, its one matching group, as a secret.
type context struct {
	kind    string
	hints   []string // a line without any of these, in lower case, is not searched
	pattern func() *regexp.Regexp
}

var contexts = sync.OnceValue(func() []context {
	const (
		name   = `(?:pass(?:word|wd|phrase)|[_-]pass\b|pwd|secret|token|credential|(?:api|access|private|signing|encryption|auth|account|master|app|jwt|hmac|session)[_-]?key)`
		quoted = `"([^"\n]{4,})"|'([^'\n]{4,})'|` + "`([^`\\s]{4,})`"
	)
	names := []string{"pass", "pwd", "secret", "token", "credential", "key"}
	return []context{
		{"password in a URL", []string{"://"}, onFirstUse(`://[^\s/:@"']*:([^\s/@"']{3,})@`)},
		{"authorization header", []string{"bearer ", "basic "}, onFirstUse(`(?i)\b(?:bearer|basic) +([a-z0-9._~+/-]{12,}=*)`)},
		{"webhook address", []string{"hooks"}, onFirstUse(`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})`)},
		{"bot token", []string{":aa"}, onFirstUse(`\d{8,10}:(AA[\w-]{30,})`)},
		{"assigned secret", names, onFirstUse(`(?i)` + name + `(?:[_-]?(?:key|base|value)|s)?["'\]]{0,2}\s*(?::\s*&?\w+\s*|\s+string\s*)?(?::=|=>|={1,3}|!==?|:)\s*(?:\[\]byte\(|[bru])?(?:` + quoted + `)`)},
		{"assigned secret", names, onFirstUse(`(?i)` + name + `(?:[_-]?key)?(?:=|: +| = )([^\s"'` + "`" + `&;,(){}\[\]<>]{6,})(?:$|[\s"'&;,` + "`])")},
	}
})

// onFirstUse puts off compiling, which costs more than the rest of a small audit's redaction.
func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func contextual(text string) []Match {
	if !strings.ContainsAny(text, ":= /") { // a lone name, such as $API_KEY, fits no pattern
		return nil
	}
	var found []Match
	offset := 0
	for line := range strings.Lines(text) {
		lower := strings.ToLower(line)
		for _, c := range contexts() {
			if containsAny(lower, c.hints) {
				found = append(found, c.find(line, offset)...)
			}
		}
		offset += len(line)
	}
	return found
}

func (c context) find(line string, offset int) []Match {
	var found []Match
	for _, groups := range c.pattern().FindAllStringSubmatchIndex(line, -1) {
		for g := 2; g < len(groups); g += 2 {
			if start, end := groups[g], groups[g+1]; start >= 0 && isValue(line[start:end], line[start-1]) {
				found = append(found, Match{c.kind, offset + start, offset + end})
			}
		}
	}
	return found
}

// isValue tells a secret from a reference to one: a variable, a template, a path or a word of the sentence.
func isValue(value string, before byte) bool {
	if strings.Contains(value, mask) || containsAny(value, []string{"${", "$(", "{{"}) || strings.ContainsAny(value[:1], "<{") {
		return false
	}
	if value[0] == '$' && !strings.Contains(value[1:], "$") || strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") {
		return false
	}
	if before != ' ' {
		return before != '=' || !isName(value) || !strings.ContainsAny(value, "._") && !containsAny(strings.ToLower(value), []string{"password", "token", "secret"})
	}
	return !isName(value)
}

func isName(value string) bool {
	return strings.TrimFunc(value, func(r rune) bool { return r < 0x80 && (byte(r)|0x20-'a' < 26 || r == '_' || r == '.') }) == ""
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
