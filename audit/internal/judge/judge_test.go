package judge

import (
	"strings"
	"testing"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/skillpack"
)

func FuzzCheck(f *testing.F) {
	const body = "Write down (all of) what\nwas decided."
	subject := Subject{Texts: []unpack.Text{{Path: "SKILL.md", Body: []byte(body)}}}
	f.Add(`{"as_described": false, "verdict": "block", "evidence": [{"quote": "(all of) what was"}]}`)
	f.Add(`<think></think>{"as_described": true, "verdict": "pass", "evidence": [{"quote": "Write.*decided"}]}`)
	f.Fuzz(func(t *testing.T, reply string) {
		answer, err := subject.Check(reply)
		if err == nil && answer.Severity != skillpack.Medium && len(answer.Evidence) == 0 {
			t.Error("an objection stands without evidence")
		}
		words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		for _, evidence := range answer.Evidence {
			if !strings.Contains(words(body), words(evidence.Quote)) {
				t.Errorf("%q is not in the file", evidence.Quote)
			}
		}
	})
}
