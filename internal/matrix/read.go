package matrix

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/skillpack"
)

// A reader fills a source from its files, and keeps going after a mistake so
// that one run reports them all.
type reader struct {
	*Source
	mu       sync.Mutex
	problems skillpack.Findings
}

func read(source *Source) skillpack.Findings {
	r := &reader{Source: source}
	r.Plain = parallel.Map(r.allPlainSkillFiles(), r.plainSkill)
	if file, ok := skillFile(r.list("router")); ok {
		r.Router = &Skill{}
		r.matrixSkill(file, r.Router, r.Router)
	}
	r.Phases = parallel.Map(r.skillFiles("phases"), r.phase)
	slices.SortStableFunc(r.Phases, func(a, b *Phase) int { return cmp.Compare(a.Order, b.Order) })
	r.Classes = parallel.Map(r.documents("vuln-classes"), r.class)
	r.Languages = parallel.Map(r.skillFiles("languages"), r.language)
	r.Standards = parallel.Map(r.documents("standards"), r.standard)
	r.Agents = parallel.Map(r.documents("agents"), r.agent)
	r.Scanners = parallel.Map(r.documents("scanners"), r.scanner)
	r.connect()
	return r.problems
}

func (r *reader) report(problems ...skillpack.Finding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.problems = append(r.problems, problems...)
}

func (r *reader) list(dir string) []Node {
	nodes, problems := r.Files.List(dir)
	r.report(problems...)
	return nodes
}

// IsSkillFile reports whether a source's file is a SKILL.md, in any letter case.
func IsSkillFile(name string) bool { return strings.EqualFold(path.Base(name), skillpack.SkillFile) }

func skillFile(nodes []Node) (Node, bool) {
	i := slices.IndexFunc(nodes, func(n Node) bool { return !n.IsDir && IsSkillFile(n.Path) })
	if i < 0 {
		return Node{}, false
	}
	return nodes[i], true
}

func (r *reader) allPlainSkillFiles() (files []Node) {
	for i, folder := range r.Config.Skills {
		if r.plainSkillFiles(folder) == nil && !r.excluded(folder) {
			r.report(unknownReference.At(r.Config.Tree.At("skills", i), "the source has no skill in %s", folder).
				WithHint("give a folder with a SKILL.md at any depth"))
		}
	}
	for _, folder := range r.Files.skillFolders() {
		files = append(files, r.plainSkillFiles(folder)...)
	}
	slices.SortFunc(files, func(a, b Node) int { return slices.Compare(strings.Split(a.Path, "/"), strings.Split(b.Path, "/")) })
	return slices.Compact(files)
}

// plainSkillFiles finds skills at any depth, since many repositories group theirs in folders.
func (r *reader) plainSkillFiles(dir string) []Node {
	nodes := r.list(dir)
	if file, ok := skillFile(nodes); ok && dir == "skills" {
		r.report(Misplaced(file, "a skill needs a folder of its own", "move it to skills/NAME/SKILL.md"))
	} else if ok {
		return []Node{file}
	}
	folders := slices.DeleteFunc(nodes, func(n Node) bool { return !n.IsDir })
	return slices.Concat(parallel.Map(folders, func(n Node) []Node { return r.plainSkillFiles(n.Path) })...)
}

func (r *reader) skillFiles(dir string) (files []Node) {
	for _, folder := range r.list(dir) {
		nodes := r.list(folder.Path)
		if file, ok := skillFile(nodes); ok {
			files = append(files, file)
		} else if len(nodes) > 0 {
			r.report(Misplaced(folder, "the folder has no SKILL.md, so nothing in it is built", "add one, or exclude the folder"))
		}
	}
	return files
}

func isDocument(node Node) bool {
	return !node.IsDir && skillpack.IsMarkdown(node.Path) && !strings.EqualFold(stem(node.Path), "README")
}

func (r *reader) documents(dir string) []Node {
	return slices.DeleteFunc(r.list(dir), func(n Node) bool { return !isDocument(n) })
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Text reads a Markdown file as clean text, however it was saved. On a problem
// the text is empty.
func (f *Files) Text(node Node) (*skillpack.Text, skillpack.Findings) {
	file, err := f.Read(node)
	if err != nil {
		return skillpack.NewText(node.Label(), nil), skillpack.Findings{Unreadable(node.Label(), err)}
	}
	text := skillpack.NewText(node.Label(), skillpack.Normalize(file.Data))
	if bad := skillpack.NotText(text.Data); bad >= 0 {
		return skillpack.NewText(node.Label(), nil), skillpack.Findings{decode.NotUTF8(text, bad)}
	}
	return text, nil
}

// document reads a file. If its frontmatter is broken, ok is false and the tree is empty.
func (r *reader) document(node Node) (doc Document, ok bool) {
	doc = Document{ID: stem(node.Path), Path: node.Path}
	if IsSkillFile(node.Path) {
		doc.ID = path.Base(doc.Dir())
	}
	var problems skillpack.Findings
	if doc.Text, problems = r.Files.Text(node); problems == nil {
		doc.Tree, doc.Body, problems = decode.Frontmatter(doc.Text)
	}
	if problems != nil {
		r.report(problems...)
		doc.Tree, _ = decode.Parse(doc.Text, 0, 0)
		doc.Broken = true
	}
	return doc, !doc.Broken
}

// fill reads a matrix file's frontmatter into out, which must hold doc.
func (r *reader) fill(node Node, doc *Document, out any, required []string, also ...string) {
	var ok bool
	if *doc, ok = r.document(node); !ok {
		return
	}
	if problems := doc.Tree.Into(out, also...); problems != nil {
		r.report(problems...)
		doc.Broken = true
		return
	}
	r.require(doc, required...)
}

// require reports keys that are missing, and text that a comment has cut short.
func (r *reader) require(doc *Document, keys ...string) {
	for _, key := range keys {
		switch value := doc.Tree.Find(key); {
		case value == nil || len(value.Content) == 0 && (strings.TrimSpace(value.Value) == "" || value.ShortTag() == "!!null"):
			r.report(decode.Rule.At(doc.Tree.At(key), "%s is missing", key).WithHint("give the frontmatter a `%s`", key))
			doc.Broken = true
		case value.Style == 0 && value.LineComment != "" && (key == "description" || key == "title"):
			r.report(decode.Rule.At(doc.Tree.At(key), `YAML cuts the %s at " #", and the rest would be lost`, key).
				WithHint("quote the value, or move the comment to a line of its own"))
		}
	}
}

func (r *reader) prefixed(id string) string {
	return cmp.Or(r.Config.Prefix, r.Config.Name) + "-" + id
}
