// Package profile describes a repository before it is reviewed. All that it knows of a language comes from the matrix.
package profile

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// A Profile is what `review start` finds.
type Profile struct {
	Languages      []Language  `json:"languages"`
	Surfaces       []Surface   `json:"surfaces"`
	Mounts         []Mount     `json:"mounts,omitempty"`
	Hazards        []Hazard    `json:"hazards,omitempty"`
	Classes        []Class     `json:"classes"`
	ClassesLeftOut []string    `json:"classes_left_out,omitempty"`
	Git            *Git        `json:"git,omitempty"` // nil without a commit
	SourceFiles    int         `json:"source_files"`
	SourceTokens   int         `json:"source_tokens"`
	TestFiles      int         `json:"test_files"`
	Mode           string      `json:"mode"`
	Estimate       Estimate    `json:"estimate"`
	Sources        []Source    `json:"sources"`
	Skipped        []repo.Skip `json:"skipped,omitempty"`

	Tree *repo.Tree `json:"-"` // what was profiled
}

// A Language is one of the pack's languages that the repository uses.
type Language struct {
	ID         string   `json:"id"`
	Files      int      `json:"files"`
	Frameworks []string `json:"frameworks,omitempty"`
	Manifests  []string `json:"manifests,omitempty"` // one for each project of a monorepo
}

// A Source is a file of code to review: not a test, and not vendored or minified.
type Source struct {
	Path     string `json:"path"`
	Language string `json:"language,omitempty"` // empty if the pack has no skill for it
	Bytes    int    `json:"bytes"`
}

// A Hazard is a file's first use of something that voids the language's guarantees.
type Hazard struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Class is a vulnerability class that applies, with the first sign of it.
type Class struct {
	ID      string `json:"id"`
	Cluster string `json:"cluster"`
	Signal  string `json:"signal,omitempty"`
	File    string `json:"file,omitempty"`
}

// Build profiles the repository at root.
func Build(ctx context.Context, root string, src *matrix.Source) (*Profile, error) {
	search, err := newSearch(src)
	if err != nil {
		return nil, err
	}
	tree, err := repo.List(ctx, root)
	if err != nil {
		return nil, err
	}
	p := &Profile{Tree: tree, Skipped: tree.Skipped, Languages: []Language{}, Surfaces: []Surface{}, Classes: []Class{}, Sources: []Source{}}
	tree.Files = slices.DeleteFunc(tree.Files, func(f repo.File) bool { return repo.WrittenByReview(f.Path) })
	var history sync.WaitGroup
	history.Go(func() { p.Git = readGit(ctx, tree.Root) })
	files := parallel.MapPerCore(tree.Files, func() func(repo.File) facts {
		reader := fileReader{search: search, tree: tree, signaled: map[int]bool{}}
		return func(f repo.File) facts {
			if ctx.Err() != nil {
				return facts{}
			}
			return reader.read(f)
		}
	})
	history.Wait()
	p.addFiles(files)
	p.addLanguages(src.Languages, files)
	p.addClasses(src.Classes, files)
	return p, ctx.Err()
}

// bytesPerToken is a usual ratio for source code.
const bytesPerToken = 4

func (p *Profile) addFiles(files []facts) {
	var routings []*routing
	for _, f := range files {
		switch {
		case f.skipped != "":
			p.Skipped = append(p.Skipped, repo.Skip{Path: f.Path, Reason: f.skipped})
		case f.code && f.Test:
			p.TestFiles++
		case f.code:
			p.Sources = append(p.Sources, Source{f.Path, f.language, f.bytes})
			p.SourceTokens += f.bytes / bytesPerToken
		}
		routings = append(routings, f.routings...)
		p.Hazards = append(p.Hazards, f.hazards...)
	}
	surfaces, mounts := connect(routings)
	p.Surfaces, p.Mounts = append(p.Surfaces, surfaces...), mounts
	nameSurfaces(p.Surfaces)
	p.SourceFiles = len(p.Sources)
	p.Mode, p.Estimate = Plan(p.SourceFiles, p.SourceTokens)
}

func (p *Profile) addLanguages(declared []*matrix.Language, files []facts) {
	for _, d := range declared {
		language, frameworks := Language{ID: d.ID}, map[string]bool{}
		for _, f := range files {
			use, ok := f.uses[d.ID]
			switch {
			case !ok:
			case use.source:
				language.Files++
			default:
				language.Manifests = append(language.Manifests, f.Path)
			}
			for _, name := range use.frameworks {
				frameworks[name] = true
			}
		}
		if language.Files+len(language.Manifests) > 0 {
			language.Frameworks = slices.Sorted(maps.Keys(frameworks))
			p.Languages = append(p.Languages, language)
		}
	}
	slices.SortStableFunc(p.Languages, func(a, b Language) int { return cmp.Compare(b.Files, a.Files) })
}

func (p *Profile) addClasses(declared []*matrix.Class, files []facts) {
	for i, d := range declared {
		class := Class{ID: d.ID, Cluster: d.Cluster}
		if at := slices.IndexFunc(files, func(f facts) bool { return f.signals != nil && f.signals[i] != "" }); at >= 0 {
			class.Signal, class.File = files[at].signals[i], files[at].Path
		} else if len(d.Signals) > 0 {
			p.ClassesLeftOut = append(p.ClassesLeftOut, d.ID)
			continue
		}
		p.Classes = append(p.Classes, class)
	}
}

// An Estimate is a rough range of the tokens that a review will use.
type Estimate struct {
	Low  int `json:"low"`
	High int `json:"high"`
}

// Plan returns the mode, "single" or "fleet", and the cost of reviewing so much code.
func Plan(files, tokens int) (mode string, estimate Estimate) {
	const (
		mostForOneReviewer = 100
		skillsAndRecords   = 40_000
	)
	// The code is read once to form hypotheses and up to twice more to verify them.
	once := skillsAndRecords + tokens
	if files <= mostForOneReviewer {
		return "single", Estimate{once, 3 * once}
	}
	return "fleet", Estimate{3 * once, 5 * 3 * once}
}
