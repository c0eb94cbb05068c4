package unpack

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/internal/listfs"
	"github.com/skillpack/skillpack/skillpack"
)

// The limits, as reasons for leaving something unread.
var (
	ErrFileLimit  = fmt.Errorf("over the limit of %d MiB for a file", skillpack.MaxFileBytes>>20)
	ErrLinkLimit  = errors.New("a link whose target is longer than any path")
	ErrSkillLimit = fmt.Errorf("over the limit of %d MiB and %d files for a skill", skillpack.MaxSkillBytes>>20, skillpack.MaxSkillFiles)
)

// MaxLinkBytes is the longest target that a symbolic link can have.
const MaxLinkBytes = 4096

const (
	tarBlock  = 512
	bombRatio = 200
)

var errBomb = fmt.Errorf("over %d times its size", bombRatio)

func isBomb(packed, unpacked int64) bool {
	return unpacked > skillpack.MaxFileBytes && unpacked/bombRatio > packed
}

// member is one file of an archive.
type member struct {
	name    string
	mode    fs.FileMode
	data    []byte            // for a link, its target
	spooled *io.SectionReader // in place of data
	err     error             // why it was not read
}

func (m member) size() int64 {
	if m.spooled != nil {
		return m.spooled.Size()
	}
	return int64(len(m.data))
}

func (m member) read() ([]byte, error) {
	if m.spooled != nil {
		return readRange(m.spooled, 0, m.size())
	}
	return m.data, m.err
}

// IsArchive reports whether data starts as an archive that Mount opens. Office files are
// documents, not collections of skills.
func IsArchive(name string, data []byte) bool {
	switch extension(name) {
	case ".docx", ".xlsx", ".pptx":
		return false
	}
	return sniff(data).kind == archive
}

// Mount opens an archive as a file system, so that the skills in it can be told apart.
// Whatever has no place there, such as a member whose path escapes, stays with the reader.
func (r *Reader) Mount(name string, head []byte, packed *io.SectionReader) fs.FS {
	it, f := item{path: name, data: head}, sniff(head)
	it.hidden = r.checkExtension(it, f)
	fsys, _ := r.place(it, r.members(it, f, packed))
	return fsys
}

