package audit

import (
	"fmt"
	"runtime"
	"slices"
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
	// A sample includes what the workers allocate during the collection, until they are as far ahead as they may go.
	// So the least of several counts.
	const samples = 10
	var early, late []int64
	for _, err := range Scan(t.Context(), Options{}, Target{FS: registry}) {
		if err != nil {
			t.Fatal(err)
		}
		switch seen++; {
		case seen >= skills/10 && len(early) < samples:
			early = append(early, liveHeap())
		case seen >= skills-skills/10 && len(late) < samples:
			late = append(late, liveHeap())
		}
	}
	// Keeping the entries alone would take 5 MB.
	if grown := slices.Min(late) - slices.Min(early); seen != skills || grown > 2<<20 {
		t.Errorf("%d entries, and the heap grew by %d bytes", seen, grown)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
