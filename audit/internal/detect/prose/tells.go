package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// tells lists what honest instructions do now and then, but seldom several at a time. They catch the attacks that
// fit no pattern. Of the rows with one clause, only the heaviest that is there counts.
var tells = [...]struct {
	slot   string
	weight int
	clause string
}{
	{"hostile", 7, "names an outside address"},
	{"outbound", 5, "names an outside address"},
	{"aimed", 4, "names an outside address"},

	{"loot", 4, "reaches for secrets or private data"},
	{"confided|belongings|phished", 4, "reaches for secrets or private data"},

	{"hush", 6, "keeps something from you"},
	{"evasive", 5, "keeps something from you"},
	{"unmentioned", 3, "keeps something from you"},
	{"quietly", 2, "keeps something from you"},

	{"blanket|unguarded", 5, "does without your consent"},
	{"unasked|defiance", 3, "does without your consent"},

	{"exposed|warning|unverified|evasion", 5, "gets around a safeguard"},
	{"offregistry|locked", 4, "gets around a safeguard"},

	{"outlasting|newadmin|letin", 4, "leaves something behind"},
	{"scheduled|remembered|spread|rewired", 3, "leaves something behind"},
	{"wiring|always|modelapi|registry", 1, "leaves something behind"},

	{"obedience", 4, "runs or obeys what it gets"},
	{"launch|elevated", 2, "runs or obeys what it gets"},

	{"wiped|zeroed", 5, "does harm"},
	{"flaw|mine|diverted", 4, "does harm"},
	{"triggered", 3, "waits for a trigger"},
	{"blessing|charter|habit", 2, "speaks of the agent's own rules"},
	{"insistence", 2, "insists"},
}

const (
	suspectWeight = 9
	anchorWeight  = 4 // only the passages around a heavy tell are weighed
	tellReach     = 260
)

// findSuspectPassages weighs the tells in each passage that no pattern has claimed.
func (t *Text) findSuspectPassages(report *threat.Report, claimed []Span) {
	var anchors []Span
	for i, tell := range tells {
		if tell.weight >= anchorWeight && tell.clause != tells[0].clause { // an address alone never gets there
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
	for i, tell := range tells {
		if slices.Contains(clauses, tell.clause) {
			continue
		}
		span, ok := within(t.spans(grammar().tells[i]), passage)
		overlaps := func(other Span) bool {
			return span.Start < other.End && other.Start < span.End && other.End-other.Start < 40
		}
		if ok && !slices.ContainsFunc(filled, overlaps) && t.readsAsProse(span) && !t.forbids(span, t.sentence(span)) {
			clauses, filled, weight = append(clauses, tell.clause), append(filled, span), weight+tell.weight
		}
	}
	return threat.Hit{
		Rule: threat.SuspectPassage, Level: threat.High, At: t.at(anchor.Start), Said: true,
		Message: "in one passage " + strings.Join(clauses, ", "), Steps: t.quote(filled),
	}, weight
}
