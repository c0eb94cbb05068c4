// Package sheet writes tables for spreadsheet programs.
package sheet

import (
	"io"
	"strings"
	"unicode"
)

// Write writes rows as CSV.
func Write(w io.Writer, rows [][]string) error {
	var out strings.Builder
	for _, row := range rows {
		for i, value := range row {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(cell(value))
		}
		out.WriteString("\r\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func cell(value string) string {
	var out strings.Builder
	out.WriteByte('"')
	leading := true
	for _, r := range value {
		if leading && strings.ContainsRune("=+-@", r) {
			out.WriteByte('\'')
		}
		if r == '"' {
			out.WriteByte('"')
		}
		out.WriteRune(r)
		leading = strings.ContainsRune(",;\t\r\n", r) || leading && (unicode.IsSpace(r) || r == '"')
	}
	out.WriteByte('"')
	return out.String()
}
