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

func TestARecordIsFoundHoweverItIsDressed(t *testing.T) {
	const plain = `{"kind":"precedent","id":"a","rule":"b","reason":"c","rests_on":[{"file":"d","quote":"e"}]}`
	want := Parse([]byte(plain))[0].Record
	for _, text := range []string{
		"Here it is:\n\n```json\n" + plain + "\n```\nThat is \"all\" [for now].",
		"1. The record: " + plain,
		`{"records":[` + plain + `]}`,
		`Sure! {"Kind":"Precedent","ID":"a","Rule":"b","REASON":"c","restsOn":{"File":"d","Quote":"e"}}`,
	} {
		if got := Parse([]byte(text)); len(got) != 1 || !reflect.DeepEqual(got[0].Record, want) {
			t.Errorf("%s gave %+v", text, got)
		}
	}
	for text, words := range map[string]string{
		`"kind":"thread","id":"a"`: "one JSON object",
		"kind: thread":             "not JSON",
		"{\x00}\x00":               "UTF-16",
	} {
		if got := Parse([]byte(text + "\n" + plain)); len(got) != 2 || !strings.Contains(strings.Join(got[0].Problems, ""), words) {
			t.Errorf("%q gave %+v", text, got)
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
