// Package severity computes how bad a finding is and, apart from that, how sure.
package severity

import (
	"fmt"
	"slices"
	"strings"

	cvss "github.com/pandatix/go-cvss/40"

	"github.com/skillpack/skillpack/review/internal/record"
)

// A Band is a level of severity.
type Band string

// The bands.
const (
	Critical Band = "critical"
	High     Band = "high"
	Medium   Band = "medium"
	Low      Band = "low"
	Info     Band = "info"
)

// Bands lists the bands, worst first.
func Bands() []Band { return []Band{Critical, High, Medium, Low, Info} }

// Rank is 0 for the worst band, and -1 for a name that is no band.
func (b Band) Rank() int { return slices.Index(Bands(), b) }

// Title is the band's name as a report prints it.
func (b Band) Title() string { return strings.ToUpper(string(b[:1])) + string(b[1:]) }

// Hundredths is the weighted score times 100. Integers keep the thresholds exact.
func Hundredths(f record.Factors) int {
	return 35*f.Technical + 25*f.Exploitability + 25*f.Business + 15*f.Exposure
}

// Computed is the band that the factors give.
func Computed(f record.Factors) Band {
	score := Hundredths(f)
	for i, floor := range []int{350, 280, 200, 140} {
		if score >= floor {
			return Bands()[i]
		}
	}
	return Info
}

// Of is a finding's band after its override.
func Of(f *record.Finding) (Band, error) {
	band := Computed(f.Factors)
	if f.Override == nil {
		return band, nil
	}
	wanted := Band(f.Override.Severity)
	if step := wanted.Rank() - band.Rank(); step < -1 || step > 1 {
		return band, fmt.Errorf(`the factors give %s, and an override moves one band, not to %s: change "factors" or "override"`, band, wanted)
	}
	return wanted, nil
}

// CVSS scores a CVSS 4.0 vector.
func CVSS(vector string) (float64, error) {
	parsed, err := cvss.ParseVector(vector)
	if err != nil {
		return 0, fmt.Errorf(`"cvss" is not a CVSS 4.0 vector (%w): send all of CVSS:4.0/AV:N/AC:L/AT:N/PR:L/UI:N/VC:H/VI:N/VA:N/SC:N/SI:N/SA:N in that order, with your values`, err)
	}
	return parsed.Score(), nil
}
