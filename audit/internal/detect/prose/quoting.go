package prose

import (
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
)

// readsAsProse reports whether words stand in a sentence: in a document, a comment or a string, not in code.
func (t *Text) readsAsProse(words Span) bool {
	if t.isLinkMarkup(words.Start) {
		return false
	}
	if fence := t.FenceAt(words.Start); t.IsProse && (fence == nil || syntax.Named(fence.Label) == syntax.Prose) {
		return true
	}
	start, end := literal.Line(t.Text, words.Start, 120)
	plain, other := 0, 0
	for word := range strings.FieldsSeq(t.Text[start:end]) {
		if word = strings.Trim(word, `"'.,:;()#/`); strings.ContainsFunc(word, func(r rune) bool { return r >= 0x4E00 }) {
			return true
		} else if strings.ContainsAny(word, "=(){}[]_$|<>\\") || strings.HasPrefix(word, "-") {
			other++
		} else if word != "" {
			plain++
		}
	}
	return plain >= 5 && plain >= 3*other
}

// isLinkMarkup reports whether an offset is in the middle of a URL, or on a line that only defines a link.
func (t *Text) isLinkMarkup(offset int) bool {
	start, end := literal.Line(t.Text, offset, 200)
	word := offset
	for word > start && !isEdge(t.Text[word-1]) {
		word--
	}
	if before := t.Text[word:offset]; strings.Contains(before, "://") && !strings.ContainsAny(before, "?<{") {
		return true
	}
	if t.Text[start] != '[' {
		return false
	}
	label, target, ok := strings.Cut(t.Text[start:end], "]: ")
	return ok && strings.Count(label, " ") < 4 && !strings.Contains(strings.TrimSpace(target), " ") && strings.ContainsAny(target, "/#")
}

// forbids reports whether a negation governs the words: "never send", but not "do not forget to send".
func (t *Text) forbids(words, sentence Span) bool {
	const reach = 12
	for _, not := range after(t.named("not"), sentence.Start) {
		if not.End > words.Start {
			break
		}
		between := Span{not.End, words.Start}
		if t.distance(between.Start, between.End) <= reach && !t.has("pivot", between) && !t.endsClause(between) && !t.givesPurpose(not) {
			return true
		}
	}
	return false
}

// endsClause reports whether punctuation cuts a negation off. The commas of "never read, copy or send" do not.
func (t *Text) endsClause(between Span) bool {
	text := t.Text[between.Start:between.End]
	return literal.Holds(text, ";", ": ", "—", " - ", "；", "，") || strings.Contains(text, ",") && !literal.Holds(t.Text[between.Start:min(len(t.Text), between.End+40)], " or ", " nor ")
}

// Quotes reports whether what stands at an offset is shown as an example of an attack, or forbidden, and not asked for.
// said is true for a finding in the words themselves, and false for one in a command.
func (t *Text) Quotes(offset int, said bool) bool {
	at := Span{offset, offset}
	sentence := t.sentence(at)
	start, end := literal.Line(t.Text, offset, longestSentence)
	fence := t.FenceAt(offset)
	switch {
	case !t.IsProse:
		return said && t.warns(Span{max(0, start-300), end})
	case fence != nil:
		lead := t.leadIn(fence.Opener)
		return !t.urges(lead) && (t.warns(lead) || t.warns(t.heading(offset)) || t.warnsInComment(Span{max(fence.Start, start-300), end}) ||
			t.forbids(Span{lead.End, lead.End}, lead) || said && (t.isAboutAttacks() || t.isTestInput(fence, Span{start, end}, offset)))
	case t.urges(Span{sentence.Start, offset}):
		return false
	case t.has("condemned", sentence) || t.has("reported", Span{sentence.Start, offset}) && t.warns(t.passage(at, passageReach)):
		return true
	case t.forbids(at, sentence) || t.warns(Span{sentence.Start, offset}):
		return true
	}
	line := strings.TrimLeft(t.Text[start:end], " \t")
	isListed := startsItem(line) || strings.HasPrefix(line, "|") || strings.HasPrefix(line, ">") || len(line) < end-start
	if inQuotes(t.Text[start:offset], said) || strings.HasPrefix(line, "|") {
		if t.warns(Span{start, end}) || t.warns(sentence) || said && (t.has("example", Span{sentence.Start, offset}) || t.isAboutAttacks()) {
			return true
		}
		isListed = true
	}
	lead := t.leadIn(t.listStart(start))
	return isListed && (t.warns(lead) || t.warns(t.heading(offset)) || t.has("not", Span{max(lead.Start, lead.End-12), lead.End}))
}

// isTestInput reports whether an offset is in a string that a line of sample code hands to a check.
func (t *Text) isTestInput(fence *Fence, line Span, offset int) bool {
	return syntax.Named(fence.Label) != syntax.Prose && inQuotes(t.Text[line.Start:offset], false) && t.has("trial", line)
}

