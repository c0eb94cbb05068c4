package record

import (
	"fmt"
	"slices"
	"strings"
)

// A Location is a place in the reviewed repository, proven by its quote.
type Location struct {
	File   string `json:"file" jsonschema:"a path from the repository's root"`
	Line   int    `json:"line,omitempty" jsonschema:"where the quote starts; corrected if it has drifted"`
	Quote  string `json:"quote" jsonschema:"code copied exactly from that file, usually one line"`
	Note   string `json:"note,omitempty" jsonschema:"what happens here"`
	Commit string `json:"commit,omitempty" jsonschema:"a commit hash, for text that is only in git history"`
}

func (l Location) String() string {
	if l.Commit != "" {
		return fmt.Sprintf("%s:%d (commit %.10s)", l.File, l.Line, l.Commit)
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// LastLine is where the quote ends.
func (l Location) LastLine() int { return l.Line + strings.Count(l.Quote, "\n") }

// Overlap reports whether two lists of locations share a line.
func Overlap(as, bs []Location) bool {
	for i := range as {
		for j := range bs {
			a, b := &as[i], &bs[j]
			if a.File == b.File && a.Commit == b.Commit && a.Line <= b.LastLine() && b.Line <= a.LastLine() {
				return true
			}
		}
	}
	return false
}

// Join lists locations on one line.
func Join(locations []Location) string {
	var places []string
	for _, l := range locations {
		places = append(places, l.String())
	}
	return strings.Join(places, ", ")
}

// A Place is a location of a record, with the field that holds it.
type Place struct {
	Field string
	*Location
}

// Places returns every location in r, to be checked and corrected in place.
func Places(r Record) []Place {
	switch r := r.(type) {
	case *Hypothesis:
		return []Place{{"at", &r.At}}
	case *Evidence:
		return slices.Concat(listed("path", r.Path), listed("controls", r.Controls))
	case *Finding:
		if r.At != nil {
			return append(listed("also", r.Also), Place{"at", r.At})
		}
		return listed("also", r.Also)
	case *Precedent:
		return listed("rests_on", r.RestsOn)
	}
	return nil
}

func listed(field string, list []Location) []Place {
	places := make([]Place, len(list))
	for i := range list {
		places[i] = Place{fmt.Sprintf("%s[%d]", field, i), &list[i]}
	}
	return places
}
