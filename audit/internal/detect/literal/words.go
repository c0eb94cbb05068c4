package literal

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// Words are found eight bytes at a time and without branches, because a branch on each byte or word, which the
// processor keeps guessing wrong, was most of the cost of a scan.

// IsWord reports whether c is an ASCII letter or digit.
func IsWord(c byte) bool { return wordBytes[c] == 'w' }

// wordBytes has 'w' for each letter and digit, and ' ' for what may stand between two words of a phrase.
const wordBytes = ".........  .. .................. ......... .. ..wwwwwwwwww......" +
	".wwwwwwwwwwwwwwwwwwwwwwwwww....  wwwwwwwwwwwwwwwwwwwwwwwwww....." +
	"................................................................" +
	"................................................................"

const (
	ones      = 0x0101010101010101
	highs     = 0x80 * ones
	lowerCase = 0x20 * ones
	mixer     = 0x9E3779B97F4A7C15
)

// between sets the high bit of each byte whose low seven bits are from first to last. Adding 0x80-n to such a byte
// carries into that bit if it is at least n.
func between(chunk, first, last uint64) uint64 {
	chunk &^= highs
	return (chunk + (0x80-first)*ones) &^ (chunk + (0x7F-last)*ones) & highs
}

func lettersAndDigits(chunk uint64) uint64 {
	return (between(chunk|lowerCase, 'a', 'z') | between(chunk, '0', '9')) &^ chunk
}

func chineseLeads(chunk uint64) uint64 { return between(chunk, 0xE4-0x80, 0xE9-0x80) & chunk }

// gather packs the high bits of eight bytes into one byte.
func gather(marks uint64) uint64 { return marks * 0x0002040810204081 >> 56 }

// load returns the first eight bytes of s, with zeros past its end.
func load(s string) (chunk uint64) {
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		chunk |= uint64(s[i]) << (8 * i)
	}
	return chunk
}

func wordLength(chunk uint64) int { return bits.TrailingZeros64(lettersAndDigits(chunk)^highs) / 8 }

// head returns the first bytes of chunk in lower case.
func head(chunk uint64, length int) uint64 { return (chunk | lowerCase) & (1<<(8*uint(length)) - 1) }

// headOf returns up to eight letters of a word. That of a Chinese character is 0.
func headOf(word string) uint64 {
	chunk := load(word)
	return head(chunk, wordLength(chunk))
}

// readWord hashes the word that starts at i, and returns its end.
func readWord(text string, i int) (hash uint64, end int) {
	if text[i] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(text[i:])
		return uint64(r) << 8, i + size
	}
	for ; ; i += 8 {
		chunk := load(text[i:])
		length := wordLength(chunk)
		if hash ^= head(chunk, length); length < 8 {
			return hash, i + length
		}
		hash = bits.RotateLeft64(hash*mixer, 29)
	}
}

const filterBits = 17

// A filter is a set that stays in the processor's nearest cache, and is wrong only in saying yes.
type filter [1 << filterBits / 64]uint64

func (f *filter) add(key uint64) {
	at := key * mixer >> (64 - filterBits)
	f[at/64] |= 1 << (at % 64)
}

func (f *filter) bit(key uint64) uint64 {
	at := key * mixer >> (64 - filterBits)
	return f[at/64] >> (at % 64) & 1
}

// stride leaves room in a window for the head of a word that starts at its last place.
const stride = 64 - 8

// A window is a stretch of a text, with one bit for each byte.
type window struct {
	bytes  [64 + 8]byte
	words  uint64 // letters and digits
	starts uint64 // of words, within the stride
}

// move goes on to the next window, which starts at base.
func (w *window) move(text string, base int) {
	clear(w.bytes[copy(w.bytes[:], text[base:]):])
	var words, chinese uint64
	for i := stride; i >= 0; i -= 8 {
		chunk := binary.LittleEndian.Uint64(w.bytes[i:])
		words = words<<8 | gather(lettersAndDigits(chunk))
		if chinese <<= 8; chunk&highs != 0 {
			chinese |= gather(chineseLeads(chunk))
		}
	}
	inWord := w.words >> (stride - 1) & 1
	w.words, w.starts = words, (words&^(words<<1|inWord)|chinese)&(1<<stride-1)
}

// likelyStarts returns the starts of the words whose heads are in f.
func (w *window) likelyStarts(f *filter) (likely uint64) {
	for starts := w.starts; starts != 0; starts &= starts - 1 {
		i := bits.TrailingZeros64(starts) & 63
		length := bits.TrailingZeros64(^(w.words >> i))
		likely |= f.bit(head(binary.LittleEndian.Uint64(w.bytes[i:]), length)) << i
	}
	return likely
}
