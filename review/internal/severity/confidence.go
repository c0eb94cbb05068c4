package severity

import "fmt"

// A Confidence decides who gets a finding.
type Confidence string

// The levels: for developers, for the security team's appendix, and dropped.
const (
	Sure     Confidence = "HIGH"
	Probable Confidence = "MED"
	Doubtful Confidence = "LOW"
)

// Support is what is known in favour of a finding.
type Support struct {
	Exploitability int  // the verifier's score, 1 to 10
	Established    bool // confirmed, or read in configuration
	OpenUnknown    bool
	ScannerAgrees  bool
	ScannerSilent  bool // a scanner that can see this class ran, and said nothing here
}

// SureFrom is the exploitability that a finding needs to go to developers.
const SureFrom = 8

// ProbableFrom is what it needs to be reported at all.
const ProbableFrom = 5

// Confidence weighs the support, and says why.
func (s Support) Confidence() (Confidence, string) {
	why := fmt.Sprintf("verifier's score %d/10", s.Exploitability)
	weight := s.Exploitability
	switch {
	case s.ScannerAgrees:
		weight += 2
		why += ", a scanner agrees"
	case s.ScannerSilent && !s.Established:
		weight--
		why += ", a scanner that sees this class is silent"
	}
	if !s.Established {
		why += ", not confirmed"
	}
	if s.OpenUnknown {
		why += ", an unknown is open"
	}
	switch {
	case s.Exploitability >= SureFrom && !s.OpenUnknown && (s.Established || s.ScannerAgrees):
		return Sure, why
	case weight >= ProbableFrom:
		return Probable, why
	}
	return Doubtful, why
}
