// Package skillpack is the model that every feature shares: a skill held in
// memory, the rules that judge it and the findings that they report.
package skillpack

import (
	"path"
	"strings"
)

// SkillFile is the name of the file that makes a folder a skill.
const SkillFile = "SKILL.md"

// A File is one file, read into memory.
type File struct {
	Path       string // slash-separated, relative to the skill or tree that holds it
	Data       []byte
	Executable bool
}

// A Skill is a folder with a SKILL.md.
type Skill struct {
	Path  string // the folder, slash-separated
	Files []File
}

// File returns the file at name, or nil.
func (s *Skill) File(name string) *File {
	for i := range s.Files {
		if s.Files[i].Path == name {
			return &s.Files[i]
		}
	}
	return nil
}

// IsMarkdown reports whether name has a Markdown extension, in any letter case.
func IsMarkdown(name string) bool {
	ext := path.Ext(name)
	return strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}
