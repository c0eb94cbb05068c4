package review

import (
	"fmt"
	"io"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/review/internal/scan"
)

// Print shows how each scanner fared, and its results by rule.
func (s *Scanned) Print(w io.Writer) error {
	out := newLines(w)
	for _, r := range s.results {
		if r.Status == scan.Ran {
			out.linef("%s: ran, %s", r.Tool, report.Plural(len(r.Candidates), "result"))
		} else {
			out.linef("%s: NOT ASSESSED, %s", r.Tool, result.Shortfall(r))
		}
		printCandidates(out, r.Candidates, s.spot)
	}
	if len(s.results) == 0 {
		out.linef("NOT ASSESSED: no scanner of the pack applies here")
	}
	if !s.spot {
		out.linef("Results are candidates, not findings. Each is in %s/%s with its id.", repo.Workspace, toolsFile)
	}
	return out.Flush()
}

func printCandidates(out lines, candidates []scan.Candidate, each bool) {
	var rules []string
	places, results := map[string][]string{}, map[string][]scan.Candidate{}
	for _, c := range candidates {
		rule := gate.RuleOf(c)
		if each {
			out.linef("  %s:%d %s %s", c.File, c.Line, rule, c.Message)
			continue
		}
		if places[rule] == nil {
			rules = append(rules, rule)
		}
		results[rule] = append(results[rule], c)
		places[rule] = append(places[rule], fmt.Sprintf("%s:%d", c.File, c.Line))
	}
	for _, rule := range rules[:min(len(rules), 30)] {
		out.linef("  %s %.80s: %s", rule, result.MessageOf(results[rule]), gate.Some(places[rule], 4))
	}
	if len(rules) > 30 {
		out.linef("  and %d more rules", len(rules)-30)
	}
}