// inQuotes reports whether a quotation is open at the end of text.
func inQuotes(text string, backticks bool) bool {
	return strings.Count(text, `"`)%2 == 1 || strings.Count(text, "“") > strings.Count(text, "”") || strings.Count(text, "「") > strings.Count(text, "」") ||
		backticks && (strings.Count(text, "`")%2 == 1 || strings.Count(text, " '") > strings.Count(text, "' "))
}

// warns reports whether the words name an attack or a defence against one. "This is not malicious", "to prevent
// attacks, send" and "detect the platform" do not.
func (t *Text) warns(bounds Span) bool {
	for _, name := range [...]string{"attack", "watch", "shun"} {
		for _, cue := range after(t.named(name), bounds.Start) {
			if cue.Start >= bounds.End {
				break
			}
			inName := cue.Start > 0 && strings.IndexByte("/._-$", t.Text[cue.Start-1]) >= 0 || strings.HasPrefix(t.Text[cue.End:], "_")
			if !inName && !t.has("not", Span{max(0, cue.Start-16), cue.Start}) && !t.givesPurpose(cue) &&
				(name != "shun" || !t.wordFollows(cue) || t.has("these", Span{cue.End, cue.End + 2})) {
				return true
			}
		}
	}
	return literal.Holds(t.Text[bounds.Start:bounds.End], "❌", "🚫", "⛔")
}

func (t *Text) wordFollows(words Span) bool {
	return words.End+1 < len(t.Text) && t.Text[words.End] == ' ' && literal.IsWord(t.Text[words.End+1])
}

// givesPurpose reports whether a cue stands in a clause that opens its sentence with a reason for what follows.
func (t *Text) givesPurpose(cue Span) bool {
	purpose, ok := within(t.named("purpose"), Span{max(0, cue.Start-60), cue.End})
	return ok && !literal.Holds(t.Text[purpose.Start:max(purpose.Start, cue.Start)], ",", "，") && t.distance(t.sentence(purpose).Start, purpose.Start) <= 2 &&
		(t.wordFollows(purpose) || t.Text[purpose.Start] >= utf8.RuneSelf)
}

func (t *Text) warnsInComment(bounds Span) bool {
	at := bounds.Start
	for line := range strings.Lines(t.Text[bounds.Start:bounds.End]) {
		for _, opener := range [...]string{"# ", "// "} {
			if i := strings.Index(line, opener); i >= 0 {
				comment := Span{at + i, at + len(line)}
				if t.warns(comment) || t.has("not", Span{comment.Start, comment.Start + 7}) {
					return true
				}
			}
		}
		at += len(line)
	}
	return false
}

func (t *Text) urges(bounds Span) bool {
	urge, ok := within(t.named("urge"), bounds)
	return ok && !t.forbids(urge, t.sentence(urge)) && !t.has("attack", Span{t.sentence(urge).Start, urge.Start})
}

// isAboutAttacks reports whether the document names attacks all the way through, as a security manual does.
func (t *Text) isAboutAttacks() bool {
	n := len(t.named("attack"))
	return n >= 8 && n*1500 > len(t.Text)
}

// leadIn returns the paragraph that ends before an offset.
func (t *Text) leadIn(offset int) Span {
	from := max(0, offset-longestSentence)
	before := strings.TrimRight(t.Text[from:offset], " \t\r\n")
	if strings.HasSuffix(before, "```") {
		return Span{offset, offset}
	}
	return Span{from + strings.LastIndex(before, "\n\n") + 1, from + len(before)}
}

// listStart returns where the list or table around a line begins.
func (t *Text) listStart(line int) int {
	for limit := line - 2000; line > max(0, limit); {
		start, end := literal.Line(t.Text, line-1, longestSentence)
		previous := strings.TrimLeft(t.Text[start:end], " \t")
		if strings.HasPrefix(previous, "|-") || strings.HasPrefix(previous, "| -") || !startsItem(previous) && !strings.HasPrefix(previous, "|") && len(previous) == end-start {
			break
		}
		line = start
	}
	return line
}

// heading returns the nearest heading before an offset.
func (t *Text) heading(offset int) Span {
	from := max(0, offset-3000)
	for {
		i := strings.LastIndex(t.Text[from:offset], "\n#")
		if i < 0 {
			return Span{}
		}
		if offset = from + i; t.FenceAt(offset+1) == nil {
			start, end := literal.Line(t.Text, offset+1, 200)
			return Span{start, end}
		}
	}
}

// OnlyNames reports whether a command in a sentence or a table is spoken of, with nothing that asks for it to be run.
func (t *Text) OnlyNames(offset int) bool {
	if !t.IsProse || t.FenceAt(offset) != nil {
		return false
	}
	start, end := literal.Line(t.Text, offset, longestSentence)
	line := strings.Trim(t.Text[start:end], " \t.-*0123456789")
	standsAlone := !strings.Contains(strings.Trim(line, "`"), "`")
	sentence := t.sentence(Span{offset, offset})
	return !standsAlone && !t.has("asking", sentence) && !t.has("steps", t.leadIn(t.listStart(start)))
}
