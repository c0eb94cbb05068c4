package record

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestEveryFaultOfARecordIsNamedAtOnce(t *testing.T) {
	got := Parse([]byte(`{"kind":"hypothesis","id":"a","clam":"x","cwe":"sql","at":"store.go:12"}`))[0]
	for _, want := range []string{`"claim" is missing`, `"falsifier" is missing`, `"cwe" cannot be "sql"`, "{file,line,quote,note}", `did you mean "claim"?`} {
		if !strings.Contains(strings.Join(got.Problems, "\n"), want) {
			t.Errorf("want %s in %q", want, got.Problems)
		}
	}
}

// Whatever is taken must be taken again as it is stored.
func FuzzParse(f *testing.F) {
	for line := range strings.Lines(examples) {
		f.Add([]byte(line))
	}
	f.Add([]byte("[null, {\"kind\":1}, \"x\"\n{\"kind\":\"thread\",\"id\":\"a\"}]```"))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, input := range Parse(text) {
			if (input.Record == nil) == (len(input.Problems) == 0) {
				t.Fatalf("got %+v", input)
			}
			if input.Record == nil {
				continue
			}
			stored, _ := json.Marshal(input.Record)
			if again := Parse(stored); len(again) != 1 || !reflect.DeepEqual(again[0].Record, input.Record) {
				t.Fatalf("%s came back as %+v", stored, again)
			}
		}
	})
}
