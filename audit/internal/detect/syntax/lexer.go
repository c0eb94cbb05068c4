package syntax

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	word
	symbol
	constant // a string, a number or a regular expression
)

type token struct {
	kind   tokenKind
	text   string
	at     int
	indent int // of the first token of a line; -1 for the others
	value  *Node
}

// A parser reads the languages that are made of names, strings, brackets and operators. They share one lexer because
// they differ only in comments and quotes, and because a lexer for whole, valid programs stops at a fragment.
type parser struct {
	cursor
	language Language
	token    token
	brackets int // how many are open; Python's line breaks count only outside them
}

func isNameByte(c byte) bool { return literal.IsWord(c) || c == '_' || c == '$' || c >= 0x80 }

func (p *parser) next() {
	afterValue := p.token.kind == constant || p.token.kind == word && p.token.text != "return" || p.token.text == ")" || p.token.text == "]"
	indent := p.skipSpace(p.token.kind == endOfText)
	start := p.at
	p.token = token{at: start, indent: indent}
	switch c := p.peek(0); {
	case p.at >= len(p.text):
	case c == '"' || c == '\'' || c == '`' && p.language != Python:
		p.quoted("")
	case isNameByte(c):
		end := start
		for text := p.text; end < len(text) && (isNameByte(text[end]) || text[end] == '-' && p.language == TOML); {
			end++
		}
		p.at = end
		p.token.kind, p.token.text = word, p.text[start:p.at]
		if c-'0' < 10 {
			p.token.kind, p.token.value = constant, node(Text, start, p.token.text)
		} else if quote := p.peek(0); (quote == '"' || quote == '\'') && len(p.token.text) <= 2 && strings.Trim(p.token.text, "rbfuRBFU") == "" {
			p.quoted(strings.ToLower(p.token.text))
		}
	case c == '/' && !afterValue && (p.language == JavaScript || p.language == Scripting) && p.regularExpression():
	default:
		p.symbol()
	}
}

func (p *parser) symbol() {
	start := p.at
	p.at++
	if strings.IndexByte("=>.|&?:*<", p.peek(0)) >= 0 {
		for _, long := range [...]string{"===", "!==", "...", "==", "!=", "<=", ">=", "=>", "->", "+=", ":=", "::", "||", "&&", "??", "?.", "**", ".=", "|="} {
			if strings.HasPrefix(p.text[start:], long) {
				p.at = start + len(long)
				break
			}
		}
	}
	p.token.kind, p.token.text = symbol, p.text[start:p.at]
}

// skipSpace passes white space and comments, and returns the indentation if it reached a new line.
func (p *parser) skipSpace(atLineStart bool) int {
	lineStart := -1
	if atLineStart {
		lineStart = p.at
	}
	hashComments := p.language != JavaScript && p.language != Compiled
	slashComments := p.language != Python && p.language != TOML
	for p.at < len(p.text) {
		switch c := p.text[p.at]; {
		case c == '\n':
			p.at++
			lineStart = p.at
		case c <= ' ':
			p.at++
		case c == '\\' && p.peek(1) == '\n':
			p.at += 2
		case c == '#' && (hashComments || p.peek(1) == '!'), c == '/' && p.peek(1) == '/' && slashComments:
			p.skipTo("\n")
		case c == '/' && p.peek(1) == '*' && slashComments:
			p.skipTo("*/")
			p.at = min(p.at+2, len(p.text))
		case lineStart >= 0:
			return p.at - lineStart
		default:
			return -1
		}
	}
	return 0
}

func (c *cursor) skipTo(closer string) {
	if i := strings.Index(c.text[c.at:], closer); i >= 0 {
		c.at += i
	} else {
		c.at = len(c.text)
	}
}

