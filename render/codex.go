package render

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// codexPolicy says disable-model-invocation in the way that Codex hears it.
func (b *builder) codexPolicy(source *matrix.Skill) {
	flag := source.Tree.Find("disable-model-invocation")
	if flag == nil {
		return
	}
	if disabled, _ := hosts.ParseFlag(flag.Value); !disabled {
		return
	}
	if b.hostSpecific = true; b.host == hosts.Claude.ID {
		return
	}
	i := slices.IndexFunc(b.Files, func(f skillpack.File) bool { return f.Path == hosts.CodexSidecar })
	if i < 0 {
		i = len(b.Files)
		b.add(skillpack.File{Path: hosts.CodexSidecar}, &origin{text: source.Text})
	}
	own := skillpack.NewText(b.origins[hosts.CodexSidecar].text.Path, b.Files[i].Data)
	tree, problems := decode.Parse(own, 0, len(own.Data))
	if b.report(problems...); problems != nil {
		return
	}
	policy := entry(tree.Root, "policy")
	if policy.Kind != yaml.MappingNode {
		*policy = yaml.Node{Kind: yaml.MappingNode}
	}
	*entry(policy, "allow_implicit_invocation") = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: "false"}
	var out strings.Builder
	out.WriteString(b.notice())
	for pair := range slices.Chunk(tree.Root.Content, 2) {
		writeEntry(&out, pair[0].Value, pair[1], "")
	}
	b.Files[i].Data = []byte(out.String())
	b.origins[hosts.CodexSidecar].segments = nil
}

// entry returns a key's value, and adds the key if it is missing.
func entry(mapping *yaml.Node, key string) *yaml.Node {
	_, value := hosts.Field(mapping, key)
	if value == nil {
		value = &yaml.Node{}
		mapping.Content = append(mapping.Content, text(key), value)
	}
	return value
}
