package flow

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
)

// isOwnInstaller reports whether a document shows the installer of the very program that the skill teaches, from that
// program's domain or repository. That asks for the same trust as installing it from a registry.
func (m *Machine) isOwnInstaller(from places.Destination) bool {
	const fewestUses = 3
	name := places.ProjectName(from)
	isInstaller := len(from.Path) <= 1 || literal.Holds(path.Base(from.Path), "install", "setup")
	if name == "" || !m.docs || m.auto != nil || m.obscure || m.gate != nil ||
		!isInstaller || !strings.Contains(m.source.Text, "https://"+from.Host) {
		return false
	}
	if m.commandLines == nil {
		m.commandLines = m.countCommandLines()
	}
	return m.commandLines[name] >= fewestUses
}

// countCommandLines counts the different lines and code spans that each program starts, by the first word of its name.
func (m *Machine) countCommandLines() map[string]int {
	counts, seen := map[string]int{}, map[string]bool{}
	for _, scripts := range m.scripts {
		for _, s := range scripts {
			for line := range strings.FieldsFuncSeq(s.Text, func(r rune) bool { return r == '\n' || r == '`' }) {
				program, _, hasArguments := strings.Cut(strings.TrimPrefix(line, "$ "), " ")
				if name, _, _ := strings.Cut(program, "-"); hasArguments && !seen[line] && m.programs[name] == nil && !literal.Among(name, commonPrograms) {
					seen[line] = true
					counts[name]++
				}
			}
		}
	}
	return counts
}

// commonPrograms are on a machine already, so a site of the same name is not their home.
const commonPrograms = "git make cargo docker kubectl helm terraform node python npm pip brew claude codex gemini aws gcloud"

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
