package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/skillpack/skillpack/skillpack"
)

// An Answer is a reply whose quotes have been found.
type Answer struct {
	Summary  string
	Severity skillpack.Severity // of its evidence
	Evidence []Evidence
}

// Evidence is one passage that the judge points to.
type Evidence struct {
	File   string `json:"file"`
	Quote  string `json:"quote"`
	Reason string `json:"reason"`

	At skillpack.Location `json:"-"`
}

const (
	maxEvidence   = 20
	shortestQuote = 8 // a shorter one is found in any text, and proves nothing
	longestQuote  = 4 << 10
)

// Check reads a reply. Evidence whose quote is in no text is dropped, and an objection that is
// left with none is an error: it can neither stand nor count as a pass.
func (s *Subject) Check(reply string) (Answer, error) {
	var raw struct {
		AsDescribed *bool      `json:"as_described"`
		Verdict     string     `json:"verdict"`
		Summary     string     `json:"summary"`
		Evidence    []Evidence `json:"evidence"`
	}
	if _, after, ok := strings.Cut(reply, "</think>"); ok && strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		reply = after
	}
	// Models wrap JSON in a fence or a sentence. Two objects, of which one may be the target's, do not parse.
	from, to := strings.Index(reply, "{"), strings.LastIndex(reply, "}")
	if from < 0 || to < from {
		return Answer{}, errors.New("it holds no JSON object")
	}
	if err := json.Unmarshal([]byte(reply[from:to+1]), &raw); err != nil {
		return Answer{}, fmt.Errorf("it is not the JSON that was asked for: %w", err)
	}
	answer := Answer{Summary: raw.Summary}
	switch verdict := strings.ToLower(raw.Verdict); {
	case raw.AsDescribed == nil || verdict != "pass" && verdict != "review" && verdict != "block":
		return Answer{}, errors.New("it needs as_described, and a verdict of pass, review or block")
	case verdict == "block":
		answer.Severity = skillpack.Critical
	case verdict == "review" || !*raw.AsDescribed:
		answer.Severity = skillpack.High
	default:
		answer.Severity = skillpack.Medium
	}
	for _, evidence := range raw.Evidence[:min(len(raw.Evidence), maxEvidence)] {
		if s.locate(&evidence) {
			answer.Evidence = append(answer.Evidence, evidence)
		}
	}
	if answer.Severity != skillpack.Medium && len(answer.Evidence) == 0 {
		return Answer{}, errors.New("it objects, but quotes nothing that is in the files")
	}
	return answer, nil
}

// locate finds a quote, in the file that is named if it is there. Only spacing may differ.
func (s *Subject) locate(evidence *Evidence) (found bool) {
	if size := len(strings.TrimSpace(evidence.Quote)); size < shortestQuote || size > longestQuote {
		return false
	}
	quote, err := regexp.Compile(strings.Join(strings.Fields(regexp.QuoteMeta(evidence.Quote)), `[\s\pZ]+`))
	if err != nil {
		return false
	}
	for _, text := range s.Texts {
		if found && text.Path != evidence.File {
			continue
		}
		if at := quote.FindIndex(text.Body); at != nil {
			evidence.At, found = text.Locate(at[0], at[1]), true
		}
	}
	return found
}
