// Package layers undoes one layer of encoding at a time, so that what it hid can be scanned like any other text.
package layers

import (
	"bytes"
	"compress/bzip2"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"

	"github.com/skillpack/skillpack/internal/longword"
)

// MaxText is the most that one compressed blob may unpack to.
const MaxText = 4 << 20

// A Blob is a stretch of a text that decodes to another text.
type Blob struct {
	Start    int
	Encoding string
	Text     string
	Cut      bool // it unpacks to more than MaxText
	Program  bool // it is a native program or an archive, and Text is empty
}

// Blobs finds the encoded stretches of text.
func Blobs(text string) iter.Seq[Blob] {
	return func(yield func(Blob) bool) {
		_ = packedBlobs(text, yield) && escapedBlobs(text, yield) && numberBlobs(text, yield)
	}
}

// Unpack decodes s, which a program is known to decode, in whichever of base64, base32 and hex yields text.
func Unpack(s string) (string, bool) {
	blob, ok := unpack(strings.Join(strings.Fields(s), ""))
	return blob.Text, ok && !blob.Program
}

func unpack(s string) (Blob, bool) {
	s = strings.TrimRight(s, "=")
	// The wrong kind of base64 reads up to its first strange character, and so would give only a part of the text.
	likely, other := base64.RawStdEncoding, base64.RawURLEncoding
	if i := strings.IndexAny(s, "+/-_"); i >= 0 && (s[i] == '-' || s[i] == '_') {
		likely, other = other, likely
	}
	// The narrow alphabets go first: base32 is also valid base64, whose bytes now and then inflate to something.
	for _, codec := range [...]struct {
		name   string
		decode func(string) ([]byte, error)
	}{
		{"hex", hex.DecodeString},
		{"base32", decodeBase32},
		{"base64", likely.DecodeString},
		{"base64", other.DecodeString},
	} {
		// Most candidates are long names, paths and hashes, which their first bytes give away.
		head, err := codec.decode(s[:min(len(s), 16)])
		if err != nil || !promising(head, len(s)) {
			continue
		}
		if data, err := codec.decode(s); err == nil || len(data) > len(s)/3 {
			if blob, ok := interpret(data, codec.name); ok {
				return blob, true
			}
		}
	}
	return Blob{}, false
}

func decodeBase32(s string) ([]byte, error) {
	if strings.ContainsFunc(s, unicode.IsLower) {
		return nil, base32.CorruptInputError(0)
	}
	return base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(s)
}

// promising reports whether data that begins with head could be text, or is long enough to be worth inflating.
func promising(head []byte, encodedLength int) bool {
	if encodedLength > 72 || bytes.HasPrefix(head, []byte("\x1f\x8b")) || bytes.HasPrefix(head, []byte("x")) {
		return true
	}
	head = slices.DeleteFunc(head, func(c byte) bool { return c == 0 })
	for cut := 0; cut < 3 && cut < len(head); cut++ {
		if readable(head[:len(head)-cut]) {
			return true
		}
	}
	return false
}

func interpret(data []byte, encoding string) (Blob, bool) {
	blob := Blob{Encoding: encoding}
	for _, magic := range [...]string{"\x7fELF", "MZ\x90\x00", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "PK\x03\x04", "\xfd7zXZ"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			blob.Program = true
			return blob, true
		}
	}
	if len(data) > 3 && (data[1] == 0 && data[3] == 0 || data[0] == 0xff && data[1] == 0xfe) {
		data, _ = xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM).NewDecoder().Bytes(data) // PowerShell's -EncodedCommand
	}
	if !readable(data) {
		var name string
		data, name = inflate(data)
		blob.Encoding += " and " + name
		blob.Cut = len(data) > MaxText
		if len(data) < 8 || !readable(data[:min(len(data), 4096)]) && !blob.Cut {
			return Blob{}, false
		}
	}
	blob.Text = strings.ToValidUTF8(string(data), "")
	return blob, true
}

// inflate returns what it could unpack: a damaged tail does not stop a decompressor from handing over the rest.
func inflate(data []byte) ([]byte, string) {
	var r io.Reader
	var err error
	name := "deflate"
	switch in := bytes.NewReader(data); {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		name = "gzip"
		r, err = gzip.NewReader(in)
	case bytes.HasPrefix(data, []byte("BZh")):
		name, r = "bzip2", bzip2.NewReader(in)
	case len(data) > 2 && data[0] == 'x' && (int(data[0])<<8|int(data[1]))%31 == 0:
		name = "zlib"
		r, err = zlib.NewReader(in)
	case len(data) > 54 && data[0]&1 == 1 && data[0]&6 != 6:
		r = inflaters.Get().(io.Reader)
		defer inflaters.Put(r)
		err = r.(flate.Resetter).Reset(in, nil)
	default:
		return nil, ""
	}
	if err != nil {
		return nil, ""
	}
	out, _ := io.ReadAll(io.LimitReader(r, MaxText+1))
	return out, name
}

// Raw deflate has no signature, so many words are tried, and each new reader would cost 40 KB.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(strings.NewReader("")) }}

// readable allows a little noise, since a stray byte would otherwise hide a payload.
func readable(data []byte) bool {
	noise := 0
	for rest := data; len(rest) > 0 && noise <= len(data)/24; {
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			noise++
		}
		rest = rest[size:]
	}
	return len(data) > 0 && noise <= len(data)/24
}

