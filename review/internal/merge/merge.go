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

	stems map[string]bool // of Text
}

// Groups partitions claims into flaws, as indexes in their first order.
func Groups(claims []Claim) [][]int {
	groups, home := make([][]int, len(claims)), make([]int, len(claims))
	for i := range claims {
		groups[i], home[i], claims[i].stems = []int{i}, i, stems(claims[i].Text)
	}
	for _, m := range matches(claims) {
		a, b := min(home[m.a], home[m.b]), max(home[m.a], home[m.b])
		if a == b || m.score < declared && !allAlike(claims, groups[a], groups[b]) {
			continue
		}
		for _, i := range groups[b] {
			home[i] = a
		}
		groups[a], groups[b] = append(groups[a], groups[b]...), nil
	}
	for _, group := range groups {
		slices.Sort(group)
	}
	return slices.DeleteFunc(groups, func(g []int) bool { return g == nil })
}

// crowd bounds how many claims about one line a claim is compared with, which
// keeps merging linear. No real review comes near it.
const crowd = 32

type match struct {
	a, b  int
	score float64
}

// matches returns the pairs that may be one flaw, the surest first.
func matches(claims []Claim) []match {
	type line struct {
		file   string
		number int
	}
	touching, byID := map[line][]int{}, map[string]int{}
	for i, c := range claims {
		byID[c.ID] = i
		for _, l := range slices.Concat(c.Controls, c.Path) {
			for n := l.Line; n <= l.LastLine(); n++ {
				if on := touching[line{l.File, n}]; len(on) < crowd && !slices.Contains(on, i) {
					touching[line{l.File, n}] = append(on, i)
				}
			}
		}
	}
	var found []match
	for i, c := range claims {
		var others []int
		for _, id := range c.SameAs {
			if j, ok := byID[id]; ok {
				others = append(others, j)
			}
		}
		for _, l := range c.Controls {
			for n := l.Line; n <= l.LastLine(); n++ {
				others = append(others, touching[line{l.File, n}]...)
			}
		}
		slices.Sort(others)
		for _, j := range slices.Compact(others) {
			if score := affinity(&claims[i], &claims[j]); i != j && score > possible {
				found = append(found, match{min(i, j), max(i, j), score})
			}
		}
	}
	slices.SortFunc(found, func(x, y match) int { return cmp.Or(cmp.Compare(y.score, x.score), x.a-y.a, x.b-y.b) })
	return found
}

// allAlike stops a claim about a shared helper from chaining two flaws into one.
func allAlike(claims []Claim, a, b []int) bool {
	for _, i := range a[:min(len(a), crowd)] {
		for _, j := range b[:min(len(b), crowd)] {
			if affinity(&claims[i], &claims[j]) == 0 {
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
	wording := similarity(a.stems, b.stems)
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
func similarity(as, bs map[string]bool) float64 {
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
