package unpack

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestSteppingOverDataMissesNoText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var data []byte
	for range 2000 {
		const text = "Lisez-moi d’abord,\ts’il vous plaît 🙂\n"
		for range random.IntN(40) {
			data = append(data, byte(random.Uint32()))
		}
		data = append(data, text[:random.IntN(len(text)+1)]...)
	}
	if got, want := plainRuns(data, shortestInMedia), appendRuns(nil, data, shortestInMedia); len(want) == 0 || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes of text, want %d", len(got), len(want))
	}
}
