package unpack

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
	"unsafe"

	"github.com/skillpack/skillpack/internal/longword"
)

// mediaEnd returns the offset at which an image or PDF ends by its own structure. It is
// len(data) if the format has no marked end or the structure is broken.
func mediaEnd(f format, data []byte) int {
	end := -1
	switch f.name {
	case pngName:
		end = walkPNG(data, func(string, []byte) {})
	case jpegName:
		end = jpegEnd(data)
	case gifName:
		end = gifEnd(data)
	case webpName:
		end = 8 + int(binary.LittleEndian.Uint32(data[4:]))
	case pdfName:
		if i := bytes.LastIndex(data, []byte("%%EOF")); i >= 0 {
			end = i + len("%%EOF")
		}
	}
	if end < 0 || end > len(data) {
		return len(data)
	}
	return end
}

// walkPNG visits each chunk, and returns the offset after the last one, or -1.
func walkPNG(data []byte, visit func(name string, body []byte)) int {
	const signature, framing = 8, 12
	for at := signature; at+framing <= len(data); {
		size := int64(binary.BigEndian.Uint32(data[at:]))
		if size > int64(len(data)-at-framing) {
			break
		}
		name := string(data[at+4 : at+8])
		visit(name, data[at+8:at+8+int(size)])
		at += framing + int(size)
		if name == "IEND" {
			return at
		}
	}
	return -1
}

// compressedComment returns the zlib stream of a PNG's compressed text chunk, or nil.
func compressedComment(chunk string, body []byte) []byte {
	_, rest, _ := bytes.Cut(body, []byte{0})
	switch {
	case chunk == "zTXt" && len(rest) > 1:
		return rest[1:]
	case chunk == "iTXt" && len(rest) > 2 && rest[0] == 1:
		if fields := bytes.SplitN(rest[2:], []byte{0}, 3); len(fields) == 3 {
			return fields[2]
		}
	}
	return nil
}

func jpegEnd(data []byte) int {
	const endOfImage = 0xd9
	for at := 2; at < len(data); {
		i := bytes.IndexByte(data[at:], 0xff)
		if i < 0 || at+i+1 >= len(data) {
			break
		}
		at += i + 1
		switch marker := data[at]; {
		case marker == endOfImage:
			return at + 1
		case marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd8) && at+3 <= len(data):
			at += 1 + int(binary.BigEndian.Uint16(data[at+1:]))
		}
	}
	return -1
}

func gifEnd(data []byte) int {
	const header, imageHeader = 13, 10
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	if len(data) < header {
		return -1
	}
	for at := header + palette(data[10]); at < len(data); at++ {
		switch {
		case data[at] == ';':
			return at + 1
		case data[at] == '!':
			at += 2
		case data[at] == ',' && at+imageHeader <= len(data):
			at += imageHeader + palette(data[at+imageHeader-1]) + 1
		default:
			return -1
		}
		for at < len(data) && data[at] != 0 {
			at += int(data[at]) + 1
		}
	}
	return -1
}

// Shortest runs of text worth keeping. Compressed pixels are full of short accidental ones.
const (
	shortestInProgram = 4
	shortestInMedia   = 20
)

// readableRuns returns the runs of text in binary data, one to a line: those in UTF-8, then
// those in UTF-16, as Windows programs hold them.
func readableRuns(data []byte, shortest int) []byte {
	out := plainRuns(data, shortest)
	var wide []byte
	for i := 0; i < len(data); i++ {
		if i+1 < len(data) && data[i+1] == 0 && printable(data[i]) {
			wide = append(wide, data[i])
			i++
		} else if len(wide) > 0 {
			out, wide = appendRun(out, wide, shortest), wide[:0]
		}
	}
	return appendRun(out, wide, shortest)
}

// textBytes has the bytes that can be part of printable UTF-8.
var textBytes = longword.Of(func(b byte) bool { return printable(b) || b >= utf8.RuneSelf && b <= 0xF4 && b != 0xC0 && b != 0xC1 })

func plainRuns(data []byte, shortest int) (out []byte) {
	if shortest < longword.Shortest {
		return appendRuns(nil, data, shortest)
	}
	text := unsafe.String(unsafe.SliceData(data), len(data))
	// Compressed data has few long stretches of such bytes, so most of it need not be decoded.
	for start := textBytes.Next(text, 0); start >= 0; {
		end := textBytes.End(text, start)
		out, start = appendRuns(out, data[start:end], shortest), textBytes.Next(text, end)
	}
	return out
}

func appendRuns(out, data []byte, shortest int) []byte {
	start := 0
	for i := 0; i < len(data); i++ {
		if printable(data[i]) {
			continue
		}
		if _, size := utf8.DecodeRune(data[i:]); size > 1 {
			i += size - 1
			continue
		}
		out = appendRun(out, data[start:i], shortest)
		start = i + 1
	}
	return appendRun(out, data[start:], shortest)
}

func appendRun(out, run []byte, shortest int) []byte {
	// Machine code is full of short sequences that happen to be UTF-8, bidi controls among them.
	if len(run) < shortest || utf8.RuneCount(run) < min(len(run), shortestInMedia) {
		return out
	}
	return append(append(out, run...), '\n')
}

func printable(b byte) bool { return b >= ' ' && b < 0x7f || b == '\n' || b == '\t' || b == '\r' }
