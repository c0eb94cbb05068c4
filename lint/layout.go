package lint

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/lint/internal/check"
	"github.com/skillpack/skillpack/lint/internal/walk"
	"github.com/skillpack/skillpack/skillpack"
)

// A layout knows which host's folder or which plugin holds each skill.
type layout struct {
	fsys      fs.FS
	manifests map[string]*check.Manifest
	checked   map[string]bool // the files under check; a manifest above them only places skills
}

// A home is the set that a skill reaches a host in.
type home struct {
	path   string
	entry  int // tells apart the plugins that a marketplace makes of one folder
	host   *hosts.Host
	plugin bool
}

func (h home) hosts() []*hosts.Host {
	switch {
	case h.plugin:
		return hosts.All
	case h.host != nil:
		return []*hosts.Host{h.host}
	}
	return nil
}

func (l *layout) manifest(name string) *check.Manifest {
	if l.manifests[name] == nil {
		var manifest check.Manifest
		if data, err := walk.ReadFile(l.fsys, name); err == nil {
			manifest = check.ReadManifest(l.fsys, name, data, l.checked[name])
		} else {
			manifest.Notes = []*check.Note{check.Unread(name, err)}
		}
		l.manifests[name] = &manifest
	}
	return l.manifests[name]
}

// place returns what a skill's surroundings say about it, and its home.
func (l *layout) place(f *walk.Folder) (check.Place, home) {
	place := check.Place{AtTop: f.Repository || f.Manifests}
	host, root := walk.HostFolder(f.Path)
	at := home{path: root, host: host}
	if host != nil {
		place.Only, place.Missed = host, missedIn(host, root, f.Path)
	} else if at = l.pluginOf(f, &place); !at.plugin {
		place.Missed = append(place.Missed, missedNear(f.Path)...)
		at.path = path.Dir(f.Path)
		if end := strings.LastIndex("/"+f.Path, "/skills/"); end >= 0 {
			at.path = f.Path[:end+len("skills")]
		}
	}
	missedByClaude := slices.ContainsFunc(place.Missed, func(miss check.Miss) bool { return miss.Host == hosts.Claude })
	depth := 0
	for outer := range f.Parent.Up {
		if depth++; depth == 1 || outer.Repository || outer.Manifests || outer.IsSkill || host != nil && outer.Path == path.Dir(path.Dir(root)) {
			place.Depth = depth
		}
		// A skill at the top of a repository or a plugin does not hide those in their usual folders.
		if outer.IsSkill && !outer.Repository && !outer.Manifests && (host == nil || paths.Within(root, outer.Path)) && (!at.plugin || missedByClaude) {
			place.Inside = outer.Path
		}
	}
	return place, at
}

func missedIn(host *hosts.Host, root, dir string) []check.Miss {
	below := paths.Rel(root, dir)
	depth, folder := strings.Count(below, "/")+1, path.Join(path.Base(path.Dir(root)), "skills")
	cure := fmt.Sprintf("move it to %s/%s/SKILL.md", folder, path.Base(dir))
	switch {
	case below == "." && host == hosts.Claude:
		return []check.Miss{{Host: host, Reason: "it has no folder of its own", Cure: "move it to " + folder + "/NAME/SKILL.md"}}
	case depth > host.Depth:
		return []check.Miss{{Host: host, Reason: fmt.Sprintf("it is %d folders down from %s, and the limit is %d", depth, folder, host.Depth), Cure: cure}}
	case below != "." && host == hosts.Codex && strings.Contains("/"+below, "/."):
		return []check.Miss{{Host: host, Reason: "it is in a folder whose name starts with a dot", Cure: "rename that folder"}}
	}
	return nil
}

// missedNear finds a skill that is in a near miss of a host's folder.
func missedNear(dir string) []check.Miss {
	parent := path.Dir(dir)
	written := path.Join(path.Base(path.Dir(parent)), path.Base(parent))
	for _, host := range hosts.All {
		for _, folder := range host.SkillFolders {
			top := path.Dir(folder)
			if path.Base(parent) == top || path.Dir(written) == top && skillpack.Suggest(path.Base(parent), []string{"skills", "commands"}) == "skills" || strings.EqualFold(written, folder) {
				return []check.Miss{{Host: host, Reason: "it is not in " + folder, Cure: "move it to " + path.Join(folder, path.Base(dir))}}
			}
		}
	}
	return nil
}

// pluginOf finds the plugin that has a skill, or else that was meant to.
func (l *layout) pluginOf(f *walk.Folder, place *check.Place) home {
	var plugins []check.Plugin
	for dir := range f.Up {
		if dir.Manifests {
			for _, name := range []string{"marketplace.json", "plugin.json"} {
				for _, plugin := range l.manifest(path.Join(dir.Path, ".claude-plugin", name)).Plugins {
					if paths.Within(plugin.Root, f.Path) {
						plugins = append(plugins, plugin)
					}
				}
			}
		}
	}
	parent, meant := path.Dir(f.Path), ""
	for _, plugin := range plugins {
		usual := path.Join(plugin.Root, "skills")
		switch {
		case slices.Contains(plugin.Listed, f.Path), slices.Contains(plugin.Listed, parent), plugin.Root == f.Path, parent == usual && !plugin.Exclusive:
			*place = check.Place{InPlugin: true, AtTop: plugin.Root == f.Path, Missed: l.missedByCodex(plugin.Root, f.Path)}
			if plugin.Exclusive {
				return home{path: plugin.Root, entry: plugin.Entry, plugin: true}
			}
			return home{path: plugin.Root, plugin: true}
		case paths.Within(usual, f.Path) && !plugin.Exclusive, paths.Within(path.Join(plugin.Root, ".claude-plugin"), f.Path):
			meant = plugin.Root
		case slices.ContainsFunc(plugin.Listed, func(listed string) bool { return path.Dir(listed) == parent && path.Base(listed) != "skills" }):
			place.Unlisted = true
		}
	}
	if meant == "" {
		return home{}
	}
	place.InPlugin, place.Unlisted = true, false
	place.Missed = []check.Miss{{
		Host: hosts.Claude, Reason: "it is not directly under the plugin's skills folder",
		Cure: fmt.Sprintf(`move it to skills/%s, or add "./%s" to the skills in plugin.json`, path.Base(f.Path), paths.Rel(meant, f.Path)),
	}}
	place.Missed = append(place.Missed, l.missedByCodex(meant, f.Path)...)
	return home{path: meant, plugin: true}
}

// missedByCodex finds a skill that is left out of plugin.json's list, which for Codex takes the place of the skills folder.
func (l *layout) missedByCodex(root, dir string) []check.Miss {
	own := l.manifest(path.Join(root, ".claude-plugin/plugin.json")).Plugins
	if len(own) == 0 || own[0].Listed == nil || slices.ContainsFunc(own[0].Listed, func(listed string) bool { return paths.Within(listed, dir) }) {
		return nil
	}
	if _, err := fs.Stat(l.fsys, path.Join(root, ".codex-plugin/plugin.json")); err == nil { // Codex reads that instead
		return nil
	}
	return []check.Miss{{Host: hosts.Codex, Reason: "plugin.json lists other skills, and Codex then reads only those", Cure: `add "./skills" to that list`}}
}
