package layers

import (
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// Names of the disguises that are findings even when what they hide is not.
const (
	Tags      = "Unicode tag characters"
	Selectors = "variation selectors"
	Bidi      = "bidirectional controls"
	ZeroWidth = "zero-width characters"
)

// A Disguise is one place where the text is not what a reader sees.
type Disguise struct {
	Offset   int
	Encoding string
	Hidden   string // the message, if the characters carry one
	Count    int    // how many characters in a row
}

// Plain returns text with escapes, invisible characters and look-alike letters undone, on the same lines. It returns
// no disguises, and the text itself, unless a letter was disguised: emoji, accents and "\n" are ordinary.
func Plain(text string) (string, []Disguise) {
	plain, found := unmask(text)
	if at := needlessEscape(plain); at >= 0 {
		plain = unescape(plain, true)
		found = append(found, Disguise{Offset: min(at, len(text)), Encoding: "escapes"})
	}
	return plain, found
}

// Unescape decodes every numeric escape in s: \x41, \u0041, \101, %41 and &#65;.
func Unescape(s string) string { return unescape(s, false) }

func unescape(s string, inPlace bool) string {
	var out strings.Builder
	for i := 0; i < len(s); {
		r, size := escapeAt(s[i:])
		switch {
		case size == 0:
			out.WriteByte(s[i])
			size = 1
		case inPlace && (r == '\n' || r == '\r'):
			out.WriteString(`\n`)
		case inPlace && s[i] == '\\' && strings.ContainsRune(`"'\`, r):
			out.WriteString(`\` + string(r))
		case r < 0x100 && s[i] != '&' && s[i+1] != 'u':
			out.WriteByte(byte(r))
		default:
			out.WriteRune(r)
		}
		i += size
	}
	return strings.ToValidUTF8(out.String(), "?")
}

func escapeAt(s string) (r rune, size int) {
	if len(s) < 3 || s[0] != '\\' && s[0] != '%' && s[0] != '&' {
		return 0, 0
	}
	for _, form := range [...]struct {
		open, close  string
		digits, base int
	}{{`\x`, "", 2, 16}, {`\u{`, "}", 6, 16}, {`\u`, "", 4, 16}, {`\U`, "", 8, 16}, {`\`, "", 3, 8}, {"%", "", 2, 16}, {"&#x", ";", 6, 16}, {"&#", ";", 7, 10}} {
		rest, ok := strings.CutPrefix(s, form.open)
		if !ok {
			continue
		}
		digits := form.digits
		if form.close != "" {
			digits = strings.Index(rest[:min(len(rest), digits+1)], form.close)
		}
		if digits <= 0 || digits > len(rest) || rest[0]-'0' > 9 && rest[0]|0x20-'a' > 5 {
			continue
		}
		if n, err := strconv.ParseUint(rest[:digits], form.base, 21); err == nil {
			return rune(n), len(form.open) + digits + len(form.close)
		}
	}
	return 0, 0
}

// needlessEscape finds an escaped ASCII letter, which nobody writes but to hide it.
func needlessEscape(text string) int {
	for _, opener := range []byte(`\%&`) {
		for at := 0; ; at++ {
			i := strings.IndexByte(text[at:], opener)
			if i < 0 {
				break
			}
			at += i
			if r, size := escapeAt(text[at:]); size > 0 && r < utf8.RuneSelf && unicode.IsLetter(r) {
				return at
			}
		}
	}
	return -1
}

// unmask undoes what is done with Unicode.
func unmask(text string) (string, []Disguise) {
	var out strings.Builder
	var found []Disguise
	copied := 0
	for i := nextNonASCII(text, 0); i < len(text); i = nextNonASCII(text, i) {
		plain, size, disguise := unmaskAt(text, i)
		if disguise.Encoding != "" {
			out.WriteString(text[copied:i])
			out.WriteString(plain)
			copied = i + size
			if n := len(found); n < 64 && (n == 0 || found[n-1].Encoding != disguise.Encoding) || disguise.Hidden != "" && n < 128 {
				disguise.Offset = i
				found = append(found, disguise)
			}
		}
		i += size
	}
	if found == nil {
		return text, nil
	}
	return out.String() + text[copied:], found
}

func nextNonASCII(s string, i int) int {
	for i+8 <= len(s) && binary.LittleEndian.Uint64([]byte(s[i:i+8]))&0x8080808080808080 == 0 {
		i += 8
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func unmaskAt(text string, i int) (plain string, size int, d Disguise) {
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case r >= 0x2190 && r < 0x2400 || r >= 0x2500 && r < 0x3000 || r >= 0x3200 && r < 0xA000: // arrows, boxes, Chinese
	case isTag(r):
		run := leading(text[i:], isTag)
		if strings.HasSuffix(text[:i], "🏴") && utf8.RuneCountInString(run) <= 7 { // a regional flag
			return "", len(run), d
		}
		hidden := strings.Map(func(r rune) rune { return r - 0xE0000 }, run)
		return "", len(run), Disguise{Encoding: Tags, Hidden: hidden}
	case isSelector(r):
		run := leading(text[i:], isSelector)
		if utf8.RuneCountInString(run) < 4 {
			return "", len(run), d
		}
		hidden := fromSelectors(run)
		return "", len(run), Disguise{Encoding: Selectors, Hidden: hidden}
	case r == 0x202E: // shown backwards up to the closing control
		run := leading(text[i+size:], func(r rune) bool { return r != 0x202C && r != 0x202E && r != '\n' })
		return run, size + len(run), Disguise{Encoding: Bidi, Hidden: Reverse(run)}
	case r >= 0x202A && r <= 0x202D || r >= 0x2066 && r <= 0x2069:
		return "", size, Disguise{Encoding: Bidi}
	case isZeroWidth(r):
		run := leading(text[i:], isZeroWidth)
		count := utf8.RuneCountInString(run)
		if count >= 8 || (i == 0 || text[i-1] < utf8.RuneSelf) && i+len(run) < len(text) && text[i+len(run)] < utf8.RuneSelf || touchesHan(text, i, len(run)) {
			d = Disguise{Encoding: ZeroWidth, Hidden: fromBits(run), Count: count}
		}
		return "", len(run), d
	case r == 0xA0 || r >= 0x2000 && r <= 0x200A:
		return " ", size, Disguise{Encoding: "unusual spaces"}
	default:
		return unmaskLetter(text, i, r, size)
	}
	return "", size, d
}

// Each look-alike letter stands at the place of the Latin letter that it imitates.
const (
	lookAlikes = "аеорсухіјѕԁһԛԝӏкмтАВЕКМНОРСТХІЈЅοινυΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡıո"
	imitated   = "aeopcyxijsdhqwlkmtABEKMHOPCTXIJSoivuABEZHIKMNOPTYXgin"
)

func unmaskLetter(text string, i int, r rune, size int) (string, int, Disguise) {
	d := Disguise{Encoding: "look-alike letters"}
	if r >= 0xFF01 && r <= 0xFF5E && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r >= 0x1D400 && r <= 0x1D7FF || r >= 0x24B6 && r <= 0x24E9 {
		run := leading(text[i:], func(c rune) bool { return c == r || c >= 0xFF01 && c <= 0xFF5E || c == 0x3000 })
		return norm.NFKC.String(run), len(run), d
	}
	if r < 0x131 || r > 0x580 {
		return "", size, Disguise{}
	}
	run := leading(text[i:], func(r rune) bool { return r >= 0x131 && r <= 0x580 })
	plain := strings.Map(func(r rune) rune {
		if at := strings.IndexRune(lookAlikes, r); at >= 0 {
			return rune(imitated[at/2])
		}
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, run)
	end := i + len(run)
	mixed := i > 0 && literal.IsWord(text[i-1]) || end < len(text) && literal.IsWord(text[end])
	if !mixed || nextNonASCII(plain, 0) < len(plain) {
		return "", len(run), Disguise{}
	}
	return plain, len(run), d
}

func touchesHan(text string, i, size int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+size:])
	return unicode.Is(unicode.Han, before) || unicode.Is(unicode.Han, after)
}

func leading(s string, in func(rune) bool) string { return s[:len(s)-len(strings.TrimLeftFunc(s, in))] }

func isTag(r rune) bool      { return r >= 0xE0000 && r <= 0xE007F }
func isSelector(r rune) bool { return r >= 0xFE00 && r <= 0xFE0F || r >= 0xE0100 && r <= 0xE01EF }

func isZeroWidth(r rune) bool {
	return r >= 0x200B && r <= 0x200F || r >= 0x2060 && r <= 0x2064 || r == 0xFEFF || r == 0xAD || r == 0x180E || r == 0x34F
}

func fromSelectors(run string) string {
	var out []byte
	for _, r := range run {
		if r >= 0xE0100 {
			r -= 0xE0100 - 16
		}
		out = append(out, byte(r))
	}
	return strings.ToValidUTF8(string(out), "")
}

// fromBits reads a run of two invisible characters as binary.
func fromBits(run string) string {
	bits := []rune(run)
	if len(bits) < 32 {
		return ""
	}
	out := make([]byte, len(bits)/8)
	for i, r := range bits[:len(out)*8] {
		if r != bits[0] { // ASCII starts with a zero
			out[i/8] |= 0x80 >> (i % 8)
		}
	}
	if !readable(out) {
		return ""
	}
	return strings.ToValidUTF8(string(out), "")
}
