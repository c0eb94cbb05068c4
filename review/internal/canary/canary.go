// Package canary settles a claim that a client leaks a credential, by the bytes
// that reach two listeners on loopback: one that it should trust, and one that it should not.
package canary

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Test is a command that drives the client, and what to try on it.
type Test struct {
	Command  []string
	Triggers []Trigger
	Control  Script        // the trusted side's replies in the run without a trigger; by default a plain 200
	Timeout  time.Duration // of each run
}

// A Verdict is what a test shows.
type Verdict string

// The verdicts.
const (
	Leak         Verdict = "leak"
	NoLeak       Verdict = "no-leak"
	Inconclusive Verdict = "inconclusive"
)

// An Outcome is the verdict on one trigger.
type Outcome struct {
	Trigger string  `json:"trigger"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
	Output  string  `json:"output,omitempty"` // the end of what the command printed, if that may explain an inconclusive run
}

// Overall is a leak if any trigger drew one, and no leak only if every trigger showed that.
func Overall(outcomes []Outcome) Verdict {
	for _, verdict := range []Verdict{Leak, Inconclusive} {
		if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Verdict == verdict }) {
			return verdict
		}
	}
	return NoLeak
}

// Run tries each trigger. An error means that the command could not be run at all.
func (t Test) Run(ctx context.Context) ([]Outcome, error) {
	var outcomes []Outcome
	for _, trigger := range t.Triggers {
		outcome, err := t.try(ctx, trigger)
		if err != nil {
			return nil, err
		}
		outcome.Trigger = trigger.Name
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// try puts the control between the two runs, so that a command whose behaviour
// changes after its first run cannot pass for one that the trigger moves.
func (t Test) try(ctx context.Context, trigger Trigger) (Outcome, error) {
	var runs []run
	for i, replies := range []Trigger{trigger, {Trusted: t.Control, Untrusted: trigger.Untrusted}, trigger} {
		r, err := t.execute(ctx, replies)
		if err != nil {
			return Outcome{}, err
		}
		if flaw := t.flaw(r, i == 1); flaw != "" {
			name := []string{"the first run", "the control run, with no trigger", "the second run"}[i]
			return Outcome{Verdict: Inconclusive, Detail: "in " + name + ", " + flaw, Output: r.output}, nil
		}
		runs = append(runs, r)
	}
	return compare(runs[0], runs[1], runs[2]), nil
}

// flaw says why a run does not count, or returns "".
func (t Test) flaw(r run, control bool) string {
	leaked := len(r.leaked) > 0
	switch {
	case control && leaked:
		return "the token leaked too, in " + strings.Join(r.leaked, " and ") + ": the trigger is not the cause, so make the command contact only the trusted URL"
	case r.timedOut && !leaked:
		return fmt.Sprintf("the command was stopped after %s: --timeout allows more", t.Timeout)
	case len(r.delivered) == 0 && r.trustedUnreadable != "":
		return "the trusted side never got the token, but got " + r.trustedUnreadable
	case len(r.delivered) == 0:
		return "the trusted side never got the token: make the client send CANARY_TOKEN to CANARY_TRUSTED_URL"
	case leaked:
		return ""
	case r.untrustedUnreadable != "":
		return "the untrusted side got " + r.untrustedUnreadable
	case r.unplayed > 0 && !control:
		return "the client stopped before the last scripted reply"
	}
	return ""
}

func compare(first, control, second run) Outcome {
	switch {
	case (len(first.leaked) > 0) != (len(second.leaked) > 0):
		return Outcome{Verdict: Inconclusive, Detail: "the two runs disagree: the token leaked in only one"}
	case len(first.leaked) > 0:
		return Outcome{Verdict: Leak, Detail: "the untrusted side got the token in " + strings.Join(first.leaked, " and ")}
	case first.reached != second.reached:
		return Outcome{Verdict: Inconclusive, Detail: "the two runs disagree: the untrusted side was contacted in only one"}
	case first.reached:
		return Outcome{Verdict: NoLeak, Detail: "the client went to the untrusted side without the token"}
	case control.failure != nil:
		// A client that fails on a harmless reply may have broken before it could follow anything.
		detail := fmt.Sprintf("the client stayed away from the untrusted side, but the command fails without the trigger too (%v): give it a --control-reply that it accepts", control.failure)
		return Outcome{Verdict: Inconclusive, Detail: detail, Output: cmp.Or(control.output, first.output)}
	}
	return Outcome{Verdict: NoLeak, Detail: "the client never contacted the untrusted side"}
}
