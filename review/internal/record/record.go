// Package record defines what a reviewer sends to the ledger. The struct tags
// are the one description of each field: errors and JSON Schemas both use them.
package record

import "strings"

// A Record is one entry of the ledger.
type Record interface {
	Head() *Header
	// Key names what the record is about, so the ledger can find it undecoded.
	Key() string
}

// A Header holds the fields that every record has.
type Header struct {
	Kind string `json:"kind" jsonschema:"the kind of record"`
	By   string `json:"by,omitempty" form:"id" jsonschema:"the reviewer or run that it comes from"`
}

// Head returns the header itself, so that embedding it is enough.
func (h *Header) Head() *Header { return h }

// Remembered is the author of the records that come from an earlier review.
const Remembered = "memory"

// IsFindingID reports whether id has the form that the program gives a finding.
// A hypothesis with such an id rechecks that finding.
func IsFindingID(id string) bool {
	digits, ok := strings.CutPrefix(id, "F-")
	return ok && len(digits) == 8 && strings.Trim(digits, "0123456789abcdef") == ""
}

// A Thread is a line of inquiry put aside to come back to.
type Thread struct {
	Header
	ID       string `json:"id" form:"id" jsonschema:"a short name of your choice"`
	Question string `json:"question,omitempty" jsonschema:"what is left to look into; opens the thread"`
	Outcome  string `json:"outcome,omitempty" jsonschema:"what came of it; closes the thread"`
}

// A Hypothesis is a claim about an attacker, recorded before its evidence.
type Hypothesis struct {
	Header
	ID         string   `json:"id" form:"id" jsonschema:"a short name of your choice, such as invoice-export-sort"`
	Claim      string   `json:"claim" jsonschema:"one sentence: who, with what input, gains what"`
	Falsifier  string   `json:"falsifier" jsonschema:"what, if found in the code, would prove the claim wrong"`
	CWE        int      `json:"cwe" form:"cwe" jsonschema:"the weakness's CWE id, such as 89"`
	At         Location `json:"at" jsonschema:"the line where the control is broken or missing, which a fix would change"`
	Candidates []string `json:"candidates,omitempty" jsonschema:"scanner results that this takes up: ids, or SCANNER:RULE"`
	Reopens    string   `json:"reopens,omitempty" form:"id" jsonschema:"an earlier review's refutation of this line, if you have a path that it missed"`
}

// A Grade says how a piece of evidence was obtained.
type Grade string

// The grades, strongest first.
const (
	Observed   Grade = "E1"
	Traced     Grade = "E2"
	SinkFound  Grade = "E3"
	Configured Grade = "E4"
	Scanned    Grade = "E5"
	Inferred   Grade = "E6"
)

// Proves reports whether the grade can confirm a finding.
func (g Grade) Proves() bool { return g == Observed || g == Traced }

// FirstHand reports whether somebody read or ran the code for it.
func (g Grade) FirstHand() bool { return g != Scanned && g != Inferred }

// The bearings of evidence on its hypothesis.
const (
	Supports = "supports"
	Refutes  = "refutes"
)

// Evidence bears on one hypothesis.
type Evidence struct {
	Header
	Hypothesis string     `json:"hypothesis" form:"id" jsonschema:"the id of a recorded hypothesis"`
	Bearing    string     `json:"bearing" enum:"supports refutes" jsonschema:"which way it points"`
	Grade      Grade      `json:"grade" enum:"E1 E2 E3 E4 E5 E6" jsonschema:"E2 whole path traced, E3 one link inferred, E4 configuration read, E5 a scanner's word, E6 inference; only the canary writes E1"`
	Summary    string     `json:"summary" jsonschema:"what the code shows"`
	Path       []Location `json:"path,omitempty" jsonschema:"the hops in order, from entry point to sink"`
	Controls   []Location `json:"controls,omitempty" jsonschema:"each place where you looked for a control, with a note on what it does or lacks"`
	Number     int        `json:"number,omitempty" jsonschema:"assigned on arrival; send it again to replace that piece of evidence"`
}

