package severity

import (
	"math/big"
	"testing"

	"github.com/skillpack/skillpack/review/internal/record"
)

// In floating point, several of the 256 sums fall just short of their threshold.
func TestEveryCombinationAgainstExactFractions(t *testing.T) {
	exact := func(s string) *big.Rat { r, _ := new(big.Rat).SetString(s); return r }
	for n := range 256 {
		f := record.Factors{Technical: n%4 + 1, Exploitability: n/4%4 + 1, Business: n/16%4 + 1, Exposure: n/64 + 1}
		sum := new(big.Rat)
		for i, factor := range []int{f.Technical, f.Exploitability, f.Business, f.Exposure} {
			weight := exact([]string{"0.35", "0.25", "0.25", "0.15"}[i])
			sum.Add(sum, weight.Mul(weight, big.NewRat(int64(factor), 1)))
		}
		want := Info
		for i, floor := range []string{"1.40", "2.00", "2.80", "3.50"} {
			if sum.Cmp(exact(floor)) >= 0 {
				want = []Band{Low, Medium, High, Critical}[i]
			}
		}
		if got := Computed(f); got != want {
			t.Errorf("%+v is %s, want %s", f, got, want)
		}
	}
}

func TestAScannerAloneNeverMakesHighConfidence(t *testing.T) {
	for support, want := range map[Support]Confidence{
		{Exploitability: 7, Established: true, ScannerAgrees: true}: Probable,
		{Exploitability: 8, ScannerAgrees: true}:                    Sure,
		{Exploitability: 10, Established: true, OpenUnknown: true}:  Probable,
		{Exploitability: 3, ScannerAgrees: true}:                    Probable,
		{Exploitability: 8, Established: true, ScannerSilent: true}: Sure,
	} {
		if got, why := support.Confidence(); got != want {
			t.Errorf("%+v is %s (%s), want %s", support, got, why, want)
		}
	}
}
