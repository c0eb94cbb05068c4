// Package paths tells, from names alone, whether a path is inside a folder.
package paths

import (
	"path/filepath"
	"strings"
)

// Within reports whether name is dir, or is inside it. Both are clean and slash-separated, as in an fs.FS.
func Within(dir, name string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Rel returns the path of name from dir, which it is Within.
func Rel(dir, name string) string {
	switch dir {
	case name:
		return "."
	case ".":
		return name
	}
	return name[len(dir)+1:]
}

// Inside is Within and Rel for paths of the operating system. Its result is slash-separated.
func Inside(dir, name string) (string, bool) {
	inside, err := filepath.Rel(dir, name)
	if err != nil || !filepath.IsLocal(inside) {
		return "", false
	}
	return filepath.ToSlash(inside), true
}
