// Package decode reads the YAML that users write into Go values, strictly, and
// reports every mistake at its line.
package decode

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/skillpack"
)

// Rule is the rule of every finding of this package.
var Rule = skillpack.Rule{
	ID: "invalid-setting", Severity: skillpack.Error,
	Summary: "A settings file, or a source file's frontmatter, cannot be read",
	Reason:  "A misspelt key or a value of the wrong type would otherwise be ignored, and the setting would seem to hold when it does not.",
	Example: "format: 1\nname: team-skills\nbudget:\n  body: 2000",
	Fix:     "Write the key or the type that the message names; here, `budgets`.",
}

// maxNodes and maxBytes bound a tree with its aliases expanded, and maxDepth its nesting.
const (
	maxNodes = 200_000
	maxBytes = 16 << 20
	maxDepth = 64
)

// A Tree is a parsed mapping that knows where its nodes came from.
type Tree struct {
	Root      *yaml.Node // a mapping, with aliases resolved
	text      *skillpack.Text
	linesAway int // the lines of text above the YAML
}

// File reads a whole stored file into out. It refuses a newer format before it
// looks at any other key. The error is skillpack.Findings.
func File(path string, data []byte, out any) (*Tree, error) {
	text := skillpack.NewText(path, skillpack.Normalize(data))
	tree, problems := Parse(text, 0, len(text.Data))
	if problems != nil {
		return nil, problems
	}
	if node := tree.Find("format"); node != nil {
		format, _ := strconv.Atoi(node.Value) // what is no number stays 0, and is refused
		if err := skillpack.CheckFormat(format); err != nil {
			return nil, skillpack.Findings{Rule.At(tree.Locate(node), "%v", err)}
		}
	}
	if second := secondDocument(text.Data); second != nil {
		return nil, skillpack.Findings{Rule.At(tree.Locate(second), "a second YAML document would be ignored").WithHint("remove the `---` above it")}
	}
	if problems := tree.Into(out); problems != nil {
		return tree, problems
	}
	return tree, nil
}

func secondDocument(data []byte) *yaml.Node {
	var first, second yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(data))
	if !bytes.Contains(data, []byte("\n---")) || documents.Decode(&first) != nil || documents.Decode(&second) != nil || IsNull(second.Content[0]) {
		return nil
	}
	return second.Content[0]
}

// Parse reads the YAML or JSON from start, the start of a line, to end.
func Parse(text *skillpack.Text, start, end int) (*Tree, skillpack.Findings) {
	tree := &Tree{Root: &yaml.Node{Kind: yaml.MappingNode}, text: text, linesAway: strings.Count(string(text.Data[:start]), "\n")}
	if bad := skillpack.NotText(text.Data[start:end]); bad >= 0 {
		return nil, skillpack.Findings{NotUTF8(text, start+bad)}
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text.Data[start:end], &document); err != nil {
		return nil, skillpack.Findings{withCause(tree.syntaxError(err), text.Data[start:end])}
	}
	if len(document.Content) == 0 || IsNull(document.Content[0]) {
		return tree, nil
	}
	tree.Root = document.Content[0]
	if tree.Root.Kind != yaml.MappingNode {
		return nil, skillpack.Findings{withCause(Rule.At(tree.Locate(tree.Root), "expected lines of the form `key: value`").
			WithHint("put a space after each colon"), text.Data[start:end])}
	}
	check := checker{tree: tree}
	check.node(tree.Root, 0)
	if check.problems != nil {
		return nil, check.problems
	}
	return tree, nil
}

// NotUTF8 is the finding for a file with a byte at offset that is not text.
func NotUTF8(text *skillpack.Text, offset int) skillpack.Finding {
	return Rule.At(text.Locate(offset, offset+1), "the file is not UTF-8: byte 0x%02X is from another encoding", text.Data[offset]).
		WithHint("save it as UTF-8")
}

func (t *Tree) syntaxError(err error) skillpack.Finding {
	message, at := err.Error(), &yaml.Node{Line: 1, Column: 1}
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		message, at.Line, at.Column = load.Message, max(load.Mark.Line, 1), load.Mark.Column
	}
	finding := Rule.At(t.Locate(at), "invalid YAML: %s", message)
	if strings.Contains(finding.Excerpt.String(), "\t") {
		return finding.WithHint("indent with spaces: YAML allows no tabs there")
	}
	return finding.WithHint("check the indentation, and quote a value that holds `: ` or starts with a symbol")
}

// withCause names what pasting leaves in YAML, which a parser's message would not.
func withCause(finding skillpack.Finding, yaml []byte) skillpack.Finding {
	for _, cause := range [][2]string{
		{":\u00a0", "a colon is followed by a no-break space (U+00A0): type a plain space"},
		{"\n\u00a0", "a line is indented with no-break spaces (U+00A0): type plain spaces"},
		{"\n```", "remove the Markdown fence around the YAML"},
	} {
		if strings.Contains("\n"+string(yaml), cause[0]) {
			return finding.WithHint("%s", cause[1])
		}
	}
	return finding
}

// Locate returns where a node is written.
func (t *Tree) Locate(node *yaml.Node) skillpack.Location {
	start := t.text.Offset(max(node.Line, 1)+t.linesAway, node.Column)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return t.text.Locate(start, start+len(node.Value)+2)
	}
	return t.text.Locate(start, start+len(node.Value))
}

// Find returns the value at a path of keys and list indexes, or nil.
func (t *Tree) Find(path ...any) *yaml.Node {
	node, found := t.descend(path)
	if !found {
		return nil
	}
	return node
}

// At returns where the value at path is written, or else the nearest value that holds it.
func (t *Tree) At(path ...any) skillpack.Location {
	node, _ := t.descend(path)
	return t.Locate(node)
}

func (t *Tree) descend(path []any) (node *yaml.Node, found bool) {
	node = t.Root
	for _, step := range path {
		var next *yaml.Node
		for i, child := range node.Content {
			if node.Kind == yaml.SequenceNode && step == i {
				next = child
			} else if node.Kind == yaml.MappingNode && i%2 == 1 && step == node.Content[i-1].Value {
				next = child
			}
		}
		if next == nil {
			return node, false
		}
		node = next
	}
	return node, true
}

// IsNull reports whether a node is YAML's null, written out or left empty.
func IsNull(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

// A checker resolves aliases, within limits, and finds repeated keys.
type checker struct {
	tree     *Tree
	nodes    int
	size     int
	problems skillpack.Findings
}

func (c *checker) node(node *yaml.Node, depth int) bool {
	if c.nodes, c.size = c.nodes+1, c.size+len(node.Value); c.nodes > maxNodes || c.size > maxBytes || depth > maxDepth {
		c.problems = skillpack.Findings{Rule.At(c.tree.Locate(node), "the YAML is %s", OverLimit)}
		return false
	}
	if node.Kind == yaml.MappingNode {
		c.keys(node)
	}
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		if !c.node(node.Content[i], depth+1) {
			return false
		}
	}
	return true
}

func (c *checker) keys(mapping *yaml.Node) {
	seen := make(map[string]bool, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if seen[key.Value] {
			c.problems = append(c.problems, Rule.At(c.tree.Locate(key), "the key %q is given twice", key.Value).WithHint("keep one"))
		}
		seen[key.Value] = true
	}
}
