package scope

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/review/internal/outline"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// A unit is a function, a statement outside any function, or one that registers
// an entry point. That one stands alone, so that a new route reaches only its
// own handler and not those of all its neighbours.
type unit struct {
	file           string
	function       bool
	lines          []int
	uses           map[use]bool
	locals         map[string]bool
	calls, callers []*unit
}

type graph struct {
	units    map[string][]*unit // by file
	named    map[string][]*unit
	inFolder map[[2]string][]*unit          // by name and folder
	inPlace  map[[2]string][]*unit          // by name and a word of its file's or folder's name
	entries  map[string]*unit               // by surface
	imports  map[string]map[string][]string // by file and by each word of an import: all the words of that import
}

func newGraph(tree *repo.Tree, p *profile.Profile) *graph {
	g := &graph{
		units: map[string][]*unit{}, named: map[string][]*unit{}, inFolder: map[[2]string][]*unit{}, inPlace: map[[2]string][]*unit{},
		entries: map[string]*unit{}, imports: map[string]map[string][]string{},
	}
	surfaces := map[string][]profile.Surface{}
	for _, s := range p.Surfaces {
		surfaces[s.File] = append(surfaces[s.File], s)
	}
	for _, source := range p.Sources {
		// The profile has just read the file. If it is gone now, nothing calls it.
		if data, err := tree.Read(source.Path, skillpack.MaxFileBytes); err == nil {
			g.addFile(source.Path, outline.Of(string(skillpack.Normalize(data))), surfaces[source.Path])
		}
	}
	for _, units := range g.units {
		for _, u := range units {
			for use := range u.uses {
				u.dependOn(g.resolve(use, u)...)
			}
		}
	}
	return g
}

func (u *unit) dependOn(others ...*unit) {
	for _, other := range others {
		u.calls, other.callers = append(u.calls, other), append(other.callers, u)
	}
}

var (
	assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^=(]*?(\w+)\s*(?::[^=]*)?=[^=]`) })
	parameters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(,] ?(\w+)(?: [\w*\[]|:)`) })
	importing  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:import|from|use|package)\b|\brequire\b`) })
)

func (g *graph) addFile(name string, o *outline.Outline, surfaces []profile.Surface) {
	add := func(defines string) *unit {
		u := &unit{file: name, uses: map[use]bool{}, locals: map[string]bool{defines: true}}
		g.units[name] = append(g.units[name], u)
		if defines != "" {
			g.define(defines, u)
		}
		return u
	}
	owners := make([]*unit, len(o.Lines)+1)
	for _, f := range o.Functions {
		u := add(f.Name)
		u.function = true
		for _, parameter := range parameters().FindAllStringSubmatch(o.Line(f.Head), -1) {
			u.locals[parameter[1]] = true
		}
		for n := f.First; n <= f.Last; n++ {
			owners[n] = u
		}
	}
	// Guards are set up around a route: in the function that registers it, or at the top of its file.
	topLevel := add("")
	for _, s := range surfaces {
		n := min(s.Line, len(o.Lines))
		// A function that is declared as an entry point is its own handler.
		if f, inFunction := o.Function(n); !inFunction || n > f.Head {
			u := add("")
			if inFunction {
				u.dependOn(owners[f.Head])
			}
			for last := o.End(n); last >= n; last-- {
				owners[last] = u
			}
		}
		g.entries[s.ID] = owners[n]
		owners[n].dependOn(topLevel)
	}
	g.imports[name] = map[string][]string{}
	statement := topLevel
	for n := 1; n <= len(o.Lines); n++ {
		line := o.Line(n)
		switch code := strings.TrimSpace(line); {
		case owners[n] != nil:
			owners[n].read(n, code)
		case code == "" || isComment(code):
		case importing().MatchString(line):
			g.addImport(name, o.Lines[n-1:o.End(n)])
			n = o.End(n)
		default:
			if m := assignment().FindStringSubmatch(line); m != nil {
				statement = add(m[1])
			} else if code == line && !strings.ContainsAny(code[:1], "})]") {
				statement = topLevel
			}
			statement.read(n, code)
		}
	}
}

// addImport takes an import of several lines as one, unless each line names a path of its own.
func (g *graph) addImport(file string, lines []string) {
	if strings.TrimSpace(lines[0]) != "import (" {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		all := words(line)
		for _, word := range all {
			g.imports[file][word] = append(g.imports[file][word], all...)
		}
	}
}

// resolve returns what a name may stand for. One as common as New counts only
// where an import or the folder ties it down.
func (g *graph) resolve(name use, from *unit) []*unit {
	found := g.named[name.word]
	if len(found) == 0 || !name.member && from.locals[name.word] {
		return nil
	}
	root := name.word
	if name.member {
		root = name.of
	}
	if imported := g.imports[from.file][root]; imported != nil && !from.locals[root] {
		// A package may pass on a name from one of its files, which no import then names.
		if len(found) == 1 && slices.ContainsFunc(words(path.Dir(found[0].file)), func(part string) bool { return slices.Contains(imported, part) }) {
			return found
		}
		return g.namedBy(name.word, imported...)
	}
	beside := g.inFolder[[2]string{name.word, path.Dir(from.file)}]
	const few = 3
	switch {
	case !name.member && len(beside) > 0:
		return beside
	case len(found) <= few:
		return found
	}
	return slices.Concat(beside, g.namedBy(name.word, name.of))
}

// namedBy returns the definitions of a word whose file or folder is among some names.
func (g *graph) namedBy(word string, names ...string) []*unit {
	var found []*unit
	for _, name := range names {
		found = append(found, g.inPlace[[2]string{word, strings.ToLower(name)}]...)
	}
	return found
}

func (g *graph) define(word string, u *unit) {
	folder := path.Dir(u.file)
	g.named[word] = append(g.named[word], u)
	g.inFolder[[2]string{word, folder}] = append(g.inFolder[[2]string{word, folder}], u)
	places := words(strings.ToLower(path.Base(folder) + " " + strings.TrimSuffix(path.Base(u.file), path.Ext(u.file))))
	for _, place := range slices.Compact(places) {
		g.inPlace[[2]string{word, place}] = append(g.inPlace[[2]string{word, place}], u)
	}
}
