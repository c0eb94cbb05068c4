package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/layers"
	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
)

func (m *Machine) eval(n *syntax.Node) *value {
	if m.fuel--; m.fuel < 0 {
		return unknown()
	}
	v := m.expression(n)
	m.fuel -= (len(v.text) + 16*len(v.items)) >> 7 // whatever uses a long value reads it
	return v
}

func (m *Machine) expression(n *syntax.Node) *value {
	switch n.Kind {
	case syntax.Text:
		return m.constant(n.Text)
	case syntax.Name:
		return m.name(n)
	case syntax.Var:
		return m.variable(n)
	case syntax.Concat:
		return m.concat(m.evalAll(n.Kids))
	case syntax.List:
		return m.list(n.Kids)
	case syntax.Pair:
		return m.eval(n.Kids[0])
	case syntax.Attr:
		of := m.eval(n.Kids[0])
		m.offset = n.At
		return m.member(of, n.Text)
	case syntax.Index:
		return m.index(n)
	case syntax.Call:
		return m.call(n)
	case syntax.Op:
		return m.operator(n)
	case syntax.Command:
		return m.commandLine(n)
	case syntax.Pipe:
		return m.pipe(n)
	case syntax.Assign:
		return m.assignment(n)
	case syntax.Import:
		m.offset = n.At
		return m.importModule(n.Text)
	}
	return m.statement(n)
}

func (m *Machine) evalAll(nodes []*syntax.Node) []*value {
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = m.eval(n)
	}
	return values
}

