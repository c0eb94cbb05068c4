package header

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

// A line is one line of Header.Text, in pieces.
type line struct {
	start  int
	indent string
	text   string // with no spacing at either end
	next   int    // the start of the next line
}

func (l line) textStart() int { return l.start + len(l.indent) }
func (l line) end() int       { return l.textStart() + len(l.text) }
func (l line) isComment() bool {
	return strings.HasPrefix(l.text, "#")
}
func (l line) isFiller() bool { return l.text == "" || l.isComment() }

// lines returns the lines from start to end, stopping once past the limit of a frontmatter's size.
func (h *Header) lines(start, end int) []line {
	var lines []line
	for raw := range bytes.Lines(h.Text[start:min(end, start+skillpack.MaxFrontmatterBytes+8)]) {
		whole := strings.TrimRight(string(raw), " \t\r\n")
		text := strings.TrimLeft(whole, " \t")
		lines = append(lines, line{start, whole[:len(whole)-len(text)], text, start + len(raw)})
		start += len(raw)
	}
	return lines
}

// A key is the start of a line of the form `key: value`.
type key struct {
	name  string
	colon int  // where the colon is in the line's text
	value int  // where the value starts
	tight bool // a known key, with no plain space after its colon
}

var keyPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^("[^"]*"|'[^']*'|<<|[\pL\pN_$][\pL\pN_./-]*(?: [\pL\pN_./-]+){0,3})[ \t]*([:：])([ \t\x{A0}]*)`)
})

func (l line) key() (key, bool) {
	// Nearly every line is one of these two kinds, so spare it the regexp.
	name, value, ok := strings.Cut(l.text, ":")
	if !ok && !strings.Contains(name, "：") || name == "" || name[0] == ' ' {
		return key{}, false
	}
	if ok && (value == "" || value[0] == ' ') && (isKnown(name) || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "") {
		return key{name: name, colon: len(name), value: len(l.text) - len(strings.TrimLeft(value, " \t"))}, true
	}
	match := keyPattern().FindStringSubmatchIndex(l.text[:min(len(l.text), 200)])
	if match == nil {
		return key{}, false
	}
	k := key{name: strings.Trim(l.text[:match[3]], `"'`), colon: match[4], value: match[1]}
	separator := l.text[k.colon:k.value]
	k.tight = separator[0] != ':' || strings.Contains(separator, "\u00A0") || separator == ":" && k.value < len(l.text)
	return k, !k.tight || isKnown(k.name)
}

func isKnown(name string) bool {
	_, known := hosts.FindKey(name)
	return known
}

// isPhrase reports whether what stands before a colon is the start of a sentence, as in "Use when: ...".
func (k key) isPhrase() bool {
	return strings.Contains(k.name, " ") && skillpack.Suggest(k.name, hosts.KeyNames()) == ""
}

// namesSkill reports whether the line gives one of the two keys that mark frontmatter as a skill's or a subagent's.
func (l line) namesSkill() bool {
	k, ok := l.key()
	return ok && (strings.EqualFold(k.name, "name") || strings.EqualFold(k.name, "description"))
}
