package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/ledger"
	"github.com/skillpack/skillpack/review/internal/quote"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/skillpack"
)

// A Receipt says what became of one record.
type Receipt struct {
	Line     int // of the input
	Label    string
	Notes    []string // what the program corrected or derived
	Problems []string // why it was refused; none means that it is on disk
}

// Add checks each record in input and stores those that pass. by names the
// reviewer of the records that name none.
func (w *Workspace) Add(ctx context.Context, input io.Reader, by string) ([]Receipt, error) {
	if by != "" && !record.ValidID(by) {
		return nil, fmt.Errorf("--by cannot be %q: use up to 64 letters, digits, dots and hyphens", by)
	}
	text, err := io.ReadAll(io.LimitReader(input, skillpack.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > skillpack.MaxFileBytes {
		return nil, errors.New("the input is over the limit of 32 MiB: send the records in parts")
	}
	inputs := record.Parse(skillpack.Normalize(text))
	if len(inputs) == 0 {
		return nil, errors.New("no record arrived: send JSON on standard input, as `skillpack review add --example hypothesis` shows")
	}
	receipts := make([]Receipt, len(inputs))
	err = w.transact(ctx, func(in *intake) {
		for i, input := range inputs {
			in.receipt = &receipts[i]
			*in.receipt = Receipt{Line: input.Line, Label: secrets.Redact(input.Label), Problems: input.Problems}
			if e, ok := input.Record.(*record.Evidence); ok && e.Grade == record.Observed {
				in.refusef("only `skillpack review canary` can write E1: send E2 for a path that you traced")
			} else if input.Record != nil {
				// A record copied from a phase file may still name its first author.
				head := input.Record.Head()
				if head.By = cmp.Or(head.By, by); head.By == record.Remembered {
					head.By = ""
				}
				in.take(input.Record)
			}
			record.Rewrite(&in.receipt.Problems, secrets.Redact)
		}
	})
	return receipts, err
}

// observe stores what the canary saw as E1, the one grade that Add refuses.
func (w *Workspace) observe(ctx context.Context, e record.Evidence) error {
	e.Header, e.Grade = record.Header{Kind: record.KindEvidence, By: "canary"}, record.Observed
	return w.intakeOne(ctx, func(in *intake) { in.take(&e) })
}

// checkHypothesis fails if there is no such hypothesis.
func (w *Workspace) checkHypothesis(ctx context.Context, id string) error {
	return w.intakeOne(ctx, func(in *intake) { in.caseOf(id) })
}

func (w *Workspace) intakeOne(ctx context.Context, do func(*intake)) error {
	var receipt Receipt
	err := w.transact(ctx, func(in *intake) {
		in.receipt = &receipt
		do(in)
	})
	if err == nil && len(receipt.Problems) > 0 {
		return errors.New(strings.Join(receipt.Problems, "; "))
	}
	return err
}

// transact holds the ledger's lock while do runs, and then makes its records durable.
func (w *Workspace) transact(ctx context.Context, do func(*intake)) error {
	book, err := w.openLedger()
	if err != nil {
		return err
	}
	in := &intake{Workspace: w, book: book, code: quote.Open(ctx, w.Root)}
	do(in)
	return errors.Join(in.err, book.Commit(), book.Close())
}

// An intake checks records against the code and against the ledger so far.
type intake struct {
	*Workspace
	book    *ledger.Ledger
	code    *quote.Code
	receipt *Receipt // of the record in hand
	repeat  bool     // the ledger has the record in hand already
	err     error    // the workspace's fault, and no record's
}

func (in *intake) refusef(format string, args ...any) {
	in.receipt.Problems = append(in.receipt.Problems, fmt.Sprintf(format, args...))
}

func (in *intake) notef(format string, args ...any) {
	in.receipt.Notes = append(in.receipt.Notes, fmt.Sprintf(format, args...))
}

func (in *intake) failed(err error) bool {
	if err != nil {
		in.err = err
		in.refusef("%v", err)
	}
	return err != nil
}

func (in *intake) take(r record.Record) {
	in.repeat = false
	in.prove(r)
	in.admit(r)
	if len(in.receipt.Problems) > 0 {
		return
	}
	// Sending a batch again after a refusal or a crash must not double it.
	if in.repeat || reflect.DeepEqual(in.book.Latest(r.Head().Kind, r.Key()), r) {
		in.receipt.Notes = []string{"already recorded"}
		return
	}
	in.book.Append(r)
}

// prove opens the code for each quote, and then takes the secrets out of the record.
func (in *intake) prove(r record.Record) {
	var hidden []string
	for _, place := range record.Places(r) {
		sentLine := place.Line
		values, err := in.code.Prove(place.Location)
		switch {
		case err != nil:
			in.refusef("%s: %v", place.Field, err)
		case sentLine != 0 && sentLine != place.Line:
			in.notef("%s is at line %d, not %d", place.Field, place.Line, sentLine)
		}
		hidden = append(hidden, values...)
	}
	// A short or all-letter value, such as "password", may be a word of the prose.
	hidden = slices.DeleteFunc(hidden, func(value string) bool {
		return len(value) < 6 || len(value) < 12 && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz") == ""
	})
	redacted := false
	record.Rewrite(r, func(s string) string {
		before := s
		for _, value := range hidden {
			s = strings.ReplaceAll(s, value, "[redacted]")
		}
		s = secrets.Redact(s)
		redacted = redacted || s != before
		return s
	})
	if redacted || len(hidden) > 0 {
		in.notef("a secret was redacted")
	}
	if key := r.Key(); key != "" && !record.ValidID(key) {
		in.refusef("its id looks like a credential: choose another")
	}
}

// RecordKinds lists the kinds of record that Add takes.
func RecordKinds() []string { return record.Kinds() }

// Example returns sample records of a kind, and a line on each of its fields.
func Example(kind string) (records, fields []string, err error) {
	if !slices.Contains(record.Kinds(), kind) {
		return nil, nil, fmt.Errorf("no kind of record is called %q: %s", kind, skillpack.ChoiceHint(kind, record.Kinds()))
	}
	return record.Examples(kind), record.Guide(kind), nil
}
