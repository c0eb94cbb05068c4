package check

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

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
		f.repeats, f.markers = map[string]int{}, findMarkers(f.Text)
	}
	if f.repeats[rule.ID] == maxRepeats || covers(f.markers[rule.ID], start) {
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

var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?:^|[^`])(?:<!--|#) *skillpack-disable(-next-line|-line|)[: ]([a-z, -]*[a-z])")
})

// findMarkers reads the comments that suppress rules on their own line, on the next, or in the whole file.
func findMarkers(text *skillpack.Text) map[string][]markdown.Span {
	word := []byte("skillpack-disable")
	if !bytes.Contains(text.Data, word) {
		return nil
	}
	markers, whole, number := map[string][]markdown.Span{}, markdown.Span{End: len(text.Data) + 1}, 0
	for line := range bytes.Lines(text.Data) {
		if number++; !bytes.Contains(line, word) {
			continue
		}
		match := marker().FindSubmatch(line)
		if match == nil {
			continue
		}
		start, end := text.Line(number + strings.Count(string(match[1]), "next"))
		ids, _, _ := strings.Cut(string(match[2]), " --") // a reason may follow
		for _, id := range strings.Fields(strings.ReplaceAll(ids, ",", " ")) {
			if len(match[1]) == 0 {
				markers[id] = []markdown.Span{whole}
			} else if !covers(markers[id], start) {
				markers[id] = append(markers[id], markdown.Span{Start: start, End: end + 1})
			}
		}
	}
	return markers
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
