// Package detect finds hostile chains in the texts of one skill or plugin, and lists what it can do.
package detect

import (
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// A File is one unpacked text.
type File struct {
	Path   string // relative to the entry, with "/"; a member of an archive is "a.zip!/x.sh"
	Text   []byte // UTF-8. It is not copied, and must not change while the result is in use.
	Hidden bool   // it was disguised: findings go up a level, and nothing in it counts as quoted
}

// Options come from the user's policy.
type Options struct {
	TrustedHosts []string // each covers its subdomains
}

// Capabilities is the inventory of an entry.
type Capabilities = threat.Capabilities

// A Result is what Scan found. Its paths are those of the files. Its texts are neither escaped nor redacted.
type Result struct {
	Findings     skillpack.Findings
	Capabilities Capabilities
	Unread       []Unread
	Layers       []Layer
}

// Unread names a place that could run or instruct, and was not analysed.
type Unread struct {
	File   string
	Line   int
	Reason string
}

// A Layer is a text that was decoded from a file.
type Layer struct {
	File      string
	Line      int
	Encoding  string
	Text      string
	SameLines bool // it is the whole file with its disguises undone, line for line
}

// Rules returns the help of every rule that Scan reports.
func Rules() []skillpack.Rule {
	rules := make([]skillpack.Rule, len(threat.Rules))
	for i, r := range threat.Rules {
		rules[i] = skillpack.Rule{
			ID: string(r.ID), Severity: r.Level.Severity(), Summary: r.Summary, Reason: r.Reason, Example: r.Example, Fix: r.Fix,
		}
	}
	return rules
}
