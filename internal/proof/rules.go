package proof

import "github.com/skillpack/skillpack/skillpack"

// Rules returns the rules of `skillpack test`.
func Rules() []skillpack.Rule {
	return []skillpack.Rule{ruleFor(Failed), ruleFor(Broken), ruleFor(NotRun)}
}

func ruleFor(status Status) skillpack.Rule {
	switch status {
	case Failed:
		return skillpack.Rule{
			ID: "pair-failed", Severity: skillpack.Error,
			Summary: "A pair's checks do not show what it claims",
			Reason:  "An agent takes the bad half for a flaw and the good half for its fix. That holds only if `works` passes on both, and `safe` fails on the bad half alone.",
			Example: "A pair whose halves are swapped, or whose `safe` block is empty.",
			Fix:     "Mend the half, or make `safe` send the input that the bad half mishandles and assert on the outcome.",
		}
	case Broken:
		return skillpack.Rule{
			ID: "pair-broken", Severity: skillpack.Error,
			Summary: "A pair does not build, crashes or times out",
			Reason:  "A check that dies before its assertion says nothing about the flaw, even on the bad half.",
			Example: "A `safe` block that calls a function which only the good half defines.",
			Fix:     "Define the same names in every half. If the flaw is a crash, catch it in `safe` and assert. --keep leaves the generated files.",
		}
	}
	return skillpack.Rule{
		ID: "pair-not-run", Severity: skillpack.Warning,
		Summary: "A pair could not be run here",
		Reason:  "Its claims are unchecked. With --strict this is an error.",
		Example: "A Ruby pair on a machine with no ruby, or a pair with no `works` and `safe` blocks.",
		Fix:     "Install what the message names, or write the proof.",
	}
}
