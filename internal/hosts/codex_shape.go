package hosts

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
)

// A shape is a Rust type that Codex decodes YAML into: a struct, a list, a bool or else a string.
type shape struct {
	name     string
	fields   []shape
	item     *shape
	flag     bool
	nullable bool // for a struct or a list, which otherwise may be left empty but not be written as null
}

var codexSkillShape = shape{fields: []shape{
	{name: "name"}, {name: "description"}, {name: "metadata", fields: []shape{{name: "short-description"}}},
}}

var codexSidecarShape = shape{nullable: true, fields: []shape{
	{name: "interface", nullable: true, fields: []shape{
		{name: "display_name"}, {name: "short_description"}, {name: "icon_small"}, {name: "icon_large"},
		{name: "brand_color"}, {name: "default_prompt"},
	}},
	{name: "dependencies", nullable: true, fields: []shape{{name: "tools", item: &shape{fields: []shape{
		{name: "type"}, {name: "value"}, {name: "description"}, {name: "transport"}, {name: "command"}, {name: "url"},
	}}}}},
	{name: "policy", nullable: true, fields: []shape{{name: "allow_implicit_invocation", flag: true}, {name: "products", item: &shape{}}}},
}}

// A ShapeError is a value that Codex cannot decode.
type ShapeError struct {
	Node    *yaml.Node
	Message string
}

func (e *ShapeError) Error() string { return e.Message }

func (s *shape) check(name string, node *yaml.Node) error {
	node = Resolve(node)
	kind, want := yaml.ScalarNode, "text"
	switch {
	case s.fields != nil:
		kind, want = yaml.MappingNode, "a mapping"
	case s.item != nil:
		kind, want = yaml.SequenceNode, "a list"
	case s.flag:
		want = "true or false, unquoted"
	}
	if decode.IsNull(node) && (node.Value == "" || s.nullable || kind == yaml.ScalarNode) {
		return nil
	}
	if node.Kind != kind || s.flag && node.ShortTag() != "!!bool" {
		return &ShapeError{node, name + " must be " + want}
	}
	if s.item == nil {
		return s.checkFields(node)
	}
	for _, item := range node.Content {
		if err := s.item.check("each of "+name, item); err != nil {
			return err
		}
	}
	return nil
}

func (s *shape) checkFields(mapping *yaml.Node) error {
	seen := 0
	for i := 0; i < len(mapping.Content); i += 2 {
		key := Resolve(mapping.Content[i])
		if key.Kind != yaml.ScalarNode {
			return &ShapeError{key, "a key must be text"}
		}
		n := slices.IndexFunc(s.fields, func(field shape) bool { return field.name == key.Value })
		if n < 0 {
			continue
		}
		if seen&(1<<n) != 0 {
			return &ShapeError{key, key.Value + " is given twice"}
		}
		seen |= 1 << n
		if err := s.fields[n].check(key.Value, mapping.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

// CodexSidecar is the file in a skill that only Codex reads.
const CodexSidecar = "agents/openai.yaml"

// ReadCodexSidecar returns the root of a CodexSidecar, or why Codex ignores the whole file.
func ReadCodexSidecar(text string) (*yaml.Node, error) {
	root, err := new(Parser).parseAsCodex(text)
	if err != nil || root == nil {
		return nil, err
	}
	return root, codexSidecarShape.check("the file", root)
}

// CodexSidecarKeys returns the keys that Codex reads under a key of the sidecar, or at its top for "".
func CodexSidecarKeys(parent string) []string {
	fields := codexSidecarShape.fields
	if parent != "" {
		fields = nil
	}
	for _, field := range codexSidecarShape.fields {
		if field.name == parent {
			fields = field.fields
		}
	}
	var names []string
	for _, field := range fields {
		names = append(names, field.name)
	}
	return names
}
