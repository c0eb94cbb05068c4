package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/lint/internal/walk"
	"github.com/skillpack/skillpack/skillpack"
)

var invalidManifest = skillpack.Rule{
	ID: "invalid-manifest", Severity: skillpack.Error,
	Summary: "A host refuses a plugin.json or a marketplace.json, or a path in it leads nowhere",
	Reason: "One wrong type or missing path keeps the whole plugin from loading. A misspelt key is a warning, " +
		"and so is a marketplace's version that differs from the plugin's own, which wins.",
	Example: "-- .claude-plugin/plugin.json --\n{\"name\": \"team\", \"author\": \"Ops\"}",
	Fix:     "Write the type or the path that the message names.",
}

// A Plugin is where a manifest tells a host to look for skills.
type Plugin struct {
	Root   string
	Entry  int      // its place in a marketplace, from 1
	Listed []string // folders that are skills, or that hold them
	// Exclusive says that a marketplace's list takes the place of the skills folder.
	Exclusive bool
}

// A Manifest is what was learnt of a plugin.json or a marketplace.json.
type Manifest struct {
	Plugins []Plugin
	Notes   []*Note
}

type manifest struct {
	Manifest
	*file
	fsys fs.FS
	root string // the folder that its paths count from
	// Codex's own manifest has the same paths, and other types.
	claude bool
	whole  bool
}

// ReadManifest checks the manifest at name, and returns the plugins that it declares. Unless whole is set only the
// plugins are wanted, and it asks the disk about nothing but skills.
func ReadManifest(fsys fs.FS, name string, data []byte, whole bool) Manifest {
	m := &manifest{fsys: fsys, whole: whole, root: path.Dir(path.Dir(name)), claude: path.Base(path.Dir(name)) == ".claude-plugin"}
	m.file = newFile(name, skillpack.Decode(data), &m.Notes)
	isPlugin := path.Base(name) == "plugin.json"
	top := m.parse(data)
	switch {
	case top == nil && isPlugin:
		m.Plugins = []Plugin{{Root: m.root}}
	case top == nil:
	case isPlugin:
		m.checkName(top, "the plugin")
		m.Plugins = []Plugin{{Root: m.root, Listed: m.checkPlugin(top, m.root)}}
	case m.claude:
		m.checkMarketplace(top)
	}
	return m.Manifest
}

func (m *manifest) parse(data []byte) *value {
	if len(data) > 1 && data[0] >= 0xFE {
		m.report(invalidManifest, 0, 0, "the hosts refuse this manifest: it is UTF-16").hint("save it as UTF-8")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(m.Data, new(json.RawMessage))); ok {
		m.report(invalidManifest, int(syntax.Offset)-1, int(syntax.Offset), "the hosts refuse this manifest: invalid JSON: %v", syntax).
			hint("JSON takes no comments, no single quotes and no comma after a last item")
		return nil
	}
	top := parseJSON(m.Data)
	if !top.isObject() {
		m.refuse(top, "it must be an object")
		return nil
	}
	return top
}

func (m *manifest) refuse(at *value, reason string) *Note {
	host := "Codex"
	if m.claude {
		host = "Claude Code"
	}
	return m.report(invalidManifest, at.start, at.end, "%s refuses this manifest: %s", host, reason).about(reason)
}

func (m *manifest) checkName(object *value, whose string) {
	name := object.get("name")
	if name.text() == "" {
		m.refuse(cmp.Or(name, object), whose+" has no name").hint(`add one, as in "name": "team-skills"`)
	} else if strings.ContainsAny(name.text(), " /\\@:") {
		m.refuse(name, whose+"'s name may have only letters, digits, dots, hyphens and underscores").hint("write " + slug(name.text()))
	}
}

func (m *manifest) checkPerson(object *value, key string) {
	if person := object.get(key); person != nil && person.get("name").text() == "" {
		m.refuse(person, key+" must be an object with a name").hint(`write "` + key + `": {"name": "..."}`)
	}
}

// checkPlugin checks a plugin.json or a marketplace's entry, and returns the folders that it lists as skills. root is
// "" for a plugin that is elsewhere.
func (m *manifest) checkPlugin(plugin *value, root string) (listed []string) {
	texts := []string{"version", "description", "homepage", "repository", "license"}
	paths := []string{"skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles"}
	for _, key := range paths {
		for _, item := range plugin.get(key).list() {
			if !item.isText() && m.claude && (key == "skills" || key == "agents") {
				m.refuse(item, key+" must be paths").hint(`write a path such as "./` + key + `/name"`)
			} else if found := m.checkPath(item, key, root); found != "" && key == "skills" {
				listed = append(listed, found)
			}
		}
	}
	if !m.claude || !m.whole {
		return listed
	}
	m.checkPerson(plugin, "author")
	for _, key := range texts {
		if v := plugin.get(key); v != nil && !v.isText() {
			m.refuse(v, key+" must be text").hint("write one string, in double quotes")
		}
	}
	if v := plugin.get("keywords"); v != nil && !v.isList() {
		m.refuse(v, "keywords must be a list").hint("put them in square brackets")
	}
	known := slices.Concat(texts, paths, []string{"name", "author", "keywords", "source", "strict", "category", "tags"})
	for i := 0; i < min(len(plugin.items), 2*maxRepeats); i += 2 {
		// Claude Code gains keys often, so only what looks like a slip is reported.
		if key := plugin.items[i]; !slices.Contains(known, key.text()) && len(key.text()) > 4 && skillpack.Suggest(key.text(), known) != "" {
			m.report(invalidManifest, key.start, key.end, "Claude Code ignores the key %q", key.text()).as(skillpack.Warning).hint(skillpack.ChoiceHint(key.text(), known))
		}
	}
	return listed
}

