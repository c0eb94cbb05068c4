// Package catalog holds the built-in source: the security-review pack.
package catalog

import "embed"

// FS is the source. Embedding loses run bits, so a file that starts with #!
// counts as executable.
//
//go:embed all:*
var FS embed.FS