// The results of a verdict.
const (
	Supported    = "supported"
	Refuted      = "refuted"
	Inconclusive = "inconclusive"
)

// A Verdict ends a hypothesis, or dismisses scanner results. The latest one stands.
type Verdict struct {
	Header
	Hypothesis     string   `json:"hypothesis,omitempty" form:"id" jsonschema:"the id of the hypothesis that it ends"`
	Candidates     []string `json:"candidates,omitempty" jsonschema:"instead of a hypothesis, scanner results: ids, or SCANNER:RULE for all of a rule"`
	Result         string   `json:"result" enum:"supported refuted inconclusive" jsonschema:"how it ends"`
	Reason         string   `json:"reason" jsonschema:"why, in a sentence"`
	Exploitability int      `json:"exploitability,omitempty" max:"10" jsonschema:"for supported: 8 or more means that the attack works as described, with nothing assumed"`
	Unreachable    bool     `json:"unreachable,omitempty" jsonschema:"true when the flaw is there but no entry point leads to it"`
}

// An Unknown is what reading cannot settle.
type Unknown struct {
	Header
	ID         string `json:"id" form:"id" jsonschema:"a short name of your choice"`
	Question   string `json:"question,omitempty" jsonschema:"what reading cannot settle"`
	Command    string `json:"command,omitempty" jsonschema:"the command that would settle it, for the owner to run"`
	Hypothesis string `json:"hypothesis,omitempty" form:"id" jsonschema:"the hypothesis whose path depends on the answer"`
	Answer     string `json:"answer,omitempty" jsonschema:"the answer; closes the unknown"`
}

// The states of a surface.
const (
	Read        = "read"
	NotAssessed = "not-assessed"
	Unread      = "unread"
)

// Coverage says what became of some surfaces.
type Coverage struct {
	Header
	Surfaces []string `json:"surfaces" jsonschema:"ids as status lists them: entry points, files and class:ID"`
	Status   string   `json:"status" enum:"read not-assessed unread" jsonschema:"unread adds a surface that start missed"`
	Note     string   `json:"note" jsonschema:"what you checked, or why you did not"`
}

// Factors are the four inputs of a severity band.
type Factors struct {
	Technical      int `json:"technical" max:"4" jsonschema:"1 trivia, 2 limited read or write, 3 others' data or accounts, 4 code execution or everything"`
	Exploitability int `json:"exploitability" max:"4" jsonschema:"1 theoretical, 2 needs luck or a victim's help, 3 a few crafted requests, 4 one request"`
	Business       int `json:"business" max:"4" jsonschema:"1 negligible, 2 one user, 3 many users or money, 4 the whole business"`
	Exposure       int `json:"exposure" max:"4" jsonschema:"1 local, 2 internal or a privileged role, 3 anyone who can get an account, 4 anyone"`
}

// An Override moves a computed band by one.
type Override struct {
	Severity string `json:"severity" enum:"critical high medium low info" jsonschema:"a band next to the computed one"`
	Reason   string `json:"reason" jsonschema:"what the factors miss"`
}

// The statuses of a finding.
const (
	Confirmed = "confirmed"
	Likely    = "likely"
)

// A Finding promotes a supported hypothesis. The latest one stands.
type Finding struct {
	Header
	Hypothesis   string     `json:"hypothesis" form:"id" jsonschema:"the id of a supported hypothesis"`
	Title        string     `json:"title" jsonschema:"one line: who can do what"`
	Status       string     `json:"status" enum:"confirmed likely" jsonschema:"confirmed needs E1 or E2 and no open unknown"`
	Behavior     string     `json:"behavior" jsonschema:"what the code does, as fact"`
	Exploit      string     `json:"exploit" jsonschema:"what exploiting it would take, and what it gains"`
	Fix          string     `json:"fix" jsonschema:"the change to make"`
	Test         string     `json:"test" jsonschema:"a regression test that fails today"`
	Guardrail    string     `json:"guardrail" jsonschema:"a lint rule or CI check against the next one"`
	Factors      Factors    `json:"factors" jsonschema:"the four severity factors, each 1 to 4"`
	CVSS         string     `json:"cvss,omitempty" jsonschema:"a CVSS 4.0 vector; the score is computed"`
	Override     *Override  `json:"override,omitempty" jsonschema:"moves the computed band by one"`
	CWE          int        `json:"cwe,omitempty" form:"cwe" jsonschema:"if it differs from the hypothesis's"`
	At           *Location  `json:"at,omitempty" jsonschema:"the line that a fix would change, if it differs from the hypothesis's"`
	Also         []Location `json:"also,omitempty" jsonschema:"other places with the same flaw and the same fix"`
	SameAs       []string   `json:"same_as,omitempty" jsonschema:"hypotheses that describe this same flaw"`
	DistinctFrom []string   `json:"distinct_from,omitempty" jsonschema:"hypotheses that must not be merged with this one"`
}