func (r *Reader) readArchive(it item, f format) {
	if it.depth == skillpack.MaxArchiveDepth {
		r.Skip(it.path, "archives nested more than %d deep", skillpack.MaxArchiveDepth)
		return
	}
	_, members := r.place(it, r.members(it, f, section(it.data)))
	names, links := make([]string, 0, len(members)), map[string]string{}
	for _, m := range members {
		names = append(names, m.name)
		if m.mode&fs.ModeSymlink == 0 {
			r.readMember(it, m)
		} else if target, err := m.read(); err != nil {
			r.Skip(it.path+Inside+m.name, "%v", err)
		} else {
			links[m.name] = string(target)
		}
	}
	r.CheckTree(it.path+Inside, names, links)
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// CheckTree checks the names and links of one folder or archive, which prefix leads to.
func (r *Reader) CheckTree(prefix string, names []string, links map[string]string) {
	r.Findings = append(r.Findings, tricks.CheckNames(prefix, names)...)
	for _, name := range names {
		if _, isLink := links[name]; isLink {
			finding := tricks.CheckLink(prefix, name, links)
			r.Findings = append(r.Findings, finding)
			if finding.Rule == tricks.EscapingLink.ID {
				r.Skip(finding.File, "a link that leads outside is not followed")
			}
		}
	}
}

func (r *Reader) readMember(it item, m member) {
	data, err := m.read()
	child := it.child(m.name, data)
	child.executable = m.mode&0o111 != 0
	if err != nil {
		r.Skip(child.path, "%v", err)
	} else {
		r.read(child)
		r.shed()
	}
}

// place lays the members out as a tree. Those that cannot be placed are reported and read at once.
func (r *Reader) place(it item, members []member) (*listfs.FS, []member) {
	fsys := listfs.New()
	var placed []member
	for _, m := range members {
		raw := m.name
		// Windows tools write backslashes, and obey them when unpacking.
		m.name = path.Clean(strings.ReplaceAll(raw, `\`, "/"))
		if m.mode.IsDir() && !tricks.Escapes(m.name) {
			continue
		}
		err := listfs.ErrUnsafePath
		if !tricks.Escapes(m.name) {
			err = fsys.Add(listfs.File{Path: m.name, Mode: m.mode, Size: m.size(), Read: m.read})
		}
		switch {
		case err == nil:
			placed = append(placed, m)
			continue
		case errors.Is(err, listfs.ErrTooDeep):
			m = member{name: m.name, err: err}
		case errors.Is(err, listfs.ErrTaken):
			r.report(tricks.HiddenMember, it.path, "the member %s overwrites another, or is written through a link", raw)
			m.name += " (again)" + path.Ext(m.name)
		default:
			r.report(tricks.EscapingPath, it.path, "the member %s would be written outside the folder that it is unpacked in", raw)
		}
		r.readMember(it, m)
	}
	return fsys, placed
}

// members unpacks an archive. Past a limit it returns nothing, so that a bomb costs no scanning.
func (r *Reader) members(it item, f format, packed *io.SectionReader) []member {
	before := r.bytes
	members, err := r.unpack(it, f, packed)
	// A stream is left at the limit, so only its start counts. A zip declares all its sizes at once.
	used, _ := packed.Seek(0, io.SeekCurrent)
	used = cmp.Or(used, packed.Size())
	if grown := r.bytes - before; isBomb(used, grown) {
		r.report(tricks.Bomb, it.path, "%d KiB unpack to %d MiB or more", used>>10, grown>>20)
		err = cmp.Or(err, errBomb)
	}
	overLimit := errors.Is(err, ErrSkillLimit) || errors.Is(err, ErrFileLimit) || errors.Is(err, errBomb)
	switch {
	case overLimit:
		r.Skip(it.path, "%s that unpacks to %v", f.name, err)
		members = nil
	case err != nil:
		r.Skip(it.path, "%s that is corrupt: %v", f.name, err)
	}
	return members
}

func (r *Reader) unpack(it item, f format, packed *io.SectionReader) ([]member, error) {
	switch f.name {
	case zipName:
		return r.unzip(it, packed)
	case tarName:
		return r.untar(it, packed)
	case bzip2Name:
		return r.decompress(it, bzip2.NewReader(packed))
	}
	stream, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	r.addComment(it, stream.Name+"\n"+stream.Comment+"\n"+string(stream.Extra))
	return r.decompress(it, stream)
}

// decompress reads a compressed stream, which holds a tar archive or one file.
func (r *Reader) decompress(it item, compressed io.Reader) ([]member, error) {
	stream := bufio.NewReader(compressed)
	if head, _ := stream.Peek(tarBlock); sniff(head).name == tarName {
		return r.untar(it, stream)
	}
	data, err := r.inflate(stream)
	name := path.Base(it.path)
	if ext := extension(name); ext == ".gz" || ext == ".bz2" {
		name = name[:len(name)-len(ext)]
	} else {
		name = "content"
	}
	return []member{{name: name, mode: 0o644, data: data}}, err
}

func (r *Reader) untar(it item, stream io.Reader) ([]member, error) {
	// Headers are not files, but a stream of nothing else must end too.
	bounded := &io.LimitedReader{R: stream, N: skillpack.MaxSkillBytes - r.bytes + 4*tarBlock*skillpack.MaxSkillFiles}
	start := bounded.N
	archive := tar.NewReader(bounded)
	var members []member
	var content int64
	defer func() { r.bytes += max(0, start-bounded.N-content-4*tarBlock*int64(len(members))) }()
	for {
		header, err := archive.Next()
		switch {
		case bounded.N <= 0:
			return nil, ErrSkillLimit
		case errors.Is(err, io.EOF):
			tail, err := r.inflate(bounded)
			r.readAppended(it, format{name: tarName}, tail)
			return members, err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return members, err
		}
		content += header.Size
		m, err := r.tarMember(archive, header)
		if err != nil {
			return members, err
		}
		r.addComment(it, header.PAXRecords["comment"])
		if header.Typeflag != tar.TypeXGlobalHeader {
			members = append(members, m)
		}
	}
}

func (r *Reader) tarMember(archive io.Reader, header *tar.Header) (member, error) {
	m := member{name: header.Name, mode: fs.FileMode(header.Mode & 0o777)}
	if err := r.Admit(uint64(max(header.Size, 0))); err != nil {
		return m, err
	}
	switch header.Typeflag {
	case tar.TypeDir, tar.TypeXGlobalHeader:
		m.mode |= fs.ModeDir
	case tar.TypeSymlink:
		m.mode, m.data = fs.ModeSymlink, []byte(header.Linkname)
	case tar.TypeLink: // a hard link's target starts at the archive's top
		target := header.Linkname
		if !path.IsAbs(target) {
			target = strings.Repeat("../", strings.Count(path.Clean(header.Name), "/")) + target
		}
		m.mode, m.data = fs.ModeSymlink, []byte(target)
	case tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
		m.err = errors.New("a device or pipe, not a file")
	default:
		m.err = r.Spool.keep(&m, archive, header.Size)
	}
	if m.mode&fs.ModeSymlink != 0 && len(m.data) > MaxLinkBytes {
		m.data, m.err = nil, ErrLinkLimit
	}
	return m, nil
}

// Admit charges one more file at its declared size, and fails past the limits.
func (r *Reader) Admit(size uint64) error {
	r.files++
	r.bytes += int64(min(size, 1<<40))
	if r.bytes > skillpack.MaxSkillBytes || r.files > skillpack.MaxSkillFiles {
		return ErrSkillLimit
	}
	r.Charge(0, 0)
	return nil
}

// addComment scans the free text of an archive's headers, which listing it prints.
func (r *Reader) addComment(it item, comment string) {
	r.addRuns(it, plainRuns([]byte(comment), shortestInMedia), true, true)
}
