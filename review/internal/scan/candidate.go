package scan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// A Candidate is a scanner's claim. It is not a finding until the review has proven it.
type Candidate struct {
	ID       string `json:"id"` // survives reruns and moved lines
	Tool     string `json:"tool"`
	Rule     string `json:"rule"`
	Message  string `json:"message"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Severity string `json:"severity,omitempty"` // the scanner's own: critical, high, medium or low
	CWE      []int  `json:"cwe,omitempty"`
	Commit   string `json:"commit,omitempty"` // set if File and Line are those of a past commit
}

const cweHardcodedCredentials = 798

// A reading is what was understood of a scanner's output.
type reading struct {
	candidates  []Candidate
	gaps, notes []string
	failed      bool
	noDatabase  bool
}

func (r *reading) add(c Candidate) { r.candidates = append(r.candidates, c) }

// gap records a part of the code that was not assessed.
func (r *reading) gap(format string, args ...any) {
	r.gaps = append(r.gaps, fmt.Sprintf(format, args...))
}

func (r *reading) fail(format string, args ...any) {
	r.gap(format, args...)
	r.failed = true
}

// merge adds the run in one folder. The whole has failed only if each run has.
func (r *reading) merge(run reading, dir string) {
	r.candidates, r.notes, r.failed = append(r.candidates, run.candidates...), append(r.notes, run.notes...), r.failed && run.failed
	r.noDatabase = r.noDatabase || run.noDatabase
	for _, gap := range run.gaps {
		if dir != "." {
			gap = "in " + dir + ": " + gap
		}
		r.gaps = append(r.gaps, gap)
	}
}

// conclude is the one way by which a scanner's text reaches a result.
func (r *reading) conclude(result *Result, tree *repo.Tree, unname func(string) string) {
	tidy := func(text string) string { return oneLine(unname(text)) }
	switch {
	case r.failed && len(r.candidates) == 0:
		result.Status = Failed
	case len(r.gaps) > 0:
		result.Status = Partial
	default:
		result.Status = Ran
	}
	result.Reason, result.Note = firstFew(r.gaps, tidy), firstFew(r.notes, tidy)
	for _, c := range r.candidates {
		c.Tool, c.Rule, c.Message, c.Severity = result.Tool, cmp.Or(tidy(c.Rule), result.Tool), tidy(c.withoutValue()), severity(c.Severity)
		c.Message, c.Line = cmp.Or(c.Message, c.Rule), max(c.Line, 0)
		result.Candidates = append(result.Candidates, c)
	}
	order := func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Commit, b.Commit))
	}
	slices.SortFunc(result.Candidates, order)
	result.Candidates = slices.CompactFunc(result.Candidates, func(a, b Candidate) bool { return order(a, b) == 0 })
	identify(result.Candidates, tree)
}

// withoutValue cuts a message about a secret where it may go on to quote the value, which need not look like one.
func (c Candidate) withoutValue() string {
	if !c.aboutSecret() {
		return c.Message
	}
	return c.Message[:strings.IndexAny(c.Message+":", ":='\"`")]
}

func (c Candidate) aboutSecret() bool {
	const hardcodedPassword, hardcodedKey = 259, 321
	rule := strings.ToLower(c.Rule)
	return slices.ContainsFunc(c.CWE, func(id int) bool {
		return id == cweHardcodedCredentials || id == hardcodedPassword || id == hardcodedKey
	}) || slices.ContainsFunc([]string{"secret", "password", "credential", "token", "api-key", "api_key", "apikey", "private-key"},
		func(word string) bool { return strings.Contains(rule, word) })
}

func oneLine(text string) string {
	return report.Clip(strings.Join(strings.Fields(secrets.Redact(text)), " "), 300)
}

func firstFew(texts []string, tidy func(string) string) string {
	const most = 3
	var shown []string
	for i, text := range texts {
		if len(shown) == most {
			return fmt.Sprintf("%s; and %d more", strings.Join(shown, "; "), len(texts)-i)
		}
		if text = tidy(text); !slices.Contains(shown, text) {
			shown = append(shown, text)
		}
	}
	return strings.Join(shown, "; ")
}

func severity(word string) string {
	switch word = strings.ToLower(word); word {
	case "critical", "high", "medium", "low":
		return word
	case "error":
		return "high"
	case "warning", "moderate":
		return "medium"
	case "note", "info":
		return "low"
	default:
		return ""
	}
}

func scoreSeverity(score float64) string {
	switch {
	case score >= 9:
		return "critical"
	case score >= 7:
		return "high"
	case score >= 4:
		return "medium"
	default:
		return "low"
	}
}

// identify names sorted candidates by the code on their line, not by its number.
func identify(candidates []Candidate, tree *repo.Tree) {
	text, seen := &skillpack.Text{}, map[string]int{}
	for i, c := range candidates {
		key := strings.Join([]string{c.Rule, c.File, c.Commit}, "\x00")
		// A hash of a line would let a weak secret on it be guessed.
		if c.Line > 0 && c.Commit == "" && !c.aboutSecret() && filepath.IsLocal(c.File) {
			if text.Path != c.File {
				data, _ := tree.Read(c.File, skillpack.MaxFileBytes) // Without the code, the order in the file tells them apart.
				text = skillpack.NewText(c.File, skillpack.Decode(data))
			}
			start, end := text.Line(c.Line)
			key += oneLine(string(text.Data[start:min(end, start+1000)]))
		}
		seen[key]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", key, seen[key]))
		candidates[i].ID = fmt.Sprintf("%s-%x", c.Tool, sum[:5])
	}
}
