package tokens

import "encoding/binary"

const (
	smallMemoBits = 11
	largeMemoBits = 16
	smallMemoText = 128 << 10 // bytes
	memoKeySize   = 16
	memoPieceMax  = memoKeySize - 2 // the last two bytes hold the size and the count
)

// A memo remembers the counts of recent short pieces. Text repeats its words,
// and the memo stays in the CPU's cache where the vocabulary does not.
type memo []memoEntry

// fit returns a memo for counting so many bytes in all. A large one would cost a short run more in fresh pages than it saves.
func (m memo) fit(bytes int) memo {
	size := 1 << smallMemoBits
	if bytes > smallMemoText {
		size = 1 << largeMemoBits
	}
	if len(m) < size {
		m = make(memo, size)
		clear(m) // a fresh page that is read before it is written faults twice
	}
	return m
}

// A memoEntry is a piece padded with zeros, its size, and its count. As a key,
// its count is zero.
type memoEntry struct{ low, high uint64 }

// keyMasks[n] keeps the first n bytes of a key.
var keyMasks = [memoKeySize]memoEntry{
	{0, 0}, {1<<8 - 1, 0}, {1<<16 - 1, 0}, {1<<24 - 1, 0},
	{1<<32 - 1, 0}, {1<<40 - 1, 0}, {1<<48 - 1, 0}, {1<<56 - 1, 0},
	{1<<64 - 1, 0}, {1<<64 - 1, 1<<8 - 1}, {1<<64 - 1, 1<<16 - 1}, {1<<64 - 1, 1<<24 - 1},
	{1<<64 - 1, 1<<32 - 1}, {1<<64 - 1, 1<<40 - 1}, {1<<64 - 1, 1<<48 - 1},
}

// newMemoKey reads a whole window and masks it, which needs no branch on size.
func newMemoKey(window *[memoKeySize]byte, size int) memoEntry {
	mask := keyMasks[size&(memoKeySize-1)]
	return memoEntry{
		low:  binary.LittleEndian.Uint64(window[:]) & mask.low,
		high: binary.LittleEndian.Uint64(window[8:])&mask.high | uint64(size)<<48,
	}
}

func (m memo) entry(key memoEntry) *memoEntry {
	return &m[mix(key.low, key.high)>>32&uint64(len(m)-1)]
}

func (e *memoEntry) holds(key memoEntry) bool {
	return (e.low^key.low)|(e.high^key.high)<<8 == 0
}

func (e *memoEntry) set(key memoEntry, count int) {
	*e = memoEntry{key.low, key.high | uint64(count)<<56}
}

func (e *memoEntry) count() int { return int(e.high >> 56) }
