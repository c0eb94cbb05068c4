package lint_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/lint"
)

// BenchmarkTree checks the folder in SKILLPACK_CORPUS, or else the built pack.
func BenchmarkTree(b *testing.B) {
	fsys := os.DirFS(cmp.Or(os.Getenv("SKILLPACK_CORPUS"), filepath.Join(testenv.Root(b), "security-skills")))
	for name, options := range map[string]lint.Options{"lint": {}, "budget": {Detail: true}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := lint.Tree(fsys, options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
