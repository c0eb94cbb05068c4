package audit

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

// maxNestedSkills bounds how often one file is read. Skills nested deeper are read as part of those around them.
const maxNestedSkills = 3

// tree is a target's files as they are listed: its FS, or the archive that it names.
type tree struct {
	Target
	index int
	// packaging is what was wrong with the archive itself, which holds for every entry in it.
	packaging *Entry
}

// group is the files of one entry, not yet read.
type group struct {
	tree   *tree
	dir    string
	kind   Kind
	files  []listed
	count  int             // of files; past the limit they are not listed
	unread []unpack.Unread // paths are relative to dir
	keep   bool            // the files' bytes
}

type listed struct {
	path string // relative to the group's folder
	fs.DirEntry
	repository bool // part of a real .git: scanned, but not content to hash or install
}

// shown returns a path that is relative to the group's folder as reports give it. What is
// inside an archive keeps its spelling, `..` included.
func (g *group) shown(name string) string {
	outer, inner, nested := strings.Cut(name, unpack.Inside)
	if outer = path.Join(g.tree.Label, g.dir, outer); nested {
		return outer + unpack.Inside + inner
	}
	return outer
}

// split hands over the target's groups one by one, until emit returns false.
func (s *scanner) split(index int, target Target, emit func(*group) bool) error {
	t := &tree{Target: target, index: index}
	t.Path = cmp.Or(t.Path, ".")
	info, err := fs.Stat(t.FS, t.Path)
	if err != nil {
		return err
	}
	if !info.IsDir() && !s.mount(t, info) {
		emit(singleFile(t, info))
		return nil
	}
	w := walker{tree: t, emit: emit}
	w.walk(t.Path, nil, false)
	if w.emitted == 0 && t.packaging != nil && t.packaging.Verdict != Pass {
		emit(&group{tree: t, dir: ".", kind: KindFiles})
	} else if w.emitted == 0 {
		return fmt.Errorf("no skill found in %s: it holds no files", strings.TrimSuffix(path.Join(t.Label, t.Path), "!"))
	}
	return nil
}

// mount replaces the tree by the content of the file that it names, if that is an archive.
func (s *scanner) mount(t *tree, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || info.Size() > skillpack.MaxSkillBytes {
		return false
	}
	head, err := readStart(t.FS, t.Path, 1024)
	if err != nil || !unpack.IsArchive(t.Path, head) {
		return false
	}
	file, err := t.FS.Open(t.Path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	packed, ok := file.(io.ReaderAt)
	if !ok {
		return false // it is still read, as one file
	}
	packaging, name := &Entry{}, path.Base(t.Path)
	reader, done := s.newReader(packaging, &unpack.Spool{})
	defer done()
	s.spools = append(s.spools, reader.Spool)
	mounted := reader.Mount(name, head, io.NewSectionReader(packed, 0, info.Size()))
	s.inspect(packaging, reader)
	(&group{tree: t, dir: path.Dir(t.Path)}).present(packaging)
	const enough = 20 // they are repeated for every entry
	packaging.Add()   // puts the worst first
	packaging.Findings = packaging.Findings[:min(len(packaging.Findings), enough)]
	packaging.Unread = slices.DeleteFunc(packaging.Unread, func(u Unread) bool { return u.Inert })
	packaging.Unread = packaging.Unread[:min(len(packaging.Unread), enough)]
	stem := strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".tar")
	t.Target, t.packaging = Target{FS: mounted, Path: ".", Label: path.Join(t.Label, t.Path) + "!", Name: stem}, packaging
	return true
}

func singleFile(t *tree, info fs.FileInfo) *group {
	name := path.Base(t.Path)
	g := &group{tree: t, dir: path.Dir(t.Path), kind: KindFile, count: 1, files: []listed{{path: name, DirEntry: fs.FileInfoToDirEntry(info)}}}
	if !isSkillFile(name) {
		return g
	}
	g.kind = KindSkill
	if beside, _ := fs.ReadDir(t.FS, g.dir); len(beside) > 1 {
		g.unread = []Unread{{File: ".", Reason: "the files beside " + name + " were not asked for: name the folder to audit the whole skill", Inert: true}}
	}
	return g
}

type walker struct {
	tree    *tree
	emit    func(*group) bool
	emitted int
	stopped bool
}

// walk gives the files below dir to their owners: the skills around dir, or else the nearest
// plugin or repository. A skill owns the skills nested in it too, as installing it copies them.
func (w *walker) walk(dir string, owners []*group, repository bool) {
	children, err := fs.ReadDir(w.tree.FS, dir)
	opened := w.open(dir, children, owners)
	if opened != nil && len(owners) > 0 && owners[0].kind == KindSkill {
		owners = append(slices.Clip(owners), opened)
	} else if opened != nil {
		owners = []*group{opened}
	}
	if err != nil {
		skip(owners, dir, reason(err))
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		inRepository := repository || child.Name() == ".git" && isRepository(w.tree.FS, name, child)
		switch {
		case w.stopped:
			return
		case child.IsDir():
			w.walk(name, owners, inRepository)
		case repository && isGitStore(w.tree.FS, name, child):
		default:
			own(owners, name, child, inRepository)
			if child.Name() == ".gitmodules" && child.Type().IsRegular() {
				for _, missing := range missingSubmodules(w.tree.FS, name) {
					skip(owners, missing, "a git submodule, which is not checked out")
				}
			}
		}
	}
	if opened != nil && (opened.count > 0 || len(opened.unread) > 0) && !w.stopped {
		w.emitted++
		w.stopped = !w.emit(opened)
	}
}

// open starts a group if dir is the top of an entry.
func (w *walker) open(dir string, children []fs.DirEntry, owners []*group) *group {
	has := func(match func(name string) bool) bool {
		return slices.ContainsFunc(children, func(child fs.DirEntry) bool { return match(child.Name()) })
	}
	g := &group{tree: w.tree, dir: dir}
	switch {
	case len(owners) < maxNestedSkills && slices.ContainsFunc(children, func(c fs.DirEntry) bool { return !c.IsDir() && isSkillFile(c.Name()) }):
		g.kind = KindSkill
	case len(owners) > 0 && owners[0].kind == KindSkill:
		return nil
	case has(isPluginManifest):
		g.kind = KindPlugin
	case len(owners) == 0 || has(func(name string) bool { return name == ".git" }):
		g.kind = KindFiles
	default:
		return nil
	}
	return g
}

// isSkillFile ignores case, as the file systems of macOS and Windows do.
func isSkillFile(name string) bool { return strings.EqualFold(name, skillpack.SkillFile) }

func isPluginManifest(name string) bool {
	return strings.HasPrefix(name, ".") && strings.HasSuffix(name, "-plugin") || name == "gemini-extension.json"
}

func own(owners []*group, name string, file fs.DirEntry, repository bool) {
	for _, g := range owners {
		relative := paths.Rel(g.dir, name)
		if g.count++; g.count <= skillpack.MaxSkillFiles || isSkillFile(relative) {
			g.files = append(g.files, listed{path: relative, DirEntry: file, repository: repository})
		}
	}
}

func skip(owners []*group, name, why string) {
	for _, g := range owners {
		g.unread = append(g.unread, Unread{File: paths.Rel(g.dir, name), Reason: why})
	}
}
