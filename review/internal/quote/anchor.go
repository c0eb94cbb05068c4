package quote

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/review/internal/record"
)

// Anchor describes a location without its line number: by its file, the
// function around it, its line's text, and which such line there it is.
// Moving or reindenting the code leaves the anchor as it was.
func (c *Code) Anchor(l record.Location) string {
	f, err := c.open(&l)
	if err != nil {
		return l.File + "\n" + l.Quote
	}
	bare := func(n int) string {
		start, end := f.lineRange(n)
		text, _ := f.masked(match{start: start, end: end})
		return strings.Join(strings.Fields(text), "")
	}
	head, name := f.enclosing(l.Line)
	text, repeats := bare(l.Line), 0
	for n := max(head, 1); n < l.Line; n++ {
		if bare(n) == text {
			repeats++
		}
	}
	return fmt.Sprintf("%s\n%s\n%s\n%d", l.File, name, text, repeats)
}

var (
	callable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:func\s*\([^)]*\))?[^(]*\(|^\s*def\s+\S+`) })
	branch   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s})]*(?:if|else|elif|for|foreach|while|switch|case|catch|with|match|return|class)\b`)
	})
)

// enclosing finds the outermost function around line n by indentation, which
// works alike in every language. It returns its first line, or 0, and its name.
func (f *file) enclosing(n int) (head int, name string) {
	depth := indentation(f.line(n)) + 1
	for ; n > 0 && depth > 0; n-- {
		line := f.line(n)
		if strings.TrimSpace(line) == "" || indentation(line) >= depth || strings.ContainsAny(strings.TrimSpace(line)[:1], "{)") {
			continue
		}
		depth = indentation(line)
		if found := callable().FindString(line); found != "" && !branch().MatchString(line) {
			head, name = n, strings.Join(strings.Fields(found), "")
		}
	}
	return head, name
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
