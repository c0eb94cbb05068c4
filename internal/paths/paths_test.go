package paths

import (
	"path/filepath"
	"testing"
)

func TestSlashAndSystemPathsAgree(t *testing.T) {
	for _, c := range []struct{ dir, name, want string }{
		{".", "a/b", "a/b"}, {"a", "a", "."}, {"a", "a/b/c", "b/c"}, {"a", "a/..b", "..b"},
		{"a", "ab", ""}, {"a/b", "a", ""}, {"a", ".", ""},
	} {
		if got, ok := Inside(filepath.FromSlash(c.dir), filepath.FromSlash(c.name)); got != c.want || ok != (c.want != "") {
			t.Errorf("Inside(%q, %q) = %q, %v", c.dir, c.name, got, ok)
		}
		if ok := Within(c.dir, c.name); ok != (c.want != "") || ok && Rel(c.dir, c.name) != c.want {
			t.Errorf("Within and Rel do not give %q for %q in %q", c.want, c.name, c.dir)
		}
	}
}
