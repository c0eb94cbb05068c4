package syntax

import "strings"

func (p *parser) program() *Node {
	if p.language == Python {
		return p.indented(-1)
	}
	return p.statements("")
}

func (p *parser) statements(closer string) *Node {
	block := node(Block, p.token.at, "")
	for p.token.kind != endOfText && (closer == "" || !p.is(closer)) {
		p.addStatement(block)
	}
	p.next()
	return block
}

// indented reads the rest of the line, and the lines that are indented further than outer.
func (p *parser) indented(outer int) *Node {
	block := node(Block, p.token.at, "")
	for p.token.kind != endOfText && (p.token.indent < 0 || p.token.indent > outer) {
		p.addStatement(block)
	}
	return block
}

func (p *parser) addStatement(block *Node) {
	start := p.token.at
	if p.descend() {
		if n := p.statement(); n.Kind != Unknown {
			block.Kids = append(block.Kids, n)
		}
		p.ascend()
	}
	if p.token.at == start {
		p.next()
	}
}

func (p *parser) statement() *Node {
	t := p.token
	p.token.indent = -1 // the break before a statement does not end it
	switch {
	case p.language == JSON || p.language == TOML:
		return p.expression()
	case p.is("return"):
		if p.next(); p.atBreak() {
			return node(Return, t.at, "", node(Unknown, t.at, ""))
		}
		return node(Return, t.at, "", p.tuple())
	case p.language == Python:
		return p.pythonStatement(max(t.indent, 0))
	}
	return p.bracedStatement()
}

// tuple reads an expression, or several with commas between them, which may be assigned to.
func (p *parser) tuple() *Node {
	n := p.expression()
	if !p.is(",") || p.language == JavaScript {
		return n
	}
	list := node(List, n.At, "", n)
	for p.accept(",") && !p.atBreak() {
		item := p.expression()
		if item.Kind == Assign {
			list.Kids = append(list.Kids, item.Kids[0])
			return node(Assign, n.At, "", list, item.Kids[1])
		}
		list.Kids = append(list.Kids, item)
	}
	return list
}

func (p *parser) pythonStatement(indent int) *Node {
	at := p.token.at
	p.accept("async")
	suite := func() *Node {
		for !p.atBreak() && !p.accept(":") {
			p.next()
		}
		return p.indented(indent)
	}
	switch p.token.text {
	case "def":
		p.next()
		name := p.token.text
		if p.next(); !p.is("(") {
			break
		}
		params := p.list(")")
		return node(Func, at, name, params, suite())
	case "class":
		p.next()
		name := p.token.text
		return node(Class, at, name, suite())
	case "try", "except", "finally", "else":
		return node(If, at, "", node(Unknown, at, ""), suite())
	case "if", "elif", "while":
		p.next()
		condition := p.expression()
		return node(If, at, "", condition, suite())
	case "for":
		target, source := p.forClause()
		return node(Loop, at, "", target, source, suite())
	case "with":
		block := node(Block, at, "")
		for p.next(); ; {
			n := p.expression()
			if p.accept("as") {
				n = node(Assign, n.At, "", p.operand(), n)
			}
			if block.Kids = append(block.Kids, n); !p.accept(",") {
				block.Kids = append(block.Kids, suite())
				return block
			}
		}
	case "import", "from":
		return p.pythonImport()
	}
	return p.annotated(p.tuple())
}

// annotated reads the rest of "name: Type = value".
func (p *parser) annotated(n *Node) *Node {
	if n.Kind != Name || p.atBreak() || !p.accept(":") {
		return n
	}
	typed := p.expression()
	if typed.Kind == Assign {
		return node(Assign, n.At, "", n, typed.Kids[1])
	}
	return typed
}

func (p *parser) dotted() string {
	start, end := p.token.at, p.token.at
	for (p.token.kind == word && !p.is("import") || p.is(".") || p.is("...")) && p.token.at == end {
		end = p.at
		p.next()
	}
	return p.text[start:end]
}

func (p *parser) pythonImport() *Node {
	at := p.token.at
	var from *Node
	if p.accept("from") {
		from = node(Import, at, p.dotted())
	}
	block := node(Block, at, "")
	p.accept("import")
	if p.accept("*") && from != nil {
		return node(Assign, at, "", node(Name, at, "*"), from)
	}
	for p.accept("("); p.token.kind == word; {
		name := p.dotted()
		if name == "" {
			break
		}
		value := node(Import, at, name)
		if from != nil {
			value = node(Attr, at, name, from)
		}
		if p.accept("as") {
			name = p.dotted()
		}
		if top, _, nested := strings.Cut(name, "."); nested {
			name, value = top, node(Import, at, top)
		}
		if block.Kids = append(block.Kids, node(Assign, at, "", node(Name, at, name), value)); !p.accept(",") {
			break
		}
	}
	return block
}

