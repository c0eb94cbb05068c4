package render

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

var errLeaves = errors.New("it is outside the source")

// way returns the relative path from one file to another in the same tree.
func way(from, to string) string {
	relative, _ := filepath.Rel(path.Dir(from), to) // it fails only between trees
	return filepath.ToSlash(relative)
}

// resolve returns the source path that a relative path in a document stands for.
// A document that is reached through a symbolic link may count from where it really is.
func (c *compiler) resolve(doc *document, target string) string {
	name := path.Join(path.Dir(doc.path), target)
	if _, err := c.Files.Stat(name); errors.Is(err, fs.ErrNotExist) {
		node, _ := c.Files.Stat(doc.path) // it has been read
		beside := path.Join(path.Dir(node.RealPath()), target)
		if _, err := c.Files.Stat(beside); err == nil {
			return beside
		}
	}
	return name
}

// find returns the node at name, which is what target resolves to.
func (c *compiler) find(target, name string) (matrix.Node, error) {
	if path.IsAbs(target) || name == ".." || strings.HasPrefix(name, "../") {
		return matrix.Node{}, errLeaves
	}
	return c.Files.Stat(name)
}

func (c *compiler) notFound(at skillpack.Location, kind string, doc *document, target string, err error) skillpack.Finding {
	if errors.Is(err, errLeaves) || errors.Is(err, matrix.ErrOutside) {
		return outsideSource.At(at, "the %s leads out of the source: %s", kind, target).WithHint("move the file into the source, or give a URL")
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return deadLink.At(at, "cannot use %s: %v", target, err)
	}
	finding := deadLink.At(at, "dead %s: %s does not exist", kind, target)
	if strings.Contains(target, `\`) {
		return finding.WithHint("put / between folders")
	}
	for dir := path.Dir(doc.path); dir != "."; dir = path.Dir(dir) {
		if _, err := c.Files.Stat(path.Join(path.Dir(dir), target)); err == nil {
			return finding.WithHint("a path counts from this file's folder: did you mean %q?", way(doc.path, path.Join(path.Dir(dir), target)))
		}
	}
	if moved := c.namesake(doc, path.Base(target)); moved != "" {
		return finding.WithHint("did you mean %q?", moved)
	}
	nodes, _ := c.Files.List(path.Join(path.Dir(doc.path), path.Dir(target))) // only for a suggestion
	var names []string
	for _, node := range nodes {
		names = append(names, path.Base(node.Path))
	}
	if near := skillpack.Suggest(path.Base(target), names); near != "" {
		return finding.WithHint("did you mean %q?", path.Join(path.Dir(target), near))
	}
	return finding.WithHint("give a path from this file's folder; put an example of a link in backticks")
}

// namesake returns the way from a document to a file with that name elsewhere in its skill, or "".
func (c *compiler) namesake(doc *document, name string) string {
	dir := path.Dir(doc.path)
	for dir != "." && c.skillDirs[dir] == nil {
		dir = path.Dir(dir)
	}
	if dir == "." || matrix.IsSkillFile(name) {
		return ""
	}
	files, _ := c.Files.Walk(dir) // only for a suggestion
	for _, file := range files {
		if path.Base(file.Path) == name {
			return way(doc.path, file.Path)
		}
	}
	return ""
}

// link returns the replacement of a link or of its destination. A link that
// becomes words is replaced whole; one that leads to a file keeps its text.
func (p *page) link(doc *document, m mark) (replacement string, changed bool) {
	target, _, _ := markdown.LocalTarget(m.link.Target)
	source := p.resolve(doc, target)
	place, placed := p.placed[source]
	if placed = placed && !path.IsAbs(target); placed && (place != skillpack.SkillFile || p.placed[doc.path] == strings.TrimPrefix(doc.path, p.Skill.Source+"/")) {
		return p.destination(doc, m, place)
	}
	node, err := p.find(target, source)
	name := p.compiler.parts[source].name
	if skill := p.skillDirs[source]; skill != nil {
		name = skill.Name
	}
	switch at := func() skillpack.Location { return doc.text.Locate(m.at.Start, m.at.End) }; {
	case errors.Is(err, matrix.ErrExcluded):
		return inWords(doc, m, ""), true
	case err == nil && name != "":
		return inWords(doc, m, name), true
	case m.kind == wholeLink:
	case err != nil && strings.ContainsAny(target, "{$"):
		// A host's variable or a template's blank: lint knows which.
	case err != nil:
		p.report(p.notFound(at(), "link", doc, target, err))
		return "#", true // so that lint does not report it again
	case p.path == "":
		p.report(deadLink.At(at(), "a subagent is one file, so %s cannot go with it", target).WithHint("include it, or link to a skill that cites it"))
	case node.IsDir && p.holdsSkill(source):
		p.report(deadLink.At(at(), "the folder %s holds skills, so it cannot be copied into one", target).WithHint("link to one skill or file"))
		return "#", true
	case matrix.IsSkillFile(node.Path):
		p.cite(node) // which refuses it
		return "#", true
	default:
		return p.destination(doc, m, p.cite(node))
	}
	return "", false
}

// defined returns a definition's destination, fit to stand between parentheses.
func (p *page) defined(doc *document, definition markdown.Link) string {
	at := definition.Destination
	written := string(doc.text.Data[at.Start:at.End])
	if target, _, _ := markdown.LocalTarget(definition.Target); target != "" {
		if rewritten, changed := p.link(doc, mark{Span: at, kind: destination, link: definition, at: at}); changed {
			written = rewritten
		}
	}
	if strings.ContainsAny(written, " ()") {
		return "<" + written + ">"
	}
	return written
}

func (c *compiler) holdsSkill(folder string) bool {
	for dir := range c.skillDirs {
		if folder == "." || strings.HasPrefix(dir, folder+"/") {
			return true
		}
	}
	return false
}

// destination keeps the author's spelling wherever it still leads to the place.
func (p *page) destination(doc *document, m mark, place string) (string, bool) {
	target, _, _ := markdown.LocalTarget(m.link.Target)
	if m.kind == wholeLink || path.Join(path.Dir(p.path), target) == place {
		return "", false
	}
	written, suffix := string(doc.text.Data[m.Start:m.End]), ""
	if i := strings.IndexByte(written, '#'); i >= 0 {
		suffix = written[i:]
	}
	return p.linkTo(place) + suffix, true
}

// linkTo leaves letters of any script as they are, since a model opens the path that it reads.
func (p *page) linkTo(place string) string {
	var link strings.Builder
	for _, r := range way(p.path, place) {
		if r == '/' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) {
			link.WriteRune(r)
		} else {
			link.WriteString(strings.ReplaceAll(url.QueryEscape(string(r)), "+", "%20"))
		}
	}
	return link.String()
}

// inWords turns a link into its text, with the name of the skill that it led to, if any.
func inWords(doc *document, m mark, name string) string {
	switch m.link.Kind {
	case markdown.Definition:
		return ""
	case markdown.Attribute:
		return "#"
	}
	label := linkText(string(doc.text.Data[m.Start:m.End]))
	if name == "" {
		return label
	}
	if plain := strings.ToLower(strings.Trim(label, "`*_")); plain == "" || plain == name || strings.HasSuffix(name, "-"+plain) ||
		strings.HasSuffix(plain, "skill.md") || strings.Contains(plain, "](") {
		return "`" + name + "`"
	}
	return label + " (`" + name + "`)"
}

func linkText(link string) string {
	link = strings.TrimPrefix(link, "!")
	for i, depth := 0, 0; i < len(link); i++ {
		switch link[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return link[1:i]
			}
		}
	}
	return ""
}
