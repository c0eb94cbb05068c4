package unpack

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/skillpack"
)

const (
	zipMemberMagic  = "PK\x03\x04"
	zipListingMagic = "PK\x01\x02"
	zipEndMagic     = "PK\x05\x06"
	zipHeaderSize   = 30
)

// endsAsZip reports whether a zip tool would open data, as those look only at a file's end.
func endsAsZip(data []byte) bool {
	const reach = 65 << 10
	if !bytes.Contains(data[max(0, len(data)-reach):], []byte(zipEndMagic)) {
		return false
	}
	archive, err := openZip(section(data))
	return errors.Is(err, ErrSkillLimit) || archive != nil && len(archive.File) > 0
}

// openZip counts the members first, since the listing alone could fill the memory.
func openZip(packed *io.SectionReader) (*zip.Reader, error) {
	const step = 64 << 10
	window, listed := make([]byte, step+len(zipListingMagic)-1), 0
	for at := int64(0); at < packed.Size(); at += step {
		n, _ := packed.ReadAt(window, at) // what cannot be read is not listed either
		if listed += bytes.Count(window[:n], []byte(zipListingMagic)); listed > skillpack.MaxSkillFiles {
			return nil, ErrSkillLimit
		}
	}
	return zip.NewReader(packed, packed.Size())
}

func (r *Reader) unzip(it item, packed *io.SectionReader) ([]member, error) {
	archive, err := openZip(packed)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	const bzip2Method = 12
	archive.RegisterDecompressor(bzip2Method, func(packed io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(packed)) })
	before := r.bytes
	for _, file := range archive.File {
		if err := r.Admit(file.UncompressedSize64); err != nil {
			return nil, err
		}
	}
	if isBomb(packed.Size(), r.bytes-before) {
		return nil, errBomb
	}
	members := make([]member, len(archive.File))
	for i, file := range archive.File {
		members[i] = r.zipMember(file)
	}
	return members, r.readZipSlack(it, archive, packed)
}

func (r *Reader) zipMember(file *zip.File) member {
	const encrypted = 1
	m := member{name: file.Name, mode: file.Mode() & (fs.ModeSymlink | fs.ModePerm)}
	// Tools go by the name, not by the folder attribute.
	if file.UncompressedSize64 == 0 && (strings.HasSuffix(file.Name, "/") || strings.HasSuffix(file.Name, `\`)) {
		m.mode = fs.ModeDir
		return m
	}
	if file.Flags&encrypted != 0 {
		m.err = errors.New("encrypted with a password")
		return m
	}
	if m.mode&fs.ModeSymlink != 0 && file.UncompressedSize64 > MaxLinkBytes {
		m.err = ErrLinkLimit
		return m
	}
	stream, err := file.Open()
	if err != nil {
		m.err = err
		return m
	}
	defer func() { _ = stream.Close() }()
	m.err = r.Spool.keep(&m, stream, int64(file.UncompressedSize64))
	return m
}

// readZipSlack looks between and around the listed members. A tool that reads the file
// from its start unpacks what lies there, though no listing shows it.
func (r *Reader) readZipSlack(it item, archive *zip.Reader, packed *io.SectionReader) error {
	type span struct {
		start, end int64
		name       string
	}
	var spans []span
	end := packed.Size()
	for _, file := range archive.File {
		if start, err := file.DataOffset(); err == nil && start <= end {
			spans = append(spans, span{start, min(start+int64(min(file.CompressedSize64, uint64(end))), end), file.Name})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var slack []byte
	var at int64
	agrees := true
	for i, s := range append(spans, span{start: end}) {
		if int64(len(slack))+s.start-at > skillpack.MaxFileBytes {
			r.Skip(it.path, "what lies between its members is %v", ErrFileLimit)
			return nil
		}
		gap, err := readRange(packed, min(at, s.start), s.start)
		if err != nil {
			return err
		}
		agrees = agrees && (i == len(spans) || headerName(gap) == s.name)
		slack = append(append(slack, gap...), 0)
		at = max(at, s.end)
	}
	if !agrees || bytes.Count(slack, []byte(zipMemberMagic)) > len(spans) {
		r.report(tricks.HiddenMember, it.path, "the archive's listing and its content disagree, so tools differ on what it holds")
		r.Skip(it.path, "members that the archive's listing leaves out")
	}
	r.addComment(it, string(slack))
	return nil
}

// headerName returns the name in the member header that gap ends with.
func headerName(gap []byte) string {
	header := gap[max(0, bytes.Index(gap, []byte(zipMemberMagic))):]
	if len(header) < zipHeaderSize {
		return ""
	}
	end := zipHeaderSize + int(binary.LittleEndian.Uint16(header[26:]))
	return string(header[zipHeaderSize:min(end, len(header))])
}
