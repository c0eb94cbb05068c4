package profile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// A Surface is a place where input enters, which the review must read or declare not assessed.
type Surface struct {
	ID      string `json:"id"` // readable, unique, and free of line numbers
	Kind    string `json:"kind"`
	Method  string `json:"method,omitempty"`
	Route   string `json:"route,omitempty"`
	Handler string `json:"handler,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// A Mount is a route prefix whose routes are in another file, where their paths are listed without it.
type Mount struct {
	Prefix string `json:"prefix"`
	Router string `json:"router,omitempty"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

type prefix struct {
	entry
	end  int // the last line of the block below it
	used bool
}

// resolve turns one file's matches into surfaces, with the prefixes of their groups.
func resolve(text *skillpack.Text, found []entry) (surfaces []Surface, mounts []Mount) {
	slices.SortStableFunc(found, func(a, b entry) int { return cmp.Compare(a.offset, b.offset) })
	var prefixes []*prefix
	for _, e := range found {
		if e.kind == matrix.KindPrefix {
			prefixes = append(prefixes, &prefix{entry: e, end: blockEnd(text, e.line)})
		}
	}
	for _, e := range found {
		// A class's @RequestMapping has the same form as a method's, so a route pattern may match a prefix too.
		if slices.ContainsFunc(prefixes, func(p *prefix) bool { return p.offset == e.offset && p.route == e.route }) {
			continue
		}
		s := Surface{Kind: e.kind, Method: e.method, Route: e.route, Handler: e.handler, File: text.Path, Line: e.line}
		if e.kind == "http" {
			if verb, rest, ok := strings.Cut(e.route, " "); ok && verb == httpMethods(verb) {
				e.method, e.route = verb, rest
			}
			s.Method, s.Route = httpMethods(e.method), fullRoute(e, prefixes)
		}
		surfaces = addSurface(surfaces, s)
	}
	for _, p := range prefixes {
		if !p.used && p.route != "" {
			mounts = append(mounts, Mount{fullRoute(p.entry, prefixes), p.name, text.Path, p.line})
		}
	}
	return surfaces, mounts
}

// addSurface merges what two patterns say about one registration.
func addSurface(surfaces []Surface, s Surface) []Surface {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	for i := len(surfaces) - 1; i >= 0 && surfaces[i].Line == s.Line; i-- {
		if seen := &surfaces[i]; seen.Kind == s.Kind && agree(seen.Route, s.Route) && agree(seen.Method, s.Method) {
			seen.Method, seen.Route, seen.Handler = cmp.Or(seen.Method, s.Method), cmp.Or(seen.Route, s.Route), cmp.Or(seen.Handler, s.Handler)
			return surfaces
		}
	}
	return append(surfaces, s)
}

// httpMethods reads the verbs out of spellings such as `GetMapping`, `http.MethodPut` and `["GET", "POST"]`.
func httpMethods(text string) string {
	text = strings.ToUpper(text)
	verbs := []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE"}
	return strings.Join(slices.DeleteFunc(verbs, func(verb string) bool { return !strings.Contains(text, verb) }), ",")
}

func fullRoute(e entry, prefixes []*prefix) string {
	route, routed := e.route, e.hasRoute
	var applied []*prefix
	for p := parent(e, prefixes, nil); p != nil; p = parent(p.entry, prefixes, applied) {
		applied, p.used, routed = append(applied, p), true, true
		if route == "" {
			route = p.route
		} else if p.route != "" {
			route = strings.TrimSuffix(p.route, "/") + "/" + strings.TrimPrefix(route, "/")
		}
	}
	if route == "" && routed {
		return "/"
	}
	return route
}

// parent returns the prefix that e is directly under: the nearest of its router's name, or else the innermost block.
func parent(e entry, prefixes, applied []*prefix) *prefix {
	var named, block *prefix
	for _, p := range prefixes {
		switch {
		case p.offset == e.offset || slices.Contains(applied, p):
		case p.name == "":
			if p.offset < e.offset && e.line <= p.end {
				block = p
			}
		case p.name == e.on && (p.offset < e.offset || named == nil && e.name != e.on):
			named = p
		}
	}
	return cmp.Or(named, block)
}

// blockEnd returns the last line of the indented block that follows a line. A few lines of the same depth
// may come first, such as more annotations and the class's header, but not a closing or blank one.
func blockEnd(text *skillpack.Text, line int) int {
	start, end := text.Line(line)
	depth, inside, last := indent(text.Data[start:end]), false, line
	for next := range bytes.Lines(text.Data[min(end+1, len(text.Data)):]) {
		line++
		switch content := bytes.TrimSpace(next); {
		case len(content) == 0:
		case indent(next) > depth:
			inside, last = true, line
		case inside && content[0] == ')' && bytes.IndexByte(content, ';') < 0 && isAnnotation(text.Data[start:end]):
			inside = false // That was the end of another annotation's arguments.
		case inside || !isAnnotation(text.Data[start:end]) && string(content) != "{":
			return last
		}
	}
	return last
}

func isAnnotation(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) > 0 && strings.IndexByte("@#[", line[0]) >= 0
}

func indent(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// nameSurfaces gives each surface the shortest id that no other has.
func nameSurfaces(surfaces []Surface) {
	count := map[string]int{}
	for i, s := range surfaces {
		words := []string{s.Kind, s.Method, cmp.Or(s.Route, s.Handler)}
		if s.Kind == "http" && s.Route != "" {
			words = []string{cmp.Or(s.Method, "ANY"), s.Route}
		}
		surfaces[i].ID = strings.Join(strings.Fields(strings.Join(words, " ")), " ")
		count[surfaces[i].ID]++
	}
	seen := map[string]int{}
	for i := range surfaces {
		s := &surfaces[i]
		if count[s.ID] > 1 || s.Route == "" {
			s.ID += " (" + s.File + ")"
		}
		if seen[s.ID]++; seen[s.ID] > 1 {
			s.ID = fmt.Sprintf("%s #%d", s.ID, seen[s.ID])
		}
	}
}
