// Package secrets finds and redacts text that is shaped like a credential.
package secrets

import (
	"cmp"
	"slices"
	"strings"
)

// A Match is one credential: text[Start:End] is the secret value, without its name or quotes.
type Match struct {
	Kind       string
	Start, End int
}

// Find returns everything that may be a credential, in order and without overlaps: issued tokens, private keys,
// passwords in URLs, authorization headers, and literals given to a name such as "password". It errs towards
// finding, because a miss is a leak.
func Find(text string) []Match {
	found := slices.Concat(tokens(text), privateKeys(text), contextual(text))
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Match
	for _, m := range found {
		if n := len(merged); n > 0 && m.Start < merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, m.End)
			continue
		}
		merged = append(merged, m)
	}
	return merged
}

// Issued returns only what has a vendor's own format and does not look like a documentation placeholder.
// It errs towards silence, and is fast enough for every byte of a large tree.
func Issued(text string) []Match {
	return slices.DeleteFunc(append(tokens(text), privateKeys(text)...), func(m Match) bool {
		return m.Kind == kindJWT || isPlaceholder(text[m.Start:m.End])
	})
}

// Redact replaces what Find finds with "[redacted]". Line numbers do not change, and redacting twice changes nothing more.
func Redact(text string) string {
	found := Find(text)
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	last := 0
	for _, m := range found {
		out.WriteString(text[last:m.Start])
		out.WriteString(mask)
		out.WriteString(strings.Repeat("\n", strings.Count(text[m.Start:m.End], "\n")))
		last = m.End
	}
	out.WriteString(text[last:])
	return out.String()
}

const mask = "[redacted]"

func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	for _, word := range []string{"example", "xxxx", "your", "dummy", "sample", "fake", "placeholder", "12345", "abcde", "00000", "...", "redacted"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	var seen [256]bool
	distinct := 0
	for _, c := range []byte(value) {
		if !seen[c] {
			seen[c] = true
			distinct++
		}
	}
	return distinct < 12
}
