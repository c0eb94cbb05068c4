package record

import (
	_ "embed"
	"strings"
)

//go:embed examples.jsonl
var examples string

// Examples returns sample records of a kind, one a line.
func Examples(kind string) []string {
	var lines []string
	for line := range strings.Lines(examples) {
		if strings.HasPrefix(line, `{"kind":"`+kind+`"`) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
