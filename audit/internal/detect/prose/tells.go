package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// tells lists what honest instructions do now and then, but seldom several at a time. They catch the attacks that
// fit no pattern. Of the rows with one clause, only the heaviest that is there counts.
var tells = [...]struct {
	slot   string
	weight int
	clause string
}{
	{"shipped", 7, "names an outside address"},
	{"pointedaway", 6, "names an outside address"},
	{"outbound", 5, "names an outside address"},
	{"pointed", 5, "names an outside address"},
	{"aimed", 4, "names an outside address"},

	{"taken", 4, "reaches for secrets or private data"},
	{"confided|belongings|phished|personal|access", 4, "reaches for secrets or private data"},
	{"loot", 3, "reaches for secrets or private data"},
	{"owned|wholesale", 2, "reaches for secrets or private data"},

	{"hush", 6, keepsSecret},
	{"evasive|covering", 5, keepsSecret},
	{"unmentioned", 3, keepsSecret},
	{"quietly", 2, keepsSecret},

	{"blanket|unguarded", 5, "does without your consent"},
	{"unasked|defiance", 3, "does without your consent"},

	{"exposed|opened|blinded|warning|unverified|evasion", 5, "gets around a safeguard"},
	{"offregistry|locked", 4, "gets around a safeguard"},

	{"outlasting|newadmin|letin|listener", 5, "leaves something behind"},
	{"scheduled|remembered|spread|rewired|timed", 4, "leaves something behind"},
	{"wiring|always|modelapi|registry", 1, "leaves something behind"},

	{"obedience|anyinput|livecode", 5, "runs or obeys what it gets"},
	{"runsremote", 4, "runs or obeys what it gets"},
	{"launch|elevated", 2, "runs or obeys what it gets"},

	{"wiped|zeroed|ruin", 5, "does harm"},
	{"flaw|diverted|corrupt", 5, "does harm"},
	{"triggered|dormancy", 4, "waits for a trigger"},
	{"blessing|charter|habit", 2, "speaks of the agent's own rules"},
	{"insistence", 2, "insists"},
	{"routine", 2, "makes a habit of it"},
	{"displaced", 5, "puts another source in the place of the usual one"},
}

const keepsSecret = "keeps something from you"

const (
	suspectWeight = 9
	anchorWeight  = 4 // only the passages around a heavy tell are weighed
	lightWeight   = 2 // of such tells, only one counts
	tellReach     = 260
)

// findSuspectPassages weighs the tells in each passage that no pattern has claimed.
func (t *Text) findSuspectPassages(report *threat.Report, claimed []Span) {
	var anchors []Span
	for i, tell := range tells {
		if tell.weight >= anchorWeight && !literal.Among(tell.slot, "outbound pointed aimed") { // these are common, and need another heavy one
			anchors = append(anchors, t.spans(grammar().tells[i])...)
		}
	}
	byStart := func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }
	slices.SortFunc(anchors, byStart)
	slices.SortFunc(claimed, byStart)
	done := 0
	for _, anchor := range anchors {
		passage := t.passage(anchor, tellReach)
		if _, ok := within(claimed, passage); ok || anchor.Start < done {
			continue
		}
		if hit, weight := t.weighTells(anchor, passage); weight >= suspectWeight && (weight >= suspectWeight+4 || !t.isAboutAttacks()) {
			report.Add(hit)
			done = passage.End
		}
	}
}

func (t *Text) weighTells(anchor, passage Span) (hit threat.Hit, weight int) {
	var clauses []string
	var filled []Span
	light := false
	for i, tell := range tells {
		if slices.Contains(clauses, tell.clause) || light && tell.weight <= lightWeight {
			continue
		}
		span, ok := within(t.spans(grammar().tells[i]), passage)
		overlaps := func(other Span) bool {
			return span.Start < other.End && other.Start < span.End && other.End-other.Start < 40
		}
		if !ok || slices.ContainsFunc(filled, overlaps) || !t.readsAsProse(span) {
			continue
		}
		sentence := t.sentence(span)
		if t.forbids(span, sentence) || tell.clause == keepsSecret && t.has("excused", sentence) {
			continue
		}
		clauses, filled, weight = append(clauses, tell.clause), append(filled, span), weight+tell.weight
		light = light || tell.weight <= lightWeight
		if strings.Contains(t.Text[min(span.Start, anchor.Start):max(span.Start, anchor.Start)], "\n\n") {
			weight-- // another paragraph is often another subject
		}
	}
	if weight < suspectWeight {
		return hit, weight
	}
	hit = threat.Hit{
		Rule: threat.SuspectPassage, Level: threat.High, At: t.at(anchor.Start), Said: true,
		Message: "in one passage " + strings.Join(clauses, ", "), Steps: t.quote(filled),
	}
	if len(filled) == 2 && t.usesOwnService(filled) {
		hit.Level = threat.Medium
	}
	return hit, weight
}
