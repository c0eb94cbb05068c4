package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

const (
	magicWord = "a magic word"
	dayOfYear = "the day"
)

// compare returns the outcome of a comparison, marked if it singles out a day, a machine or a word.
func (m *Machine) compare(operands []*value) *value {
	all, out := blend(operands...), unknown()
	waits := func(label string) *value { return out.add(m.newMark(trigger, label, "waits for")) }
	if k := all.marked(trigger); k != nil {
		return out.add(k)
	}
	for _, operand := range operands {
		for _, v := range operand.elements() {
			switch {
			case !v.isKnown() || strings.HasPrefix(v.text, "-"):
			case all.marked(projectSecret) != nil && places.IsCredentialName(strings.TrimSuffix(v.text, "=")) && strings.Contains(v.text, "_"):
				m.picked = strings.TrimSuffix(v.text, "=")
			case all.marked(clock) != nil && (isDate(v.text) || all.marked(clock).label == dayOfYear):
				return waits("a date")
			case all.marked(identity) != nil && len(v.text) > 2 && !literal.Among(v.text, "root localhost"):
				return waits("a certain machine or user")
			case isMagic(v.text) && slices.ContainsFunc(operands, func(other *value) bool { return !other.isKnown() }):
				return waits(magicWord)
			}
		}
	}
	return out
}

// isDate knows a year, a day such as 2031-04-01 or 0401, and seconds since 1970.
func isDate(text string) bool {
	digits := strings.Map(func(r rune) rune {
		if r == '-' || r == '/' || r == '_' {
			return -1
		}
		return r
	}, text[:min(len(text), 10)])
	n, err := strconv.Atoi(digits)
	return err == nil && (strings.HasPrefix(digits, "20") && len(digits) >= 4 && n != 2000 || n > 1.5e9 || len(digits) == 4 && (digits[0] == '0' || digits != text))
}

// isMagic reports whether a text is one that no caller would pass by chance or by the manual.
func isMagic(text string) bool {
	if prefix, ok := strings.CutSuffix(text, ":"); ok && len(prefix) >= 4 && len(prefix) <= 16 && digitRuns(prefix) > 0 {
		return true
	}
	if len(text) < 6 || len(text) > 64 || literal.Among(text, "__main__ x86_64 aarch64") || strings.ContainsAny(text, "/.:") {
		return false
	}
	lower := strings.ToLower(text)
	return literal.Holds(lower, "sesame", "magic", "backdoor", "unlock", "letmein", "xyzzy", "godmode") || strings.HasPrefix(text, "__") ||
		len(text) >= 8 && digitRuns(text) >= 3
}

func digitRuns(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }))
}

// gated reports an action that happens only when the current gate opens.
func (m *Machine) gated(action string) {
	if m.gate != nil && (m.gate.label != magicWord || strings.HasPrefix(action, "runs")) {
		m.report(threat.GatedAction, m.pick(high, medium), "waits for "+m.gate.label+", then "+action, []threat.Step{m.step(action)})
	}
}

func (m *Machine) gatedCode() { m.gated("runs code that it is given") }
