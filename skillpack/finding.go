package skillpack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity is how much a finding matters.
type Severity string

// Build and lint report errors and warnings; audit and review use the four levels.
const (
	Error    Severity = "error"
	Warning  Severity = "warning"
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
)

// A Rule names one kind of finding and holds its help, which both `explain`
// and the rule reference print.
type Rule struct {
	ID       string
	Severity Severity // the default
	Optional bool     // off unless asked for
	Summary  string   // one line
	Reason   string
	Example  string // input that breaks the rule
	Fix      string
}

// At returns a finding of the rule at its default severity.
func (r Rule) At(location Location, format string, args ...any) Finding {
	return Finding{Rule: r.ID, Severity: r.Severity, Location: location, Message: fmt.Sprintf(format, args...)}
}

// A Location is a place in a file. Lines and columns start at 1, and columns
// count characters.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`

	Offset  int     `json:"-"` // in bytes
	Excerpt Excerpt `json:"-"`
}

func (l Location) String() string {
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// FileStart is the location of a finding about a whole file.
func FileStart(file string) Location {
	return Location{File: file, Line: 1, Column: 1}
}

// An Excerpt is the source line of a location, cut to a readable length.
type Excerpt struct {
	Before, Marked, After string
}

func (e Excerpt) String() string { return e.Before + e.Marked + e.After }

// A Finding is one thing that a rule found.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Location
	Message     string     `json:"message"`               // the consequence
	Hint        string     `json:"hint,omitempty"`        // the cure; may have several lines
	Also        []Location `json:"also,omitempty"`        // other places with the same cause
	Steps       []Step     `json:"steps,omitempty"`       // a chain, from source to sink
	Decoded     string     `json:"decoded,omitempty"`     // text that showed only after decoding
	OWASP       string     `json:"owasp,omitempty"`       // the category's id
	Fingerprint string     `json:"fingerprint,omitempty"` // survives moved lines
}

// WithHint returns the finding with its cure.
func (f Finding) WithHint(format string, args ...any) Finding {
	f.Hint = fmt.Sprintf(format, args...)
	return f
}

// A Step is one link of a chain.
type Step struct {
	Location
	Message string `json:"message"`
	Text    string `json:"text,omitempty"` // the code or prose at that place
}

// Findings is a list of findings. As an error, it says that input was refused
// for these reasons.
type Findings []Finding

func (fs Findings) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = fmt.Sprintf("%s: %s", f.Location, f.Message)
		if f.Hint != "" {
			lines[i] += "; " + f.Hint
		}
	}
	return strings.Join(lines, "\n")
}

// Count returns how many findings have the severity.
func (fs Findings) Count(severity Severity) int {
	n := 0
	for i := range fs {
		if fs[i].Severity == severity {
			n++
		}
	}
	return n
}

// Rename changes the file of each finding, and of its other places.
func (fs Findings) Rename(rename func(file string) string) {
	for i := range fs {
		fs[i].File = rename(fs[i].File)
		for j := range fs[i].Also {
			fs[i].Also[j].File = rename(fs[i].Also[j].File)
		}
	}
}

// Sorted orders the findings by place, in place, and drops exact repeats.
func (fs Findings) Sorted() Findings {
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(fs, compare)
	return slices.CompactFunc(fs, func(a, b Finding) bool { return compare(a, b) == 0 })
}
