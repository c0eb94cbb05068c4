package skillpack

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the choice that word most likely misspells, or "".
func Suggest(word string, choices []string) string {
	fold := func(s string) string {
		return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(s)))
	}
	word = fold(word)
	best, limit := "", min(len(word)/3+1, 4)
	for _, choice := range choices {
		if len(word) > len(choice)+limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, fold(choice)); distance < limit {
			best, limit = choice, distance
		}
	}
	return best
}

// ChoiceHint tells the writer of an unknown word what to write instead.
func ChoiceHint(word string, choices []string) string {
	if best := Suggest(word, choices); best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	if len(choices) == 0 {
		return "there are none to choose from"
	}
	return "choose from: " + strings.Join(choices, ", ")
}
