package profile

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
)

// A Mount is a route prefix whose routes could not be found, and so are listed without it.
type Mount struct {
	Prefix string `json:"prefix"`
	Router string `json:"router,omitempty"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

// A member is a route or a mount, as one file shows it.
type member struct {
	function *entry // the function that builds its router, if the language names those
	root     string // the variable that holds its outermost router
	under    []*mount
}

type route struct {
	Surface
	member
	routed bool // its path is known, even if empty
}

type mount struct {
	Mount
	member
	module string // where Router comes from, if the mount itself says
	silent bool   // it adds no prefix of its own
	found  bool
}

// routing is one file's routes, and what leads from it to other files.
type routing struct {
	file    string
	routes  []route
	mounts  []mount
	imports []entry
}

func (r *routing) members() []*member {
	var all []*member
	for i := range r.routes {
		if r.routes[i].Kind == kindHTTP {
			all = append(all, &r.routes[i].member)
		}
	}
	for i := range r.mounts {
		all = append(all, &r.mounts[i].member)
	}
	return all
}

// A routerIndex finds routers by the last word of their module, and by their function's name.
type routerIndex struct{ modules, functions map[string][]*routing }

// connect puts the prefixes of mounts on the routes of other files and functions. It goes
// by names, and so does nothing where two routers fit, or one is mounted in two places.
func connect(files []*routing) (surfaces []Surface, mounts []Mount) {
	index := routerIndex{map[string][]*routing{}, map[string][]*routing{}}
	for _, r := range files {
		base := path.Base(moduleOf(r.file))
		index.modules[base] = append(index.modules[base], r)
		for _, m := range r.members() {
			if m.function != nil && !slices.Contains(index.functions[m.function.name], r) {
				index.functions[m.function.name] = append(index.functions[m.function.name], r)
			}
		}
	}
	for _, r := range files {
		for i := range r.mounts {
			for _, m := range index.target(r, &r.mounts[i]) {
				m.under = append(m.under, &r.mounts[i])
			}
		}
	}
	for _, r := range files {
		for _, one := range r.routes {
			if one.routed {
				one.Route = cmp.Or(joinRoute(one.prefix(0), one.Route), "/")
			}
			surfaces = append(surfaces, one.Surface)
		}
	}
	for _, r := range files {
		for _, m := range r.mounts {
			if !m.found && !m.silent {
				m.Prefix = joinRoute(m.prefix(0), m.Prefix)
				mounts = append(mounts, m.Mount)
			}
		}
	}
	return surfaces, mounts
}

func (m member) prefix(depth int) string {
	const deepest = 8 // Routers may mount each other.
	if len(m.under) != 1 || depth == deepest {
		return ""
	}
	m.under[0].found = true
	return joinRoute(m.under[0].prefix(depth+1), m.under[0].Prefix)
}

// target returns the members of the router that a mount names.
func (x routerIndex) target(from *routing, m *mount) []*member {
	words := identifiers(m.Router)
	if members := x.function(from, words); members != nil {
		return oneRouter(members, "")
	}
	modules, name := []string{m.module}, ""
	if m.module == "" && len(words) > 0 {
		modules, name = from.origins(words)
	}
	for _, module := range modules {
		if to := x.module(from.file, module); to != nil && to != from {
			return oneRouter(to.members(), name)
		}
	}
	return nil
}

// function reads a call such as adminRouter, users.Register or todos{}.Routes.
func (x routerIndex) function(from *routing, words []string) []*member {
	if len(words) == 0 {
		return nil
	}
	name, qualifier := words[len(words)-1], strings.ToLower(strings.Join(words[:len(words)-1], " "))
	all, fitting := map[*entry][]*member{}, map[*entry][]*member{}
	for _, r := range x.functions[name] {
		dir := path.Dir(r.file)
		for _, m := range r.members() {
			if f := m.function; f != nil && f.name == name && (qualifier != "" || dir == path.Dir(from.file)) {
				all[f] = append(all[f], m)
				if strings.Contains(qualifier, strings.ToLower(path.Base(dir))) || f.on != "" && strings.Contains(qualifier, strings.ToLower(f.on)) {
					fitting[f] = all[f]
				}
			}
		}
	}
	if len(all) > 1 {
		all = fitting
	}
	for _, members := range all {
		if len(all) == 1 {
			return members
		}
	}
	return nil
}

// origins lists the modules that a name such as users.router may come from, and what it is called there.
func (r *routing) origins(words []string) (modules []string, name string) {
	for _, imported := range r.imports {
		names := identifiers(imported.name)
		i := slices.Index(names, words[0])
		if i >= 2 && names[i-1] == "as" {
			i -= 2
		}
		if i >= 0 {
			// What is imported from a package may itself be a module.
			inner := strings.TrimSuffix(imported.module, ".") + "." + names[i]
			if strings.Trim(imported.module, ".") == "" {
				inner = imported.module + names[i]
			}
			return []string{inner, imported.module}, append(names[i:i+1], words[1:]...)[len(words)-1]
		}
	}
	if len(words) > 1 {
		return []string{strings.Join(words, "."), strings.Join(words[:len(words)-1], ".")}, words[len(words)-1]
	}
	return nil, ""
}

// module finds ./users.js and .users beside a file, and app.users or @/users from the nearest folder above it.
func (x routerIndex) module(from, name string) *routing {
	if !strings.Contains(name, "/") {
		bare := strings.TrimLeft(name, ".")
		dots := len(name) - len(bare)
		if name = strings.ReplaceAll(bare, ".", "/"); dots > 0 {
			name = "./" + strings.Repeat("../", dots-1) + name
		}
	}
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		whole := path.Join(dir, strings.TrimLeft(name, "@~#"))
		for _, want := range []string{whole, moduleOf(whole)} {
			if i := slices.IndexFunc(x.modules[path.Base(want)], func(r *routing) bool { return moduleOf(r.file) == want }); i >= 0 {
				return x.modules[path.Base(want)][i]
			}
		}
		if dir == "." || strings.HasPrefix(name, ".") {
			return nil
		}
	}
}

// moduleOf returns the path by which a file is imported.
func moduleOf(file string) string {
	file = strings.TrimSuffix(file, path.Ext(file))
	if base := path.Base(file); base == "index" || base == "__init__" {
		return path.Dir(file)
	}
	return file
}

// oneRouter keeps all members if they share a router, and otherwise those of the named one.
func oneRouter(members []*member, name string) []*member {
	roots := map[string]bool{"": true}
	for _, m := range members {
		roots[m.root] = true
	}
	return slices.DeleteFunc(members, func(m *member) bool { return len(roots) > 2 && (name == "" || m.root != name) })
}

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isIdentifier(r) })
}

func isIdentifier(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