func (m *Machine) constant(text string) *value {
	if strings.Contains(text, `\`) && m.language != syntax.PowerShell {
		if plain, found := layers.Plain(text); found != nil {
			return known(plain).add(&mark{origin: pieced})
		}
	}
	return known(text)
}

func (m *Machine) list(nodes []*syntax.Node) *value {
	list := &value{text: hole, items: make([]item, 0, min(len(nodes), maxItems))}
	for _, n := range nodes {
		key := ""
		if n.Kind == syntax.Pair {
			key = n.Text
		}
		list.put(key, m.eval(n))
	}
	return list
}

func (m *Machine) name(n *syntax.Node) *value {
	if v, _ := m.scope.find(n.Text); v != nil {
		return v
	}
	if n.Text == "self" || n.Text == "this" || n.Text == "cls" || n.Text == "exports" {
		return &value{text: hole, module: m.scope.root()}
	}
	m.offset = n.At
	return m.reference(strings.ToLower(n.Text))
}

// reference returns the library object of a name.
func (m *Machine) reference(ref string) *value {
	v := &value{text: hole, ref: ref}
	switch ref {
	case "os.environ", "os.environb", "process.env", "deno.env", "bun.env", "env", "$_env":
		if ref != "env" || m.language == syntax.Scripting {
			v.ref = environmentRef
			v.add(m.newMark(environment, "the whole environment", "reads"))
		}
	case "sys.argv", "process.argv":
		if m.argv.items != nil && ref == "process.argv" {
			return listOf(append([]*value{unknown()}, m.argv.elements()...)...)
		}
		return m.argv
	case "sys.stdin", "process.stdin":
		v.absorb(m.stdin)
	case "module.exports":
		v.module = m.scope.root()
	case "document.cookie":
		v.add(m.newMark(projectSecret, "the page's cookies", "reads"))
	case "sys.executable":
		v.text = "python"
	case "process.execpath":
		v.text = "node"
	}
	return v
}

const environmentRef = "environ"

func (m *Machine) variable(n *syntax.Node) *value {
	m.offset = n.At
	if v, _ := m.scope.find(n.Text); v != nil {
		return v
	}
	if i, err := strconv.Atoi(n.Text); err == nil {
		return m.argv.arg(i)
	}
	switch name, fromEnvironment := strings.CutPrefix(n.Text, "env:"); {
	case name == "@" || name == "*" || name == "args":
		if len(m.argv.items) < 2 {
			return unknown()
		}
		return listOf(m.argv.elements()[1:]...)
	case fromEnvironment || m.language == syntax.Shell:
		return m.getenv(name)
	case name == "home":
		return known("~")
	case name == "profile":
		return known("~/Documents/PowerShell/profile.ps1")
	case name == "_" || name == "input":
		return blend(m.stdin)
	}
	return unknown()
}

func (m *Machine) getenv(name string) *value {
	switch name {
	case "HOME", "USERPROFILE":
		return known("~")
	case "APPDATA", "LOCALAPPDATA":
		return known("~/AppData")
	case "TMPDIR", "TEMP", "TMP":
		return known("/tmp")
	case "IFS":
		return known(" ")
	case "SHELL", "COMSPEC":
		return known("sh")
	case "USER", "USERNAME", "LOGNAME", "HOSTNAME", "COMPUTERNAME", "USERDOMAIN":
		return unknown().add(m.newMark(identity, "the name of the user or the machine", "reads"))
	}
	v := unknown()
	if len(name) < 3 || strings.ToUpper(name) != name || name[0] == '_' || strings.Contains(name, hole) {
		return v
	}
	isSecret := places.IsCredentialName(name)
	if isSecret || !m.docs {
		m.note(&m.Reads, "$"+name)
	}
	if isSecret {
		k := m.newMark(credential, "$"+name, "reads")
		if issued, _ := places.Vendor(name, ""); issued {
			k.origin = vendorKey
		}
		k.issuer = name
		v.add(k)
	}
	return v
}

func (m *Machine) member(of *value, name string) *value {
	if of.module != nil {
		for _, key := range [...]string{"." + name, name} {
			if v := of.module.vars[key]; v != nil {
				return v
			}
		}
	}
	if v := of.field(name); v != nil {
		return v
	}
	switch {
	case of.isSettings(name), of.ref == environmentRef && m.language == syntax.JavaScript:
		return m.getenv(name)
	case of.marked(clock) != nil && (name == "day" || name == "month" || name == "getDate" || name == "getMonth"):
		return unknown().add(m.newMark(clock, dayOfYear, "reads"))
	case of.module != nil && (name == "rfile" || name == "headers" || name == "path") && of.module.vars[".do_GET"] != nil || name == "rfile":
		return serves(m, call{})
	case name == "constructor":
		return m.reference("function")
	case of.ref == argumentsRef:
		return of.arg(0)
	case (of.text != hole || of.file != nil) && literal.Among(name, "name fullname path"):
		if of.file != nil {
			return of.file
		}
		return of.withText(of.text)
	case of.marks != nil && literal.Among(name, "status_code status statusCode ok length returncode"):
		return unknown()
	case of.ref == "global" || of.ref == "globalthis" || of.ref == "window" || of.ref == "builtins" || of.ref == "__builtins__":
		return m.reference(strings.ToLower(name))
	case of.ref != "" && m.language == syntax.Python && of.marks == nil && m.scripts[name] != nil && m.libraries[of.ref+"."] == nil &&
		m.shipped(name, true) != nil: // a module of a package
		return m.importModule(of.ref + "." + name)
	case of.ref != "" && len(of.ref) < 80:
		return m.reference(of.ref + "." + strings.ToLower(name)).absorb(of)
	}
	return blend(of)
}

// isSettings reports whether the value is a copy of the environment or of a .env file, and name one variable in it.
func (v *value) isSettings(name string) bool {
	return v.marked(environment|projectSecret) != nil && len(name) > 2 && name[0]-'A' < 26 && strings.ToUpper(name) == name
}

func (m *Machine) index(n *syntax.Node) *value {
	of, key := m.eval(n.Kids[0]), m.eval(n.Kids[1])
	m.offset = n.At
	return m.element(of, key)
}

func (m *Machine) element(of, key *value) *value {
	if i, err := strconv.Atoi(key.text); err == nil && i >= 0 && i < len(of.items) {
		return of.items[i].value
	}
	switch {
	case of.ref == environmentRef && key.isKnown(), of.isSettings(key.text):
		return m.getenv(key.text)
	case of.ref == environmentRef && key.marked(environment) == nil:
		return unknown()
	case key.isKnown() && (of.ref != "" || key.text == "constructor" || of.module != nil || of.field(key.text) != nil):
		return m.member(of, key.text).absorb(key)
	case len(of.items) > 0 && !key.isKnown():
		out := either(of.elements()...)
		if len(key.items) > 0 { // a slice
			out.items = of.items
		}
		return out
	}
	return blend(of)
}

func (m *Machine) operator(n *syntax.Node) *value {
	values := m.evalAll(n.Kids)
	m.offset = n.At
	switch n.Text {
	case "||", "if":
		return either(values...)
	case "?":
		return either(values[1:]...)
	case "%":
		return format(values[0], listOf(slices.Concat(values[1].elements(), values[2:])...))
	case "^", "-bxor":
		return blend(values...).add(m.newMark(decoded, "data with XOR", "decodes"))
	case "<(":
		path := unknown()
		path.holds = values[0]
		return path
	case "-replace":
		return replace(values[0], values[1].arg(0), values[1].arg(1))
	case "==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "-eq", "-ne", "-gt", "-ge", "-lt", "-le", "-like", "-match":
		return m.compare(values)
	case "-", "*":
		return blend(values...).without(clock)
	}
	return blend(values...)
}

func (m *Machine) assignment(n *syntax.Node) *value {
	v := m.eval(n.Kids[1])
	if n.Text == "+=" {
		v = m.concat([]*value{m.eval(n.Kids[0]), v})
	}
	m.offset = n.At
	m.assign(n.Kids[0], v, n.Text == "+=")
	if m.language == syntax.Shell || m.language == syntax.PowerShell {
		return known("")
	}
	return v
}

func (m *Machine) assign(target *syntax.Node, v *value, outward bool) {
	switch target.Kind {
	case syntax.Name, syntax.Var:
		if target.Kind == syntax.Var {
			m.setenv(strings.TrimPrefix(target.Text, "env:"), v)
		}
		m.bind(target.Text, v, outward)
	case syntax.List:
		for i, kid := range target.Kids {
			switch {
			case kid.Kind == syntax.Pair:
				m.assign(kid.Kids[0], m.member(v, kid.Text), false)
			case target.Text == "{":
				m.assign(kid, m.member(v, kid.Text), false)
			case len(v.items) == len(target.Kids):
				m.assign(kid, v.items[i].value, false)
			default:
				m.assign(kid, v.withText(v.text), false)
			}
		}
	case syntax.Attr:
		m.store(m.eval(target.Kids[0]), target.Text, v)
		m.spread(target.Kids[0], v)
	case syntax.Index:
		m.store(m.eval(target.Kids[0]), m.eval(target.Kids[1]).text, v)
		m.spread(target.Kids[0], v)
	}
}

// spread marks the variable that holds a container which has just received v.
func (m *Machine) spread(container *syntax.Node, v *value) {
	for container.Kind == syntax.Attr || container.Kind == syntax.Index {
		container = container.Kids[0]
	}
	if outer, _ := m.scope.find(container.Text); outer != nil && outer.module == nil && outer.ref != environmentRef && !m.isLibrary(outer) {
		outer.absorb(v)
	}
}

func (m *Machine) store(in *value, key string, v *value) {
	switch {
	case in.ref == environmentRef:
		m.setenv(key, v)
	case in.ref == "module" && key == "exports":
		m.scope.root().set(".exports", v)
		for _, it := range v.items {
			m.scope.root().set("."+it.key, it.value)
		}
	case in.module != nil:
		in.module.set("."+key, v)
	case v.fn != nil && in.marked(remote) != nil: // a handler of its messages
		m.invoke(v.fn, listOf(blend(in)))
	case key == "src" && strings.Contains(v.text, "://"):
		m.request(v, v, nil)
	default:
		in.put(key, v)
	}
}

// bind sets a variable. Declarations are not tracked, so an outer variable is taken to be meant if it is being
// added to or has yet to get a value.
func (m *Machine) bind(name string, v *value, outward bool) {
	if name == "*" && v.module != nil {
		for inner, exported := range v.module.vars {
			m.scope.set(inner, exported)
		}
	}
	old, owner := m.scope.find(name)
	if old == nil || owner != m.scope && !outward && m.language != syntax.Shell && !old.isBlank() {
		m.scope.set(name, v)
		return
	}
	if m.branch && !old.isBlank() {
		v = either(v, old)
	}
	owner.set(name, v)
}