// checkPath returns the file or folder that a path names, or "" if it names none here.
func (m *manifest) checkPath(item *value, key, root string) string {
	written := item.text()
	switch {
	case !item.isText() || strings.Contains(written, "://"):
		return ""
	case slices.Contains(strings.Split(written, "/"), ".."):
		m.refuse(item, written+" leaves its folder").hint("paths count from the folder that holds " + path.Base(path.Dir(m.Path)))
		return ""
	case written != "." && !strings.HasPrefix(written, "./"):
		m.refuse(item, written+" must start with ./").hint("write ./" + strings.TrimPrefix(written, "/")).cause("dot")
	case key == "agents" && m.claude && path.Ext(written) != ".md":
		m.refuse(item, "agents must be Markdown files, not folders").hint("list the files, or remove the key: agents/ is read by default")
	}
	if root == "" {
		return ""
	}
	name := path.Join(root, written)
	if !m.whole && key != "skills" {
		return name
	}
	if _, err := fs.Stat(m.fsys, name); err != nil {
		if !m.claude && name == path.Join(root, "skills") { // the default, which a plugin with no skills need not have
			return ""
		}
		m.report(invalidManifest, item.start, item.end, "%s does not load: there is no %s", key, written).hint("mend the path, or remove it").cause("missing " + key)
		return ""
	}
	return name
}

func (m *manifest) checkMarketplace(top *value) {
	m.checkName(top, "the marketplace")
	if m.checkPerson(top, "owner"); top.get("owner") == nil {
		m.refuse(top, "it has no owner").hint(`add "owner": {"name": "..."}`)
	}
	plugins := top.get("plugins")
	if !plugins.isList() {
		m.refuse(cmp.Or(plugins, top), "plugins must be a list").hint(`write "plugins": [{"name": "...", "source": "./..."}]`)
		return
	}
	names := map[string]bool{}
	for i, entry := range plugins.items {
		if !entry.isObject() {
			m.refuse(entry, "each plugin must be an object")
			continue
		}
		m.checkName(entry, "a plugin")
		if name := entry.get("name"); name.text() != "" {
			if names[name.text()] {
				m.refuse(name, "two plugins are named "+name.text()).hint("rename or remove one")
			}
			names[name.text()] = true
		}
		root := m.checkSource(entry, top.get("metadata").get("pluginRoot").text())
		if listed := m.checkPlugin(entry, root); root != "" {
			m.Plugins = append(m.Plugins, Plugin{Root: root, Entry: i + 1, Listed: listed, Exclusive: listed != nil && root == m.root})
			m.checkVersion(entry.get("version"), root)
		}
	}
}

// checkSource returns the folder of a marketplace's plugin, or "" if it is not in this tree.
func (m *manifest) checkSource(entry *value, pluginRoot string) string {
	source := entry.get("source")
	if !source.isText() || strings.Contains(source.text(), "://") {
		if source.get("source").text() == "" {
			m.refuse(cmp.Or(source, entry), "a plugin's source must be a path, or an object with a source of its own").hint(`write "source": "./its-folder"`)
		}
		return ""
	}
	if pluginRoot != "" && !strings.HasPrefix(source.text(), ".") {
		source = &value{start: source.start, end: source.end, token: "./" + path.Join(pluginRoot, source.text())}
	}
	return m.checkPath(source, "the plugin", m.root)
}

func (m *manifest) checkVersion(version *value, root string) {
	if !version.isText() || !m.whole {
		return
	}
	var own struct{ Version string }
	data, _ := walk.ReadFile(m.fsys, path.Join(root, ".claude-plugin/plugin.json")) // it has a check of its own
	if json.Unmarshal(skillpack.Decode(data), &own) == nil && own.Version != "" && own.Version != version.text() {
		m.report(invalidManifest, version.start, version.end, "Claude Code ignores the version %s: %s's plugin.json says %s", version.text(), path.Base(root), own.Version).
			as(skillpack.Warning).about(path.Base(root)).hint("make them agree, or remove this one").cause("version")
	}
}
