package audit

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// audit reads one group and decides on it. It returns nil for an entry that is not selected.
func (s *scanner) audit(ctx context.Context, g *group) *Entry {
	e := g.entry()
	if s.options.Select != nil && !s.options.Select(e) {
		return nil
	}
	reader, done := s.newReader(e, &unpack.Spool{})
	defer done()
	defer reader.Spool.Close()
	reader.Unread, g.keep = g.unread, s.options.KeepFiles
	hashes := g.read(e, reader)
	e.Digest, e.Whole = Digest(hashes), len(hashes) == len(e.Files)
	if !s.options.KeepFiles {
		e.Files = nil
	}
	texts := s.inspect(e, reader)
	if s.options.Judge != nil {
		s.options.Judge.consult(ctx, e, texts, reader.TextBytes)
	}
	s.options.Policy.accept(e, hashes)
	g.present(e)
	if packaging := g.tree.packaging; packaging != nil {
		e.Findings, e.Unread = append(e.Findings, packaging.Findings...), append(e.Unread, packaging.Unread...)
	}
	e.Add()
	return e
}

// entry returns the group's entry with what is known before reading.
func (g *group) entry() *Entry {
	e := &Entry{Path: g.shown("."), Kind: g.kind, Target: g.tree.index, Dir: g.dir, Unread: []Unread{}, Findings: skillpack.Findings{}}
	e.Name = path.Base(g.dir)
	if g.dir == "." {
		e.Path = strings.TrimSuffix(e.Path, "!")
		e.Name = cmp.Or(g.tree.Name, path.Base(e.Path))
	}
	if g.kind == KindFile {
		e.Path, e.Name = g.shown(g.files[0].path), g.files[0].path
	}
	if i := slices.IndexFunc(g.files, func(f listed) bool { return isSkillFile(f.path) && f.Type().IsRegular() }); i >= 0 {
		e.Name = cmp.Or(declaredName(g.tree.FS, path.Join(g.dir, g.files[i].path)), e.Name)
	}
	return e
}

// declaredName returns a SKILL.md's name, or "". Only that key's lines are parsed, since
// hosts load skills whose other keys are broken.
func declaredName(fsys fs.FS, file string) string {
	const usual = 2048
	head, _ := readStart(fsys, file, usual)
	text := skillpack.Decode(head)
	front, err := skillpack.SplitFrontmatter(text)
	if errors.Is(err, skillpack.ErrUnclosedFrontmatter) {
		head, _ = readStart(fsys, file, 2*skillpack.MaxFrontmatterBytes)
		text = skillpack.Decode(head)
		front, err = skillpack.SplitFrontmatter(text)
	}
	if err != nil {
		return ""
	}
	start, end := 0, front.Start
	for line := range strings.Lines(string(text[front.Start:front.End])) {
		key, _, _ := strings.Cut(line, ":")
		if start > 0 && !strings.HasPrefix(line, " ") {
			break
		} else if strings.TrimRight(strings.TrimLeft(key, `"'`), `"' `) == "name" {
			start = end
		}
		end += len(line)
	}
	if start == 0 {
		return ""
	}
	if tree, _ := decode.Parse(skillpack.NewText(file, text), start, end); tree != nil && tree.Find("name") != nil {
		return report.Clip(strings.TrimSpace(tree.Find("name").Value), 200)
	}
	return ""
}

// read gives the group's files to the reader, and returns their hashes by path.
func (g *group) read(e *Entry, reader *unpack.Reader) map[string]string {
	files := g.admit(reader)
	hashes, names := make(map[string]string, len(files)), make([]string, len(files))
	for _, unread := range reader.Unread {
		if !unread.Inert {
			hashes[unread.File] = "" // a part of a tree must not have the digest of a whole one
		}
	}
	for i, file := range files {
		names[i] = file.path
		hash, err := g.readOne(e, reader, file)
		if err != nil {
			reader.Skip(file.path, "%s", reason(err))
		}
		if !file.repository {
			hashes[file.path] = hash
		}
	}
	reader.CheckTree("", names, e.Links)
	g.copyLinked(e, reader, files, hashes)
	return hashes
}

