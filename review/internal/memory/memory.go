// Package memory carries what one review settled into the next.
//
// What it writes under docs/security/ gets committed, so it holds a finding
// only as an alias and a state. The details stay in the workspace, which git ignores.
package memory

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/skillpack"
)

// A Memory is docs/security/memory.json.
type Memory struct {
	Format          int         `json:"format"`
	LastReviewedSHA string      `json:"last_reviewed_sha,omitempty"`
	Reviews         int         `json:"reviews" jsonschema:"how many there have been"`
	Uncommitted     []string    `json:"uncommitted,omitempty" jsonschema:"files that were reviewed in another state than that commit's"`
	NotAssessed     []string    `json:"not_assessed,omitempty" jsonschema:"surfaces that the next review must cover"`
	Findings        []Finding   `json:"findings,omitempty"`
	Precedents      []Precedent `json:"precedents,omitempty"`
	Refuted         []Account   `json:"refuted,omitempty"`
	Dismissed       []Dismissal `json:"dismissed,omitempty"`
}

// A Finding is all that is committed about one, unless details are asked for.
type Finding struct {
	ID      string   `json:"id" jsonschema:"a random alias, unless it has details"`
	State   string   `json:"state" enum:"new open fixed back"`
	Found   string   `json:"found" jsonschema:"the date of the review that first reported it"`
	Details *Account `json:"details,omitempty"`
}

// A Precedent is a ruling, tied to the code that it rests on.
type Precedent struct {
	record.Precedent
	Date        string `json:"date,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty" jsonschema:"of the functions that it rests on; without one it is flagged"`
}

// An Account is a hypothesis with the records that ended it.
type Account struct {
	Date        string  `json:"date"`
	Fingerprint string  `json:"fingerprint" jsonschema:"of the functions that its verdict rests on"`
	Records     Records `json:"records"`
}

// A Dismissal is a verdict on some scanner results in one file.
type Dismissal struct {
	File       string   `json:"file"`
	Candidates []string `json:"candidates"`
	Reason     string   `json:"reason"`
}

// Records are held to the same form as those that a reviewer sends.
type Records []record.Record

// UnmarshalJSON refuses the list if any record is malformed.
func (r *Records) UnmarshalJSON(data []byte) error {
	for _, input := range record.Parse(data) {
		if input.Record == nil {
			return fmt.Errorf("%s: %s", input.Label, strings.Join(input.Problems, "; "))
		}
		*r = append(*r, input.Record)
	}
	return nil
}

// clone lets the caller change the records. It also checks ones that were made by hand.
func (r Records) clone() (Records, error) {
	var copied Records
	data, err := json.Marshal(append(Records{}, r...))
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	return copied, err
}

// open returns a copy of the account's case, or nil if it has no hypothesis.
func (a *Account) open() *state.Case {
	if a == nil {
		return nil
	}
	records, _ := a.Records.clone() // they were checked when they were read
	if s := state.Of(records...); len(s.Cases) > 0 {
		return s.Cases[0]
	}
	return nil
}

// parse reads a memory file, however its editor saved it.
func parse(data []byte) (*Memory, error) {
	m := &Memory{}
	if err := decode.StoredJSON(data, m); err != nil {
		return nil, err
	}
	for i := range m.Precedents {
		p := &m.Precedents[i].Precedent
		p.Kind = record.KindPrecedent
		if _, err := (Records{p}).clone(); err != nil {
			return nil, err
		}
	}
	for _, f := range m.Findings {
		if !record.IsFindingID(f.ID) || !slices.Contains(state.Ages(), f.State) {
			return nil, fmt.Errorf("a finding has the id %q and the state %q: want an id such as F-0123abcd, and one of %s", f.ID, f.State, strings.Join(state.Ages(), ", "))
		}
	}
	if slices.ContainsFunc(m.Refuted, func(a Account) bool { c := a.open(); return c == nil || !c.Ended(record.Refuted) }) {
		return nil, errors.New(`an entry of "refuted" lacks its hypothesis or its verdict`)
	}
	record.Rewrite(m, secrets.Redact)
	return m, nil
}

// Empty is the memory before the first review.
func Empty() *Memory { return &Memory{Format: skillpack.Format} }

// States maps each remembered finding to its state.
func (m *Memory) States() map[string]string {
	states := map[string]string{}
	for _, f := range m.Findings {
		states[f.ID] = f.State
	}
	return states
}
