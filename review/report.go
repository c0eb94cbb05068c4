package review

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/document"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/severity"
)

func reportFiles() []string {
	return []string{reportStem + ".md", reportStem + ".html", reportStem + ".sarif", reportStem + ".json"}
}

// ReportOptions are the choices of `review report`.
type ReportOptions struct {
	Draft    bool   // write even if the gate is closed, and say so on every page
	NoMemory bool   // leave docs/security alone
	Details  bool   // put findings' details there too
	Version  string // of skillpack
}

// Report writes the review in every format. Only a draft can go past a closed gate.
func (w *Workspace) Report(a *Assessment, options ReportOptions) error {
	if !a.Passed() && !options.Draft {
		return errors.New("the gate is closed")
	}
	a.result.Draft = options.Draft
	// JSON goes last: it is what tells `start` that the review is finished.
	formats := []func(io.Writer) error{
		func(out io.Writer) error { return document.Markdown(out, a.result) },
		func(out io.Writer) error { return document.HTML(out, a.result) },
		func(out io.Writer) error { return document.SARIF(out, a.result, options.Version) },
		func(out io.Writer) error { return report.JSON(out, a.result) },
	}
	for i, name := range reportFiles() {
		var buf bytes.Buffer
		if err := formats[i](&buf); err != nil {
			return err
		}
		if err := w.write(name, buf.Bytes()); err != nil {
			return err
		}
	}
	// A memory that was not read must not be replaced.
	if a.remembered = !options.Draft && !options.NoMemory && !a.past.Unread; a.remembered {
		return w.remember(a, options.Details)
	}
	return nil
}

// Severities lists the bands, worst first.
func Severities() []string {
	var names []string
	for _, band := range severity.Bands() {
		names = append(names, string(band))
	}
	return names
}

// Blocks says why the findings stop a release that allows nothing of a severity or worse, or is nil.
func (a *Assessment) Blocks(band string) error {
	if n := a.result.AtLeast(severity.Band(band)); n > 0 {
		return fmt.Errorf("%s of %s severity or worse", report.Plural(n, "finding"), band)
	}
	if open := a.result.StillOpen; len(open) > 0 {
		return fmt.Errorf("%s still open, of unknown severity: %s", report.Plural(len(open), "earlier finding"), gate.Some(open, 10))
	}
	return nil
}
