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

// IsHash reports whether s is a commit's hash, or at least 7 digits of one.
func IsHash(s string) bool { return len(s) >= 7 && strings.Trim(s, "0123456789abcdef") == "" }
