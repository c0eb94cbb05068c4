// Package starter holds the sources that `skillpack init` writes.
package starter

import (
	_ "embed"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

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

// nameFor leaves room for what a prefix is joined to, within a skill name's 64 characters.
func nameFor(folder string) string {
	words := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	name := strings.Join(words, "-")
	if name = strings.TrimRight(name[:min(len(name), 40)], "-"); name == "" || name[0] <= '9' || name == "null" {
		return "team-skills"
	}
	return name
}
