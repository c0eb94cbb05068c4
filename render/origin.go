package render

import (
	"sort"

	"github.com/skillpack/skillpack/skillpack"
)

// An origin says where each byte of a built file came from.
type origin struct {
	text     *skillpack.Text // the file's main source
	segments []segment
	parts    []span
}

// A segment starts at an offset of the built file. Generated text stands for all of start to end.
type segment struct {
	at, start, end int
	text           *skillpack.Text
	generated      bool
}

type span struct {
	label      string
	depth      int
	start, end int
}

func copied(text *skillpack.Text) *origin {
	return &origin{text: text, segments: []segment{{text: text, end: len(text.Data)}}}
}

// Origin returns the place in the source that gave length bytes at an offset
// of one of the skill's files.
func (s *Skill) Origin(file string, offset, length int) skillpack.Location {
	o, ok := s.origins[file]
	if !ok {
		o, offset = s.origins[skillpack.SkillFile], 0
	}
	i := sort.Search(len(o.segments), func(i int) bool { return o.segments[i].at > offset }) - 1
	if i < 0 {
		return skillpack.FileStart(o.text.Path)
	}
	from := o.segments[i]
	if from.generated {
		return from.text.Locate(from.start, from.end)
	}
	start := from.start + offset - from.at
	return from.text.Locate(start, start+length)
}

// A Part is text that an include, a table or a pair put into a built file.
type Part struct {
	Label string
	Depth int // how many parts hold it
	Text  []byte
}

// Parts returns the parts of one of the skill's files, in order.
func (s *Skill) Parts(file string) (parts []Part) {
	for _, built := range s.Files {
		if built.Path != file {
			continue
		}
		for _, part := range s.origins[file].parts {
			parts = append(parts, Part{part.label, part.depth, built.Data[part.start:max(part.start, min(part.end, len(built.Data)))]})
		}
	}
	return parts
}
