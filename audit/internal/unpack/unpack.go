// Package unpack turns files into texts by their content, whatever their names say. It
// opens archives, takes the strings out of binaries, and says what it could not read.
// It writes nothing but a [Spool].
package unpack

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/skillpack/skillpack/skillpack"
)

// Inside joins a file's path to the name of something in it, as in `a.zip!/run.sh`.
const Inside = "!/"

// A Text is something to scan: a file, an archive's member, or a view of one.
type Text struct {
	Path       string
	Body       []byte // UTF-8 but for stray bytes, and without NULs
	Executable bool
	Hidden     bool   // it lay where a person would not look
	Inert      bool   // strings of an image or the like, which grant no capability
	ViewOf     string // the file that it was drawn from, if it is not a file itself
	Lines      []int  // for a view, the file's line for each of its own; nil if the two agree
}

// File returns the file that a person would open to see the text.
func (t *Text) File() string { return cmp.Or(t.ViewOf, t.Path) }

// Locate returns the place in that file of a range of the text.
func (t *Text) Locate(start, end int) skillpack.Location {
	at := skillpack.NewText(t.Path, t.Body).Locate(start, end)
	t.Relocate(&at)
	return at
}

// Relocate moves a location in a view to the file that the view was drawn from.
func (t *Text) Relocate(at *skillpack.Location) {
	at.File = t.File()
	if len(t.Lines) > 0 {
		at.Line, at.Column = t.Lines[min(max(at.Line, 1), len(t.Lines))-1], 1
	}
}

// An Unread is a file, or part of one, that was not interpreted.
type Unread struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	// Inert marks images, fonts and the like, which leave the verdict alone.
	Inert bool `json:"inert"`
}

// A Reader collects what one skill's files hold, within one set of limits.
type Reader struct {
	Texts    []Text
	Findings skillpack.Findings
	Unread   []Unread
	Programs []string // native programs and bytecode

	// Grow, if set, is told the total bytes held before the reader takes more.
	Grow func(total int64)
	// Overflow is handed the largest texts whenever Texts outgrow maxHeldText. They leave Texts.
	Overflow func([]Text)
	// TextBytes counts every text, those that overflowed included.
	TextBytes int
	Spool     *Spool

	bytes int64
	files int
	held  int // bytes in Texts
	fresh int // bytes read since the last collection
}

// maxHeldText is several times the largest real skill.
const maxHeldText = 24 << 20

func (r *Reader) addText(t Text) {
	r.Texts = append(r.Texts, t)
	r.TextBytes += len(t.Body)
	r.held += len(t.Body)
}

// shed runs between files, when the bytes that their texts were drawn from can be collected.
func (r *Reader) shed() {
	if r.fresh > maxHeldText/2 {
		r.fresh = 0
		runtime.GC() // a few large files in a row outrun the concurrent collector
	}
	if r.held <= maxHeldText {
		return
	}
	slices.SortStableFunc(r.Texts, func(a, b Text) int { return cmp.Compare(len(a.Body), len(b.Body)) })
	kept := len(r.Texts)
	for ; r.held > maxHeldText/2; kept-- {
		r.held -= len(r.Texts[kept-1].Body)
	}
	r.Overflow(r.Texts[kept:])
	r.Texts = slices.Delete(r.Texts, kept, len(r.Texts))
	runtime.GC()
}

// Charge counts files that the caller holds against the limits.
func (r *Reader) Charge(files int, size int64) {
	r.files += files
	r.bytes += size
	if r.Grow != nil {
		r.Grow(r.bytes)
	}
}

// Skip records that something which could run or instruct was not read.
func (r *Reader) Skip(file, format string, args ...any) {
	r.Unread = append(r.Unread, Unread{File: file, Reason: fmt.Sprintf(format, args...)})
}

// Add reads one file.
func (r *Reader) Add(file skillpack.File) {
	r.read(item{path: file.Path, data: file.Data, executable: file.Executable})
	r.shed()
}

// item is a file on its way through the reader.
type item struct {
	path       string
	data       []byte
	executable bool
	hidden     bool
	depth      int // containers around it
}

// child returns something found inside the item.
func (it item) child(name string, data []byte) item {
	return item{path: it.path + Inside + name, data: data, hidden: it.hidden, depth: it.depth + 1}
}

func (r *Reader) report(rule skillpack.Rule, file, format string, args ...any) {
	r.Findings = append(r.Findings, rule.At(skillpack.FileStart(file), format, args...))
}

// inflate reads a stream of unknown size as one file, within the limits.
func (r *Reader) inflate(stream io.Reader) ([]byte, error) {
	room := max(0, min(skillpack.MaxFileBytes, skillpack.MaxSkillBytes-r.bytes))
	data, err := io.ReadAll(io.LimitReader(stream, room+1))
	r.Charge(1, int64(len(data)))
	switch {
	case len(data) > skillpack.MaxFileBytes:
		return nil, ErrFileLimit
	case int64(len(data)) > room || r.files > skillpack.MaxSkillFiles:
		return nil, ErrSkillLimit
	}
	return data, err
}
