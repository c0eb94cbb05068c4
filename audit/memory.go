package audit

import (
	"runtime"

	"github.com/skillpack/skillpack/audit/internal/unpack"
)

// largeEntry is the size from which entries are audited one at a time. Parsed code takes up to a hundred times its size.
const largeEntry = 1 << 20

// newReader returns a reader for an entry that holds a bounded amount of memory, and what to call when done with it.
func (s *scanner) newReader(e *Entry, spool *unpack.Spool) (reader *unpack.Reader, done func()) {
	large := false
	reader = &unpack.Reader{Spool: spool}
	reader.Grow = func(total int64) {
		if total > largeEntry && !large {
			large = true
			s.large.Lock()
			runtime.GC() // what the last one left
		}
	}
	reader.Overflow = func(texts []unpack.Text) { s.inspectApart(e, texts) }
	return reader, func() {
		if large {
			s.large.Unlock()
		}
	}
}

// inspectApart searches texts that cannot be held until the rest is read. Mere data loses nothing
// by that, but whatever acts could be one link of a chain.
func (s *scanner) inspectApart(e *Entry, texts []unpack.Text) {
	var part Entry
	s.inspect(&part, &unpack.Reader{Texts: texts})
	e.Findings, e.Unread = append(e.Findings, part.Findings...), append(e.Unread, part.Unread...)
	if !part.Capabilities.Empty() {
		e.Unread = append(e.Unread, Unread{File: ".", Reason: "there is too much text to follow chains between all of its files"})
	}
}
