package check

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

// judgeAnchor looks for a fragment in the file at name, which is f if that is at hand.
func (s *skill) judgeAnchor(name string, f *file, fragment string) *flaw {
	fragment = strings.TrimPrefix(strings.ToLower(fragment), "user-content-")
	isLine := strings.HasPrefix(fragment, "l") && strings.Trim(fragment, "lc-0123456789") == ""
	if fragment == "" || fragment == "top" || isLine || isPlaceholder(fragment) || !skillpack.IsMarkdown(name) {
		return nil
	}
	anchors := s.anchorsOf(name, f, fragment)
	if anchors == nil || anchors[fragment] || anchors[markdown.Slug(fragment)] {
		return nil
	}
	problem := &flaw{rule: &deadAnchor, message: fmt.Sprintf("%s has no heading for #%s", name, fragment)}
	if len(anchors) < 500 && len(s.Notes) < maxRepeats {
		if best := skillpack.Suggest(fragment, slices.Sorted(maps.Keys(anchors))); best != "" {
			problem.hint = "did you mean #" + best + "?"
		}
	}
	return problem
}

// fileAnchors are the fragments that lead somewhere in one file.
type fileAnchors struct {
	known    map[string]bool // nil for a file that cannot be read whole, which is reported in its own turn
	complete bool
}

// anchorsOf returns enough of a file's anchors to tell whether it has fragment, or nil.
func (s *skill) anchorsOf(name string, f *file, fragment string) map[string]bool {
	found := s.index.anchors[name]
	if found.complete || found.known[fragment] {
		return found.known
	}
	if name == s.Main {
		f = s.main.file
	} else if _, listed := s.index.names[name]; f == nil && listed {
		if data, err := s.Read(name); err == nil {
			f = markdownFile(name, data, new([]*Note))
		}
	}
	if f != nil && found.known == nil {
		found.known = f.plainAnchors()
	}
	if !found.known[fragment] {
		if found = (fileAnchors{complete: true}); f != nil && f.outline().TooComplex < 0 {
			found.known = f.outline().Anchors()
		}
	}
	s.index.anchors[name] = found
	return found.known
}

// plainAnchors returns the anchors of the headings that need no parsing, which are all that most tables of contents name.
func (f *file) plainAnchors() map[string]bool {
	known := map[string]bool{}
	if bytes.Contains(f.Data, []byte("<!--")) {
		return known
	}
	fences, _, _ := f.scanFences()
	for at := range f.each('#') {
		if at > 0 && f.Data[at-1] != '\n' || covers(fences, at) {
			continue
		}
		line, _, _ := bytes.Cut(f.Data[at:], []byte("\n"))
		if text := bytes.TrimLeft(line, "#"); bytes.HasPrefix(text, []byte(" ")) && !bytes.ContainsAny(text, "[<;#") {
			known[markdown.Slug(string(text))] = true
		}
	}
	return known
}
