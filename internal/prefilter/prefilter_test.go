package prefilter

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
)

func expression(depth int) *rapid.Generator[string] {
	atom := rapid.SampledFrom([]string{
		"ab", "Ab", "ba", "abc", `\.`, "c", "é", `\s*`, `\s+`, `\n`, `\w+`, `[^c]*`, `.*?`, `[ab]`, `\b`, "^", "$", `\A`, `(?s:.)`, "(?i:bc)", "BC", "[aA]",
	})
	if depth == 0 {
		return atom
	}
	inner := expression(depth - 1)
	return rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(rapid.OneOf(atom, inner), 1, 4).Draw(t, "parts")
		joined := strings.Join(parts, rapid.SampledFrom([]string{"", "", "|"}).Draw(t, "joint"))
		return "(" + joined + ")" + rapid.SampledFrom([]string{"", "", "", "?", "+", "*", "{2}"}).Draw(t, "repeat")
	})
}

func TestFindsWhatRegexpFinds(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"ab", "Ab", "ba", "abc", "BC", "c", ".", " ", "\n", "\n\n", "é"}), 0, 40)
	testenv.Property(t, func(t *rapid.T) {
		var set Set
		exprs := rapid.SliceOfN(expression(2), 8, 8).Draw(t, "expressions")
		patterns := make([]*Pattern, len(exprs))
		for i, expr := range exprs {
			var err error
			if patterns[i], err = set.Pattern(expr); err != nil {
				t.Fatal(err)
			}
		}
		var hits Hits
		for range 8 {
			text := []byte(strings.Join(words.Draw(t, "text"), ""))
			set.Search(text, &hits)
			for i, expr := range exprs {
				want := regexp.MustCompile("(?m)"+expr).FindAllSubmatchIndex(text, -1)
				if diff := cmp.Diff(want, hits.FindAll(patterns[i])); diff != "" {
					t.Fatalf("%s in %q:\n%s", expr, text, diff)
				}
			}
		}
	})
}

func TestUsualPatternsRunOnlyNearTheirLiterals(t *testing.T) {
	for expr, want := range map[string]string{
		`(\w+)\.(GET|POST)\(\s*"([^"]*)"`: ".get( .post(",
		`(\w+)\s*:?=\s*\w+\.Group\(`:      ".group(",
		`^\s*(?i:route)\s+"[^"]*"`:        "route",
	} {
		var set Set
		p, err := set.Pattern(expr)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, l := range p.clauses[0].literals {
			got = append(got, set.literals[l])
		}
		if strings.Join(got, " ") != want || !p.local {
			t.Errorf("%s starts from %q, want %q", expr, got, want)
		}
	}
}
