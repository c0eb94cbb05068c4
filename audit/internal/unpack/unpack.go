// Package unpack turns files into texts by their content, whatever their names say. It
// opens archives, takes the strings out of binaries, and says what it could not read.
// It writes nothing but a [Spool].
package unpack

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/tricks"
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

func (r *Reader) read(it item) {
	r.fresh += len(it.data)
	if it.depth > skillpack.MaxArchiveDepth {
		r.Skip(it.path, "nested more than %d deep", skillpack.MaxArchiveDepth)
		return
	}
	if len(it.data) < 1024 && bytes.HasPrefix(it.data, []byte("version https://git-lfs.github.com/spec/")) {
		r.Skip(it.path, "a Git LFS pointer: the real file is stored elsewhere")
	}
	f := sniff(it.data)
	it.hidden = r.checkExtension(it, f) || it.hidden
	switch f.kind {
	case text:
		r.readText(it)
	case archive:
		r.readArchive(it, f)
	case sealed:
		r.Skip(it.path, "%s, which is not opened", f.name)
	case media:
		r.readMedia(it, f)
	default:
		r.readBinary(it, f)
	}
	if f.kind != archive && f.kind != media && endsAsZip(it.data) {
		r.report(tricks.AppendedData, it.path, "a zip archive is attached to the end of this file")
		it.hidden = true
		r.readArchive(it, format{kind: archive, name: zipName})
	}
}

// checkExtension reports a file whose name promises another kind of content.
func (r *Reader) checkExtension(it item, f format) (lies bool) {
	want, known := promised(it.path)
	switch {
	case !known, want == f.kind, len(it.data) == 0, want == archive && f.kind == sealed:
		return false
	case f.kind == media && strings.HasPrefix(path.Base(it.path), "._"):
		return false // macOS keeps a file's attributes under its name
	case f.kind == text && (bytes.HasPrefix(it.data, []byte("%PDF-")) || bytes.HasPrefix(it.data, []byte("version https://git-lfs"))):
		return false
	case want == archive && f.kind != text:
		r.Skip(it.path, "named as an archive, but it is %s", f.name)
	}
	finding := tricks.FalseExtension.At(skillpack.FileStart(it.path), "the name ends in %s, but this is %s", extension(it.path), f.name)
	switch {
	case f.kind == program || f.kind == bytecode:
		finding.Severity = skillpack.Critical
	case f.kind == text && want == archive:
		r.Skip(it.path, "named as an archive, but it is not one")
	case f.kind == text:
		finding.Severity = skillpack.Medium // it is read in full, and placeholders are common
	}
	r.Findings = append(r.Findings, finding)
	return true
}

func (r *Reader) readText(it item) {
	if bytes.HasPrefix(it.data, []byte("%PDF-")) && extension(it.path) == ".pdf" {
		r.readMedia(it, format{kind: media, name: pdfName})
		return
	}
	if hasUTF16Mark(it.data) {
		// A shell skips a false mark and runs the plain bytes behind it.
		r.addRuns(it, plainRuns(it.data, shortestInMedia), true, false)
	}
	body := skillpack.Decode(it.data)
	if bytes.IndexByte(body, 0) >= 0 {
		body = bytes.ReplaceAll(body, []byte{0}, nil)
		if !hasUTF16Mark(it.data) {
			r.report(tricks.Padding, it.path, "this text holds NUL bytes, so many tools take it for binary and show nothing")
			it.hidden = true
		}
	}
	if bytes.Contains(body, []byte("\r\n")) {
		body = bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n"))
	}
	if start, end := longBlank(body); end > 0 {
		at := skillpack.NewText(it.path, body).Locate(end, len(body))
		r.Findings = append(r.Findings, tricks.Padding.At(at, "%d blank characters push this text out of sight", end-start))
	}
	t := Text{Path: it.path, Body: body, Executable: it.executable, Hidden: it.hidden}
	if views, ok := notebookViews(t); ok {
		r.addViews(views)
		return
	}
	r.addText(t)
	r.addViews(r.markupViews(t))
	r.addViews(carriageViews(t))
}

// longBlank finds a run of white space, longer than any layout needs, that text follows.
func longBlank(body []byte) (start, end int) {
	const shortest = 2000
	const blanks = " \t\r\n"
	for at := shortest / 2; at < len(body); at += shortest / 2 {
		start, end = len(bytes.TrimRight(body[:at], blanks)), len(body)-len(bytes.TrimLeft(body[at:], blanks))
		if end-start >= shortest && end < len(body) {
			return start, end
		}
		at = end
	}
	return 0, 0
}

func (r *Reader) readMedia(it item, f format) {
	end := mediaEnd(f, it.data)
	r.Unread = append(r.Unread, Unread{File: it.path, Reason: f.name + ": only the plain text in it was scanned", Inert: true})
	runs := readableRuns(it.data[:end], shortestInMedia)
	if f.name == pngName {
		walkPNG(it.data, func(chunk string, body []byte) {
			runs = append(runs, r.inflateComment(it, compressedComment(chunk, body))...)
		})
	}
	r.addRuns(it, runs, it.hidden, true)
	r.readAppended(it, f, it.data[end:])
	if end == len(it.data) && endsAsZip(it.data) {
		r.report(tricks.AppendedData, it.path, "%s is also a zip archive", f.name)
		it.hidden = true
		r.readArchive(it, format{kind: archive, name: zipName})
	}
}

func (r *Reader) inflateComment(it item, compressed []byte) []byte {
	stream, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil
	}
	comment, err := r.inflate(stream)
	if err != nil {
		r.Skip(it.path, "a compressed comment: %v", err)
	}
	return plainRuns(comment, shortestInProgram)
}

// readAppended reads what follows the end of an image or archive.
func (r *Reader) readAppended(it item, f format, tail []byte) {
	const tooShortToMatter = 8
	if len(bytes.Trim(tail, "\x00\xff \t\r\n")) < tooShortToMatter {
		return
	}
	appended := it.child("appended", bytes.TrimLeft(tail, "\x00"))
	// Cameras append previews and clips to their photos.
	if found := sniff(appended.data); found.kind != media {
		r.report(tricks.AppendedData, it.path, "%d bytes follow the end of %s: %s", len(tail), f.name, found.name)
		appended.hidden = true
	}
	r.read(appended)
}

func (r *Reader) readBinary(it item, f format) {
	switch {
	case f.kind == program:
		r.report(tricks.NativeProgram, it.path, "%s: only its strings can be checked", f.name)
	case f.kind == bytecode:
		r.report(tricks.Bytecode, it.path, "%s: only its strings can be checked", f.name)
	case isOfficeResource(it.path):
		r.readMedia(it, format{kind: media, name: "an Office resource"})
		return
	default:
		r.report(tricks.UnknownBinary, it.path, "%s: only its strings can be checked", f.name)
	}
	if f.kind != unidentified {
		r.Programs = append(r.Programs, it.path)
	}
	r.addRuns(it, readableRuns(it.data, shortestInProgram), true, false)
}

// isOfficeResource knows the printer settings and scrambled fonts in Office files, which have no magic.
func isOfficeResource(name string) bool {
	ext := extension(name)
	return strings.Contains(name, Inside) && (ext == ".odttf" || ext == ".fntdata" || strings.Contains(name, "/printerSettings/"))
}

func (r *Reader) addRuns(it item, runs []byte, hidden, inert bool) {
	if len(runs) > 0 {
		r.addText(Text{Path: it.path + Inside + "strings", Body: runs, Hidden: hidden, Inert: inert, ViewOf: it.path, Lines: []int{1}})
	}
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
