package header

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/skillpack/skillpack/internal/hosts"
)

// phrase joins a field's lines as YAML folds them, and sets aside the lines that are comments.
func (f *field) phrase() (text string, comments []string) {
	var joined strings.Builder
	joined.WriteString(f.inline())
	gap := " "
	for _, l := range f.lines[1:] {
		switch {
		case l.text == "":
			gap = strings.TrimSpace(gap) + "\n"
		case l.text == "#" || strings.HasPrefix(l.text, "# "):
			comments = append(comments, l.text)
		default:
			joined.WriteString(gap + l.text)
			gap = " "
		}
	}
	return strings.TrimSpace(joined.String()), comments
}

// mendScalar quotes a value that does not parse, or that parses as no text. cause is the parser's error, if any.
func (h *Header) mendScalar(f *field, cause error) {
	whole, comments := f.phrase()
	if whole == "" || !f.prose && (isOpenFlow(whole) || len(f.lines) > 1 && !isWrappable(f, whole)) {
		if cause != nil {
			h.giveUp(f, cause)
		}
		return
	}
	p := unquoted(f.inline(), f.valueStart())
	if _, err := parseValue(f.inline()); len(f.lines) > 1 && (err == nil || isOpenQuote(f.inline())) {
		p = wrapped(f, p)
	}
	text, comment, sure := readPhrase(whole)
	// An unindented line may as well be a key that lacks its colon, or a list that lacks its key.
	p.Clear = sure && !slices.ContainsFunc(f.lines[1:], func(l line) bool { return l.indent == f.base && mayBeField(l.text) })
	for _, line := range comments {
		comment += h.newline + f.base + line
	}
	if !f.prose && quoteValue(text, whole)[0] == '[' {
		p.edits = []edit{{f.valueStart(), f.end(), strings.TrimRight(quoteValue(text, whole)+" "+comment, " ")}}
		h.add(p)
		return
	}
	h.rewrite(f, p, text, comment)
}

// isWrappable reports whether a value of several lines, whose key is not for prose, is still one phrase.
func isWrappable(f *field, whole string) bool {
	if whole[0] == '"' || whole[0] == '\'' || whole[0] == '[' {
		return true
	}
	return f.name != "name" && !slices.ContainsFunc(f.lines[1:], func(l line) bool {
		k, isKey := l.key()
		return isKey && !k.isPhrase() || strings.HasPrefix(l.text, "- ") || l.text != "" && l.indent == f.base
	})
}

func mayBeField(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	name, _, _ := strings.Cut(strings.ReplaceAll(word, "=", ":"), ":")
	return word == "-" || isKnown(name) || name != word && !strings.Contains(word, "://") || strings.HasPrefix(text[len(word):], " = ")
}

func isOpenQuote(value string) bool {
	return value != "" && (value[0] == '"' || value[0] == '\'') && strings.Count(value, value[:1]) == 1
}

// wrapped moves a problem to the later line of a value that is at fault, if one is.
func wrapped(f *field, p Problem) Problem {
	for _, l := range f.lines[1:] {
		switch {
		case l.isFiller():
		case len(l.indent) <= len(f.base):
			return Problem{
				Cause: Indentation, Start: l.textStart(), End: l.end(), Hint: "indent it, or write the value on one line",
				Message: fmt.Sprintf("this line of %s is not indented", f.name),
			}
		case strings.Contains(l.text+" ", ": "):
			return colonProblem(l.text, l.textStart())
		}
	}
	return p
}

func colonProblem(text string, start int) Problem {
	at := start + max(strings.Index(strings.ReplaceAll(text, "\t", " ")+" ", ": "), 0)
	return Problem{Cause: Unquoted, Start: at, End: at + 2, Message: `an unquoted value holds ": "`, Hint: "quote the value"}
}

// unquoted names why a value that starts at an offset is not the text that it seems.
func unquoted(value string, start int) Problem {
	p := Problem{Cause: Unquoted, Start: start, End: start + len(value), Hint: "quote the value"}
	control := strings.IndexFunc(value, isForbidden)
	switch {
	case control >= 0:
		r, _ := utf8.DecodeRuneInString(value[control:])
		p.Start, p.End, p.Message, p.Hint = start+control, start+control+1, fmt.Sprintf("the value holds the control character %U", r), "remove it"
	case isOpenQuote(value):
		p.Message, p.Hint = "the value's quote is never closed", "close it, or remove it"
	case strings.HasPrefix(value, `"`) && hasBadEscape(value):
		p.Message, p.Hint = "a backslash in double quotes starts an escape that YAML does not have", "double the backslash"
	case strings.HasPrefix(value, `"`), strings.HasPrefix(value, "'"):
		p.Message, p.Hint = "text follows the quote that ends the value", `put double quotes around all of it, and write inner ones as \"`
	case value != "" && strings.IndexByte("[]{}*&!|>%@`,?-", value[0]) >= 0 && (value[0] != '-' && value[0] != '?' || strings.HasPrefix(value[1:]+" ", " ")):
		p.End, p.Message = start+1, fmt.Sprintf("an unquoted value starts with %q", value[:1])
	case strings.Contains(strings.ReplaceAll(value, "\t", " ")+" ", ": "):
		return colonProblem(value, start)
	default:
		p.Message = "the value is not valid YAML without quotes"
	}
	return p
}

