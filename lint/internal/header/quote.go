package header

import (
	"fmt"
	"strings"
	"unicode"
)

// quoteValue is quote, except that what was written as one [list] stays a list.
func quoteValue(text, written string) string {
	inner, ok := strings.CutSuffix(strings.TrimPrefix(text, "["), "]")
	if !ok || written[0] != '[' || strings.ContainsAny(inner, "[]") {
		return quote(text, "")
	}
	var items []string
	depth, from := 0, 0
	for i, r := range inner + "," {
		switch {
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		case r == ',' && (depth <= 0 || i == len(inner)):
			if item := strings.TrimSpace(inner[from:i]); item != "" {
				item, _, _ = readPhrase(item)
				items = append(items, quote(item, ""))
			}
			from = i + 1
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func isForbidden(r rune) bool { return r != '\t' && mustEscape(r) }

func mustEscape(r rune) bool {
	return unicode.IsControl(r) || strings.ContainsRune("\u2028\u2029\uFEFF\uFFFE\uFFFF", r)
}

// quote writes text in double quotes that every host reads alike. If given a lineStart, it breaks the line with it
// where the text has a line break.
func quote(text, lineStart string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
			if lineStart != "" && i+1 < len(text) && text[i+1] > ' ' {
				out.WriteString(`\` + lineStart)
			}
		case r == '\t':
			out.WriteString(`\t`)
		case mustEscape(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(out.String(), "---", `-\u002d-`), "---", `-\u002d-`) + `"`
}
