// Package longword finds long runs of the characters of an alphabet, such as tokens and encoded data, in texts that
// have few of them.
package longword

import "math/bits"

// Shortest is the least length of a long word.
const Shortest = 20

// An Alphabet has 1 for each of its bytes.
type Alphabet [256]uint8

// Alphanumeric returns the alphabet of the ASCII letters, the digits and the given punctuation.
func Alphanumeric(punctuation string) (a Alphabet) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + punctuation) {
		a[c] = 1
	}
	return a
}

// Of returns the alphabet of the bytes that pass a test.
func Of(has func(byte) bool) (a Alphabet) {
	for c := range a {
		if has(byte(c)) {
			a[c] = 1
		}
	}
	return a
}

// Has reports whether c is in the alphabet.
func (a *Alphabet) Has(c byte) bool { return a[c] != 0 }

// Next returns the start of the first long word in text[from:], or -1. It tests the far end of each window first,
// and so steps over most of the text.
func (a *Alphabet) Next(text string, from int) int {
	for from+Shortest <= len(text) {
		window := text[from : from+Shortest]
		n := a.trailing(window[Shortest-8:])
		if n == 8 {
			for n < Shortest && a.Has(window[Shortest-1-n]) {
				n++
			}
			if n == Shortest {
				return from
			}
		}
		from += Shortest - n
	}
	return -1
}

// trailing counts how many of eight bytes, from the last, are in the alphabet. It has no branch to guess wrong.
func (a *Alphabet) trailing(s string) int {
	in := a[s[7]] | a[s[6]]<<1 | a[s[5]]<<2 | a[s[4]]<<3 | a[s[3]]<<4 | a[s[2]]<<5 | a[s[1]]<<6 | a[s[0]]<<7
	return bits.TrailingZeros8(^in)
}

// End returns the end of the run that text[from:] starts with.
func (a *Alphabet) End(text string, from int) int {
	for from < len(text) && a.Has(text[from]) {
		from++
	}
	return from
}
