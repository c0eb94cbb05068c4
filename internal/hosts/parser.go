package hosts

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
)

// A Parser parses YAML and remembers the last result. In a sound file the author and every host mean the same text,
// which is then parsed once. The zero value is ready.
type Parser struct {
	text string
	root *yaml.Node
	err  error
}

var errManyDocuments = errors.New("a second YAML document follows the first")

// Parse returns the root of the one document in text, which is nil if there is none. Aliases are not expanded.
func (p *Parser) Parse(text string) (*yaml.Node, error) {
	if text != p.text {
		p.text = text
		p.root, p.err = parse(text)
	}
	return p.root, p.err
}

func parse(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(new(yaml.Node)); err == nil {
		return nil, errManyDocuments
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return document.Content[0], nil
}

// Field returns the last entry for a key in a mapping, with an alias resolved, or nils.
func Field(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil, nil
	}
	for i := len(mapping.Content) - 2; i >= 0; i -= 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], Resolve(mapping.Content[i+1])
		}
	}
	return nil, nil
}

// FieldText returns the text of a key's value, or "" if it is missing, null or no scalar.
func FieldText(mapping *yaml.Node, name string) string {
	_, value := Field(mapping, name)
	if value == nil || value.Kind != yaml.ScalarNode || decode.IsNull(value) {
		return ""
	}
	return strings.TrimSpace(value.Value)
}

// Resolve returns what an alias stands for, or else the node itself.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func indentOf(line string) int {
	return len(line) - len(strings.TrimLeft(line, " "))
}

// CommentStart returns where a YAML comment starts in an unquoted value, or -1.
func CommentStart(value string) int {
	for i := range len(value) {
		if value[i] == '#' && (i == 0 || value[i-1] == ' ' || value[i-1] == '\t') {
			return i
		}
	}
	return -1
}

// ParseForAll is Parse for YAML that every host must take at its first try.
func (p *Parser) ParseForAll(text string) (*yaml.Node, error) {
	if _, err := p.parseAsCodex(text); err != nil {
		return nil, err
	}
	return p.parseAsClaude(text)
}
