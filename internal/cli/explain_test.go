package cli

import "testing"

func TestEachRuleHasItsOwnIDAndAllItsHelp(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range allRules() {
		if seen[rule.ID] || rule.Severity == "" || rule.Summary == "" || rule.Reason == "" || rule.Example == "" || rule.Fix == "" {
			t.Errorf("%q is repeated or incomplete", rule.ID)
		}
		seen[rule.ID] = true
	}
}
