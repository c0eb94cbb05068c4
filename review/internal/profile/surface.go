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

const kindHTTP = "http"

// A block is a prefix or a function, with the lines below it.
type block struct {
	entry
	end  int // the last line
	used bool
}

// resolve turns one file's matches into routes, with the prefixes of their groups.
func resolve(text *skillpack.Text, found []entry) *routing {
	slices.SortStableFunc(found, func(a, b entry) int { return cmp.Compare(a.offset, b.offset) })
	r := &routing{file: text.Path}
	var prefixes, functions []*block
	var entries []entry
	for _, e := range found {
		switch e.kind {
		case matrix.KindPrefix:
			prefixes = append(prefixes, &block{entry: e, end: blockEnd(text, e.line)})
		case matrix.KindRouter:
			functions = append(functions, &block{entry: e, end: blockEnd(text, e.line)})
		case matrix.KindImport:
			r.imports = append(r.imports, e)
		default:
			entries = append(entries, e)
		}
	}
	place := func(e entry) (one route) {
		one.Route, one.root, one.routed = fullRoute(e, prefixes)
		if i, _ := slices.BinarySearchFunc(functions, e.offset, func(f *block, offset int) int { return f.offset - offset }); i > 0 && e.line <= functions[i-1].end {
			one.function = &functions[i-1].entry
		}
		return one
	}
	for _, e := range entries {
		// A class's @RequestMapping has the same form as a method's, so a route pattern may match a prefix too.
		if slices.ContainsFunc(prefixes, func(p *block) bool { return p.offset == e.offset && p.route == e.route }) {
			continue
		}
		one := route{Surface: Surface{Method: e.method, Route: e.route}}
		if e.kind == kindHTTP {
			if verb, rest, ok := strings.Cut(e.route, " "); ok && verb == httpMethods(verb) {
				e.method, e.route = verb, strings.TrimSpace(rest)
			}
			one = place(e)
			one.Method = httpMethods(e.method)
		}
		one.Kind, one.Handler, one.File, one.Line = e.kind, e.handler, text.Path, e.line
		r.add(one)
	}
	placed := make([]route, len(prefixes))
	for i, p := range prefixes {
		if !p.used {
			placed[i] = place(p.entry)
		}
	}
	for i, p := range prefixes {
		if !p.used {
			r.mounts = append(r.mounts, mount{Mount: Mount{placed[i].Route, p.name, text.Path, p.line}, member: placed[i].member, module: p.module, silent: p.route == ""})
		}
	}
	return r
}

// add merges what two patterns say about one registration.
func (r *routing) add(one route) {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	for i := len(r.routes) - 1; i >= 0 && r.routes[i].Line == one.Line; i-- {
		if seen := &r.routes[i]; seen.Kind == one.Kind && agree(seen.Route, one.Route) && agree(seen.Method, one.Method) {
			seen.Method, seen.Route, seen.Handler = cmp.Or(seen.Method, one.Method), cmp.Or(seen.Route, one.Route), cmp.Or(seen.Handler, one.Handler)
			seen.routed = seen.routed || one.routed
			return
		}
	}
	r.routes = append(r.routes, one)
}

// httpMethods reads the verbs out of spellings such as `GetMapping`, `http.MethodPut` and `["GET", "POST"]`.
func httpMethods(text string) string {
	text = strings.ToUpper(text)
	verbs := []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE"}
	return strings.Join(slices.DeleteFunc(verbs, func(verb string) bool { return !strings.Contains(text, verb) }), ",")
}

// fullRoute returns e's route under the prefixes of its file, and the outermost router's name.
func fullRoute(e entry, prefixes []*block) (route, root string, routed bool) {
	route, root, routed = e.route, e.on, e.hasRoute
	var applied []*block
	for p := parent(e, prefixes, nil); p != nil; p = parent(p.entry, prefixes, applied) {
		applied, p.used, route = append(applied, p), true, joinRoute(p.route, route)
		if routed = routed || p.hasRoute; p.on != "" || p.name != root {
			root = p.on
		}
	}
	return route, root, routed
}

// joinRoute drops the anchor of a route that is a regexp, since it is no longer at the start.
func joinRoute(prefix, route string) string {
	if prefix == "" || route == "" {
		return prefix + route
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(strings.TrimPrefix(route, "^"), "/")
}

// parent returns the prefix that e is directly under: the nearest of its router's name, or else the innermost block.
func parent(e entry, prefixes, applied []*block) *block {
	var named, around *block
	for _, p := range prefixes {
		router, _, _ := strings.Cut(p.name, ".") // as in router.urls
		switch {
		case p.offset == e.offset || slices.Contains(applied, p) || p.module != "":
		case p.name == "":
			if p.offset < e.offset && e.line <= p.end {
				around = p
			}
		case router == e.on && (p.offset < e.offset || named == nil && e.name != e.on):
			named = p
		}
	}
	return cmp.Or(named, around)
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
		if s.Kind == kindHTTP && s.Route != "" {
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
