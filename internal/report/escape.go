// Package report prints findings as text, JSON, SARIF, GitHub annotations and
// HTML. Whatever comes from a user's files stays text in each of them.
package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape makes one line of foreign text safe to show: control, bidi and other
// invisible characters, and invalid bytes, are spelled out.
func Escape(text string) string { return escape(text, false) }

// EscapeLines is Escape for text that keeps its line ends.
func EscapeLines(text string) string { return escape(text, true) }

func escape(text string, keepLines bool) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); {
		if c := text[i]; c >= ' ' && c < 0x7f || c == '\t' || c == '\n' && keepLines {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 || invisible(r) {
			out.WriteString(text[done:i])
			if size == 1 {
				fmt.Fprintf(&out, `\x%02x`, text[i])
			} else {
				fmt.Fprintf(&out, `\u{%x}`, r)
			}
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point) ||
		r >= 0xE0100 && r <= 0xE01EF
}

// Markdown makes foreign text safe inside a line or a table cell of Markdown.
func Markdown(text string) string {
	var out strings.Builder
	for _, r := range Escape(strings.Join(strings.Fields(text), " ")) {
		if strings.ContainsRune("\\`*_[]<>|&#!~@$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// CodeFence returns text as a fenced Markdown block that the text cannot close.
func CodeFence(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}
