// Package syntax reads shell, Python, JavaScript, PowerShell and configuration files into one small kind of tree.
//
// Its input is often a fragment, and sometimes written to confuse, so nothing is rejected: what cannot be read is
// stepped over. The tree keeps only what matters for following data.
package syntax

// A Language selects a parser.
type Language int

// The languages.
const (
	Prose Language = iota
	Shell
	Python
	JavaScript // and TypeScript
	PowerShell
	Scripting // Ruby, Perl, PHP and the like, read loosely
	Compiled  // Go, Java, Rust, C and the like, read loosely
	JSON
	TOML
	INI
	YAML
	Requirements // pip's
	Data         // markup and tables: known not to be code
)

// IsConfig reports whether the language describes settings, not steps.
func (l Language) IsConfig() bool { return l >= JSON && l <= Requirements }

// IsCode reports whether the language describes steps.
func (l Language) IsCode() bool { return l >= Shell && l <= Compiled }

// A Kind says what a node's Text and Kids mean.
type Kind uint8

// The kinds.
const (
	Unknown  Kind = iota
	Text          // a literal
	Name          // an identifier
	Var           // a variable of a shell, which falls back on the environment
	Concat        // the kids, joined
	List          // items and pairs; Text is "{" if it was written with braces
	Pair          // Text is the key of Kids[0]
	Attr          // Kids[0].Text
	Index         // Kids[0][Kids[1]]
	Call          // Kids[0] called with the rest
	Op            // the kids, combined by the operator Text
	Command       // words, redirects and assignments
	Redirect      // Text is "<", "<<", ">", ">>" or "<>"
	Pipe          // stages
	Assign        // Kids[0] = Kids[1]; Text is "", "+=" or "export"
	Func          // Text is the name, Kids[0] the parameters, Kids[1] the body
	Class         // Text is the name, Kids[0] the body
	Return        // Kids[0]
	If            // a condition, then branches
	Loop          // for Kids[0] in Kids[1] do Kids[2]
	Block         // statements
	Import        // the module Text
)

// A Node is a piece of a program.
type Node struct {
	Kind Kind
	At   int // byte offset
	Text string
	Kids []*Node
}

// node makes a node and the list of its first kids in one allocation, since most have no more than two.
func node(kind Kind, at int, text string, kids ...*Node) *Node {
	if len(kids) == 0 && (kind == Text || kind == Name || kind == Var || kind == Unknown) {
		return &Node{Kind: kind, At: at, Text: text}
	}
	n := &struct {
		Node
		room [2]*Node
	}{Node: Node{Kind: kind, At: at, Text: text}}
	n.Kids = append(n.room[:0], kids...)
	return &n.Node
}

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// Parse reads text[start:end]. complete is false if part of it nests deeper than MaxDepth or is too tangled to read.
func Parse(language Language, text string, start, end int) (tree *Node, complete bool) {
	switch language {
	case Shell:
		return parseShell(text, start, end)
	case PowerShell:
		p := &powerShell{cursor: cursor{text: text[:end], at: start}}
		return p.block(0), !p.tooDeep
	case Requirements:
		return parseRequirements(text, start, end), true
	case INI:
		return parseINI(text, start, end), true
	case YAML:
		return parseYAML(text, start, end), true
	}
	p := &parser{cursor: cursor{text: text[:end], at: start}, language: language}
	p.next()
	return p.program(), !p.tooDeep
}

// A cursor is a place in a text, and the count of how deep a parser has gone.
type cursor struct {
	text    string
	at      int
	depth   int
	tooDeep bool
}

// descend reports whether a parser may go one level down. If not, the rest of the text is given up.
func (c *cursor) descend() bool {
	if c.depth >= MaxDepth {
		c.tooDeep, c.at = true, len(c.text)
		return false
	}
	c.depth++
	return true
}

func (c *cursor) ascend() { c.depth-- }

func (c *cursor) peek(ahead int) byte {
	if c.at+ahead < len(c.text) {
		return c.text[c.at+ahead]
	}
	return 0
}
