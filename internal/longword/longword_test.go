package longword

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAgreesWithARegularExpression(t *testing.T) {
	alphabet, pattern := Alphanumeric("_"), regexp.MustCompile(`\w{20,}`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range random.IntN(8) {
			text += strings.Repeat("aZ9_", 8)[:random.IntN(26)] + []string{" ", "é", "-\n", ""}[random.IntN(4)]
		}
		var got [][]int
		for start := alphabet.Next(text, 0); start >= 0; {
			end := alphabet.End(text, start)
			got, start = append(got, []int{start, end}), alphabet.Next(text, end)
		}
		if want := pattern.FindAllStringIndex(text, -1); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}
