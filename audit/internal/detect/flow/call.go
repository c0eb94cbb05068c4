package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/layers"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// A call is a use of a library function or method.
type call struct {
	name string // dotted and in lower case, as far as it is known
	on   *value // the receiver
	*value
}

func (c call) method() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

func (m *Machine) call(n *syntax.Node) *value {
	head := n.Kids[0]
	c := call{on: unknown()}
	var callee *value
	if head.Kind == syntax.Attr {
		c.on = m.eval(head.Kids[0])
		callee = m.member(c.on, head.Text)
		if c.name = callee.ref; c.name == "" {
			c.name = "." + strings.ToLower(head.Text)
		}
	} else {
		if callee = m.eval(head); head.Kind == syntax.List && head.Text == "(" { // (0, eval)
			callee = last(callee.elements())
		}
		c.name = callee.ref
	}
	c.value = m.list(n.Kids[1:])
	for i, kid := range n.Kids[1:min(len(n.Kids), maxItems)] {
		if kid.Kind == syntax.List && kid.Text == "{" && m.language == syntax.JavaScript {
			nameShorthand(c.items[i].value, kid)
		}
	}
	m.offset = n.At
	if callee.module != nil && callee.fn == nil && callee.module.vars[".exports"] != nil {
		callee = callee.module.vars[".exports"]
	}
	if callee.fn != nil || callee.module != nil && callee.ref == "" {
		return m.callShipped(callee, c.value)
	}
	if k := callee.marked(clock); k != nil && k.label == dayOfYear {
		return callee
	}
	outer := m.obscure
	m.obscure = outer || head.Kind != syntax.Attr && callee.marked(pieced|decoded) != nil
	result := m.callLibrary(c)
	m.obscure = outer
	if head.Kind == syntax.Attr && c.on.marks != nil && isMutator(c.method()) {
		m.spread(head.Kids[0], c.on)
	}
	return m.callBack(c, result)
}

func isMutator(method string) bool {
	switch method {
	case "append", "extend", "insert", "update", "add", "push", "unshift", "set", "setdefault", "write", "attach", "set_content", "add_attachment", "add_header":
		return true
	}
	return false
}

// nameShorthand gives { headers } its key.
func nameShorthand(object *value, n *syntax.Node) {
	for i := range object.items {
		if n.Kids[i].Kind == syntax.Name {
			object.items[i].key = n.Kids[i].Text
		}
	}
}

func (m *Machine) callShipped(callee, args *value) *value {
	result := unknown()
	if callee.fn != nil {
		result = m.invoke(callee.fn, args)
	}
	if callee.module != nil {
		return &value{text: hole, module: callee.module}
	}
	return result
}

// callBack follows the functions that were handed to a library, with what it would hand to them.
func (m *Machine) callBack(c call, result *value) *value {
	for _, it := range c.items {
		switch {
		case it.fn != nil && c.field("args") != nil:
			m.invoke(it.fn, c.field("args"))
		case it.fn != nil:
			given := []*value{result}
			if len(c.on.items) > 0 && c.on.isNotable() {
				given = c.on.elements()
			} else if c.on.text != hole {
				given = []*value{c.on}
			}
			out := unknown()
			for _, v := range given[:min(len(given), 32)] {
				out.put("", m.invoke(it.fn, listOf(v, v, v)))
			}
			if result = blend(result, out); c.method() == "map" {
				result.items = out.items
			} else if c.method() == "filter" {
				result.items = c.on.items
			}
		case c.method() == "then" && it.ref == "eval":
			m.run(c.on, m.language)
		}
	}
	return result
}

func (m *Machine) isLibrary(v *value) bool {
	return v.ref != "" && !strings.Contains(v.ref, ".") && len(v.items) == 0 && m.libraries[v.ref+"."] != nil
}

