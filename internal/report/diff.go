package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/skillpack/skillpack/skillpack"
)

const diffContext = 3

// Diff returns the unified diff of one file, or "" if nothing differs. nil
// stands for a file that does not exist.
func Diff(path string, before, after []byte) string {
	if bytes.Equal(before, after) && (before == nil) == (after == nil) {
		return ""
	}
	from, to := "a/"+path, "b/"+path
	if before == nil {
		from = "/dev/null"
	}
	if after == nil {
		to = "/dev/null"
	}
	if skillpack.NotText(before) >= 0 || skillpack.NotText(after) >= 0 {
		return fmt.Sprintf("Binary files %s and %s differ\n", Escape(from), Escape(to))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", Escape(from), Escape(to))
	writeHunks(&out, diffLines(string(before), string(after)))
	return out.String()
}

type diffLine struct {
	mark          byte
	text          string
	before, after int // how many lines of each side come earlier
}

func diffLines(before, after string) []diffLine {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	a, b, texts := differ.DiffLinesToRunes(before, after)
	var lines []diffLine
	var at diffLine
	for _, part := range differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), texts) {
		for text := range strings.Lines(part.Text) {
			at.mark, at.text = "- +"[part.Type+1], text
			lines = append(lines, at)
			if at.mark != '+' {
				at.before++
			}
			if at.mark != '-' {
				at.after++
			}
		}
	}
	at.mark, at.text = ' ', ""
	return append(lines, at) // the end, so that a hunk's counts are differences
}

func writeHunks(out *strings.Builder, lines []diffLine) {
	span := func(from, to int) string { return fmt.Sprintf("%d,%d", min(from+1, to), to-from) }
	last := len(lines) - 1
	for i := 0; i < last; i++ {
		if lines[i].mark == ' ' {
			continue
		}
		start, changed := max(i-diffContext, 0), i
		for ; i < last && i-changed <= 2*diffContext+1; i++ {
			if lines[i].mark != ' ' {
				changed = i
			}
		}
		end := min(changed+diffContext+1, last)
		i = end - 1
		fmt.Fprintf(out, "@@ -%s +%s @@\n", span(lines[start].before, lines[end].before), span(lines[start].after, lines[end].after))
		for _, line := range lines[start:end] {
			out.WriteByte(line.mark)
			out.WriteString(line.text)
			if !strings.HasSuffix(line.text, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
}

// Diff prints a unified diff with invisible characters spelled out. CRLF line
// ends stay, so that a patch still applies.
func (p *Printer) Diff(diff string) {
	for line := range strings.Lines(diff) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown := Escape(text)
		switch line[0] {
		case '+':
			shown = p.Paint(shown, color.FgGreen)
		case '-':
			shown = p.Paint(shown, color.FgRed)
		}
		p.Printf("%s%s", shown, line[len(text):])
	}
}