// readPhrase returns the text that is meant by a value that does not parse, any comment after it, and whether that is
// its only meaning.
func readPhrase(value string) (text, comment string, sure bool) {
	if first := value[0]; first == '"' || first == '\'' {
		last := strings.LastIndexByte(value, first)
		after := strings.TrimSpace(value[last+1:])
		if last > 0 && (after == "" || after[0] == '#') && wrapsAll(value[:last+1]) {
			return unescape(value[1:last], first), after, true
		}
		if strings.Count(value, value[:1]) == 1 {
			return value[1:], "", false
		}
	}
	at := hosts.CommentStart(value)
	if at < 0 {
		return value, "", true
	}
	if at, sure = findComment(value, at); at < 0 {
		return value, "", sure
	}
	return strings.TrimSpace(value[:at]), value[at:], sure
}

// wrapsAll tells "Say "hi" now", whose outer quotes are YAML's, from "Fast" and "cheap", whose quotes are all text.
func wrapsAll(value string) bool {
	inner := value[1 : len(value)-1]
	at := strings.IndexByte(inner, value[0])
	if at <= 0 || inner[at-1] == '\\' || strings.Count(inner, value[:1])%2 == 1 {
		return true
	}
	next, _ := utf8.DecodeRuneInString(inner[at+1:])
	return strings.IndexByte(" ([:=", inner[at-1]) >= 0 || unicode.IsLetter(next)
}

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(?:[0abtnvfre "/\\N_LP]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)
})

func hasBadEscape(text string) bool {
	return strings.Contains(escapes().ReplaceAllString(text, ""), `\`)
}

// unescape reads what stands between quotes. One bad escape shows that the writer took backslashes for text, as in
// C:\Users\new, so then \n is no line break either.
func unescape(inner string, quote byte) string {
	if quote == '\'' {
		return strings.NewReplacer("''", "'", `\'`, "'").Replace(inner)
	}
	inner = strings.NewReplacer(`\\`, `\\`, `\'`, "'").Replace(inner)
	var text string
	if json.Unmarshal([]byte(`"`+inner+`"`), &text) == nil { // which also joins surrogate pairs
		return text
	}
	if hasBadEscape(inner) {
		return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inner)
	}
	return escapes().ReplaceAllStringFunc(inner, func(escape string) string {
		if node, err := parseValue(`"` + escape + `"`); err == nil {
			return node.Value
		}
		return escape
	})
}

// checkHash reports whether YAML takes part of a plain value for a comment, and adds the problem if so.
func (h *Header) checkHash(f *field) bool {
	whole, comments := f.phrase()
	at := hosts.CommentStart(whole)
	if at < 0 || comments != nil {
		return false
	}
	text, comment, sure := readPhrase(whole)
	if sure && len(text) <= at {
		return false
	}
	last := f.lines[len(f.lines)-1]
	p := Problem{Cause: Hash, Start: max(last.end()-len(whole[at:]), f.valueStart()), End: last.end(), Clear: sure, Hint: "quote the value"}
	p.Message = fmt.Sprintf(`every host cuts the %s at " #"`, f.name)
	if !sure {
		p.Hint = "quote the value, or move the comment to a line of its own"
	}
	h.rewrite(f, p, text, comment)
	return true
}

var commentWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^#+ ?(TODO|FIXME|XXX|NOTE|noqa|skillpack-|yamllint|prettier-|nolint|pragma)`)
})

// findComment returns which " #" of a value, from the one at an offset on, starts a comment that is meant as one, or
// -1 if all are text.
func findComment(value string, at int) (start int, sure bool) {
	sure = true
	for {
		before, after := strings.TrimRight(value[:at], " \t"), strings.TrimLeft(value[at:], "#")
		next, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
		spaced := after == "" || after[0] == ' '
		switch ended := before == "" || endsSentence(before); {
		case commentWord().MatchString(value[at:]), spaced && at-len(before) > 1:
			return at, sure
		case !spaced || unicode.IsDigit(next):
		case ended && !endsSentence(value):
			return at, sure
		case ended || !endsSentence(value):
			sure = false
		}
		rest := len(value) - len(after)
		more := hosts.CommentStart(value[rest:])
		if more < 0 {
			return -1, sure
		}
		at = rest + more
	}
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".!?。", last)
}