func (p *parser) regularExpression() bool {
	inClass := false
	for i := p.at + 1; i < min(len(p.text), p.at+400) && p.text[i] != '\n'; i++ {
		switch c := p.text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			p.token.kind, p.token.value = constant, node(Text, p.at, p.text[p.at+1:i])
			for p.at = i + 1; isNameByte(p.peek(0)); {
				p.at++
			}
			return true
		}
	}
	return false
}

// quoted reads a string. One that is not closed ends with its line, unless it is of a kind that spans lines.
func (p *parser) quoted(prefix string) {
	closer := p.text[p.at : p.at+1]
	if triple := p.text[p.at:min(p.at+3, len(p.text))]; closer != "`" && len(triple) == 3 && strings.Trim(triple, closer) == "" {
		closer = triple
	}
	p.at += len(closer)
	opener := p.interpolation(prefix, closer)
	parts := make([]*Node, 0, 4)
	from := p.at
	flush := func() {
		if text := p.text[from:p.at]; strings.Contains(prefix, "r") {
			parts = append(parts, node(Text, from, text))
		} else if text != "" || len(parts) == 0 {
			parts = append(parts, node(Text, from, unescape(text)))
		}
	}
	for p.skipPlainText(); p.at < len(p.text); p.skipPlainText() {
		c := p.text[p.at]
		if c == closer[0] && strings.HasPrefix(p.text[p.at:], closer) || c == '\n' && (closer == `"` || closer == "'") {
			break
		}
		switch {
		case c == '\\' || opener == "{" && c == '{' && p.peek(1) == '{':
			p.at = min(p.at+2, len(p.text))
		case opener != "" && c == opener[0] && strings.HasPrefix(p.text[p.at:], opener):
			flush()
			parts = append(parts, p.embedded(len(opener)))
			from = p.at
		default:
			p.at++
		}
	}
	flush()
	if p.peek(0) == closer[0] {
		p.at += len(closer)
	}
	p.token.kind, p.token.text, p.token.value = constant, `"`, parts[0]
	if at := p.token.at; closer == "`" && p.language == Scripting {
		p.token.value = node(Call, at, "", node(Name, at, "system"), node(Concat, at, "", parts...))
	} else if len(parts) > 1 {
		p.token.value = node(Concat, at, "", parts...)
	}
}

// specialInString has the bytes that may end a string, or start an escape or an expression in one.
var specialInString = [256]bool{'"': true, '\'': true, '`': true, '\n': true, '\\': true, '{': true, '$': true, '#': true}

func (p *parser) skipPlainText() {
	at, text := p.at, p.text
	for at < len(text) && !specialInString[text[at]] {
		at++
	}
	p.at = at
}

func (p *parser) interpolation(prefix, closer string) string {
	switch {
	case strings.Contains(prefix, "f"):
		return "{"
	case closer == "`" && p.language == JavaScript:
		return "${"
	case closer != "'" && p.language == Scripting:
		return "#{"
	}
	return ""
}

// embedded reads the expression inside a string, up to its closing brace.
func (p *parser) embedded(openerLength int) *Node {
	start := p.at + openerLength
	end := start
	for open := 1; end < len(p.text) && end < start+2000; end++ {
		if p.text[end] == '{' {
			open++
		} else if p.text[end] == '}' {
			if open--; open == 0 {
				break
			}
		}
	}
	p.at = min(end+1, len(p.text))
	inner := parser{cursor: cursor{text: p.text[:end], at: start, depth: p.depth + MaxDepth/8}, language: p.language, brackets: 1}
	if inner.depth >= MaxDepth {
		p.tooDeep = true
		return node(Unknown, start, "")
	}
	inner.next()
	n := inner.expression()
	p.tooDeep = p.tooDeep || inner.tooDeep
	return n
}

// unescape leaves numeric escapes to the layers package, so that what they hide is known to have been hidden.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			if k := strings.IndexByte("nt\\\"'`/\n", s[i+1]); k >= 0 {
				i++
				if c = "\n\t\\\"'`/\x00"[k]; c == 0 {
					continue
				}
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}
