package proof

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// tally counts results by status.
type tally map[Status]int

func newTally() tally { return tally{Proven: 0, Failed: 0, Broken: 0, NotRun: 0} }

func (t tally) String() string {
	total := t[Proven]
	var rest string
	for _, status := range []Status{Failed, Broken, NotRun} {
		if total += t[status]; t[status] > 0 {
			rest += fmt.Sprintf(", %d %s", t[status], strings.ReplaceAll(string(status), "-", " "))
		}
	}
	return fmt.Sprintf("%d of %s proven%s", t[Proven], report.Plural(total, "pair"), rest)
}

// WriteJSON writes the results and their summary.
func WriteJSON(w io.Writer, results []Result) error {
	summary := newTally()
	for _, r := range results {
		summary[r.Status]++
	}
	return report.JSON(w, struct {
		Format  int      `json:"format"`
		Pairs   []Result `json:"pairs"`
		Summary tally    `json:"summary"`
	}{skillpack.Format, results, summary})
}

// WriteText writes each problem, then a line for each language and one for the whole run.
func WriteText(w io.Writer, results []Result) error {
	p := report.NewPrinter(w)
	for _, finding := range findings(results) {
		p.Finding(finding)
		p.Printf("\n")
	}
	var languages []string
	tallies, total, width := map[string]tally{}, newTally(), 0
	for _, r := range results {
		if tallies[r.Language] == nil {
			tallies[r.Language] = newTally()
			languages, width = append(languages, r.Language), max(width, len(r.Language))
		}
		tallies[r.Language][r.Status]++
		total[r.Status]++
	}
	if len(languages) > 1 {
		for _, language := range languages {
			p.Printf("%-*s  %s\n", width, report.Escape(language), tallies[language])
		}
	}
	p.Printf("%s\n", total)
	return p.Flush()
}

// findings says a shared cause, such as a missing toolchain, once.
func findings(results []Result) []skillpack.Finding {
	var list []skillpack.Finding
	for _, r := range results {
		if r.Finding == nil {
			continue
		}
		f := *r.Finding
		f.Hint = quoted(r.Output) + f.Hint
		if r.Kept != "" {
			f.Hint += "its files are in " + r.Kept
		}
		same := slices.IndexFunc(list, func(earlier skillpack.Finding) bool {
			return earlier.Message == f.Message && earlier.Hint == f.Hint && (r.Status == NotRun || earlier.Location == f.Location)
		})
		if same < 0 {
			list = append(list, f)
		} else if r.Status == NotRun {
			list[same].Also = append(list[same].Also, f.Location)
		}
	}
	return list
}

// quoted returns the two ends of a command's output: compilers put the cause first, and tracebacks last.
func quoted(output string) string {
	const end = 10
	lines := slices.Collect(strings.Lines(strings.TrimSpace(output)))
	if hidden := len(lines) - 2*end; hidden > 1 {
		lines = slices.Replace(lines, end, end+hidden, fmt.Sprintf("… %d more lines in --format json", hidden))
	}
	var out strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&out, "> %.300s\n", strings.TrimSuffix(line, "\n"))
	}
	return out.String()
}
