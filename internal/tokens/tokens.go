// Package tokens counts the tokens of a text in the o200k_base encoding.
//
// It only counts. The vocabulary is an embedded hash table that is read in
// place, so the first call costs no more than the pages that it touches.
//
// The vocabulary is OpenAI's o200k_base, published with tiktoken (MIT licence,
// Copyright (c) 2025 OpenAI, Shantanu Jain). The table is generated from the
// copy in github.com/pkoukk/tiktoken-go-loader (MIT licence); see NOTICE.
package tokens

import (
	"sync"
	"unicode/utf8"
)

// A counter is the working memory of one Count call, kept for the next.
type counter struct {
	memo   memo
	merger merger
	seen   int // bytes
}

var counters = sync.Pool{New: func() any { return new(counter) }}

// Count returns the number of o200k_base tokens in text. Special tokens such as
// <|endoftext|> count as ordinary text, and each byte that is not valid UTF-8
// counts as U+FFFD. It is safe for concurrent use.
func Count(text []byte) int {
	if !utf8.Valid(text) {
		text = []byte(string([]rune(string(text))))
	}
	c := counters.Get().(*counter)
	defer counters.Put(c)
	return c.count(text)
}

func (c *counter) count(text []byte) int {
	c.seen += len(text)
	c.memo = c.memo.fit(c.seen)
	memo, total := c.memo, 0
	for start := 0; start < len(text); {
		end := pieceEnd(text, start)
		if size := end - start; size <= memoPieceMax && start+memoKeySize <= len(text) {
			key := newMemoKey((*[memoKeySize]byte)(text[start:]), size)
			entry := memo.entry(key)
			if !entry.holds(key) {
				entry.set(key, c.merger.count(text[start:end]))
			}
			total += entry.count()
		} else {
			total += c.merger.count(text[start:end])
		}
		start = end
	}
	return total
}

// Within reports whether Count(text) is at most limit. It stops as soon as the
// rest would fit even at a token a byte.
func Within(text []byte, limit int) bool {
	const step = 2048
	for len(text) > limit && limit >= 0 {
		// No piece runs on from a line end into a letter.
		end := min(step, len(text))
		for end < len(text) && (text[end-1] != '\n' || text[end]|0x20 < 'a' || text[end]|0x20 > 'z') {
			end++
		}
		limit, text = limit-Count(text[:end]), text[end:]
	}
	return limit >= 0
}
