package hosts

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
)

// A Span is a range of bytes in a skill's body.
type Span struct{ Start, End int }

var (
	// A price such as $1.50 or $1,000, or a longer name, is left alone.
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$\d(\w|\.\d|,\d{3}(\D|$))?`) })
	currency    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\w-])[A-Z]{1,2}$`) })
	awkPrint    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b[gmn]?awk +(-F ?('[^']*'|"[^"]*"|[^\s$'"]+) +)?'\{ *print [^{}']*\}'`)
	})
)

// ClaudeArguments finds each $0 to $9 in a body that Claude Code replaces when the skill is given that many
// arguments. Code fences and comments are no shelter.
func ClaudeArguments(body []byte) []Span {
	var found []Span
	for at := range indexes(body, "$") {
		if at+1 == len(body) || body[at+1] < '0' || body[at+1] > '9' || len(placeholder().Find(body[at:min(at+8, len(body))])) != 2 {
			continue
		}
		escaped := (at-len(bytes.TrimRight(body[:at], `\`)))%2 == 1
		if !escaped && !currency().Match(body[max(at-3, 0):at]) && !inAwkPrint(body, at) {
			found = append(found, Span{at, at + 2})
		}
	}
	return found
}

// inAwkPrint reports whether offset is in the one form of awk program that Claude Code spares.
func inAwkPrint(body []byte, offset int) bool {
	const reach = 120
	from := max(offset-reach, 0)
	near := body[from:min(offset+reach, len(body))]
	return bytes.Contains(near, []byte("awk")) && slices.ContainsFunc(awkPrint().FindAllIndex(near, -1), func(match []int) bool {
		return match[0] < offset-from && offset-from < match[1]
	})
}

// ClaudeCommands finds the shell commands that Claude Code runs as it loads a body: !`command` at the start of a
// word, and a fence opened with three backticks and !. Code fences and comments are no shelter.
func ClaudeCommands(body []byte) []Span {
	var found []Span
	scanned := 0 // the text before this has been sorted into code spans and the rest
	for at := range indexes(body, "!") {
		if at < scanned {
			continue
		}
		opening, closing := at, "`"
		switch {
		case bytes.HasSuffix(body[:at], []byte("```")):
			opening, closing = at-3, "```"
		case !bytes.HasPrefix(body[at:], []byte("!`")) || at > 0 && body[at-1] > ' ':
			continue
		default:
			if scanned = codeSpanEnd(body, scanned, at); scanned > at {
				continue
			}
		}
		from := opening + 1 + len(closing)
		length := bytes.Index(body[from:], []byte(closing))
		if length < 0 {
			break
		}
		if length > 0 {
			scanned = from + length + len(closing)
			found = append(found, Span{opening, scanned})
		}
	}
	return found
}

// codeSpanEnd returns the end of the one-backtick code span that holds offset, or else offset. It looks no further
// back than from.
func codeSpanEnd(body []byte, from, offset int) int {
	from += bytes.LastIndexByte(body[from:offset], '\n') + 1
	for open := -1; from <= offset+1; from++ {
		switch {
		case body[from] != '`':
		case open < 0 || open == from-1:
			open = from
		case from > offset && (open == 0 || body[open-1] != '`'):
			return from + 1
		default:
			open = -1
		}
	}
	return offset
}

func indexes(text []byte, part string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			next := bytes.Index(text[at:], []byte(part))
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}
