// Package merge decides which claims, from several reviewers or runs, describe
// one flaw: those with the same broken control, and so the same fix.
//
// Place decides, and wording only settles close calls. When in doubt two claims
// stay two, because a wrong merge hides a flaw and a missed one only repeats it.
package merge

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/review/internal/record"
)

// A Claim is a hypothesis or a finding, with its locations already corrected.
type Claim struct {
	ID       string
	Run      string   // who raised it; empty if unknown
	Kinds    []string // its CWE and classes; claims that share one are related
	Cluster  string
	Controls []record.Location // where the fix goes
	Path     []record.Location
	Text     string

	SameAs, DistinctFrom []string
}

// Groups partitions claims into flaws, as indexes in their first order.
func Groups(claims []Claim) [][]int {
	scores := map[[2]int]float64{}
	var pairs [][2]int
	for i := range claims {
		for j := i + 1; j < len(claims); j++ {
			if score := affinity(&claims[i], &claims[j]); score > 0 {
				scores[[2]int{i, j}] = score
				if score > possible {
					pairs = append(pairs, [2]int{i, j})
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b [2]int) int { return cmp.Compare(scores[b], scores[a]) })

	groups, home := make([][]int, len(claims)), make([]int, len(claims))
	for i := range claims {
		groups[i], home[i] = []int{i}, i
	}
	for _, pair := range pairs {
		a, b := min(home[pair[0]], home[pair[1]]), max(home[pair[0]], home[pair[1]])
		if a == b || scores[pair] < declared && !allAlike(groups[a], groups[b], scores) {
			continue
		}
		for _, i := range groups[b] {
			home[i] = a
		}
		groups[a], groups[b] = slices.Sorted(slices.Values(append(groups[a], groups[b]...))), nil
	}
	return slices.DeleteFunc(groups, func(g []int) bool { return g == nil })
}

// allAlike stops a claim about a shared helper from chaining two flaws into one.
func allAlike(a, b []int, scores map[[2]int]float64) bool {
	for _, i := range a {
		for _, j := range b {
			if scores[[2]int{min(i, j), max(i, j)}] == 0 {
				return false
			}
		}
	}
	return true
}

// How closely two claims' places agree. Wording adds at most 1.
const (
	declared    = 10
	sameControl = 6
	mutualPaths = 4 // each one's control is a hop of the other
	oneWay      = 2
	possible    = 1 // too weak to join two claims, but no bar to a third that matches both
)

// Shares of common words.
const (
	someWords = 0.2
	manyWords = 0.4
	mostWords = 0.6
)

// affinity is 0 for two flaws, and otherwise higher the surer the match.
func affinity(a, b *Claim) float64 {
	switch {
	case slices.Contains(a.DistinctFrom, b.ID) || slices.Contains(b.DistinctFrom, a.ID):
		return 0
	case slices.Contains(a.SameAs, b.ID) || slices.Contains(b.SameAs, a.ID):
		return declared
	case record.IsFindingID(a.ID) && record.IsFindingID(b.ID):
		return 0 // an earlier review told them apart
	}
	place := placeAgreement(a, b)
	if place == 0 {
		return 0
	}
	related := slices.ContainsFunc(a.Kinds, func(kind string) bool { return slices.Contains(b.Kinds, kind) })
	wording := similarity(a.Text, b.Text)
	var same bool
	switch {
	case a.Run == b.Run:
		// One author who lists two things means two, unless they are one line seen from two routes.
		same = related && place == sameControl && wording >= manyWords || a.Run == "" && related && place >= mutualPaths && wording >= someWords
	case related:
		sameFile := a.Controls[0].File == b.Controls[0].File
		if same = place >= mutualPaths || wording >= manyWords || sameFile && wording >= someWords; !same {
			return possible
		}
	default:
		// Reviewers file one missing guard under authentication or under access control.
		same = place == sameControl && (wording >= mostWords || a.Cluster == b.Cluster && wording >= manyWords)
	}
	if !same {
		return 0
	}
	return place + wording
}

func placeAgreement(a, b *Claim) float64 {
	aOnB, bOnA := record.Overlap(a.Controls, b.Path), record.Overlap(b.Controls, a.Path)
	switch {
	case record.Overlap(a.Controls, b.Controls):
		return sameControl
	case aOnB && bOnA:
		return mutualPaths
	case aOnB || bOnA:
		return oneWay
	}
	return 0
}

// similarity is the share of the shorter text's stems that the other has too.
func similarity(a, b string) float64 {
	as, bs := stems(a), stems(b)
	shared := 0
	for stem := range as {
		if bs[stem] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, min(len(as), len(bs))))
}

const commonWords = " the and any can for with that this from into through are not its has who attacker user users "

func stems(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) > 2 && !strings.Contains(commonWords, " "+word+" ") {
			word = strings.TrimSuffix(word, "s")
			set[word[:min(len(word), 5)]] = true
		}
	}
	return set
}
