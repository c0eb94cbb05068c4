package check

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// An index answers what a skill's folder holds.
type index struct {
	folder  *Folder
	names   map[string]bool   // true for a folder
	folded  map[string]string // by fold of the name; made on the first miss
	beyond  map[string]bool   // what Folder.Exists has answered
	anchors map[string]fileAnchors
}

func newIndex(folder *Folder) *index {
	x := &index{
		folder: folder, names: make(map[string]bool, 2*len(folder.Files)), beyond: map[string]bool{},
		anchors: map[string]fileAnchors{},
	}
	x.names["."] = true
	for _, name := range folder.Files {
		x.names[name] = false
		for dir := path.Dir(name); !x.names[dir]; dir = path.Dir(dir) {
			x.names[dir] = true
		}
	}
	return x
}

// find returns a file's or a folder's name as it is really spelt, or "".
func (x *index) find(name string) string {
	if _, ok := x.names[name]; ok {
		return name
	}
	if x.folded == nil {
		x.folded = make(map[string]string, len(x.names))
		for known := range x.names {
			x.folded[fold(known)] = max(known, x.folded[fold(known)])
		}
	}
	if known := x.folded[fold(name)]; known != "" {
		if norm.NFC.String(known) == norm.NFC.String(name) { // macOS stores accents apart from their letters
			return name
		}
		return known
	}
	exists, asked := x.beyond[name]
	if !asked && len(x.beyond) < maxLookups {
		exists = x.folder.Exists(name)
		x.beyond[name] = exists
	}
	if exists {
		return name
	}
	return ""
}

// maxLookups bounds the questions that one skill's links put to the disk.
const maxLookups = 5000

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// similar returns the file that a missing one was most likely moved or renamed to, or "".
func (x *index) similar(name string) string {
	stem := func(name string) string {
		return strings.ReplaceAll(strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))), "_", "-")
	}
	want := stem(name)
	for _, known := range x.folder.Files[:min(len(x.folder.Files), 500)] {
		if stem(known) == want {
			return known
		}
	}
	return ""
}
