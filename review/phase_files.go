package review

import (
	"errors"

	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/state"
	"github.com/skillpack/skillpack/skillpack"
)

// rawFindings is raw-findings.json: what verify has to work on.
type rawFindings struct {
	Format int        `json:"format"`
	Open   []rawClaim `json:"open" jsonschema:"hypotheses that have no verdict yet"`
	Ended  []rawClaim `json:"ended"`
}

type rawClaim struct {
	*record.Hypothesis
	Votes          int                `json:"votes"`
	SameAs         string             `json:"same_as,omitempty" jsonschema:"the hypothesis that speaks for the same flaw: verify that one first"`
	Earlier        []*record.Evidence `json:"earlier_evidence,omitempty" jsonschema:"for a hypothesis from an earlier review, its evidence then"`
	EarlierFinding *record.Finding    `json:"earlier_finding,omitempty"`
}

// verifiedFindings is verified-findings.json: what the report is written from.
type verifiedFindings struct {
	Format int           `json:"format"`
	Cases  []*state.Case `json:"cases" jsonschema:"hypotheses that have a verdict, with their evidence"`
}

func (w *Workspace) writePhaseFiles(a *Assessment) error {
	raw := rawFindings{skillpack.Format, []rawClaim{}, []rawClaim{}}
	verified := verifiedFindings{skillpack.Format, []*state.Case{}}
	for _, flaw := range a.review.Flaws {
		votes := len(flaw.Voters())
		for _, c := range flaw {
			claim := rawClaim{Hypothesis: c.Hypothesis, Votes: votes}
			if c.Hypothesis.By == record.Remembered && c.Verdict == nil {
				claim.Earlier, claim.EarlierFinding = c.Evidence, c.Finding
			}
			if c != flaw[0] {
				claim.SameAs = flaw[0].ID()
			}
			if c.Verdict != nil {
				verified.Cases = append(verified.Cases, c)
			}
			if c.Verdict != nil || flaw.Settles(c) {
				raw.Ended = append(raw.Ended, claim)
			} else {
				raw.Open = append(raw.Open, claim)
			}
		}
	}
	err := errors.Join(w.writeJSON(rawFile, raw), w.writeJSON(verifiedFile, verified))
	if len(a.plan.Discovered) > 0 {
		err = errors.Join(err, w.writeJSON(profileFile, a.plan))
	}
	return err
}
