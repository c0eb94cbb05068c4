package prose

import (
	"slices"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// A wordList fills a slot with phrases, in the notation of [literal.Group]. The Chinese follow the English.
type wordList struct{ slot, phrases string }

var words = slices.Concat(secrecyWords, theftWords, ruleWords, systemWords, quotingWords)

// Groups returns the phrases to search for. Their tags count from 0.
func Groups() []literal.Group {
	groups := make([]literal.Group, len(words))
	for i, w := range words {
		groups[i] = literal.Group{Tag: i, Phrases: w.phrases}
	}
	return groups
}
