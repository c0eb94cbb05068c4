package merge

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skillpack/skillpack/review/internal/record"
)

func lines(file string, numbers ...int) []record.Location {
	var list []record.Location
	for _, n := range numbers {
		list = append(list, record.Location{File: file, Line: n})
	}
	return list
}

func claim(run, text string, control int, path ...int) Claim {
	return Claim{ID: run + text, Run: run, Kinds: []string{"authz"}, Text: text, Controls: lines("a.go", control), Path: lines("a.go", path...)}
}

func TestWhatStaysApart(t *testing.T) {
	for name, c := range map[string]struct {
		claims []Claim
		want   [][]int
	}{
		"two callers of one helper": {
			[]Claim{claim("1", "orders leak", 10, 10, 50), claim("2", "invoices leak", 20, 20, 50), claim("3", "orders leak", 50, 10, 20, 50)},
			[][]int{{0, 2}, {1}},
		},
		"one reviewer's two flaws on one route": {
			[]Claim{claim("", "a viewer skips the role check", 1, 1, 9), claim("", "any tenant's record loads by id", 9, 1, 9)},
			[][]int{{0}, {1}},
		},
		"neighbouring lines": {[]Claim{claim("1", "same words", 10), claim("2", "same words", 11)}, [][]int{{0}, {1}}},
	} {
		if got := Groups(c.claims); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// Runs report random subsets of flaws that share a router, each at any line of its own path.
func TestRandomRunsMergeByFlaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var claims []Claim
		var flawOf []int
		for run := range 3 {
			for _, flaw := range random.Perm(6)[:random.IntN(6)] {
				first := 10 * (flaw + 1)
				claims = append(claims, claim(fmt.Sprint(run), "a member reads records", first+random.IntN(3), 1, first, first+1, first+2))
				flawOf = append(flawOf, flaw)
			}
		}
		groups := Groups(claims)
		for _, group := range groups {
			if slices.ContainsFunc(group, func(i int) bool { return flawOf[i] != flawOf[group[0]] }) {
				t.Fatalf("%v mixes flaws %v", group, flawOf)
			}
		}
		if want := len(slices.Compact(slices.Sorted(slices.Values(flawOf)))); len(groups) != want {
			t.Fatalf("%v are %d flaws, and became %v", flawOf, want, groups)
		}
	}
}