// The stances at the round table.
const (
	Challenge = "challenge"
	Rebut     = "rebut"
	Agree     = "agree"
	Disagree  = "dissent"
	Abstain   = "abstain"
)

// LastRound bounds the round table.
const LastRound = 3

// A Dissent is one reviewer's turn at the round table.
type Dissent struct {
	Header
	Findings []string `json:"findings" jsonschema:"the findings that it is about, by hypothesis id"`
	Round    int      `json:"round" max:"3" jsonschema:"the round of the table"`
	Stance   string   `json:"stance" enum:"challenge rebut agree dissent abstain" jsonschema:"a challenge stays open until its author agrees or dissents"`
	Argument string   `json:"argument" jsonschema:"the reviewer's own words"`
}

// A Precedent is a ruling that later reviews need not argue again.
type Precedent struct {
	Header
	ID      string     `json:"id" form:"id" jsonschema:"a short name of your choice"`
	Rule    string     `json:"rule" jsonschema:"what counts, or does not, in this repository"`
	Reason  string     `json:"reason" jsonschema:"why it holds"`
	RestsOn []Location `json:"rests_on" jsonschema:"the code that makes it true"`
}

// Key is its id.
func (r *Thread) Key() string { return r.ID }

// Key is its id.
func (r *Hypothesis) Key() string { return r.ID }

// Key is its hypothesis.
func (r *Evidence) Key() string { return r.Hypothesis }

// Key is its hypothesis.
func (r *Verdict) Key() string { return r.Hypothesis }

// Key is its id.
func (r *Unknown) Key() string { return r.ID }

// Key is empty, since coverage is about many surfaces.
func (r *Coverage) Key() string { return "" }

// Key is its hypothesis.
func (r *Finding) Key() string { return r.Hypothesis }

// Key is its author.
func (r *Dissent) Key() string { return r.By }

// Key is its id.
func (r *Precedent) Key() string { return r.ID }

// The kinds of record.
const (
	KindThread     = "thread"
	KindHypothesis = "hypothesis"
	KindEvidence   = "evidence"
	KindVerdict    = "verdict"
	KindUnknown    = "unknown"
	KindCoverage   = "coverage"
	KindFinding    = "finding"
	KindDissent    = "dissent"
	KindPrecedent  = "precedent"
)

// Kinds lists the kinds of record in the order that a review meets them.
func Kinds() []string {
	return []string{KindThread, KindHypothesis, KindEvidence, KindVerdict, KindUnknown, KindCoverage, KindFinding, KindDissent, KindPrecedent}
}

// New returns an empty record of a kind, or nil if there is no such kind.
func New(kind string) Record {
	h := Header{Kind: kind}
	switch kind {
	case KindThread:
		return &Thread{Header: h}
	case KindHypothesis:
		return &Hypothesis{Header: h}
	case KindEvidence:
		return &Evidence{Header: h}
	case KindVerdict:
		return &Verdict{Header: h}
	case KindUnknown:
		return &Unknown{Header: h}
	case KindCoverage:
		return &Coverage{Header: h}
	case KindFinding:
		return &Finding{Header: h}
	case KindDissent:
		return &Dissent{Header: h}
	case KindPrecedent:
		return &Precedent{Header: h}
	}
	return nil
}
