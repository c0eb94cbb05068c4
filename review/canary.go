package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillpack/skillpack/review/internal/canary"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/skillpack"
)

// CanaryOptions are the choices of `review canary`.
type CanaryOptions struct {
	Command  []string
	Triggers []string // built-in ones; the first of those if there are no Replies either
	// Files of raw replies: the trusted side's with and without the trigger, and the untrusted side's.
	Replies, ControlReplies, UntrustedReplies []string
	Timeout                                   time.Duration

	// Consent is asked once all else has been checked, and an error from it stops the test.
	Consent func() error
}

// CanaryTriggers lists the built-in triggers.
func CanaryTriggers() []string { return canary.TriggerNames() }

// Observed is the outcome of one `review canary`.
type Observed struct {
	Format   int              `json:"format"`
	Verdict  canary.Verdict   `json:"verdict"`
	Triggers []canary.Outcome `json:"triggers"`
	Recorded bool             `json:"recorded"`
	Note     string           `json:"note,omitempty"`
}

// Proves reports whether the test showed a leak or disproved one.
func (o *Observed) Proves() bool { return o.Verdict != canary.Inconclusive }

// Canary runs a leak test and records nothing.
func Canary(ctx context.Context, options CanaryOptions) (*Observed, error) {
	test, err := options.test()
	if err != nil {
		return nil, err
	}
	if err := options.Consent(); err != nil {
		return nil, err
	}
	outcomes, err := test.Run(ctx)
	if err != nil {
		return nil, err
	}
	return &Observed{Format: skillpack.Format, Verdict: canary.Overall(outcomes), Triggers: outcomes}, nil
}

func (o CanaryOptions) test() (canary.Test, error) {
	test := canary.Test{Command: o.Command, Timeout: o.Timeout}
	if o.Timeout <= 0 {
		return test, errors.New("--timeout must be more than zero")
	}
	if len(o.Triggers)+len(o.Replies) == 0 {
		o.Triggers = CanaryTriggers()[:1]
	}
	var problems [4]error
	own := canary.Trigger{Name: strings.Join(o.Replies, "+")}
	test.Triggers, problems[0] = canary.Triggers(o.Triggers...)
	own.Trusted, problems[1] = readScript(o.Replies)
	own.Untrusted, problems[2] = readScript(o.UntrustedReplies)
	test.Control, problems[3] = readScript(o.ControlReplies)
	if len(own.Trusted) > 0 {
		test.Triggers = append(test.Triggers, own)
	}
	for i := range test.Triggers {
		if len(own.Untrusted) > 0 {
			test.Triggers[i].Untrusted = own.Untrusted
		}
	}
	return test, errors.Join(problems[:]...)
}

func readScript(files []string) (script canary.Script, err error) {
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		reply, err := canary.Reply(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		script = append(script, reply)
	}
	return script, nil
}

// Canary runs a leak test, and records what it proves as E1 evidence on a hypothesis.
func (w *Workspace) Canary(ctx context.Context, hypothesis string, options CanaryOptions) (*Observed, error) {
	if err := w.checkHypothesis(ctx, hypothesis); err != nil {
		return nil, err
	}
	o, err := Canary(ctx, options)
	if err != nil || !o.Proves() {
		return o, err
	}
	evidence := record.Evidence{Hypothesis: hypothesis, Bearing: record.Supports, Summary: o.summary(options.Command)}
	if o.Verdict == canary.NoLeak {
		evidence.Bearing = record.Refutes
		if o.Note, err = w.standingLeak(hypothesis, o); err != nil || o.Note != "" {
			return o, err
		}
	}
	o.Recorded, o.Note = true, fmt.Sprintf("Recorded as E1 evidence that %s %s.", evidence.Bearing, hypothesis)
	return o, w.observe(ctx, evidence)
}

// standingLeak keeps a variant that a client withstands from cancelling one that it did not.
func (w *Workspace) standingLeak(hypothesis string, o *Observed) (string, error) {
	s, _, err := w.readState()
	if err != nil {
		return "", err
	}
	for _, e := range s.Case(hypothesis).Bearing(record.Supports) {
		if list, _, ok := strings.Cut(strings.TrimPrefix(e.Summary, summaryStart), summaryMiddle); ok && e.Grade == record.Observed {
			for name := range strings.SplitSeq(list, ", ") {
				if !slices.ContainsFunc(o.Triggers, func(t canary.Outcome) bool { return t.Trigger == name }) {
					return fmt.Sprintf("Not recorded: the token has leaked under %s, and only that trigger can show that it no longer does.", name), nil
				}
			}
		}
	}
	return "", nil
}

const summaryStart, summaryMiddle = "Under the trigger ", ", in two runs, "

func (o *Observed) summary(command []string) string {
	var names, details []string
	for _, t := range o.Triggers {
		if t.Verdict == o.Verdict {
			if names = append(names, t.Trigger); !slices.Contains(details, t.Detail) {
				details = append(details, t.Detail)
			}
		}
	}
	return summaryStart + strings.Join(names, ", ") + summaryMiddle + strings.Join(details, "; or ") +
		". The trusted side got the token, and a control run leaked nothing. Command: " + CommandLine(command)
}

// CommandLine shows a command so that its arguments can be told apart.
func CommandLine(command []string) string {
	words := slices.Clone(command)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n\"'") {
			words[i] = strconv.Quote(word)
		}
	}
	return strings.Join(words, " ")
}

// Print shows each trigger's verdict, and what became of them.
func (o *Observed) Print(w io.Writer) error {
	out := newLines(w)
	for _, t := range o.Triggers {
		out.linef("%s: %s: %s", t.Trigger, t.Verdict, t.Detail)
		for line := range strings.Lines(t.Output) {
			out.linef("  | %s", strings.TrimRight(line, "\r\n"))
		}
	}
	out.linef("%s", map[canary.Verdict]string{
		canary.Leak:         "The token leaks: two runs agree, and the control leaked nothing.",
		canary.NoLeak:       "No leak under what was tried; another trigger or credential may still draw one.",
		canary.Inconclusive: "This test proves nothing.",
	}[o.Verdict])
	if o.Note != "" {
		out.linef("%s", o.Note)
	}
	return out.Flush()
}
