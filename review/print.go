package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
)

// lines prints output for a model to read: short, plain, and with whatever
// came from the repository kept on its own line.
type lines struct{ *report.Printer }

func newLines(w io.Writer) lines { return lines{report.NewPrinter(w)} }

func (l lines) linef(format string, args ...any) {
	l.Printf("%s\n", report.Escape(fmt.Sprintf(format, args...)))
}

func (l lines) list(label string, items []string) {
	if len(items) > 0 {
		l.linef("%s: %s", label, gate.Some(items, 20))
	}
}

// PrintReceipts shows what was refused, corrected or derived, and counts the refusals.
func PrintReceipts(w io.Writer, receipts []Receipt) (refused int, err error) {
	out := newLines(w)
	for _, r := range receipts {
		if len(r.Problems) > 0 {
			refused++
			out.linef("REFUSED %s (input line %d)", r.Label, r.Line)
			for _, problem := range r.Problems {
				out.linef("  %s", problem)
			}
		} else if len(r.Notes) > 0 {
			out.linef("ok %s: %s", r.Label, strings.Join(r.Notes, "; "))
		}
	}
	if refused > 0 {
		out.linef("Saved %d of %d. Send only the refused ones again.", len(receipts)-refused, len(receipts))
	} else {
		out.linef("Saved %s.", report.Plural(len(receipts), "record"))
	}
	return refused, out.Flush()
}
