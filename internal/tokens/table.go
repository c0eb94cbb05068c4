package tokens

import (
	_ "embed"
	"encoding/binary"
	"math/bits"
)

//go:generate go test -run ^TestTableIsCurrent$ -update

// table holds the vocabulary in five little-endian sections:
//
//	class  the class of each character of the Basic Multilingual Plane
//	pairs  the rank of every two bytes, or noRank
//	tags   one byte per slot: zero if it is empty, else part of its token's hash
//	slots  an 8-byte key and a 4-byte rank
//	long   the tokens that do not fit in a key, end to end
//
// A key's top byte is the token's size. The rest is the token itself, or its
// offset in the long section. A token goes in the first group of eight slots,
// from the one that its hash names, that has room. Most look-ups while merging
// are misses, and these read only the tags.
//
//go:embed o200k.bin
var table string

const (
	groupBits  = 15
	groupCount = 1 << groupBits
	groupSize  = 8
	slotCount  = groupCount * groupSize
	slotSize   = 12

	basicRunes = 1 << 16
	pairsStart = basicRunes
	tagsStart  = pairsStart + 4<<16
	slotsStart = tagsStart + slotCount
	longStart  = slotsStart + slotCount*slotSize

	inlineMax = 7   // bytes of a token that fit in a key
	tokenMax  = 128 // bytes in the longest token
	noRank    = 1<<31 - 1

	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func basicClass(r rune) class { return class(table[r]) }

func pairRank(a, b byte) uint32 {
	return tableUint32(pairsStart + 4*(int(a)<<8|int(b)))
}

// rank returns the rank of a token of two bytes or more, or noRank if the
// vocabulary lacks it.
func rank(token []byte) uint32 {
	if len(token) > tokenMax {
		return noRank
	}
	key, hash := keyAndHash(token)
	group, tag := place(hash)
	for ; ; group = (group + 1) % groupCount {
		tags := tableUint64(tagsStart + group*groupSize)
		diff := tags ^ lowBits*uint64(tag)
		for hits := (diff - lowBits) &^ diff & highBits; hits != 0; hits &= hits - 1 {
			slot := slotsStart + (group*groupSize+bits.TrailingZeros64(hits)/8)*slotSize
			if keyMatches(tableUint64(slot), key, token) {
				return tableUint32(slot + 8)
			}
		}
		if tags>>56 == 0 { // groups fill from the front, so this one never overflowed
			return noRank
		}
	}
}

func keyMatches(stored, key uint64, token []byte) bool {
	if len(token) <= inlineMax {
		return stored == key
	}
	start := longStart + int(uint32(stored))
	return stored>>56 == key>>56 && table[start:start+len(token)] == string(token)
}

// keyAndHash returns a token's key, less its offset if it is long, and its hash.
func keyAndHash(token []byte) (key, hash uint64) {
	size := len(token)
	key = uint64(size) << 56
	switch {
	case size > inlineMax:
		first, last := binary.LittleEndian.Uint64(token), binary.LittleEndian.Uint64(token[size-8:])
		return key, mix(first, last+uint64(size))
	case size >= 4:
		key |= uint64(binary.LittleEndian.Uint32(token)) | uint64(binary.LittleEndian.Uint32(token[size-4:]))<<(8*(size-4)&63)
	default:
		key |= uint64(binary.LittleEndian.Uint16(token)) | uint64(token[size-1])<<(8*(size-1)&63)
	}
	return key, mix(key, 0)
}

// place returns the first group to try for a hash, and its tag, which is never zero.
func place(hash uint64) (group int, tag byte) {
	return int(hash >> (64 - groupBits)), max(byte(hash>>24), 1)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// The compiler turns each of these conversions into one load, with no copy.

func tableUint32(at int) uint32 { return binary.LittleEndian.Uint32([]byte(table[at : at+4])) }
func tableUint64(at int) uint64 { return binary.LittleEndian.Uint64([]byte(table[at : at+8])) }
