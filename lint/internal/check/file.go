package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

// maxRepeats bounds the places that one rule lists in one file.
const maxRepeats = 200

// A file is one text under check.
type file struct {
	*skillpack.Text
	body  int // where its Markdown starts
	notes *[]*Note

	parsed  *markdown.Outline
	repeats map[string]int
	markers map[string][]markdown.Span // where each rule is suppressed
}

func newFile(path string, data []byte, notes *[]*Note) *file {
	return &file{Text: skillpack.NewText(path, data), notes: notes}
}

// outline parses the file, once. Most files never need it: a check first looks for text that could be a fault.
func (f *file) outline() *markdown.Outline {
	if f.parsed == nil {
		f.parsed = markdown.Parse(f.Data, f.body)
		if at := f.parsed.TooComplex; at >= 0 {
			f.report(overLimit, at, at+1, "the rest of this file was not checked: it is over the limit of brackets in a paragraph, or of nested blocks").
				about("").hint("put data in a code fence, or in a file that is not Markdown")
		}
	}
	return f.parsed
}

// report notes a finding at a range of bytes, unless a comment suppresses it.
func (f *file) report(rule skillpack.Rule, start, end int, format string, args ...any) *Note {
	if f.repeats == nil {
		f.repeats = map[string]int{}
		f.findMarkers()
	}
	if f.repeats[rule.ID] == maxRepeats || covers(f.markers[rule.ID], start) || covers(f.markers[everyRule], start) && !IsGap(rule.ID) {
		return new(Note)
	}
	f.repeats[rule.ID]++
	note := &Note{Finding: rule.At(f.Locate(start, end), format, args...)}
	note.Subject, note.Hint = strings.TrimSpace(note.Excerpt.Marked), hintOf(rule)
	*f.notes = append(*f.notes, note)
	return note
}

// covers reports whether one of the spans, which are in order and apart, holds offset.
func covers(spans []markdown.Span, offset int) bool {
	i, _ := slices.BinarySearchFunc(spans, offset, func(s markdown.Span, offset int) int { return s.End - offset - 1 })
	return i < len(spans) && spans[i].Start <= offset
}

// lineBefore returns the line up to offset, cut to what is near it.
func (f *file) lineBefore(offset int) []byte {
	before := f.Data[max(offset-200, 0):offset]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

// each yields the offset of every occurrence of a byte in the file's Markdown.
func (f *file) each(mark byte) func(func(int) bool) {
	return func(yield func(int) bool) {
		for at := f.body; ; at++ {
			next := bytes.IndexByte(f.Data[at:], mark)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}
