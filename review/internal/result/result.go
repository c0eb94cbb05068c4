// Package result works out what a review concludes. Every report prints it.
package result

import (
	"slices"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/gate"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/review/internal/severity"
)

// A Result is a whole review, and the JSON report.
type Result struct {
	Format     int    `json:"format"`
	Draft      bool   `json:"draft" jsonschema:"true if the report did not have to pass the gate"`
	Repository string `json:"repository"`
	Commit     string `json:"commit,omitempty"`
	Since      string `json:"since,omitempty" jsonschema:"set if only what changed since this commit was read"`
	Date       string `json:"date"`
	Mode       string `json:"mode"`
	Records    int    `json:"records" jsonschema:"how many records of the ledger it covers"`

	Problems    []gate.Problem      `json:"problems,omitempty" jsonschema:"why the gate is closed"`
	Findings    []*Finding          `json:"findings" jsonschema:"those of HIGH and MED confidence, worst first"`
	Fixed       []Fixed             `json:"fixed,omitempty"`
	Withdrawn   []string            `json:"withdrawn,omitempty" jsonschema:"earlier findings that were refuted with no change to their code"`
	StillOpen   []string            `json:"still_open,omitempty" jsonschema:"earlier findings that were neither confirmed nor closed"`
	Unsettled   []Unsettled         `json:"unsettled,omitempty"`
	NotAssessed []Gap               `json:"not_assessed"`
	NoSignOf    []string            `json:"no_sign_of,omitempty" jsonschema:"classes that were not sought, since nothing in the code suggests them"`
	Dropped     []Dropped           `json:"dropped,omitempty"`
	Coverage    []Covered           `json:"coverage"`
	Scanners    []Scanner           `json:"scanners"`
	Precedents  []*record.Precedent `json:"precedents,omitempty"`
}

// A Finding is one flaw, with all that the program derives about it.
type Finding struct {
	ID         string `json:"id" jsonschema:"survives moved lines"`
	Hypothesis string `json:"hypothesis"`
	Title      string `json:"title"`
	Status     string `json:"status"`
	State      string `json:"state" enum:"new open back" jsonschema:"against earlier reviews"`

	Severity  severity.Band    `json:"severity"`
	Score     float64          `json:"score"`
	Factors   record.Factors   `json:"factors"`
	Override  *record.Override `json:"override,omitempty"`
	CVSS      string           `json:"cvss,omitempty"`
	CVSSScore float64          `json:"cvss_score,omitempty"`

	Confidence    severity.Confidence `json:"confidence"`
	ConfidenceWhy string              `json:"confidence_why"`
	Grade         record.Grade        `json:"grade"`
	HumanReview   bool                `json:"human_review"`
	Votes         int                 `json:"votes"`
	Voters        []string            `json:"voters"`
	Scanners      []string            `json:"scanners,omitempty" jsonschema:"the rules that agree"`

	CWE     int    `json:"cwe"`
	CWEName string `json:"cwe_name"`
	Class   string `json:"class,omitempty"`
	OWASP   string `json:"owasp,omitempty"`

	Locations []record.Location `json:"locations" jsonschema:"where the fix goes; the first is the main one"`
	Chain     []record.Location `json:"chain,omitempty"`
	Controls  []record.Location `json:"controls,omitempty"`
	Evidence  []string          `json:"evidence"`
	Behavior  string            `json:"behavior"`
	Exploit   string            `json:"exploit"`
	FixPrompt string            `json:"fix_prompt"`
	Guardrail string            `json:"guardrail"`

	Merged     []Merged          `json:"merged,omitempty"`
	RoundTable []*record.Dissent `json:"round_table,omitempty"`
	Dissent    []*record.Dissent `json:"dissent,omitempty" jsonschema:"objections that stand"`
}

// Fixed is an earlier finding whose fix was verified.
type Fixed struct {
	ID       string            `json:"id"`
	State    string            `json:"state" enum:"fixed"`
	Title    string            `json:"title"`
	Grade    record.Grade      `json:"grade"`
	Reason   string            `json:"reason"`
	Controls []record.Location `json:"controls,omitempty"`
}

// Merged is another reviewer's account of a finding.
type Merged struct {
	Hypothesis string `json:"hypothesis"`
	By         string `json:"by,omitempty"`
	Claim      string `json:"claim"`
	Fix        string `json:"fix,omitempty"`
}

// Unsettled is a question that the review leaves open.
type Unsettled struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	Detail   string `json:"detail,omitempty"`
	Command  string `json:"command,omitempty"`
}

// A Gap is something that the review says nothing about.
type Gap struct {
	What []string `json:"what"`
	Why  string   `json:"why"`
}

// Dropped is a candidate that is not reported.
type Dropped struct {
	ID      string `json:"id"`
	Claim   string `json:"claim"`
	Where   string `json:"where"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason"`
}

// Covered is some surfaces that were read together.
type Covered struct {
	Surfaces []string `json:"surfaces"`
	Note     string   `json:"note"`
}

// A Scanner is one scanner's run.
type Scanner struct {
	Name       string      `json:"name"`
	Status     scan.Status `json:"status"`
	Candidates int         `json:"candidates"`
}

// Results is the count for people, who would read the zero of a scanner that did not finish as clean.
func (s Scanner) Results() string {
	if s.Status != scan.Ran && s.Candidates == 0 {
		return "not assessed"
	}
	return report.Number(s.Candidates)
}

// FindingOf returns the finding that a hypothesis became or was merged into, or nil.
func (r *Result) FindingOf(hypothesis string) *Finding {
	for _, f := range r.Findings {
		if f.Hypothesis == hypothesis || slices.ContainsFunc(f.Merged, func(m Merged) bool { return m.Hypothesis == hypothesis }) {
			return f
		}
	}
	return nil
}

// With returns the findings of one confidence.
func (r *Result) With(confidence severity.Confidence) []*Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return f.Confidence != confidence })
}

// AtLeast counts the findings in a band or a worse one.
func (r *Result) AtLeast(band severity.Band) int {
	return len(slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return f.Severity.Rank() > band.Rank() }))
}

// SurfacesRead counts the surfaces that were read.
func (r *Result) SurfacesRead() int {
	n := 0
	for _, c := range r.Coverage {
		n += len(c.Surfaces)
	}
	return n
}
