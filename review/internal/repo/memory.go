package repo

import "strings"

// Where reviews keep what is committed.
const (
	MemoryFile    = "docs/security/memory.json"
	RecordsFolder = "docs/security/reviews"
)

// WrittenByReview reports whether a path is a review's own, and so no part of the reviewed code.
func WrittenByReview(name string) bool {
	name = strings.ToLower(name)
	return name == MemoryFile || strings.HasPrefix(name, RecordsFolder+"/") && strings.HasSuffix(name, ".md") || strings.HasPrefix(name+"/", Workspace+"/")
}
