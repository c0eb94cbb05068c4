package check

import (
	"cmp"
	"path"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/tokens"
	"github.com/skillpack/skillpack/lint/internal/header"
	"github.com/skillpack/skillpack/skillpack"
)

// A Folder is a skill's files, on disk or in memory. Names are relative to it.
type Folder struct {
	Path  string
	Main  string   // SKILL.md, as it is spelt
	Files []string // every file, but those of skills nested in it
	Read  func(name string) ([]byte, error)
	// Exists looks beyond Files: at what is ignored, behind a symbolic link, or outside the folder.
	Exists func(name string) bool

	Linked bool // Main is a symbolic link
	Behind bool // the folder was reached through one, and may be anywhere
	Place
}

// A Result is all that was learnt of one skill.
type Result struct {
	Name           string
	NameAt         skillpack.Location
	Outcomes       map[*hosts.Host]hosts.Outcome
	Listed         map[*hosts.Host]int // the characters that it adds to each host's listing
	Metadata, Body int                 // tokens
	References     map[string]int      // tokens, with Settings.Detail
	Text           string              // the body, with Settings.Detail
	Notes          []*Note
	Fix            *Fix
}

// A skill is one Folder under check.
type skill struct {
	*Folder
	*Settings
	Result
	main  *document
	index *index
	// disowned holds the dead-path messages for the files that the text has the model make, or gives to another.
	disowned map[string]bool
}

// Skill applies every rule that concerns one skill.
func Skill(folder *Folder, settings *Settings) Result {
	s := &skill{Folder: folder, Settings: settings}
	s.Name, s.NameAt = path.Base(s.Path), skillpack.FileStart(s.pathOf(s.Main))
	s.Outcomes = map[*hosts.Host]hosts.Outcome{hosts.Claude: hosts.Unchecked, hosts.Codex: hosts.Unchecked}
	data, ok := s.read(s.Main)
	if !ok {
		return s.Result
	}
	s.main = newDocument(s.pathOf(s.Main), data, &s.Notes)
	s.checkSyntax(data)
	if s.main.Fields != nil {
		s.checkName()
		s.checkFields()
	}
	s.explainOutcomes()
	s.checkPlace()
	if s.Linked || s.Behind {
		s.Fix = nil
		WithdrawFix(s.Notes)
	}
	if s.Linked {
		s.hideLinkedText()
	}
	s.measure()
	s.checkExamples()
	s.checkSidecar()
	s.checkFiles()
	return s.Result
}

func (s *skill) pathOf(name string) string { return path.Join(s.Path, name) }

func (s *skill) read(name string) ([]byte, bool) {
	data, err := s.Read(name)
	if err != nil {
		s.Notes = append(s.Notes, Unread(s.pathOf(name), err))
	}
	return data, err == nil
}

// hideLinkedText keeps a link to some other file, such as a key, from getting that file printed.
func (s *skill) hideLinkedText() {
	if s.main.Description() == "" {
		for _, note := range s.Notes {
			note.Excerpt = skillpack.Excerpt{}
		}
		s.main.body = len(s.main.Data)
	}
}

func (s *skill) measure() {
	description := s.main.Description()
	body := skillpack.Normalize(s.main.Data[s.main.body:])
	if s.Body = tokens.Count(body); s.Detail {
		s.Text = string(body)
	}
	s.Metadata = tokens.Count([]byte(s.Name)) + tokens.Count([]byte(description))
	s.Listed = map[*hosts.Host]int{}
	for _, host := range hosts.All {
		if s.Outcomes[host] != hosts.Dropped {
			s.Listed[host] = host.Listed(s.Name, s.main.Fields)
		}
	}
	if !s.main.Has(header.Limit) { // or else where the body starts is not known
		s.checkSize()
	}
}

// checkFiles checks the Markdown of the skill, one file at a time.
func (s *skill) checkFiles() {
	if len(s.Files) > skillpack.MaxSkillFiles {
		s.main.report(overLimit, 0, 0, "the skill's other files were not checked: it is over the limit of 20,000 files")
		return
	}
	s.index, s.disowned = newIndex(s.Folder), map[string]bool{}
	s.checkMarkdown(s.Main, s.main.file)
	total := 0
	for _, name := range s.Files {
		if name == s.Main || !skillpack.IsMarkdown(name) {
			continue
		}
		data, ok := s.read(name)
		if total += len(data); total > skillpack.MaxSkillBytes {
			s.main.report(overLimit, 0, 0, "%s and later files were not checked: the skill is over the limit of 256 MiB", name)
			return
		}
		if ok {
			f := markdownFile(s.pathOf(name), data, &s.Notes)
			s.checkReferenceSize(name, f)
			s.checkMarkdown(name, f)
		}
	}
	s.dropDisowned()
	s.checkReach()
}

func markdownFile(path string, data []byte, notes *[]*Note) *file {
	f := newFile(path, skillpack.Decode(data), notes)
	split, _ := skillpack.SplitFrontmatter(f.Data) // with none, the body starts at 0
	f.body = split.Body
	return f
}

// A document is a file with frontmatter: a SKILL.md or a subagent.
type document struct {
	*file
	*header.Header
}

func newDocument(path string, data []byte, notes *[]*Note) *document {
	h := header.Read(data)
	d := &document{newFile(path, h.Text, notes), h}
	d.body = h.Body
	return d
}

// reportKey notes a finding at a top-level key, or at the top of the file if it has no such key.
func (d *document) reportKey(rule skillpack.Rule, name, format string, args ...any) *Note {
	start, end := 0, len(d.Data)
	if key, _ := hosts.Field(d.Fields, name); key != nil {
		start, end = d.Span(key)
	}
	return d.report(rule, start, end, format, args...).about(name)
}

// reportValue notes a finding at the value of a top-level key.
func (d *document) reportValue(rule skillpack.Rule, name, format string, args ...any) *Note {
	key, value := hosts.Field(d.Fields, name)
	if value == nil || value.Line != key.Line {
		value = key
	}
	start, end := d.Span(cmp.Or(value, d.Fields))
	return d.report(rule, start, end, format, args...).about(name)
}
