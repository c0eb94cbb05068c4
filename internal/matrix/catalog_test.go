package matrix

import "testing"

func TestBuiltinLoads(t *testing.T) {
	source, err := Open(Builtin)
	if err != nil {
		t.Fatal(err)
	}
	if len(source.Classes) < 20 || len(source.Languages) == 0 {
		t.Errorf("%d classes and %d languages", len(source.Classes), len(source.Languages))
	}
}
