package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"golang.org/x/term"
	"golang.org/x/text/width"

	"github.com/skillpack/skillpack/skillpack"
)

// A Printer writes text for people, in colour on a terminal. Write errors
// surface in Flush.
type Printer struct {
	out     *bufio.Writer
	colored bool
}

// NewPrinter returns a printer on w.
func NewPrinter(w io.Writer) *Printer {
	colored := IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &Printer{out: bufio.NewWriter(w), colored: colored}
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Printf writes as it is told: pass foreign text through Escape.
func (p *Printer) Printf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.out, format, args...)
}

// Write lets a tabwriter or a template print through p.
func (p *Printer) Write(text []byte) (int, error) { return p.out.Write(text) }

// Flush writes what is buffered and returns the first write error.
func (p *Printer) Flush() error { return p.out.Flush() }

// Paint returns text in a colour, if the output takes colour.
func (p *Printer) Paint(text string, attributes ...color.Attribute) string {
	if !p.colored {
		return text
	}
	paint := color.New(attributes...)
	paint.EnableColor()
	return paint.Sprint(text)
}

// PaintSeverity returns text in the colour of a severity.
func (p *Printer) PaintSeverity(text string, severity skillpack.Severity) string {
	switch level(severity) {
	case "error":
		return p.Paint(text, color.FgRed, color.Bold)
	case "warning":
		return p.Paint(text, color.FgYellow, color.Bold)
	}
	return p.Paint(text, color.FgCyan)
}

// Findings prints each finding with its source line.
func (p *Printer) Findings(findings []skillpack.Finding) {
	for _, f := range findings {
		p.Finding(f)
	}
}

// Finding prints the place, the consequence, the source line or the chain, and the cure.
func (p *Printer) Finding(f skillpack.Finding) {
	p.Printf("%s: %s: %s [%s]\n", p.Paint(Escape(f.String()), color.Bold),
		p.PaintSeverity(string(f.Severity), f.Severity), Escape(f.Message), Escape(f.Rule))
	if len(f.Steps) == 0 {
		p.excerpt(f)
	}
	for i, step := range f.Steps {
		p.Printf("  %d. %s:%d: %s\n", i+1, Escape(step.File), step.Line, Escape(step.Message))
		p.indented("       ", step.Text)
	}
	if f.Decoded != "" {
		p.Printf("  decoded:\n")
		p.indented("     | ", f.Decoded)
	}
	if len(f.Also) > 0 {
		p.Printf("  also at %s\n", Escape(otherPlaces(f.Also)))
	}
	p.indented("  ", f.Hint)
}

func (p *Printer) indented(indent, text string) {
	for line := range strings.Lines(text) {
		p.Printf("%s%s\n", indent, Escape(strings.TrimRight(line, "\r\n")))
	}
}

func (p *Printer) excerpt(f skillpack.Finding) {
	if f.Excerpt.String() == "" {
		return
	}
	show := func(text string) string { return strings.ReplaceAll(Escape(text), "\t", "    ") }
	number := fmt.Sprint(f.Line)
	p.Printf("  %s | %s\n", number, show(f.Excerpt.String()))
	carets := strings.Repeat("^", max(cells(show(f.Excerpt.Marked)), 1))
	p.Printf("  %*s | %*s%s\n", len(number), "", cells(show(f.Excerpt.Before)), "", p.PaintSeverity(carets, f.Severity))
}

// cells is how many terminal columns text takes.
func cells(text string) int {
	n := 0
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

func otherPlaces(locations []skillpack.Location) string {
	const shown = 8
	var places []string
	for i, l := range locations[:min(len(locations), shown)] {
		if i > 0 && l.File == locations[i-1].File {
			places = append(places, fmt.Sprint(l.Line))
		} else {
			places = append(places, fmt.Sprintf("%s:%d", l.File, l.Line))
		}
	}
	if more := len(locations) - shown; more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(places, ", ")
}
