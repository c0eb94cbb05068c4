package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

// AtHome returns where a host's folder, such as .claude/skills, is for the whole user. Each
// host has a variable that moves its own.
func AtHome(home, folder string) string {
	top, rest, _ := strings.Cut(folder, "/")
	moved := os.Getenv(map[string]string{".claude": "CLAUDE_CONFIG_DIR", ".codex": "CODEX_HOME"}[top])
	return filepath.Join(cmp.Or(moved, filepath.Join(home, top)), rest)
}

// Projects returns the folders whose skills load in dir: itself, and those above it up to the
// top of its repository.
func Projects(dir string) []string {
	projects := []string{dir}
	for ; !exists(filepath.Join(dir, ".git")) && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		projects = append(projects, filepath.Dir(dir))
	}
	return projects
}

// Shown returns a path as reports give it: from the working directory, if it is below that.
func Shown(name string) string {
	here, _ := os.Getwd()
	if relative, ok := paths.Inside(here, name); ok {
		name = relative
	}
	return filepath.ToSlash(name)
}

// Installed returns every skill, command, agent and plugin that the hosts would load for a user
// in a project, each once. Both folders are absolute. What could not be listed is the error,
// which comes with the rest.
func Installed(project, home string) ([]string, error) {
	s := survey{seen: map[string]bool{}, listed: map[string]int{}}
	projects := Projects(project)
	everywhere := func(folder string, visit func(string)) {
		for _, dir := range projects {
			if s.project, _ = filepath.EvalSymlinks(dir); dir != home {
				visit(filepath.Join(dir, folder))
			}
		}
		s.project = ""
		visit(AtHome(home, folder))
	}
	for _, host := range hosts.All {
		for _, folder := range host.SkillFolders {
			everywhere(folder, func(dir string) { s.skills(dir, host.Depth) })
		}
		everywhere(host.AgentFolder, func(dir string) { s.prompts(dir, host.AgentExtension) })
	}
	everywhere(".claude/commands", func(dir string) { s.prompts(dir, ".md") })
	s.claudePlugins(AtHome(home, ".claude/plugins"), projects)
	for _, marketplace := range s.list(AtHome(home, ".codex/plugins/cache")) {
		for _, plugin := range s.list(marketplace) {
			s.skills(plugin, 1) // a folder for each version
		}
	}
	return s.found, errors.Join(s.problems...)
}

type survey struct {
	found    []string
	seen     map[string]bool // by real path
	listed   map[string]int  // how deep each real folder has been searched
	problems []error
	project  string // the real path of the project that is being listed; "" at home
}

// strays reports whether a project's link leads out of it. The project may be a stranger's, so of
// such a place only what a host would load is read, and never a folder of the user's keys.
func (s *survey) strays(name string) bool {
	resolved, _ := filepath.EvalSymlinks(name)
	_, inside := paths.Inside(s.project, resolved)
	return s.project != "" && !inside
}

// note records a failure. That a host has no such folder is none.
func (s *survey) note(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.problems = append(s.problems, err)
	}
}

// list returns the paths in a folder, and none for a file.
func (s *survey) list(dir string) []string {
	info, err := os.Stat(dir)
	var children []fs.DirEntry
	if err == nil && info.IsDir() {
		children, err = os.ReadDir(dir)
	}
	s.note(err)
	paths := make([]string, len(children))
	for i, child := range children {
		paths[i] = filepath.Join(dir, child.Name())
	}
	return paths
}

// add takes a folder, which may be a link to one, unless it holds no file.
func (s *survey) add(dir string) {
	resolved, err := filepath.EvalSymlinks(dir)
	if s.note(err); err != nil || s.seen[resolved] {
		return
	}
	s.seen[resolved] = true
	_ = filepath.WalkDir(resolved, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.IsDir() || name == resolved) {
			return nil
		}
		s.found = append(s.found, dir) // if it cannot be read, the audit says so
		return fs.SkipAll
	})
}

// skills takes each folder in dir by itself, so that those which are links are followed.
func (s *survey) skills(dir string, depth int) {
	if exists(filepath.Join(dir, skillpack.SkillFile)) || exists(filepath.Join(dir, ".claude-plugin")) {
		s.add(dir)
		return
	}
	resolved, _ := filepath.EvalSymlinks(dir)
	if depth <= s.listed[resolved] {
		return // links can lead in circles
	}
	s.listed[resolved] = depth
	for _, child := range s.list(dir) {
		if s.strays(child) || depth > 1 && slices.ContainsFunc(s.list(child), isLink) {
			s.skills(child, depth-1)
		} else {
			s.add(child)
		}
	}
}

// prompts takes a folder of agents or commands.
func (s *survey) prompts(dir, extension string) {
	if !s.strays(dir) {
		s.add(dir)
		return
	}
	// The separator makes the walk start inside the link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if s.note(err); err == nil && entry.Type().IsRegular() && filepath.Ext(name) == extension {
			s.found = append(s.found, name)
		}
		return nil
	})
}

func isLink(name string) bool {
	_, err := os.Readlink(name)
	return err == nil
}

// claudePlugins takes the plugins that are switched off too: one line of a project's settings turns them on.
func (s *survey) claudePlugins(dir string, projects []string) {
	var installed struct {
		Plugins map[string][]struct {
			InstallPath, ProjectPath string
			EntryDeclarations        struct{ RelativeSource string }
		}
	}
	var marketplaces map[string]struct {
		Source          struct{ Source string }
		InstallLocation string
	}
	s.readJSON(filepath.Join(dir, "installed_plugins.json"), &installed)
	s.readJSON(filepath.Join(dir, "known_marketplaces.json"), &marketplaces)
	var settings []byte
	for _, project := range projects {
		settings = slices.Concat(settings, s.read(filepath.Join(project, ".claude", "settings.json")), s.read(filepath.Join(project, ".claude", "settings.local.json")))
	}
	for _, id := range slices.Sorted(maps.Keys(installed.Plugins)) {
		_, name, _ := strings.Cut(id, "@")
		for _, plugin := range installed.Plugins[id] {
			if plugin.ProjectPath != "" && !slices.Contains(projects, plugin.ProjectPath) && !bytes.Contains(settings, []byte(id)) {
				continue
			}
			s.add(plugin.InstallPath)
			// From a marketplace on this machine, Claude Code loads the original and not its copy.
			if from := marketplaces[name]; from.Source.Source == "directory" || from.Source.Source == "file" {
				s.add(filepath.Join(from.InstallLocation, plugin.EntryDeclarations.RelativeSource))
			}
		}
	}
}

func (s *survey) read(name string) []byte {
	info, err := os.Stat(name)
	var data []byte
	if err == nil && info.Mode().IsRegular() {
		data, err = os.ReadFile(name)
	}
	s.note(err)
	return data
}

func (s *survey) readJSON(name string, into any) {
	if data := s.read(name); data != nil {
		if err := json.Unmarshal(skillpack.Decode(data), into); err != nil {
			s.note(fmt.Errorf("%s: %w", name, err))
		}
	}
}
