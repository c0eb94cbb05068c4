// Package quote opens the reviewed code and finds in it what a record quotes.
package quote

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/record"
)

const (
	mask     = "[redacted]"
	minChars = 8 // fewer match almost anywhere
	maxLines = 30
)

// Prove checks a location as a reviewer sent it. It corrects the path and the
// line, and masks the secrets in the quote, whose values it returns.
func (c *Code) Prove(l *record.Location) (hidden []string, err error) {
	f, err := c.open(l)
	if err != nil {
		return nil, err
	}
	if strings.Count(l.Quote, "\n") >= maxLines {
		return nil, fmt.Errorf("the quote has over %d lines: send the one or two that matter", maxLines)
	}
	matches := f.search(l.Quote)
	if tooShort(l.Quote) && len(matches) > 0 {
		if matches = slices.DeleteFunc(matches, func(m match) bool { return !f.wholeLine(m, l.Quote) }); len(matches) == 0 {
			return nil, errors.New("the quote is too short to prove a place: send a whole line of code")
		}
	}
	if len(matches) == 0 {
		return nil, f.notFound(l)
	}
	m, certain := nearest(matches, l.Line)
	if !certain {
		return nil, fmt.Errorf(`the quote is at lines %s of %s: send the "line" that you mean`, lineList(matches), l.File)
	}
	l.Line = m.line
	masked, hidden := f.masked(m)
	if !strings.Contains(l.Quote, mask) {
		l.Quote = masked
	}
	return hidden, nil
}

// Relocate finds a proven location again, and follows it if it has moved.
func (c *Code) Relocate(l *record.Location) error {
	f, err := c.open(l)
	if err != nil {
		return err
	}
	if f.holdsAt(l) {
		return nil
	}
	matches := f.search(l.Quote)
	if len(matches) == 0 {
		return f.notFound(l)
	}
	m, _ := nearest(matches, l.Line)
	l.Line = m.line
	return nil
}

// A match is one occurrence of a quote, in bytes.
type match struct{ start, end, line int }

func (f *file) holdsAt(l *record.Location) bool {
	first, _ := f.lineRange(l.Line)
	_, last := f.lineRange(l.LastLine())
	return l.Line <= len(f.starts) && strings.Contains(f.text[first:last], l.Quote)
}

var tokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+|[^\s\pZ]`) })

// search returns the first occurrence on each line. Spacing may differ, and a
// mask stands for the text that it hides.
func (f *file) search(quote string) []match {
	var pattern strings.Builder
	for i, part := range strings.Split(strings.ToValidUTF8(quote, "\uFFFD"), mask) {
		if i > 0 {
			// A masked block, such as a key, leaves its line ends behind the mask.
			blank := len(part) - len(strings.TrimLeft(part, "\n"))
			fmt.Fprintf(&pattern, `\s*?[^\n]+?(?:\n[^\n]*?){0,%d}?\s*`, min(blank, maxLines))
		}
		words := tokens().FindAllString(part, -1)
		for j := range words {
			words[j] = regexp.QuoteMeta(words[j])
		}
		pattern.WriteString(strings.Join(words, `[\s\pZ]*`))
	}
	re, err := regexp.Compile(strings.TrimSuffix(strings.TrimPrefix(pattern.String(), `\s*?`), `\s*`))
	if err != nil {
		return nil
	}
	var matches []match
	for _, at := range re.FindAllStringIndex(f.text, -1) {
		if line := f.lineOf(at[0]); len(matches) == 0 || matches[len(matches)-1].line != line {
			matches = append(matches, match{at[0], at[1], line})
		}
	}
	return matches
}

func tooShort(quote string) bool {
	return len(strings.Join(strings.Fields(strings.ReplaceAll(quote, mask, "")), "")) < minChars
}

// wholeLine lets a short line, such as "USER 0", be quoted.
func (f *file) wholeLine(m match, quote string) bool {
	return strings.TrimSpace(f.line(m.line)) == f.text[m.start:m.end] &&
		strings.ContainsFunc(strings.ReplaceAll(quote, mask, ""), unicode.IsLetter)
}

// nearest picks the occurrence that line means, and says whether that is clear.
func nearest(matches []match, line int) (m match, certain bool) {
	distance := func(m match) int { return max(m.line-line, line-m.line) }
	sorted := slices.SortedStableFunc(slices.Values(matches), func(a, b match) int { return cmp.Compare(distance(a), distance(b)) })
	return sorted[0], len(sorted) == 1 || line > 0 && 3*distance(sorted[0]) < distance(sorted[1])
}

func lineList(matches []match) string {
	var lines []string
	for _, m := range matches[:min(len(matches), 12)] {
		lines = append(lines, strconv.Itoa(m.line))
	}
	return strings.Join(lines, ", ")
}

// masked returns the matched text without the secrets that overlap it. They are
// sought in the whole file, because a quote may leave out the name that marks one.
func (f *file) masked(m match) (text string, hidden []string) {
	var out strings.Builder
	done := m.start
	for _, s := range f.secrets() {
		start, end := max(s.Start, m.start), min(s.End, m.end)
		if start < end {
			out.WriteString(f.text[done:start] + mask + strings.Repeat("\n", strings.Count(f.text[start:end], "\n")))
			hidden = append(hidden, f.text[s.Start:s.End])
			done = end
		}
	}
	return out.String() + f.text[done:m.end], hidden
}

// notFound points at the most similar line, if the quote looks like a slip of the pen.
func (f *file) notFound(l *record.Location) error {
	wanted, _, _ := strings.Cut(l.Quote, "\n")
	best, bestDistance := 0, min(len(wanted), 200)/2
	for n := max(1, l.Line-200); n <= min(len(f.starts), l.Line+200) && len(wanted) <= 400; n++ {
		if line := strings.TrimSpace(f.line(n)); len(line) <= 400 {
			if d := levenshtein.ComputeDistance(wanted, line); d < bestDistance {
				best, bestDistance = n, d
			}
		}
	}
	if best == 0 {
		return fmt.Errorf("the quote is not in %s: reread the file and copy the code exactly, with no ellipsis", l.File)
	}
	start, end := f.lineRange(best)
	similar, _ := f.masked(match{start: start, end: end})
	return fmt.Errorf("the quote is not in %s: reread the file and copy the code exactly; line %d is similar: %s", l.File, best, strings.TrimSpace(secrets.Redact(similar)))
}
