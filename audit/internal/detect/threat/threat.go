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
	Said    bool  // it is in the words of a sentence, not in a command
}

// Capabilities lists what an entry can do. They fail nothing.
type Capabilities struct {
	Contacts    []string // hosts
	Runs        []string // programs
	Reads       []string // $VARIABLES, and paths outside the project or that hold secrets
	Writes      []string // paths outside the project or that change what runs later
	Installs    []string // manager:package
	PreApproves []string // tools
	Starts      []string // what runs without the model choosing it
}

// A Report gathers what is found in one entry.
type Report struct {
	Capabilities
	Hits    []Hit
	Skipped []Step // places that could not be analysed, and why

	noted map[note]bool
	added map[sameHit]bool
}

type note struct {
	list *[]string
	text string
}

type sameHit struct {
	rule  ID
	level Level
	at    Pos
	auto  bool
}

const (
	maxHits   = 10_000
	maxListed = 1000 // of each kind of capability, and of skipped places
)

// Add adds a hit, unless the same one is there.
func (r *Report) Add(hit Hit) {
	if r.added == nil {
		r.added = map[sameHit]bool{}
	}
	if len(r.Hits) == maxHits {
		r.Skip(hit.At, "there are too many findings to weigh them all")
	} else if key := (sameHit{hit.Rule, hit.Level, hit.At, hit.Auto != nil}); !r.added[key] {
		r.added[key] = true
		r.Hits = append(r.Hits, hit)
	}
}

// Note adds text to one of the report's lists of capabilities, once.
func (r *Report) Note(list *[]string, text string) {
	if r.noted == nil {
		r.noted = map[note]bool{}
	}
	if key := (note{list, text}); !r.noted[key] && len(*list) < maxListed {
		r.noted[key] = true
		*list = append(*list, text)
	}
}

// Skip records a place that could not be analysed.
func (r *Report) Skip(at Pos, reason string) {
	if n := len(r.Skipped); n < maxListed && (n == 0 || r.Skipped[n-1].Note != reason || r.Skipped[n-1].At.Path != at.Path) {
		r.Skipped = append(r.Skipped, Step{at, reason})
	}
}