func (p *parser) bracedStatement() *Node {
	at := p.token.at
	switch p.token.text {
	case "{":
		return p.braces()
	case "const", "let", "var", "my", "our":
		p.next()
		p.accept("mut")
		return p.annotated(p.tuple())
	case "export", "default", "else", "try", "finally", "do", "static", "public", "private":
		p.next()
		return node(Unknown, at, "")
	case "if", "while", "switch", "catch":
		p.next()
		condition := node(Unknown, at, "")
		if p.is("(") {
			condition = p.list(")")
		} else if !p.is("{") {
			condition = p.expression()
		}
		return node(If, at, "", condition, p.body())
	case "for":
		return p.forLoop()
	case "import":
		if p.language == JavaScript && p.peek(0) != '(' && p.peek(0) != '.' {
			return p.moduleImport()
		}
	}
	n := p.tuple()
	if n.Kind == Call && n.Kids[0].Kind == Name && (p.is("{") || p.is(":") && p.language == JavaScript && p.skipToBrace()) {
		return p.method(n)
	}
	return n
}

func (p *parser) braces() *Node {
	outer := p.brackets
	p.brackets = 0
	p.next()
	block := p.statements("}")
	p.brackets = outer
	return block
}

func (p *parser) body() *Node {
	block := node(Block, p.token.at, "")
	p.addStatement(block)
	return block
}

func (p *parser) forLoop() *Node {
	at := p.token.at
	p.next()
	if p.accept("await"); !p.is("(") {
		return node(Unknown, at, "")
	}
	head := p.list(")")
	var named []*Node
	for _, n := range head.Kids {
		if n.Kind == Index && n.Kids[0].Kind == Name && n.Kids[0].Text == "const" { // const [key, value]
			n = n.Kids[1]
		}
		if n.Kind == Op && n.Text == "in" {
			named = append(named, n.Kids...)
		} else if n.Kind != Name || n.Text != "const" && n.Text != "let" && n.Text != "var" && n.Text != "of" {
			named = append(named, n)
		}
	}
	if len(named) != 2 {
		return node(If, at, "", head, p.body())
	}
	if source := named[1]; source.Kind == Index && source.Kids[0].Text == "of" { // of [a, b]
		named[1] = source.Kids[1]
	}
	return node(Loop, at, "", named[0], named[1], p.body())
}

func (p *parser) moduleImport() *Node {
	at := p.token.at
	var targets []*Node
	for p.next(); p.token.kind != constant && p.token.kind != endOfText && !p.is(";"); p.next() {
		switch {
		case p.is("{"):
			targets = append(targets, p.importedNames())
		case p.token.kind == word && !p.is("as") && !p.is("from") && !p.is("type"):
			targets = append(targets, node(Name, at, p.token.text))
		}
	}
	if p.token.kind != constant {
		return node(Unknown, at, "")
	}
	module := node(Import, at, p.token.value.Text)
	p.next()
	block := node(Block, at, "", module)
	for _, target := range targets {
		block.Kids = append(block.Kids, node(Assign, at, "", target, module))
	}
	return block
}

func (p *parser) importedNames() *Node {
	names := node(List, p.token.at, "{")
	for p.next(); p.token.kind == word || p.is(","); p.next() {
		if n := len(names.Kids); p.is("as") && n > 0 {
			p.next()
			names.Kids[n-1].Kids[0].Text = p.token.text
		} else if p.token.kind == word {
			names.Kids = append(names.Kids, node(Pair, p.token.at, p.token.text, node(Name, p.token.at, p.token.text)))
		}
	}
	return names
}

func (p *parser) function() *Node {
	at, name := p.token.at, ""
	p.next()
	if p.accept("*"); p.token.kind == word {
		name = p.token.text
		p.next()
	}
	params := node(List, at, "")
	if p.is("(") {
		params = p.list(")")
	}
	if !p.skipToBrace() {
		return node(Unknown, at, "")
	}
	return node(Func, at, name, params, p.braces())
}

// skipToBrace passes a return type. If no body follows on the line, it passes nothing.
func (p *parser) skipToBrace() bool {
	saved := *p
	for range 16 {
		if p.is("{") {
			return true
		}
		if p.token.indent >= 0 || p.is(";") || p.token.kind == constant {
			break
		}
		p.next()
	}
	*p = saved
	return false
}

// method turns what was read as a call into the head of the function whose body comes next.
func (p *parser) method(head *Node) *Node {
	return node(Func, head.At, head.Kids[0].Text, node(List, head.At, "", head.Kids[1:]...), p.braces())
}

func (p *parser) functionBody() *Node {
	if p.is("{") {
		return p.braces()
	}
	return node(Return, p.token.at, "", p.expression())
}
