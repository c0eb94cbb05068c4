package walk

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
)

// A FileKind is what a host takes a file for.
type FileKind int

// The kinds of file outside skills.
const (
	Other FileKind = iota
	Manifest
	ClaudeAgent
	CodexAgent
	LooseSkill // Markdown directly in a host's folder of skills
)

// Kind returns what the file at name, in the folder f, is.
func Kind(f *Folder, name string) FileKind {
	ext := path.Ext(name)
	if ext == ".json" {
		return Manifest
	}
	if stem := strings.TrimSuffix(path.Base(name), ext); stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) { // README.md and its like
		return Other
	}
	if host, root := HostFolder(f.Path); host != nil && root == f.Path && ext == ".md" && !f.IsSkill {
		return LooseSkill
	}
	for dir := range f.Up {
		switch {
		case dir.IsSkill && !dir.Manifests:
			return Other
		case ext == hosts.Codex.AgentExtension && endsWith(dir.Path, hosts.Codex.AgentFolder):
			return CodexAgent
		case ext != hosts.Claude.AgentExtension:
		case endsWith(dir.Path, hosts.Claude.AgentFolder), dir == f && path.Base(f.Path) == "agents" && f.Parent != nil && f.Parent.Manifests:
			return ClaudeAgent
		}
	}
	return Other
}

// HostFolder returns the innermost folder of a host's skills that is or holds dir, and that host.
func HostFolder(dir string) (*hosts.Host, string) {
	for ; dir != "." && dir != "/"; dir = path.Dir(dir) {
		for _, host := range hosts.All {
			for _, folder := range host.SkillFolders {
				if endsWith(dir, folder) {
					return host, dir
				}
			}
		}
	}
	return nil, ""
}

func endsWith(dir, tail string) bool {
	rest, ok := strings.CutSuffix(dir, tail)
	return ok && (rest == "" || rest[len(rest)-1] == '/')
}