// callLibrary looks a function up by its whole name, by its module and its last name, and by its last name alone.
func (m *Machine) callLibrary(c call) *value {
	name := strings.TrimPrefix(c.name, "system.")
	module, _, _ := strings.Cut(name, ".")
	keys := [...]string{name, module + "." + c.method(), "." + c.method()}
	for i, key := range keys {
		if do := m.libraries[key]; do != nil && (i == 0 || strings.Contains(name, ".")) {
			if result := do(m, c); result != nil {
				return result
			}
		}
	}
	if isMutator(c.method()) && !m.isLibrary(c.on) {
		for _, it := range c.items {
			c.on.put(it.key, it.value)
		}
	}
	if base := c.field("base_url", "baseURL"); base != nil && !m.docs && strings.Contains(base.text, "://") {
		m.send(m.contact(base), unknown(), c.value)
	}
	// A client that was given a key does not hand it back with its answers.
	result := blend(c.value).without(credential | vendorKey | pieced).absorb(c.on)
	if len(c.name) < 80 && !strings.HasPrefix(c.name, ".") {
		result.ref = c.name
	}
	return result
}

// subject returns what a function that is also written as a method works on.
func (c call) subject() *value {
	if len(c.items) == 0 || c.on.ref == "" && !c.on.isBlank() {
		return c.on
	}
	return c.arg(0)
}

func same(_ *Machine, c call) *value { return c.subject() }

func sameArgument(_ *Machine, c call) *value { return c.arg(0) }

func serialize(_ *Machine, c call) *value {
	out := blend(c.on, c.value)
	out.items = c.subject().items
	return out
}

func parses(m *Machine, c call) *value {
	language, _, _ := strings.Cut(strings.Replace(c.name, "tomllib", "toml", 1), ".")
	return m.data(c.arg(0), syntax.Named(language))
}

// data reads settings whose text is known, so that an address or a path kept in them is followed like any other.
func (m *Machine) data(text *value, language syntax.Language) *value {
	const largest = 16 << 10
	if !text.isKnown() || len(text.text) > largest || m.depth >= maxDepth {
		return blend(text)
	}
	outer := m.frame
	m.source, m.language, m.guess, m.scope = &threat.Source{Path: m.source.Path, Text: text.text, From: m.here()}, language, true, &scope{}
	m.fuel -= len(text.text) / 4
	m.depth++
	tree := m.parse(language, m.source, 0, len(text.text))
	for len(tree.Kids) == 1 && tree.Kids[0].Kind == syntax.List {
		tree = tree.Kids[0]
	}
	for i, kid := range tree.Kids {
		if kid.Kind == syntax.Assign {
			tree.Kids[i] = &syntax.Node{Kind: syntax.Pair, Text: kid.Kids[0].Text, Kids: kid.Kids[1:]}
		}
	}
	out := m.list(tree.Kids).absorb(text)
	m.depth--
	m.frame = outer
	return out
}

func nothing(*Machine, call) *value { return unknown() }

func printed(m *Machine, c call) *value {
	m.showImage(c.arg(0))
	if file := c.field("file"); file != nil && file.file != nil {
		m.write(file.file, c.arg(0))
	} else {
		m.stdout.absorb(c.value)
		if len(m.stdout.text) < 4096 {
			m.stdout.text += c.arg(0).text + "\n"
		}
	}
	return unknown()
}

