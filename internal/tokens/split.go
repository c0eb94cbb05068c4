package tokens

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// A class is a set of the kinds of character that o200k's pattern tells apart.
type class uint8

const (
	upper    class = 1 << iota // Lu, Lt
	lower                      // Ll
	caseless                   // Lm, Lo
	mark                       // M
	number                     // N
	newline                    // CR, LF
	blank                      // other white space
	symbol                     // all the rest

	eitherCase  = caseless | mark
	letter      = upper | lower | eitherCase
	whitespace  = newline | blank
	punctuation = symbol | mark
)

// pieceEnd returns the end of the piece that starts at start, in valid UTF-8.
// No token spans two pieces. A piece is the first of these to match, where U is
// upper or eitherCase, and L is lower or eitherCase:
//
//	[^\r\n\p{L}\p{N}]? U* L+ contraction?
//	[^\r\n\p{L}\p{N}]? U+ L* contraction?
//	\p{N}{1,3}
//	" "? [^\s\p{L}\p{N}]+ [\r\n/]*
//	\s* [\r\n]+
//	\s+ (?!\S)
//	\s+
func pieceEnd(text []byte, start int) int {
	if end := asciiWordEnd(text, start); end != 0 {
		return end
	}
	first, second := classAt(text, start)
	switch {
	case first&letter != 0:
		return wordEnd(text, start)
	case first == number:
		return numberEnd(text, second)
	case second == len(text):
		return second
	}
	following, _ := classAt(text, second)
	switch {
	case first != newline && following&letter != 0:
		return wordEnd(text, second)
	case first == symbol, text[start] == ' ' && following == symbol:
		return punctuationEnd(text, second)
	default:
		return whitespaceEnd(text, start)
	}
}

// asciiWordEnd is the fast path for most pieces: a space, symbol or letter and
// then lower-case letters, tested eight at a time. It returns 0 for any other.
func asciiWordEnd(text []byte, start int) int {
	if b := text[start]; b >= utf8.RuneSelf || basicClass(rune(b))&(number|newline) != 0 {
		return 0
	}
	for end := start + 1; end+8 <= len(text); end += 8 {
		chunk := binary.LittleEndian.Uint64(text[end:])
		others := (chunk | ^(chunk + lowBits*(0x80-'a')) | (chunk + lowBits*(0x7f-'z'))) & highBits
		if others == 0 {
			continue
		}
		end += bits.TrailingZeros64(others) / 8
		if end == start+1 || text[end] >= utf8.RuneSelf || text[end] == '\'' {
			return 0
		}
		return end
	}
	return 0
}

func wordEnd(text []byte, at int) int {
	afterEitherCase := 0
	for at < len(text) {
		c, next := classAt(text, at)
		if c == lower {
			return contractionEnd(text, runEnd(text, next, lower|eitherCase))
		}
		if c&letter == 0 {
			break
		}
		if c != upper {
			afterEitherCase = next
		}
		at = next
	}
	// With no lower-case letter, the pattern backs up to the last that can stand for one.
	if afterEitherCase != 0 {
		at = afterEitherCase
	}
	return contractionEnd(text, at)
}

func contractionEnd(text []byte, at int) int {
	if at+1 >= len(text) || text[at] != '\'' {
		return at
	}
	const toLower = 'a' - 'A'
	var last byte
	switch text[at+1] | toLower {
	case 's', 't', 'm', 'd':
		return at + 2
	case 'r', 'v':
		last = 'e'
	case 'l':
		last = 'l'
	}
	if at+2 < len(text) && text[at+2]|toLower == last {
		return at + 3
	}
	return at
}

// numberEnd takes up to two digits after the first.
func numberEnd(text []byte, at int) int {
	for n := 0; n < 2 && at < len(text); n++ {
		c, next := classAt(text, at)
		if c != number {
			break
		}
		at = next
	}
	return at
}

func punctuationEnd(text []byte, at int) int {
	at = runEnd(text, at, punctuation)
	for at < len(text) && (text[at] == '\n' || text[at] == '\r' || text[at] == '/') {
		at++
	}
	return at
}

func whitespaceEnd(text []byte, start int) int {
	at, last, afterNewline := start, start, 0
	for at < len(text) {
		c, next := classAt(text, at)
		if c&whitespace == 0 {
			break
		}
		if c == newline {
			afterNewline = next
		}
		last, at = at, next
	}
	switch {
	case afterNewline != 0:
		return afterNewline
	case at < len(text) && last > start:
		return last // the last blank leads the next piece
	default:
		return at
	}
}

func runEnd(text []byte, at int, of class) int {
	for at < len(text) {
		c, next := classAt(text, at)
		if c&of == 0 {
			break
		}
		at = next
	}
	return at
}

// classAt returns the class of the character at an offset, and the next offset.
func classAt(text []byte, at int) (class, int) {
	if b := text[at]; b < utf8.RuneSelf {
		return basicClass(rune(b)), at + 1
	}
	r, size := utf8.DecodeRune(text[at:])
	if r < basicRunes {
		return basicClass(r), at + size
	}
	return runeClass(r), at + size
}

func runeClass(r rune) class {
	switch {
	case r == '\n' || r == '\r':
		return newline
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r) || unicode.IsTitle(r):
		return upper
	case unicode.IsLetter(r):
		return caseless
	case unicode.IsMark(r):
		return mark
	case unicode.IsNumber(r):
		return number
	case unicode.IsSpace(r):
		return blank
	default:
		return symbol
	}
}
