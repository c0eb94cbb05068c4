package header

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
)

// overLimit reports YAML that is nested too deep, or whose aliases expand too far, for anyone to read safely.
func (h *Header) overLimit(root *yaml.Node, err error) bool {
	if tooDeep := err != nil && strings.Contains(err.Error(), "max depth"); !tooDeep && (root == nil || decode.Bounded(root)) {
		return false
	}
	h.add(Problem{
		Cause: Limit, Start: h.start, End: h.end, Message: "the frontmatter's YAML is " + decode.OverLimit,
		Hint: "keep frontmatter to plain keys and values",
	})
	return true
}
