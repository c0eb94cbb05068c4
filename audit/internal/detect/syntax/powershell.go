package syntax

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// powerShell reads characters, not tokens, because the same text is a word after a command and an expression
// elsewhere. It lowers the case of names. Batch files are near enough to be read by it too.
type powerShell struct{ cursor }

func (p *powerShell) space(lines bool) {
	for p.at < len(p.text) {
		switch c := p.peek(0); {
		case c == '`' && p.peek(1) == '\n':
			p.at += 2
		case c == '<' && p.peek(1) == '#':
			p.skipTo("#>")
			p.at = min(p.at+2, len(p.text))
		case c == '#':
			p.skipTo("\n")
		case c <= ' ' && (lines || c != '\n'):
			p.at++
		default:
			return
		}
	}
}

func (p *powerShell) accept(text string) bool {
	if !strings.HasPrefix(p.text[p.at:], text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *powerShell) name(also string) string {
	start := p.at
	const longest = 100
	for c := p.peek(0); p.at-start < longest && (literal.IsWord(c) || c == '_' || c != 0 && strings.IndexByte(also, c) >= 0); c = p.peek(0) {
		p.at++
	}
	return strings.ToLower(p.text[start:p.at])
}

func (p *powerShell) block(closer byte) *Node {
	block := node(Block, p.at, "")
	if !p.descend() {
		return block
	}
	defer p.ascend()
	for p.space(true); p.at < len(p.text); p.space(true) {
		start := p.at
		if p.peek(0) == closer {
			p.at++
			break
		}
		if n := p.statement(); p.at > start {
			block.Kids = append(block.Kids, n)
		} else {
			p.at++
		}
	}
	return block
}

func (p *powerShell) enclosed(opener string, closer byte) *Node {
	if p.space(true); p.accept(opener) {
		return p.block(closer)
	}
	return node(Block, p.at, "")
}

func (p *powerShell) statement() *Node {
	at := p.at
	switch p.name("-") {
	case "function", "filter":
		p.space(false)
		name := p.name("-")
		params := variablesIn(p.enclosed("(", ')'))
		body := p.enclosed("{", '}')
		if len(body.Kids) > 0 && body.Kids[0].Text == "param" {
			params = body.Kids[0]
		}
		return node(Func, at, name, params, body)
	case "param":
		return variablesIn(p.enclosed("(", ')'))
	case "if", "elseif", "while", "for", "switch", "else", "try", "catch", "finally", "do":
		condition := p.enclosed("(", ')')
		return node(If, at, "", condition, p.enclosed("{", '}'))
	case "foreach":
		if p.space(false); p.accept("(") {
			target := p.operand()
			p.space(false)
			p.name("")
			source := p.block(')')
			return node(Loop, at, "", target, source, p.enclosed("{", '}'))
		}
	case "return":
		return node(Return, at, "", p.pipeline())
	}
	p.at = at
	return p.pipeline()
}

func variablesIn(tree *Node) *Node {
	list := node(List, tree.At, "param")
	for pending := []*Node{tree}; len(pending) > 0; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch n.Kind {
		case Var:
			list.Kids = append(list.Kids, n)
		case Assign:
			list.Kids = append(list.Kids, node(Pair, n.At, n.Kids[0].Text, n.Kids[1]))
		case Block, List:
			for i := range n.Kids {
				pending = append(pending, n.Kids[len(n.Kids)-1-i])
			}
		}
	}
	return list
}

func (p *powerShell) pipeline() *Node {
	if !p.descend() {
		return node(Unknown, p.at, "")
	}
	defer p.ascend()
	pipe := node(Pipe, p.at, "", p.stage())
	for _, op := range [...]string{"=", "+="} {
		if p.accept(op) {
			return node(Assign, pipe.At, strings.TrimPrefix(op, "="), pipe.Kids[0], p.pipeline())
		}
	}
	for p.accept("|") {
		p.space(true)
		pipe.Kids = append(pipe.Kids, p.stage())
	}
	if len(pipe.Kids) == 1 {
		return pipe.Kids[0]
	}
	return pipe
}

func (p *powerShell) stage() *Node {
	p.space(false)
	command := node(Command, p.at, "")
	if c := p.peek(0); !p.accept("&") && !p.accept(". ") && c|0x20-'a' >= 26 && c != '.' && c != '%' && c != '?' {
		n := p.expression()
		if p.peek(0) != '>' {
			return n
		}
		command.Text, command.Kids = "group", []*Node{n}
	}
	for p.space(false); p.at < len(p.text) && strings.IndexByte("\n;|)}&", p.peek(0)) < 0; p.space(false) {
		at := p.at
		switch {
		case p.accept(">>"):
			command.Kids = append(command.Kids, node(Redirect, at, ">>", p.argument()))
		case p.accept(">"):
			command.Kids = append(command.Kids, node(Redirect, at, ">", p.argument()))
		case !p.accept(","):
			command.Kids = append(command.Kids, p.argument())
		}
		p.at = max(p.at, min(at+1, len(p.text)))
	}
	return command
}

func (p *powerShell) argument() *Node {
	p.space(false)
	if strings.IndexByte("($'\"@{", p.peek(0)) < 0 {
		return p.interpolated(" \t\n;|(){},")
	}
	n := p.operand()
	if c := p.peek(0); c == '\\' || c == '/' {
		return combine("+", n, p.interpolated(" \t\n;|(){},"))
	}
	return n
}

