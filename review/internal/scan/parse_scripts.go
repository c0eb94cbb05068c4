package scan

import (
	"fmt"
	"strings"
)

func parseBandit(output []byte, r *reading) error {
	var report struct {
		Errors  []struct{ Filename, Reason string }
		Metrics map[string]struct{} // by file, and "_totals"
		Results []struct {
			Filename string
			Line     int              `json:"line_number"`
			Rule     string           `json:"test_id"`
			Text     string           `json:"issue_text"`
			Severity string           `json:"issue_severity"`
			CWE      struct{ ID int } `json:"issue_cwe"`
		}
	}
	if err := document(output, "results", &report); err != nil {
		return err
	}
	for _, i := range report.Results {
		r.add(Candidate{Rule: i.Rule, Message: i.Text, File: i.Filename, Line: i.Line, Severity: i.Severity, CWE: cwesIn(fmt.Sprint("CWE-", i.CWE.ID))})
	}
	for _, e := range report.Errors {
		r.gap("%s: %s", e.Filename, e.Reason)
	}
	if len(report.Metrics) == 1 {
		r.fail("it read no file")
	}
	return nil
}

func parseRuff(output []byte, r *reading) error {
	problems, err := list[struct {
		Code, Message, Filename string
		Location                struct{ Row int }
	}](output)
	for _, p := range problems {
		c := Candidate{Rule: p.Code, Message: p.Message, File: p.Filename, Line: p.Location.Row}
		switch p.Code {
		case "", "invalid-syntax", "E999", "E902": // A syntax error, as successive releases name it, or an unreadable file.
			r.gap("%s:%d: %s", c.File, c.Line, c.Message)
			continue
		case "S105", "S106", "S107":
			c.CWE = []int{cweHardcodedCredentials}
		}
		r.add(c)
	}
	return err
}

func parseESLint(output []byte, r *reading) error {
	type message struct {
		RuleID, Message string
		Line            int
		Fatal           bool
	}
	files, err := list[struct {
		FilePath                     string
		Messages, SuppressedMessages []message
	}](output)
	for _, f := range files {
		for _, m := range append(f.Messages, f.SuppressedMessages...) {
			if m.Fatal || m.RuleID == "" && strings.HasPrefix(m.Message, "File ignored") {
				r.gap("%s:%d: %s", f.FilePath, m.Line, m.Message)
			} else if m.RuleID != "" {
				r.add(Candidate{Rule: m.RuleID, Message: m.Message, File: f.FilePath, Line: m.Line})
			}
		}
	}
	if err == nil && len(files) == 0 {
		r.fail("it read no file")
	}
	return err
}
