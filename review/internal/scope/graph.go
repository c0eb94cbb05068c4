package scope

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/skillpack"
)

// A graph says what calls what. Only each file's names are found up front: its
// calls are read once a walk gets there, and a change reaches few files.
type graph struct {
	files       []*file
	byPath      map[string]*file
	definers    map[string][]*file // by name, once for each definition
	definitions map[string]*definitions
	callers     map[string]map[*file][]*unit // by name, and by the file whose definition they mean
}

// definitions are the files that define one name.
type definitions struct {
	all      []*file
	inFolder map[string][]*file
	inPlace  map[string][]*file // by a word of the file's or its folder's name
}

func newGraph(p *profile.Profile) *graph {
	g := &graph{
		byPath: map[string]*file{}, definers: map[string][]*file{},
		definitions: map[string]*definitions{}, callers: map[string]map[*file][]*unit{},
	}
	for _, source := range p.Sources {
		f := &file{path: source.Path, folder: path.Dir(source.Path), language: source.Language}
		g.files, g.byPath[f.path] = append(g.files, f), f
	}
	for _, s := range p.Surfaces {
		if f := g.byPath[s.File]; f != nil {
			f.surfaces = append(f.surfaces, s)
		}
	}
	skimmed := parallel.MapPerCore(g.files, func() func(*file) *file {
		var buffer bytes.Buffer
		return func(f *file) *file {
			// The profile has just read the file. If it is gone now, nothing calls it.
			data, _ := p.Tree.ReadInto(&buffer, f.path, skillpack.MaxFileBytes)
			f.skim(string(skillpack.Normalize(data)))
			return f
		}
	})
	for _, f := range skimmed {
		for _, name := range f.names {
			g.definers[name] = append(g.definers[name], f)
		}
	}
	return g
}

// callsOf returns the units that u depends on.
func (g *graph) callsOf(u *unit) []*unit {
	found := slices.Clone(u.needs)
	for name := range u.read().uses {
		for _, f := range g.resolve(name, u) {
			found = append(found, f.parsed().named[name.word]...)
		}
	}
	return found
}

// callersOf returns the units that depend on u.
func (g *graph) callersOf(u *unit) []*unit {
	if u.name != "" && g.callers[u.name] == nil {
		g.callers[u.name] = g.usersOf(u.name)
	}
	return slices.Concat(u.neededBy, g.callers[u.name][u.file])
}

func (g *graph) usersOf(word string) map[*file][]*unit {
	users, hash := map[*file][]*unit{}, hashOf(word)
	for _, f := range g.files {
		if !f.words.mayHold(hash) || !strings.Contains(f.text, word) {
			continue
		}
		for _, u := range f.parsed().units {
			if !slices.ContainsFunc(u.lines, func(n int) bool { return strings.Contains(f.outline.Line(n), word) }) {
				continue
			}
			for name := range u.read().uses {
				if name.word != word {
					continue
				}
				for _, definer := range g.resolve(name, u) {
					users[definer] = append(users[definer], u)
				}
			}
		}
	}
	return users
}

// resolve returns the files whose definition a name may stand for. Taking every
// namesake would lead from any change to nearly every file.
func (g *graph) resolve(name use, from *unit) []*file {
	return slices.DeleteFunc(slices.Clone(g.namesakes(name, from)), func(f *file) bool { return !from.file.canUse(f, name.word) })
}

// namesakes counts a name as common as New only where an import or the folder ties it down.
func (g *graph) namesakes(name use, from *unit) []*file {
	if len(g.definers[name.word]) == 0 || !name.member && from.locals[name.word] {
		return nil
	}
	found, root := g.definitionsOf(name.word), name.word
	if name.member {
		root = name.of
	}
	if imported := from.file.imports[root]; imported != nil && !from.locals[root] {
		// A package may pass on a name from one of its files, which no import then names.
		if len(found.all) == 1 && slices.ContainsFunc(words(found.all[0].folder), func(part string) bool { return slices.Contains(imported, part) }) {
			return found.all
		}
		return found.namedBy(imported...)
	}
	beside := found.inFolder[from.file.folder]
	const few = 3
	switch {
	case !name.member && len(beside) > 0:
		return beside
	case len(found.all) <= few:
		return slices.DeleteFunc(slices.Clone(found.all), func(f *file) bool { return !from.file.mayMean(f, name) })
	}
	return slices.Concat(beside, found.namedBy(name.of))
}

// namedBy returns the files whose own name or folder's is among some names.
func (d *definitions) namedBy(names ...string) []*file {
	var found []*file
	for _, name := range names {
		found = append(found, d.inPlace[strings.ToLower(name)]...)
	}
	return found
}

func (g *graph) definitionsOf(word string) *definitions {
	if d := g.definitions[word]; d != nil {
		return d
	}
	d := &definitions{g.definers[word], map[string][]*file{}, map[string][]*file{}}
	for _, f := range slices.Compact(slices.Clone(d.all)) {
		d.inFolder[f.folder] = append(d.inFolder[f.folder], f)
		places := words(strings.ToLower(path.Base(f.folder) + " " + f.stem()))
		for _, place := range slices.Compact(places) {
			d.inPlace[place] = append(d.inPlace[place], f)
		}
	}
	g.definitions[word] = d
	return d
}
