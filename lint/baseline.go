package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// A BaselineEntry names a finding by its file, its rule and what it is about, and not by its line.
type BaselineEntry struct {
	File    string `json:"file"`
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
}

// A Baseline is findings that are known, and accepted for now. Each entry accepts one finding, so a further one of
// the same kind is still reported.
type Baseline struct {
	counts map[BaselineEntry]int
	under  string // the folder that the files asked about count from
}

type baselineFile struct {
	Format   int             `json:"format"`
	Findings []BaselineEntry `json:"findings"`
	Skills   any             `json:"skills,omitempty"` // only the output of --format json has these
}

// ParseBaseline reads a baseline that is stored in the folder dir, from which its paths count.
func ParseBaseline(data []byte, dir string) (*Baseline, error) {
	var stored baselineFile
	err := decode.StoredJSON(data, &stored)
	if err == nil && stored.Findings == nil {
		err = errors.New("it has no list of findings")
	}
	if err == nil && stored.Skills != nil {
		err = errors.New("it is a report; --update-baseline writes a baseline, to a new file")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b := &Baseline{counts: map[BaselineEntry]int{}}
	for _, entry := range stored.Findings {
		entry.File = path.Join(dir, entry.File)
		b.counts[entry]++
	}
	return b, nil
}

// FormatBaseline returns the content of a baseline that is to be stored in dir. It accepts the findings that were
// seen, and those of an old baseline, which may be nil, for which keep is true.
func FormatBaseline(seen []BaselineEntry, dir string, old *Baseline, keep func(file string) bool) ([]byte, error) {
	entries := append([]BaselineEntry{}, seen...)
	if old != nil {
		for entry, count := range old.counts {
			if keep(entry.File) {
				entries = append(entries, slices.Repeat([]BaselineEntry{entry}, count)...)
			}
		}
	}
	for i := range entries {
		relative, err := filepath.Rel(dir, entries[i].File)
		if err != nil {
			return nil, err
		}
		entries[i].File = filepath.ToSlash(relative)
	}
	slices.SortFunc(entries, func(a, b BaselineEntry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
	})
	var out bytes.Buffer
	err := report.JSON(&out, baselineFile{Format: skillpack.Format, Findings: entries})
	return out.Bytes(), err
}

func (b *Baseline) count(entry BaselineEntry) int {
	if b == nil {
		return 0
	}
	entry.File = path.Join(b.under, entry.File)
	return b.counts[entry]
}
