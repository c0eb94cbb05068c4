package git

import (
	"bytes"
	"iter"
)

// WithLF returns data with its CRLF line ends as LF.
func WithLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

// Checkouts yields data, and then data with each kind of line end, since a checkout may have changed those.
func Checkouts(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !yield(data) {
			return
		}
		if lf := WithLF(data); yield(lf) {
			yield(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n")))
		}
	}
}
