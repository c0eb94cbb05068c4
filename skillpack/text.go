package skillpack

import (
	"bytes"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into UTF-8 by its byte order mark, and drops the
// mark. Bytes with no mark come back as they are, valid UTF-8 or not.
func Decode(data []byte) []byte {
	// Every mark starts with 0xEF or above; the rest need no copy.
	if len(data) == 0 || data[0] < 0xEF {
		return data
	}
	// The decoders replace what is malformed, so there is no error to report.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// Normalize is Decode, with CRLF or CR line ends turned into LF.
func Normalize(data []byte) []byte {
	text := Decode(data)
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	if bytes.IndexByte(text, '\n') < 0 {
		return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// NotText returns the offset of the first NUL or invalid UTF-8 byte, or -1.
func NotText(data []byte) int {
	if utf8.Valid(data) {
		return bytes.IndexByte(data, 0)
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRune(data[offset:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
}

// A Text is a file's content that can turn byte offsets into locations. It is
// safe for concurrent use.
type Text struct {
	Path string
	Data []byte

	index  sync.Once
	breaks []int32
}

// NewText returns the text of the file at path. Lines are indexed on first use.
func NewText(path string, data []byte) *Text {
	return &Text{Path: path, Data: data}
}

// indexStep keeps the index small for any text: one of line starts is four times a file of blank lines.
const indexStep = 256

// breaksBefore returns how many line breaks there are before each multiple of indexStep, and last, in all.
func (t *Text) breaksBefore() []int32 {
	t.index.Do(func() {
		t.breaks = make([]int32, 1, len(t.Data)/indexStep+2)
		for block := range slices.Chunk(t.Data, indexStep) {
			t.breaks = append(t.breaks, t.breaks[len(t.breaks)-1]+int32(bytes.Count(block, []byte("\n"))))
		}
	})
	return t.breaks
}

// afterBreak returns the offset that follows the nth line break, which must exist, or 0 for none.
func (t *Text) afterBreak(n int) int {
	block, _ := slices.BinarySearch(t.breaksBefore(), int32(n))
	block = max(block-1, 0)
	offset := block * indexStep
	for range n - int(t.breaks[block]) {
		offset += bytes.IndexByte(t.Data[offset:], '\n') + 1
	}
	return offset
}

// Line returns the byte range of line n without its line end. A number out of
// range gives the nearest line.
func (t *Text) Line(n int) (start, end int) {
	breaks := t.breaksBefore()
	lines := int(breaks[len(breaks)-1]) + 1
	n = min(max(n, 1), lines)
	start, end = t.afterBreak(n-1), len(t.Data)
	if n < lines {
		end = t.afterBreak(n) - 1
	}
	if end > start && t.Data[end-1] == '\r' {
		end--
	}
	return start, end
}

// Offset returns the byte offset of a line and a column in characters.
func (t *Text) Offset(line, column int) int {
	offset, end := t.Line(line)
	for ; column > 1 && offset < end; column-- {
		_, size := utf8.DecodeRune(t.Data[offset:end])
		offset += size
	}
	return offset
}

// LocateLine returns the location of the whole of line n.
func (t *Text) LocateLine(n int) Location {
	return t.Locate(t.Line(n))
}

// Locate returns the location of the bytes from start to end. The location
// holds no reference to the text.
func (t *Text) Locate(start, end int) Location {
	start = min(max(start, 0), len(t.Data))
	line := 1 + int(t.breaksBefore()[start/indexStep]) + bytes.Count(t.Data[start-start%indexStep:start], []byte("\n"))
	lineStart, lineEnd := t.Line(line)
	from := min(start, lineEnd)
	to := min(max(end, from), lineEnd)
	excerpt := Excerpt{Before: lastBytes(t.Data[lineStart:from], 60), Marked: firstBytes(t.Data[from:to], 120)}
	if to-from <= 120 {
		excerpt.After = firstBytes(t.Data[to:lineEnd], 60)
	}
	return Location{
		File: t.Path, Line: line, Column: utf8.RuneCount(t.Data[lineStart:from]) + 1,
		Offset: start, Excerpt: excerpt,
	}
}

func firstBytes(text []byte, n int) string {
	if len(text) <= n {
		return string(text)
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return string(text[:n]) + "…"
}

func lastBytes(text []byte, n int) string {
	if len(text) <= n {
		return string(text)
	}
	from := len(text) - n
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return "…" + string(text[from:])
}
