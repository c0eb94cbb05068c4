package skillpack

import (
	"bytes"
	"errors"
)

// Why SplitFrontmatter found no frontmatter.
var (
	ErrNoFrontmatter       = errors.New("the file does not start with a --- line")
	ErrUnclosedFrontmatter = errors.New("the frontmatter has no closing --- line")
	ErrHugeFrontmatter     = errors.New("the frontmatter is over the limit of 64 KiB")
)

// Frontmatter is where a Markdown file's YAML lies, in byte offsets.
type Frontmatter struct {
	Start, End int // the YAML between the fences
	Body       int // the first byte after the closing fence's line
}

// SplitFrontmatter finds the frontmatter as its author means it: between a ---
// line at the start of the text and the next unindented one. The hosts' own
// readings differ, and lint predicts those.
func SplitFrontmatter(text []byte) (Frontmatter, error) {
	var found Frontmatter
	offset := 0
	for line := range bytes.Lines(text) {
		fence := string(bytes.TrimRight(line, " \t\r\n")) == "---"
		switch {
		case offset == 0 && !fence:
			return Frontmatter{}, ErrNoFrontmatter
		case offset == 0:
			found.Start = len(line)
		case fence && offset-found.Start > MaxFrontmatterBytes:
			return Frontmatter{}, ErrHugeFrontmatter
		case fence:
			found.End, found.Body = offset, offset+len(line)
			return found, nil
		}
		offset += len(line)
	}
	if offset == 0 {
		return Frontmatter{}, ErrNoFrontmatter
	}
	return Frontmatter{}, ErrUnclosedFrontmatter
}
