package tickets

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/severity"
	"github.com/skillpack/skillpack/skillpack"
)

// JiraCSV returns the findings as a file for Jira's importer.
func JiraCSV(findings []*result.Finding) []byte {
	priorities := map[severity.Band]string{severity.Critical: "Highest", severity.High: "High", severity.Medium: "Medium", severity.Low: "Low", severity.Info: "Lowest"}
	rows := [][]string{{"External issue ID", "Summary", "Issue Type", "Priority", "Labels", "Labels", "Description"}}
	for _, f := range findings {
		rows = append(rows, []string{f.ID, withoutFormulas(title(f)), "Bug", priorities[f.Severity], "security", fmt.Sprint("CWE-", f.CWE), withoutFormulas(description(f))})
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a Buffer takes every write
	return out.Bytes()
}

// Holds reports whether a CSV file has a row for the finding, even after a spreadsheet has saved it its own way.
func Holds(file []byte, f *result.Finding) bool {
	reader := csv.NewReader(bytes.NewReader(skillpack.Normalize(file)))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1
	if header, _, _ := bytes.Cut(skillpack.Decode(file), []byte("\n")); !bytes.ContainsRune(header, ',') {
		if i := bytes.IndexAny(header, ";\t"); i >= 0 {
			reader.Comma = rune(header[i])
		}
	}
	for {
		row, err := reader.Read()
		if err != nil || row[0] == f.ID {
			return err == nil
		}
	}
}

var (
	cellStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([;\t\n]"*)([=+@-])`) })
	noformat  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\{(noformat)`) })
)

// withoutFormulas guards the places where a spreadsheet that splits on semicolons
// or tabs would start a cell. The fields themselves start with text of ours.
func withoutFormulas(text string) string { return cellStart().ReplaceAllString(text, "$1 $2") }

// description is one block in which Jira's markup has no effect.
func description(f *result.Finding) string {
	const longest = 30_000 // Jira takes 32,767 characters.
	var out strings.Builder
	section := func(heading, text string) {
		if text != "" {
			fmt.Fprintf(&out, "%s:\n%s\n\n", heading, text)
		}
	}
	section("Rating", fmt.Sprintf("%s severity, %s confidence, %s on %s. CWE-%d %s. %s", f.Severity.Title(), f.Confidence, f.Status, f.Grade, f.CWE, f.CWEName, f.OWASP))
	if f.HumanReview {
		section("Human review", "Required before this is closed.")
	}
	section("Where", places(f.Locations))
	section("Fix prompt", f.FixPrompt)
	section("What exploiting it takes", f.Exploit)
	section("Call chain", places(f.Chain))
	section("Guardrail", f.Guardrail)
	for _, turn := range f.Dissent {
		section("Dissent of "+turn.By, turn.Argument)
	}
	text := noformat().ReplaceAllString(report.EscapeLines(strings.TrimSpace(out.String())), "{ $1")
	return "{noformat}\n" + report.Clip(text, longest) + "\n{noformat}"
}

func places(locations []record.Location) string {
	var lines []string
	for _, l := range locations {
		lines = append(lines, l.String()+"  "+l.Quote)
	}
	return strings.Join(lines, "\n")
}
