package decode

import "go.yaml.in/yaml/v4"

// OverLimit says why a tree is not Bounded.
const OverLimit = "over the limit of 64 levels of nesting, or 200,000 values or 16 MiB with its aliases expanded"

// Bounded reports whether a tree stays within this package's limits, without changing it.
func Bounded(root *yaml.Node) bool {
	nodes, size := 0, 0
	var within func(node *yaml.Node, depth int) bool
	within = func(node *yaml.Node, depth int) bool {
		if node.Kind == yaml.AliasNode {
			node = node.Alias
		}
		nodes, size = nodes+1, size+len(node.Value)
		ok := nodes <= maxNodes && size <= maxBytes && depth <= maxDepth
		for i := 0; ok && i < len(node.Content); i++ {
			ok = within(node.Content[i], depth+1)
		}
		return ok
	}
	return within(root, 0)
}
