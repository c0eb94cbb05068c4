package unpack

import (
	"bytes"
	"compress/zlib"
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/skillpack"
)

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
