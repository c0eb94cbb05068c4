package syntax

import "slices"

func (p *parser) is(text string) bool { return p.token.text == text && p.token.kind != constant }

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

// atBreak reports whether a line break has ended the statement.
func (p *parser) atBreak() bool {
	return p.token.kind == endOfText || p.token.indent >= 0 && p.brackets == 0 && p.language != JavaScript && p.language != JSON
}

func (p *parser) expression() *Node {
	if !p.descend() {
		p.next()
		return node(Unknown, p.at, "")
	}
	defer p.ascend()
	left := p.sum()
	for !p.atBreak() {
		op := p.token.text
		switch op {
		case "=", ":=", "+=", ".=", "|=":
			p.next()
			if op == "=" || op == ":=" {
				return node(Assign, left.At, "", left, p.expression())
			}
			return node(Assign, left.At, "+=", left, p.expression())
		case "?":
			p.next()
			left = node(Op, left.At, "?", left, p.expression())
			if p.accept(":") {
				left.Kids = append(left.Kids, p.expression())
			}
			return left
		case "if":
			if p.language != Python {
				return left
			}
			p.next()
			return node(Op, left.At, op, left, p.expression())
		case "or", "??", "else":
			op = "||"
		case "===", "==", "!==", "!=", "<", ">", "<=", ">=", "||", "&&", "and", "in", "is", "not", "instanceof":
		default:
			return left
		}
		if p.token.kind == word && p.language != Python && p.token.text != "or" && p.token.text != "in" {
			return left
		}
		p.next()
		left = combine(op, left, p.sum())
	}
	return left
}

// combine keeps a run of one operator flat, so that its length adds no depth.
func combine(op string, left, right *Node) *Node {
	switch {
	case op == "+" && left.Kind == Concat, left.Kind == Op && left.Text == op:
		left.Kids = append(left.Kids, right)
		return left
	case op == "+":
		return node(Concat, left.At, "", left, right)
	}
	return node(Op, left.At, op, left, right)
}

func (p *parser) sum() *Node {
	left := p.operand()
	for !p.atBreak() && p.token.kind == symbol {
		switch op := p.token.text; op {
		case "+", ".":
			p.next()
			left = combine("+", left, p.operand())
		case "/":
			p.next()
			left = combine("+", combine("+", left, node(Text, left.At, "/")), p.operand())
		case "%", "^", "-", "*", "**", "&", "|":
			p.next()
			left = combine(op, left, p.operand())
		default:
			return left
		}
	}
	return left
}

func (p *parser) operand() *Node {
	for p.skipsPrefix() {
		p.next()
	}
	n := p.primary()
	for !p.atBreak() {
		switch at := p.token.at; {
		case p.is(".") && (p.language != Scripting || isNameByte(p.peek(0)) && p.peek(0) != '$'), p.is("?."), p.is("::"), p.is("->") && p.language != Python:
			if p.next(); p.token.kind == word {
				n = node(Attr, n.At, p.token.text, n)
				p.next()
			}
		case p.is("("):
			call := p.list(")")
			call.Kind, call.At, call.Text, call.Kids = Call, n.At, "", slices.Insert(call.Kids, 0, n)
			n = call
		case p.is("[") || p.is("{") && p.language == Scripting && p.text[at-1] > ' ' && n.Kind == Name:
			n = p.index(n)
		case p.token.text == `"` && p.token.indent < 0 && (n.Kind == Name || n.Kind == Attr) && p.language != Python:
			n = node(Call, n.At, "", n, p.primary()) // a call without brackets, or a tagged template
		case p.is("=>") && p.language == JavaScript:
			p.next()
			if n.Kind != List || n.Text != "(" {
				n = node(List, n.At, "", n)
			}
			return node(Func, n.At, "", n, p.functionBody())
		default:
			return n
		}
	}
	return n
}

func (p *parser) skipsPrefix() bool {
	switch p.token.text {
	case "await", "new", "not", "typeof", "void", "async", "yield", "!", "-", "+", "~", "*", "**", "...", "&", "@":
		return true
	}
	return false
}

