package detect_test

import (
	"os"
	"testing"

	"github.com/skillpack/skillpack/audit"
)

// BenchmarkTree audits the folder in SKILLPACK_BENCH_TREE, or else the built-in catalog.
func BenchmarkTree(b *testing.B) {
	tree := os.Getenv("SKILLPACK_BENCH_TREE")
	if tree == "" {
		tree = "../../../catalog"
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, err := range audit.Scan(b.Context(), audit.Options{}, audit.Target{FS: os.DirFS(tree)}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