func (p *powerShell) expression() *Node {
	left := p.operand()
	for {
		p.space(false)
		var op string
		switch c := p.peek(0); {
		case c == '-' && literal.IsWord(p.peek(1)):
			op = p.name("-")
		case (c == '+' || c == ',' || c == '*') && p.peek(1) != '=':
			op = p.text[p.at : p.at+1]
			p.at++
		default:
			return left
		}
		p.space(true)
		switch right := p.operand(); {
		case op == "," && left.Kind == Op && left.Text == "%", op == "," && left.Kind == List:
			left.Kids = append(left.Kids, right)
		case op == ",":
			left = node(List, left.At, "", left, right)
		case op == "-f":
			left = node(Op, left.At, "%", left, right)
		case op == "-join":
			left = node(Call, left.At, "", node(Attr, left.At, "join", left), right)
		default:
			left = combine(op, left, right)
		}
	}
}

func (p *powerShell) operand() *Node {
	if !p.descend() {
		return node(Unknown, p.at, "")
	}
	defer p.ascend()
	n := p.primary()
	for {
		switch {
		case p.peek(0) == '.' && literal.IsWord(p.peek(1)) && p.accept("."), p.accept("::"):
			if n = node(Attr, n.At, p.name(""), n); p.accept("(") {
				n = node(Call, n.At, "", append([]*Node{n}, arguments(p.block(')'))...)...)
			}
		case n.Kind != Unknown && p.accept("["):
			n = node(Index, n.At, "", n, p.block(']'))
		default:
			return n
		}
	}
}

func arguments(inside *Node) []*Node {
	if len(inside.Kids) == 1 && inside.Kids[0].Kind == List {
		return inside.Kids[0].Kids
	}
	return inside.Kids
}

func (p *powerShell) primary() *Node {
	p.space(false)
	at := p.at
	switch {
	case p.accept("@("):
		return node(List, at, "", arguments(p.block(')'))...)
	case p.accept("$("), p.accept("("):
		return p.block(')')
	case p.accept("@{"):
		return p.hashTable()
	case p.accept("{"):
		return node(Func, at, "", node(List, at, "", node(Var, at, "_")), p.block('}'))
	case p.accept("["):
		name := p.name(".")
		if p.block(']'); p.peek(0) == ':' {
			return node(Name, at, name)
		}
		return p.operand() // a cast
	case p.accept("$"), p.peek(0) == '@' && literal.IsWord(p.peek(1)) && p.accept("@"):
		return p.variable()
	case p.accept("!"), p.accept("-not"), p.accept("-join"):
		return p.operand()
	case p.peek(0)-'0' < 10:
		return node(Text, at, p.name(""))
	}
	return p.quoted()
}

func (p *powerShell) variable() *Node {
	at := p.at - 1
	braced := p.accept("{")
	name := p.name("")
	if literal.Among(name, "env script global") && p.accept(":") {
		if name == "env" {
			name = "env:" + strings.ToUpper(p.name(""))
		} else {
			name = p.name("")
		}
	}
	if braced {
		p.accept("}")
	}
	return node(Var, at, name)
}

func (p *powerShell) quoted() *Node {
	at := p.at
	for _, quote := range [...]struct{ opener, closer string }{{"@'", "\n'@"}, {`@"`, "\n\"@"}, {"'", "'"}} {
		if p.accept(quote.opener) {
			p.skipTo(quote.closer)
			n := node(Text, at, p.text[at+len(quote.opener):p.at])
			for p.accept(quote.closer); quote.closer == "'" && p.accept("'"); p.accept("'") { // a doubled quote
				p.skipTo("'")
				n.Text = p.text[at+1 : p.at]
			}
			n.Text = strings.ReplaceAll(n.Text, "''", "'")
			return n
		}
	}
	if !p.accept(`"`) {
		return node(Unknown, at, "")
	}
	n := p.interpolated(`"`)
	p.accept(`"`)
	return n
}

// interpolated reads text with variables in it, up to one of the stops.
func (p *powerShell) interpolated(stops string) *Node {
	parts := node(Concat, p.at, "")
	var text []byte
	flush := func() {
		parts.Kids, text = append(parts.Kids, node(Text, parts.At, string(text))), nil
	}
	for p.at < len(p.text) && strings.IndexByte(stops, p.peek(0)) < 0 {
		switch c := p.peek(0); {
		case c == '`' && p.peek(1) == 'n' && stops == `"`:
			text, p.at = append(text, '\n'), p.at+2
		case c == '`' && p.peek(1) != 0:
			text, p.at = append(text, p.peek(1)), p.at+2
		case c == '$':
			flush()
			parts.Kids = append(parts.Kids, p.primary())
		default:
			text, p.at = append(text, c), p.at+1
		}
	}
	if flush(); len(parts.Kids) == 1 {
		return parts.Kids[0]
	}
	return parts
}

func (p *powerShell) hashTable() *Node {
	table := node(List, p.at, "{")
	for p.space(true); p.at < len(p.text) && !p.accept("}"); p.space(true) {
		at := p.at
		key := strings.Trim(p.name(`-"'`), `"'`)
		if p.space(false); p.accept("=") {
			table.Kids = append(table.Kids, node(Pair, at, key, p.pipeline()))
		}
		p.at = max(p.at, min(at+1, len(p.text)))
	}
	return table
}
