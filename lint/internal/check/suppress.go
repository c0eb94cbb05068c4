package check

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/markdown"
)

// everyRule is what a comment suppresses if it names no rule.
const everyRule = "all"

var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?:^|[^`])(<!--\\s*|# *)skillpack-disable(-next-line|-line|)([: ][\\w, :-]*|-->|\\s|$)")
})

// findMarkers reads the comments that suppress rules on their own line, on the next that has text, or in the whole file.
func (f *file) findMarkers() {
	if !bytes.Contains(f.Data, []byte("skillpack-disable")) {
		return
	}
	f.markers = map[string][]markdown.Span{}
	fences, _ := codeOf(markdown.Parse(f.Data, f.body))
	for _, match := range marker().FindAllSubmatchIndex(f.Data, 10*maxRepeats) {
		at, reach := match[4], string(f.Data[match[4]:match[5]])
		span := markdown.Span{End: len(f.Data) + 1}
		if reach == "-next-line" {
			_, rest, _ := bytes.Cut(f.Data[at:], []byte("\n"))
			at = len(f.Data) - len(bytes.TrimLeft(rest, " \t\r\n"))
		} else if reach == "" && covers(fences, at) && f.Data[match[2]] == '<' {
			continue // an example of such a comment
		}
		if reach != "" {
			span.Start, span.End = f.Line(f.Locate(at, at).Line)
			span.End++
		}
		words, _, _ := strings.Cut(strings.ToLower(string(f.Data[match[6]:match[7]])), "--") // a reason may follow
		ids := strings.FieldsFunc(words, func(r rune) bool { return r <= ' ' || r == ',' || r == ':' })
		if len(ids) == 0 {
			ids = []string{everyRule}
		}
		for _, id := range ids {
			if reach == "" {
				f.markers[id] = []markdown.Span{span}
			} else if !covers(f.markers[id], span.Start) {
				f.markers[id] = append(f.markers[id], span)
			}
		}
	}
}