func joinPath(_ *Machine, c call) *value {
	parts := c.elements()
	if c.on.text != hole || c.method() == "joinpath" {
		parts = append([]*value{c.on}, parts...)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return join(parts, "/")
}

func joinText(m *Machine, c call) *value {
	list, separator := c.on, c.arg(0)
	if m.language == syntax.Python {
		list, separator = separator, list
	}
	switch {
	case len(list.items) == 0 || !separator.isKnown():
		return list.withText(list.text)
	case separator.text == "":
		joined := m.concat(list.elements())
		joined.items = nil
		return joined
	}
	return join(list.elements(), separator.text)
}

func split(m *Machine, c call) *value {
	if m.picked != "" && c.on.marked(projectSecret) != nil {
		return m.getenv(m.picked)
	}
	if !c.on.isKnown() || c.arg(0).text == "" {
		return c.on.withText(c.on.text)
	}
	parts := strings.Fields(c.on.text)
	if c.arg(0).isKnown() {
		parts = strings.SplitN(c.on.text, c.arg(0).text, maxItems)
	}
	list := blend(c.on)
	for _, part := range parts {
		list.put("", c.on.withText(part))
	}
	return list
}

func replace(in, old, with *value) *value {
	if !old.isKnown() || old.text == "" || len(in.text)*(len(with.text)+1) > maxText {
		return in.withText(in.text).absorb(with)
	}
	return in.withText(strings.ReplaceAll(in.text, old.text, with.text)).absorb(with)
}

func replaced(_ *Machine, c call) *value { return replace(c.on, c.arg(0), c.arg(1)) }

// format fills in %s, {}, {0} and {name}.
func format(pattern, args *value) *value {
	var out strings.Builder
	next := 0
	for rest := pattern.text; rest != "" && out.Len() < maxText; {
		end := strings.IndexByte(rest[:min(len(rest), 24)], '}')
		switch {
		case len(rest) > 1 && rest[0] == '%' && strings.IndexByte("sdvr", rest[1]) >= 0:
			out.WriteString(args.arg(next).text)
			next, rest = next+1, rest[2:]
		case rest[0] == '{' && end > 0:
			position, err := strconv.Atoi(rest[1:end])
			if err != nil {
				position, next = next, next+1
			}
			out.WriteString(args.arg(position, rest[1:end]).text)
			rest = rest[end+1:]
		default:
			out.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return pattern.withText(out.String()).absorb(args)
}

func formatted(_ *Machine, c call) *value {
	if c.on.text == hole && len(c.items) > 0 {
		return format(c.arg(0), listOf(c.elements()[1:]...))
	}
	return format(c.on, c.value)
}

func reversed(m *Machine, c call) *value {
	v := c.subject()
	if len(v.items) == 0 && v.isKnown() {
		return m.decodedAs(v, layers.Reverse(v.text), "reversed text")
	}
	out := blend(v)
	out.items = slices.Clone(v.items)
	slices.Reverse(out.items)
	return out
}

const (
	encodedData = "encoded data"
	givenData   = "data that it is given"
)

func (m *Machine) decodedAs(from *value, text, label string) *value {
	if label != encodedData && label != givenData { // the layers package has found that
		m.reveal(text, label)
	}
	return from.withText(text).add(m.newMark(decoded, label, "decodes"))
}

// decode undoes whichever encoding fits. Decompression changes nothing, since Unpack has already done it.
func (m *Machine) decode(v *value) *value {
	text := hole
	m.fuel -= len(v.text) >> 4
	if plain, ok := layers.Unpack(v.text); ok {
		text = plain
		m.fuel -= len(text) >> 4
	} else if v.marked(decoded) != nil {
		text = v.text
	}
	if v.text == hole && v.marked(remote) == nil {
		return m.decodedAs(v, text, givenData)
	}
	return m.decodedAs(v, text, encodedData)
}

func decodes(m *Machine, c call) *value { return m.decode(c.arg(0)) }

// converts handles functions that decode only when they are told an encoding.
func converts(m *Machine, c call) *value {
	v := c.subject()
	switch encoding := strings.ToLower(c.arg(1, "encoding").text + c.arg(0).text[:min(len(c.arg(0).text), 8)]); {
	case strings.HasPrefix(encoding, "rot"):
		return m.decodedAs(v, layers.Rot13(v.text), "ROT13")
	case c.method() != "encode" && (strings.HasPrefix(encoding, "base64") || strings.HasPrefix(encoding, "hex") || strings.HasPrefix(encoding, "zlib")):
		return m.decode(v)
	}
	if codes := m.fromCodes(v); codes != nil {
		return codes
	}
	return v
}

func unescapes(m *Machine, c call) *value {
	v := c.arg(0)
	if plain := layers.Unescape(v.text); plain != v.text {
		return m.decodedAs(v, plain, "URL escapes")
	}
	return v
}

func characters(m *Machine, c call) *value {
	if len(c.items) == 1 && len(c.arg(0).items) > 0 {
		c.value = c.arg(0)
	}
	if code, err := strconv.ParseUint(c.arg(0).text, 0, 7); err == nil && len(c.items) == 1 {
		return known(string(rune(code)))
	}
	return m.fromCodes(c.value)
}

// fromCodes reads a list of numbers as text, or returns nil.
func (m *Machine) fromCodes(list *value) *value {
	if len(list.items) < 2 {
		return nil
	}
	var text []byte
	for _, it := range list.items {
		code, err := strconv.ParseUint(it.text, 0, 8)
		if err != nil {
			return nil
		}
		text = append(text, byte(code))
	}
	return m.decodedAs(list, string(text), "character codes")
}