func (p *parser) index(of *Node) *Node {
	start, closer := p.at, "]"
	if p.is("{") {
		closer = "}"
	}
	inside := p.list(closer)
	switch {
	case len(p.text) >= start+5 && p.text[start:start+5] == "::-1]":
		return node(Call, of.At, "", node(Attr, of.At, "reverse", of))
	case len(inside.Kids) == 1 && p.text[start] != ':':
		return node(Index, of.At, "", of, inside.Kids[0])
	}
	return node(Index, of.At, "", of, inside)
}

func (p *parser) primary() *Node {
	t := p.token
	switch {
	case t.kind == constant:
		n := t.value
		for p.next(); t.text == `"` && p.token.text == `"` && p.language == Python && !p.atBreak(); p.next() {
			n = combine("+", n, p.token.value)
		}
		return n
	case p.is("function"), p.is("func") && p.language == Compiled:
		return p.function()
	case p.is("class") && p.language != Python:
		p.next()
		if name := p.token.text; p.skipToBrace() {
			return node(Class, t.at, name, p.braces())
		}
	case p.is("lambda") && p.language == Python:
		params := node(List, t.at, "")
		for p.next(); p.token.kind == word || p.is(","); p.next() {
			if p.token.kind == word {
				params.Kids = append(params.Kids, node(Name, p.token.at, p.token.text))
			}
		}
		p.accept(":")
		return node(Func, t.at, "", params, node(Return, t.at, "", p.expression()))
	case t.kind == word:
		p.next()
		return node(Name, t.at, t.text)
	case p.is("("):
		group := p.list(")")
		if len(group.Kids) == 1 && !p.is("=>") {
			return group.Kids[0]
		}
		return group
	case p.is("["):
		return p.list("]")
	case p.is("{"):
		return p.list("}")
	}
	return node(Unknown, t.at, "")
}

// list reads from an opening bracket to its closer.
func (p *parser) list(closer string) *Node {
	list := node(List, p.token.at, p.token.text)
	p.brackets++
	for p.next(); p.token.kind != endOfText && !p.is(closer); {
		start := p.token.at
		switch {
		case p.is(")") || p.is("]") || p.is("}"), p.language == Python && p.token.indent == 0 && (p.is("def") || p.is("import")):
			p.brackets--
			return list
		case p.is("for") && p.language == Python && len(list.Kids) > 0:
			last := &list.Kids[len(list.Kids)-1]
			target, source := p.forClause()
			*last = node(Loop, start, "", target, source, *last)
		case !p.is(","):
			list.Kids = append(list.Kids, p.item())
		}
		if p.token.at == start {
			p.next()
		}
	}
	p.brackets--
	p.next()
	if len(list.Kids) == 1 && list.Kids[0].Kind == Loop {
		if closer == ")" {
			return list
		}
		return list.Kids[0]
	}
	return list
}

// item reads a value, key: value, key=value or a method.
func (p *parser) item() *Node {
	n := p.expression()
	switch {
	case n.Kind == Assign && n.Kids[0].Kind == Name && n.Text == "":
		return node(Pair, n.At, n.Kids[0].Text, n.Kids[1])
	case p.accept(":") || p.accept("=>"):
		value := p.expression()
		if value.Kind == Assign { // name: Type = default
			value = value.Kids[1]
		}
		if n.Kind == Text || n.Kind == Name && p.language != Python {
			return node(Pair, n.At, n.Text, value)
		}
		return node(Pair, n.At, n.Text, node(Op, n.At, ":", value, n))
	case p.is("{") && n.Kind == Call && n.Kids[0].Kind == Name:
		return node(Pair, n.At, n.Kids[0].Text, p.method(n))
	}
	return n
}

// forClause reads Python's "for a, b in source".
func (p *parser) forClause() (target, source *Node) {
	p.next()
	target = p.operand()
	if p.is(",") {
		target = node(List, target.At, "", target)
		for p.accept(",") && !p.is("in") {
			target.Kids = append(target.Kids, p.operand())
		}
	}
	p.accept("in")
	return target, p.expression()
}