var blobBytes = longword.Alphanumeric("+/-_")

func packedBlobs(text string, yield func(Blob) bool) bool {
	for start := blobBytes.Next(text, 0); start >= 0; {
		run, end := wrappedRun(text, start)
		if blob, ok := unpackRun(run); ok {
			if blob.Start = start; !yield(blob) {
				return false
			}
		}
		start = blobBytes.Next(text, end)
	}
	return true
}

// unpackRun also tries the run without what may be glued to its front, such as a URL's path or "0x".
func unpackRun(run string) (Blob, bool) {
	if !strings.ContainsFunc(run, func(r rune) bool { return r >= '0' && r <= 'Z' }) {
		return Blob{}, false
	}
	if blob, ok := unpack(strings.TrimPrefix(run, "0x")); ok {
		return blob, true
	}
	if i := strings.LastIndexAny(run[:min(len(run)-longword.Shortest, 40)], "/-_"); i >= 0 {
		return unpack(run[i+1:])
	}
	return Blob{}, false
}

// wrappedRun reads a run and the lines or quoted pieces that continue it.
func wrappedRun(text string, start int) (run string, end int) {
	pieces := make([]string, 0, 4)
	for {
		end = blobBytes.End(text, start)
		pieces = append(pieces, text[start:end])
		if end-start < 32 || end-start != len(pieces[0]) || (end-start)%2 != 0 {
			return strings.Join(pieces, ""), end
		}
		rest := text[end:min(len(text), end+40)]
		gap := rest[:len(rest)-len(strings.TrimLeft(rest, " \t\r\n\\\"'+#>"))]
		next := end + len(gap)
		if !strings.ContainsAny(gap, "\n+") || next == len(text) || !blobBytes.Has(text[next]) {
			return strings.Join(pieces, ""), end
		}
		start = next
	}
}

// escapedBlobs finds words that hold escaped spaces, and so are whole sentences or commands.
func escapedBlobs(text string, yield func(Blob) bool) bool {
	for _, form := range [...]struct{ space, encoding string }{{"%20", "URL escapes"}, {`\x20`, "string escapes"}, {`\u0020`, "string escapes"}, {`\040`, "string escapes"}} {
		for at := 0; ; {
			i := strings.Index(text[at:], form.space)
			if i < 0 {
				break
			}
			const edges = " \t\r\n\"'`<>("
			start := at + strings.LastIndexAny(text[at:at+i], edges) + 1
			end := len(text)
			if n := strings.IndexAny(text[at+i:], edges+")"); n >= 0 {
				end = at + i + n
			}
			run := text[start:end]
			if query := strings.Index(run, "?"); query >= 0 && query < strings.Index(run, form.space) {
				_, run, _ = strings.Cut(run[query:], "=")
			}
			if strings.Count(run, form.space[:1]) >= 3 && !yield(Blob{Start: start, Encoding: form.encoding, Text: Unescape(run)}) {
				return false
			}
			at = end
		}
	}
	return true
}

// numberBlobs finds lists of character codes, such as "99, 117, 114" or "63 75 72". Every sentence and
// command holds a space, so the search starts from the code of one.
func numberBlobs(text string, yield func(Blob) bool) bool {
	if !hasCodeOfSpace(text) {
		return true
	}
	for _, form := range [...]struct {
		space string
		base  int
	}{{"32,", 10}, {"0x20,", 0}, {"20 6", 16}, {"20 7", 16}, {"20 2", 16}} {
		inList := func(r rune) bool { return strings.ContainsRune("0123456789abcdefABCDEFx, \r\n", r) }
		for at := 0; ; {
			i := strings.Index(text[at:], form.space)
			if i < 0 {
				break
			}
			start := at + len(strings.TrimRightFunc(text[at:at+i], inList))
			at = len(text) - len(strings.TrimLeftFunc(text[at+i:], inList))
			decoded := fromCodes(text[start:at], form.base)
			if len(decoded) >= 12 && readable(decoded) && !yield(Blob{Start: start, Encoding: "character codes", Text: string(decoded)}) {
				return false
			}
		}
	}
	return true
}

// hasCodeOfSpace spares most texts a search for each form: all of them have a "2".
func hasCodeOfSpace(text string) bool {
	for {
		i := strings.IndexByte(text, '2')
		if i < 0 {
			return false
		}
		before, after := text[:i], text[i+1:]
		if strings.HasSuffix(before, "3") && strings.HasPrefix(after, ",") || strings.HasSuffix(before, "0x") && strings.HasPrefix(after, "0,") ||
			len(after) > 2 && after[:2] == "0 " && after[2]-'0' < 10 {
			return true
		}
		text = after
	}
}

func fromCodes(list string, base int) []byte {
	var out []byte
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r <= ' ' }) {
		if n, err := strconv.ParseUint(field, base, 8); err == nil && len(field) > 1 {
			out = append(out, byte(n))
		}
	}
	return out
}

// Rot13 shifts each ASCII letter by half the alphabet.
func Rot13(s string) string {
	return strings.Map(func(r rune) rune {
		switch letter := r | 0x20; {
		case letter >= 'a' && letter <= 'm':
			return r + 13
		case letter >= 'n' && letter <= 'z':
			return r - 13
		}
		return r
	}, s)
}

// Reverse returns s backwards.
func Reverse(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}
