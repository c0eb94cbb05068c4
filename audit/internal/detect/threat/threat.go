// Package threat holds the rules of detection, and what its layers hand to each other.
package threat

import "github.com/skillpack/skillpack/skillpack"

// A Level is a severity that can be counted with.
type Level int

// The levels. None is no finding at all.
const (
	None Level = iota
	Low
	Medium
	High
	Critical
)

// Severity returns the level's name in reports.
func (l Level) Severity() skillpack.Severity {
	return [...]skillpack.Severity{"", skillpack.Low, skillpack.Medium, skillpack.High, skillpack.Critical}[l]
}

// A Source is a file's text, or a text decoded from one.
type Source struct {
	Path, Text string
	Hidden     bool   // the file was disguised, or this is a decoded layer
	Encoding   string // how a layer was encoded
	From       Pos    // where a layer was found
	SameLines  bool   // the layer is the whole of From's text, rewritten line for line
}

// A Pos is a byte offset in a source.
type Pos struct {
	*Source
	Offset int
}

// A Step is one link of a chain.
type Step struct {
	At   Pos
	Note string
}

// A Hit is a finding before it is weighed by where it stands and how it runs.
type Hit struct {
	Rule    ID
	Level   Level
	At      Pos
	Message string
	Steps   []Step
	Decoded string
	Auto    *Step // what makes it run by itself, if anything does
	Obscure bool  // its text was put together or decoded at run time
	Firm    bool  // the words around it cannot excuse it as an example
}

// Capabilities lists what an entry can do. They fail nothing. Each list is sorted and holds no line numbers,
// so two versions of a skill can be compared.
type Capabilities struct {
	Contacts    []string `json:"contacts"`     // hosts
	Runs        []string `json:"runs"`         // programs
	Reads       []string `json:"reads"`        // $VARIABLES, and paths outside the project or that hold secrets
	Writes      []string `json:"writes"`       // paths outside the project or that change what runs later
	Installs    []string `json:"installs"`     // manager:package
	PreApproves []string `json:"pre_approves"` // tools
	Starts      []string `json:"starts"`       // what runs without the model choosing it
}

// Lists returns the lists, in the order of the fields.
func (c *Capabilities) Lists() []*[]string {
	return []*[]string{&c.Contacts, &c.Runs, &c.Reads, &c.Writes, &c.Installs, &c.PreApproves, &c.Starts}
}
