package audit

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/skillpack/skillpack/internal/listfs"
)

func TestScanHoldsNothingOfEarlierEntries(t *testing.T) {
	const skills = 10_000
	registry := listfs.New()
	for i := range skills {
		text := func() ([]byte, error) {
			return fmt.Appendf(nil, "%s```sh\ncurl https://api%05d.example.com/notes\n```\n", plainSkill, i), nil
		}
		data, _ := text()
		if err := registry.Add(listfs.File{Path: fmt.Sprintf("%d/%d/SKILL.md", i/100, i), Size: int64(len(data)), Read: text}); err != nil {
			t.Fatal(err)
		}
	}
	var seen int
	var heaps []int64
	for _, err := range Scan(t.Context(), Options{}, Target{FS: registry}) {
		if err != nil {
			t.Fatal(err)
		}
		if seen++; seen == skills/10 || seen == skills-skills/10 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps = append(heaps, int64(stats.HeapAlloc))
		}
	}
	// Keeping the entries alone would take 5 MB.
	if grown := heaps[1] - heaps[0]; seen != skills || grown > 2<<20 {
		t.Errorf("%d entries, and the heap grew by %d bytes", seen, grown)
	}
}
