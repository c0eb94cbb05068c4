package flow

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

func (m *Machine) statement(n *syntax.Node) *value {
	switch n.Kind {
	case syntax.Block:
		return m.block(n.Kids)
	case syntax.If:
		return m.branches(n)
	case syntax.Loop:
		return m.loop(n)
	case syntax.Func:
		return m.define(n, "")
	case syntax.Class:
		return m.class(n)
	case syntax.Return:
		v := m.eval(n.Kids[0])
		if m.picked != "" && v.marked(projectSecret) != nil {
			v = m.getenv(m.picked)
		}
		if m.result != nil && *m.result != nil {
			v = either(*m.result, v)
		}
		if m.result != nil {
			*m.result = v
		}
		return v
	}
	return unknown()
}

// block returns what a shell's statements print.
func (m *Machine) block(statements []*syntax.Node) *value {
	for _, n := range statements {
		if n.Kind == syntax.Func && n.Text != "" {
			m.define(n, "")
		}
	}
	prints := m.language == syntax.Shell || m.language == syntax.PowerShell
	var printed []*value
	for _, n := range statements {
		if n.Kind == syntax.Func && n.Text != "" {
			continue
		}
		if n.Text == filler {
			m.reach(m.eval(n), interpreter, places.Destination{})
		}
		if n.Kind == syntax.Name && m.language == syntax.JavaScript { // let name;
			m.scope.set(n.Text, m.name(n))
		}
		if v := m.eval(n); prints && (v.text != "" || v.marks != nil) {
			printed = append(printed, v)
		}
	}
	if len(printed) == 1 {
		return printed[0]
	}
	return join(printed, "\n")
}

func (m *Machine) branches(n *syntax.Node) *value {
	condition := m.eval(n.Kids[0])
	gate, branch := m.gate, m.branch
	if k := condition.marked(trigger); k != nil {
		m.gate = k
	}
	m.branch = branch || n.Kids[0].Kind != syntax.Unknown
	out := m.block(n.Kids[1:])
	// After "if not today: return", the rest of the function is what waits.
	if m.branch = branch; !leaves(n.Kids[len(n.Kids)-1]) {
		m.gate = gate
	}
	if n.Text == "&&" {
		return either(condition, out).without(trigger)
	}
	return out
}

func leaves(n *syntax.Node) bool {
	for len(n.Kids) == 1 || n.Kind == syntax.Call || n.Kind == syntax.Command && len(n.Kids) > 0 {
		if n.Kind == syntax.Return || n.Text == "exit" {
			break
		}
		n = n.Kids[0]
	}
	return n.Kind == syntax.Return || n.Text == "exit" || n.Text == "return"
}

// loop follows the body once for each item that matters, and otherwise once for all of them.
func (m *Machine) loop(n *syntax.Node) *value {
	source := m.eval(n.Kids[1])
	if codes := m.fromCodes(source); codes != nil && mentions(n.Kids[2], "chr") {
		return codes
	}
	var rounds []*value
	for _, it := range source.items {
		if len(rounds) < 32 && m.fuel > spareFuel/2 && it.isNotable() {
			if rounds = append(rounds, it.value); it.key != "" && n.Kids[0].Kind == syntax.List {
				rounds[len(rounds)-1] = listOf(known(it.key), it.value)
			}
		}
	}
	if rounds == nil {
		rounds = []*value{source.withText(source.arg(0).text)}
		if len(source.items) == 0 {
			rounds[0].text = source.text
		}
	}
	out := unknown()
	for _, v := range rounds {
		branch := m.branch
		m.branch = false
		m.assign(n.Kids[0], v, false)
		m.branch = branch
		out.put("", m.eval(n.Kids[2]))
	}
	return out
}

func mentions(n *syntax.Node, name string) bool {
	return n.Kind == syntax.Call && n.Kids[0].Text == name
}

func (m *Machine) pipe(n *syntax.Node) *value {
	outer := m.stdin
	var out *value
	for _, stage := range n.Kids {
		out = m.eval(stage)
		m.stdin = out
	}
	m.stdin = outer
	return out
}