type sized struct {
	listed
	info fs.FileInfo
}

// admit returns the files to read. Of a group that is over the limit, that is SKILL.md alone.
func (g *group) admit(reader *unpack.Reader) []sized {
	files := make([]sized, 0, len(g.files))
	var total int64
	for _, file := range g.files {
		info, err := file.Info()
		if err != nil {
			reader.Skip(file.path, "%s", reason(err))
			continue
		}
		files = append(files, sized{file, info})
		if info.Size() <= skillpack.MaxFileBytes {
			total += info.Size()
		}
	}
	if total > skillpack.MaxSkillBytes || g.count > skillpack.MaxSkillFiles {
		reader.Skip(".", "%v", unpack.ErrSkillLimit)
		return slices.DeleteFunc(files, func(file sized) bool { return !isSkillFile(file.path) })
	}
	reader.Charge(len(files), total)
	return files
}

func (g *group) readOne(e *Entry, reader *unpack.Reader, file sized) (hash string, err error) {
	name, mode := path.Join(g.dir, file.path), file.info.Mode()
	switch {
	case mode&fs.ModeSymlink != 0 && file.info.Size() > unpack.MaxLinkBytes:
		return "", unpack.ErrLinkLimit
	case mode&fs.ModeSymlink != 0:
		target, err := fs.ReadLink(g.tree.FS, name)
		if err != nil {
			return "", err
		}
		if e.Links == nil {
			e.Links = map[string]string{}
		}
		e.Links[file.path] = target
		return "link:" + Hash([]byte(target)), nil
	case !mode.IsRegular():
		return "", errors.New("a pipe, socket or device, which is not opened")
	case file.info.Size() > skillpack.MaxFileBytes:
		return "", unpack.ErrFileLimit
	}
	return g.readAs(e, reader, file, file.path)
}

// readAs reads a regular file, and gives it to the reader under a name.
func (g *group) readAs(e *Entry, reader *unpack.Reader, file sized, name string) (hash string, err error) {
	data, err := readFile(g.tree.FS, path.Join(g.dir, file.path), file.info.Size())
	if err != nil {
		return "", err
	}
	content := skillpack.File{Path: name, Data: data, Executable: file.info.Mode()&0o111 != 0}
	hash = Hash(data)
	if !file.repository {
		kept := content
		if !g.keep {
			kept.Data = nil
		}
		e.Files = append(e.Files, kept)
	}
	reader.Add(content)
	// Every clone has git's sample hooks. They are scanned, but are nothing that the skill can do.
	if file.repository && path.Ext(name) == ".sample" {
		for i := len(reader.Texts) - 1; i >= 0 && reader.Texts[i].File() == name; i-- {
			reader.Texts[i].Inert = true
		}
	}
	return hash, nil
}

// readFile reads a file that must still have the size that it was admitted at.
func readFile(fsys fs.FS, name string, size int64) ([]byte, error) {
	data, err := readStart(fsys, name, size+1)
	if err == nil && int64(len(data)) != size {
		err = errors.New("it changed while it was being read")
	}
	return data, err
}

// readStart reads up to size bytes of a file.
func readStart(fsys fs.FS, name string, size int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if held, ok := file.(interface{ Bytes() []byte }); ok {
		return held.Bytes()[:min(size, int64(len(held.Bytes())))], nil
	}
	data := make([]byte, size)
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:n], err
}

// reason is an error without the path, which the report gives beside it.
func reason(err error) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && !utf8.ValidString(failed.Path) {
		return "it cannot be opened, and its name is not UTF-8"
	} else if ok {
		err = failed.Err
	}
	return err.Error()
}
