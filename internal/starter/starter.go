// Package starter holds the sources that `skillpack init` writes.
package starter

import (
	_ "embed"
	"encoding/json"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

var (
	//go:embed plain.txtar
	plain string
	//go:embed extend.txtar
	extending string
)

// Files returns a source for a folder, its skillpack.yaml first.
func Files(folder string, extend bool) (files []skillpack.File) {
	archive := plain
	if extend {
		archive = extending
	}
	for _, file := range txtar.Parse([]byte(strings.ReplaceAll(archive, "name: NAME", "name: "+nameFor(folder)))).Files {
		files = append(files, skillpack.File{Path: file.Name, Data: file.Data})
	}
	return files
}

// WithPluginIdentity gives a skillpack.yaml the name, version and so on of the plugin that a repository already is.
func WithPluginIdentity(settings []byte, repository fs.FS) []byte {
	var plugin struct {
		Name, Version, Description, License string
		Author                              struct{ Name string }
	}
	data, _ := fs.ReadFile(repository, ".claude-plugin/plugin.json")
	_ = json.Unmarshal(skillpack.Decode(data), &plugin) // what cannot be read keeps its default
	if plugin.Name == "" {
		return settings
	}
	head := "format: 1\nname: " + strconv.Quote(nameFor(plugin.Name)) + "\n"
	for _, field := range [][2]string{
		{"version", plugin.Version}, {"description", plugin.Description}, {"author", plugin.Author.Name}, {"license", plugin.License},
	} {
		if field[1] != "" {
			head += field[0] + ": " + strconv.Quote(field[1]) + "\n"
		}
	}
	_, rest, _ := strings.Cut(string(settings), "\n#") // both starters explain what follows the identity
	return []byte(head + "#" + rest)
}

// SkillFolders returns the top folders that hold a repository's skills, unless skills/ does.
// Hidden folders are left out, since they hold what is built or installed.
func SkillFolders(repository fs.FS) (folders []string) {
	entries, _ := fs.ReadDir(repository, ".") // a new folder has none
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' && name != "node_modules" && holdsSkill(repository, name) {
			folders = append(folders, name)
		}
	}
	if slices.Contains(folders, "skills") {
		return nil
	}
	return slices.DeleteFunc(folders, func(name string) bool { return slices.Contains(matrix.Folders, name) })
}

func holdsSkill(repository fs.FS, folder string) bool {
	below, _ := fs.Sub(repository, folder) // a listed name is valid
	found, _ := doublestar.Glob(below, "**/"+skillpack.SkillFile, doublestar.WithNoFollow())
	return slices.ContainsFunc(found, func(name string) bool {
		return !strings.Contains("/"+name, "/.") && !strings.Contains(name, "node_modules/")
	})
}

// SkillsSetting returns the lines of skillpack.yaml that name folders of skills.
func SkillsSetting(folders []string) (lines string) {
	for i, folder := range folders {
		if i == 0 {
			lines = "# Folders that hold skills, besides skills/.\nskills:\n"
		}
		lines += "  - " + strconv.Quote(folder) + "\n"
	}
	return lines
}

// nameFor leaves room for what a prefix is joined to, within a skill name's 64 characters.
func nameFor(folder string) string {
	words := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	name := strings.Join(words, "-")
	if name = strings.TrimRight(name[:min(len(name), 40)], "-"); name == "" || name[0] <= '9' || name == "null" {
		return "team-skills"
	}
	return name
}
