package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// A Skill is one built skill.
type Skill struct {
	Name   string
	Source string           // its folder in the source
	Files  []skillpack.File // by path inside the skill, SKILL.md first

	origins        map[string]*origin // by path inside the skill
	hostSpecific   bool
	needsCompiling bool // its source folder would not do in its place
}

// A builder gathers one skill's files.
type builder struct {
	*compiler
	audience
	*Skill
	language *matrix.Language
	placed   map[string]string // where each file or folder of the source goes in the skill
	taken    map[string]bool   // paths in the skill, in lower case
	queue    []placement
	size     int
}

type placement struct {
	node matrix.Node
	path string
}

func (c *compiler) skill(source *matrix.Skill, to audience) *Skill {
	b := &builder{
		compiler: c, audience: to, language: c.parts[source.Path].language,
		Skill:  &Skill{Name: source.Name, Source: source.Dir(), origins: map[string]*origin{}},
		placed: map[string]string{}, taken: map[string]bool{},
	}
	b.claim(source.Path, skillpack.SkillFile)
	b.placeCells()
	b.placeOwnFiles(source)
	b.main(source)
	b.cells()
	for i := 0; i < len(b.queue); i++ { // each file may cite more
		if b.copy(b.queue[i]); b.size > skillpack.MaxSkillBytes || i >= skillpack.MaxSkillFiles {
			c.report(tooLarge.At(skillpack.FileStart(source.Text.Path), "the skill is over the limit of %d MiB or %d files",
				skillpack.MaxSkillBytes>>20, skillpack.MaxSkillFiles))
			break
		}
	}
	b.codexPolicy(source)
	slices.SortFunc(b.Files[1:], func(x, y skillpack.File) int { return cmp.Compare(x.Path, y.Path) })
	return b.Skill
}

// claim gives a source path its place. The folders above an own file are claimed with it.
func (b *builder) claim(source, place string) {
	b.placed[source] = place
	b.taken[strings.ToLower(place)] = true
	for ; place != "." && source == path.Join(b.Skill.Source, place); source, place = path.Dir(source), path.Dir(place) {
		if _, known := b.placed[path.Dir(source)]; known {
			return
		}
		b.placed[path.Dir(source)] = path.Dir(place)
		b.taken[strings.ToLower(path.Dir(place))] = true
	}
}

func (b *builder) placeOwnFiles(source *matrix.Skill) {
	nodes, problems := b.compiler.Files.Walk(source.Dir())
	b.report(problems...)
	for _, node := range nodes {
		place := node.Path[len(source.Dir())+1:]
		if _, done := b.placed[node.Path]; !done && (b.language == nil || !strings.HasPrefix(place, "pairs/")) {
			b.enqueue(node, place)
		}
	}
}

func (b *builder) enqueue(node matrix.Node, place string) {
	if matrix.IsSkillFile(node.Path) {
		b.report(matrix.Misplaced(node, fmt.Sprintf("inside the skill %s, Codex would load this as a skill of its own", b.Name),
			"rename it, give it a folder of its own under skills/, or list it under `exclude`"))
		return
	}
	if _, done := b.placed[node.Path]; !done {
		b.claim(node.Path, place)
	}
	b.queue = append(b.queue, placement{node, place})
}

// cite copies a file or folder from elsewhere in the source into references/, and returns its place.
func (b *builder) cite(node matrix.Node) string {
	if place, ok := b.placed[node.Path]; ok {
		return place
	}
	b.needsCompiling = true
	place := "references/" + path.Base(node.Path)
	for n := 1; b.taken[strings.ToLower(place)]; n++ {
		place = "references/" + strings.Repeat("_", n-1) + strings.ReplaceAll(node.Path, "/", "-")
	}
	if !node.IsDir {
		b.enqueue(node, place)
		return place
	}
	b.claim(node.Path, place)
	files, problems := b.compiler.Files.Walk(node.Path)
	b.report(problems...)
	for _, file := range files {
		b.enqueue(file, place+file.Path[len(node.Path):])
	}
	return place
}

func (b *builder) main(source *matrix.Skill) {
	p := b.newPage(skillpack.SkillFile, source.Text)
	p.frontmatter(source.Tree, b.skillFields(source))
	p.document(b.document(source.Path))
	if source == b.Router {
		p.missingTables("languages", "phases", "classes")
	} else if b.language != nil {
		p.missingTables("cells")
	}
	b.addPage(p)
}

func (b *builder) copy(file placement) {
	if skillpack.IsMarkdown(file.path) && (b.parts[file.node.Path].Document != nil || !isAsset(file.node.Path)) {
		b.markdown(file)
		return
	}
	read, err := b.compiler.Files.Read(file.node)
	if err != nil {
		b.report(matrix.Unreadable(file.node.Label(), err)) // it goes in empty, so that links to it are not reported too
	}
	// A script's CRLF would become part of its interpreter's name.
	if ext := strings.ToLower(path.Ext(file.path)); (ext == ".yaml" || ext == ".yml" || matrix.IsScript(read.Data)) && !isAsset(file.node.Path) {
		if text := skillpack.Normalize(read.Data); skillpack.NotText(text) < 0 {
			read.Data = text
		}
	}
	read.Path = file.path
	b.add(read, copied(skillpack.NewText(file.node.Label(), read.Data)))
}

// isAsset reports whether a file lies in an assets folder, where everything keeps its bytes.
func isAsset(source string) bool {
	top, rest, _ := strings.Cut(source, "/")
	if slices.Contains(matrix.Folders, top) && top != "router" {
		_, source, _ = strings.Cut(rest, "/") // a skill may itself be named assets
	}
	return strings.Contains("/"+source, "/assets/")
}

func (b *builder) markdown(file placement) {
	doc := b.document(file.node.Path)
	known := b.parts[file.node.Path]
	p := b.newPage(file.path, doc.text)
	if known.Document == nil {
		p.source(doc.text, 0, doc.body)
	}
	p.document(doc)
	if known.standard != nil {
		p.standard(known.standard)
	}
	b.addPage(p)
}

func (b *builder) addPage(p *page) {
	if p.overflown && len(p.parts) > 0 {
		p.out, p.parts = p.out[:min(len(p.out), p.parts[0].start)], nil // lint has nothing to add about the flood
	}
	b.add(skillpack.File{Path: p.path, Data: p.out}, &p.origin)
}

func (b *builder) add(file skillpack.File, from *origin) {
	b.Files = append(b.Files, file)
	b.origins[file.Path] = from
	b.size += len(file.Data)
}
