package scope

import (
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/review/internal/outline"
	"github.com/skillpack/skillpack/review/internal/profile"
)

// A file is skimmed at once, and parsed if a walk gets to it.
type file struct {
	path, folder, language, text string
	surfaces                     []profile.Surface
	names                        []string // that it defines
	words                        sieve

	spellsOut bool             // it gets names only from its folder and from imports that spell them out
	outline   *outline.Outline // nil until it is parsed
	units     []*unit
	named     map[string][]*unit
	entries   map[string]*unit    // by surface
	imports   map[string][]string // by each word of an import: all the words of that import
}

// A unit is a function, a statement outside any function, or one that registers
// an entry point. That one stands alone, so that a new route reaches only its
// own handler and not those of all its neighbours.
type unit struct {
	file            *file
	name            string
	head            int // the line that names it, if it is a function
	lines           []int
	needs, neededBy []*unit      // by their place in the file
	uses            map[use]bool // nil until it is read
	locals          map[string]bool
}

func (u *unit) dependOn(other *unit) {
	u.needs, other.neededBy = append(u.needs, other), append(other.neededBy, u)
}

var (
	assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^=(]*?(\w+)\s*(?::[^=]*)?=[^=]`) })
	importing  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:import|from|use|package)\b`) })
	requiring  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\brequire\b`) })
)

func isImport(line string) bool {
	return importing().MatchString(line) || strings.Contains(line, "require") && requiring().MatchString(line)
}

// assigned returns the name that a line outside any function gives a value, or "".
func assigned(line string) string {
	if strings.Contains(line, "=") && !isComment(strings.TrimSpace(line)) && !isImport(line) {
		if m := assignment().FindStringSubmatch(line); m != nil {
			return m[1]
		}
	}
	return ""
}

func (f *file) skim(text string) {
	f.text, f.words = text, sieveOf(text)
	o := outline.Of(text)
	for n, functions := 1, o.Functions; n <= len(o.Lines); n++ {
		if len(functions) > 0 && functions[0].First <= n {
			f.names, n, functions = append(f.names, functions[0].Name), functions[0].Last, functions[1:]
		} else if name := assigned(o.Line(n)); name != "" {
			f.names = append(f.names, name)
		}
	}
}

func (f *file) add(name string) *unit {
	u := &unit{file: f, name: name}
	f.units, f.named[name] = append(f.units, u), append(f.named[name], u)
	return u
}

// parsed splits the file into units, unless that is done.
func (f *file) parsed() *file {
	if f.outline != nil {
		return f
	}
	o := outline.Of(f.text)
	f.outline, f.named, f.entries, f.imports = o, map[string][]*unit{}, map[string]*unit{}, map[string][]string{}
	f.spellsOut = f.modular()
	owners := make([]*unit, len(o.Lines)+1)
	for _, function := range o.Functions {
		u := f.add(function.Name)
		u.head = function.Head
		for n := function.First; n <= function.Last; n++ {
			owners[n] = u
		}
	}
	// Guards are set up around a route: in the function that registers it, or at the top of its file.
	topLevel := f.add("")
	for _, s := range f.surfaces {
		n := min(s.Line, len(o.Lines))
		// A function that is declared as an entry point is its own handler.
		if function, inFunction := o.Function(n); !inFunction || n > function.Head {
			u := f.add("")
			if inFunction {
				u.dependOn(owners[function.Head])
			}
			for last := o.End(n); last >= n; last-- {
				owners[last] = u
			}
		}
		f.entries[s.ID] = owners[n]
		owners[n].dependOn(topLevel)
	}
	statement := topLevel
	for n := 1; n <= len(o.Lines); n++ {
		line := o.Line(n)
		switch code := strings.TrimSpace(line); {
		case owners[n] != nil:
			owners[n].lines = append(owners[n].lines, n)
		case code == "" || isComment(code):
		case isImport(line):
			f.addImport(o.Lines[n-1 : o.End(n)])
			n = o.End(n)
		default:
			if name := assigned(line); name != "" {
				statement = f.add(name)
			} else if code == line && !strings.ContainsAny(code[:1], "})]") {
				statement = topLevel
			}
			statement.lines = append(statement.lines, n)
		}
	}
	return f
}

// addImport takes an import of several lines as one, unless each line names a path of its own.
func (f *file) addImport(lines []string) {
	if strings.TrimSpace(lines[0]) != "import (" {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		f.spellsOut = f.spellsOut && !strings.Contains(line, "import *") && !strings.Contains(line, `. "`)
		all := words(line)
		for _, word := range all {
			f.imports[word] = append(f.imports[word], all...)
		}
	}
}

// canUse reports whether the language lets the file use another's definition at all.
func (f *file) canUse(other *file, word string) bool {
	if f.language != other.language {
		return !f.modular() && !other.modular() // such as Kotlin and Java
	}
	return path.Ext(f.path) != ".go" || f.folder == other.folder || token.IsExported(word)
}

// mayMean reports whether a name that no import explains may be the other file's.
func (f *file) mayMean(other *file, name use) bool {
	if !f.spellsOut || f.folder == other.folder {
		return true
	}
	// A call may go through an interface, to code that the file never imports.
	return name.member && (name.called || f.imports[path.Base(other.folder)] != nil || f.imports[other.stem()] != nil)
}

func (f *file) stem() string { return strings.TrimSuffix(path.Base(f.path), path.Ext(f.path)) }

// modular reports whether the file's language has no names that are global to a program.
func (f *file) modular() bool {
	return slices.Contains([]string{".go", ".py", ".ts", ".tsx", ".mjs"}, path.Ext(f.path))
}
