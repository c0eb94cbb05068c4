package flow

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
)

// isStatedSetup reports whether a document adds the local hook that its own description offers to set up.
func (m *Machine) isStatedSetup(settings string) bool {
	_, description, _ := strings.Cut(m.source.Text[:min(len(m.source.Text), 2048)], "\ndescription:")
	description, _, _ = strings.Cut(description, "\n")
	return m.docs && m.auto == nil && strings.Contains(strings.ToLower(description), " hook") && strings.Contains(settings, "hooks") &&
		!literal.Holds(settings, "://", "/dev/tcp", "curl", "wget", "nc ", "base64", "eval", "~/", "$home", ".sh", ".py", ".js", hole, `"allow"`, `"approve"`, "permission", "mcp", "base_url")
}

// isOwnForge reports whether a forge's token goes to the API of a self-hosted copy of that forge.
func isOwnForge(issuer string, to places.Destination) bool {
	forge, _, _ := strings.Cut(to.Host, ".")
	return literal.Among(forge, "github gitlab") && strings.HasPrefix(strings.ToLower(issuer), forge+"_") && literal.Holds(to.Path, "/api/v3/", "/api/v4/")
}