// A function is code that is followed when it is called, or at the end if it never is.
type function struct {
	node    *syntax.Node
	frame   frame
	results map[string]*value // by the arguments' signature
	running bool
}

func (m *Machine) define(n *syntax.Node, prefix string) *value {
	if m.offset = n.At; n.Text == ":" && strings.Contains(m.source.Text[min(n.At, len(m.source.Text)):min(n.At+24, len(m.source.Text))], "|") {
		m.report(threat.Destruction, m.pick(critical, medium), "starts copies of itself until the machine stops", nil)
	}
	v := &value{text: hole, fn: &function{node: n, frame: m.frame}}
	m.pending = append(m.pending, v.fn)
	if n.Text != "" && prefix != "" {
		m.scope.root().set(prefix+n.Text, v)
	} else if n.Text != "" {
		m.scope.set(n.Text, v)
	}
	return v
}

func (m *Machine) class(n *syntax.Node) *value {
	class := &value{text: hole, module: m.scope.root()}
	for _, member := range n.Kids[0].Kids {
		if member.Kind != syntax.Func {
			m.eval(member)
		} else if method := m.define(member, "."); member.Text == "__init__" || member.Text == "constructor" {
			class.fn = method.fn
		}
	}
	m.scope.set(n.Text, class)
	return class
}

func (m *Machine) finishFunctions(from int) {
	outer := m.frame
	for i := from; i < len(m.pending); i++ {
		if fn := m.pending[i]; fn.results == nil {
			m.frame = fn.frame
			m.invoke(fn, unknown())
		}
	}
	m.frame, m.pending = outer, m.pending[:from]
}

func (m *Machine) signature(args *value) string {
	var s strings.Builder
	for _, v := range [...]*value{args, m.stdin} {
		if v != nil {
			for _, k := range v.marks {
				s.WriteString(k.label)
			}
		}
	}
	if m.gate != nil || m.auto != nil {
		s.WriteString("!")
	}
	// Messages and the like make no difference to what a function does.
	if text := args.flat(); m.fuel > spareFuel/2 && (m.depth < 2 || strings.ContainsAny(text, "/.|_~\\")) {
		s.WriteString(text)
	}
	return s.String()
}

func (m *Machine) invoke(fn *function, args *value) *value {
	signature := m.signature(args)
	if result := fn.results[signature]; result != nil {
		again := *result
		return &again
	}
	if fn.running || m.depth >= maxDepth {
		return blend(args)
	}
	outer := m.frame
	var result *value
	m.frame = fn.frame
	m.scope, m.result, m.branch = &scope{parent: fn.frame.scope}, &result, false
	m.stdin, m.stdout, m.gate = outer.stdin, outer.stdout, outer.gate
	if outer.auto != nil {
		m.auto = outer.auto
	}
	if m.language == syntax.Shell {
		m.argv = listOf(append([]*value{unknown()}, args.elements()...)...)
	}
	m.bindParameters(fn.node.Kids[0].Kids, args)
	fn.running = true
	m.depth++
	if printed := m.eval(fn.node.Kids[1]); result == nil || m.language == syntax.Shell {
		result = printed
	}
	m.depth--
	m.frame, fn.running = outer, false
	if fn.results == nil {
		fn.results = map[string]*value{}
	}
	fn.results[signature] = result
	return result
}

func (m *Machine) bindParameters(parameters []*syntax.Node, args *value) {
	position := 0
	for _, p := range parameters {
		if p.Text == "self" || p.Text == "cls" {
			continue
		}
		v := args.arg(position, p.Text)
		position++
		switch {
		case p.Kind == syntax.List:
			m.assign(p, v, false)
			continue
		case p.Text == "args" && len(args.items) > position || p.Text == "kwargs":
			v = args
		case p.Kind == syntax.Pair && v.isBlank(): // a default, or a type with or without one
			fallback := p.Kids[0]
			if fallback.Kind == syntax.Op && fallback.Text == ":" {
				fallback = fallback.Kids[0]
			}
			given := m.eval(fallback)
			v = given.withText(given.text)
		}
		m.scope.set(p.Text, v)
	}
}
