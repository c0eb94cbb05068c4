// Package scan runs the scanners that a pack declares, each on its own copy of the
// repository, and turns what they print into candidates for the review.
package scan

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// A Status says how much of its job a scanner did. Only Ran means that the code was assessed.
type Status string

// The statuses.
const (
	Ran     Status = "ran"
	Partial Status = "partial"
	Failed  Status = "failed"
	Absent  Status = "absent"
)

// A Result is one scanner's outcome. Its text holds no secret.
type Result struct {
	Tool       string      `json:"tool"`
	Status     Status      `json:"status"`
	Reason     string      `json:"reason,omitempty"` // why it is not Ran
	Note       string      `json:"note,omitempty"`
	Install    string      `json:"install,omitempty"`
	Optional   bool        `json:"optional,omitempty"`
	Sees       []string    `json:"sees,omitempty"` // the classes in which its silence means something
	Candidates []Candidate `json:"candidates,omitempty"`
}

// Options changes what runs. The zero value runs the usual scanners with no network.
type Options struct {
	Only      []string          // run just these, and the must-catch checks
	With      []string          // also run these
	Online    bool              // let scanners fetch databases, rules and modules
	Databases map[string]string // by scanner: the path of a local database or rule set
	Timeout   time.Duration     // replaces each scanner's own limit
	Paths     []string          // keep only candidates in these files and folders
	Progress  func(Result)      // called as each scanner ends, one call at a time
}

// Run scans the repository at root. A scanner that fails is a result, not an error.
func Run(ctx context.Context, root string, src *matrix.Source, opts Options) ([]Result, error) {
	tree, err := repo.List(ctx, root)
	if err != nil {
		return nil, err
	}
	jobs, err := plan(tree, src, opts)
	if err != nil {
		return nil, err
	}
	s := &session{tree: tree, opts: opts}
	if err := s.resolvePaths(); err != nil {
		return nil, err
	}
	if !opts.Online {
		if s.proxy, err = refuseNetwork(ctx); err != nil {
			return nil, err
		}
		defer s.proxy.close()
	}
	results := make([]Result, len(jobs))
	var group errgroup.Group
	var reporting sync.Mutex
	group.SetLimit(max(2, runtime.GOMAXPROCS(0)/2)) // Most scanners use several cores themselves.
	for i, job := range jobs {
		group.Go(func() error {
			results[i] = s.run(ctx, job)
			if opts.Progress != nil {
				reporting.Lock()
				defer reporting.Unlock()
				opts.Progress(results[i])
			}
			return ctx.Err()
		})
	}
	return results, group.Wait()
}

// A session is what the scanners of one run share.
type session struct {
	tree      *repo.Tree
	opts      Options
	proxy     *refusingProxy    // nil when online
	databases map[string]string // absolute, since scanners run elsewhere
	paths     []string          // relative to the root
}

func (s *session) resolvePaths() (err error) {
	s.databases = map[string]string{}
	for name, database := range s.opts.Databases {
		if s.databases[name], err = filepath.Abs(database); err != nil {
			return err
		}
	}
	for _, name := range s.opts.Paths {
		if inside, ok := paths.Inside(s.tree.Root, name); ok {
			name = inside
		}
		name = path.Clean(filepath.ToSlash(name))
		if _, err := os.Stat(s.tree.Abs(name)); err != nil || !filepath.IsLocal(name) {
			return fmt.Errorf("%s is not a file or folder of the repository; give its path from the root", name)
		}
		s.paths = append(s.paths, name)
	}
	return nil
}

func (s *session) wanted(c Candidate) bool {
	return len(s.paths) == 0 || slices.ContainsFunc(s.paths, func(p string) bool { return paths.Within(p, c.File) })
}

// A job is a scanner and where to run it.
type job struct {
	matrix.Scanner
	applies bool
	dirs    []string
	sources []string // its language's source files in those
	outside []string // and in none of them
}

func plan(tree *repo.Tree, src *matrix.Source, opts Options) ([]job, error) {
	var all []job
	add := func(scanners []matrix.Scanner, detect []string) {
		for _, scanner := range scanners {
			j := newJob(tree, scanner, detect)
			// Two languages may declare one tool. It runs once, as the first that is present declares it.
			if i := slices.IndexFunc(all, func(other job) bool { return other.Name == j.Name }); i < 0 {
				all = append(all, j)
			} else if !all[i].applies {
				all[i] = j
			}
		}
	}
	for _, language := range src.Languages {
		add(language.Scanners, language.Detect)
	}
	add(src.Scanners, nil)
	if err := checkNames(all, opts); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(j job) bool {
		named := slices.Contains(opts.Only, j.Name) || slices.Contains(opts.With, j.Name)
		usual := j.When == matrix.WhenMust || len(opts.Only) == 0 && j.When != matrix.WhenRequested
		return !named && (!usual || !j.applies)
	}), nil
}

func checkNames(jobs []job, opts Options) error {
	var names, withDatabase []string
	for _, j := range jobs {
		if names = append(names, j.Name); len(j.Database) > 0 {
			withDatabase = append(withDatabase, j.Name)
		}
	}
	for _, name := range slices.Concat(opts.Only, opts.With) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the pack declares no scanner %q; %s", name, skillpack.ChoiceHint(name, names))
		}
	}
	for name := range opts.Databases {
		if !slices.Contains(withDatabase, name) {
			return fmt.Errorf("no scanner %q takes a database; %s", name, skillpack.ChoiceHint(name, withDatabase))
		}
	}
	return nil
}

// newJob places a scanner. detect is its language's globs, or nil if it is for any language.
func newJob(tree *repo.Tree, scanner matrix.Scanner, detect []string) job {
	j := job{Scanner: scanner}
	present := func(globs []string) bool {
		return len(globs) == 0 || slices.ContainsFunc(tree.Files, func(f repo.File) bool { return !f.Test && repo.MatchAny(globs, f.Path) })
	}
	j.applies = present(detect) && present(scanner.Needs)
	for _, f := range tree.Files {
		if scanner.Each != "" && !f.Test && repo.Match(scanner.Each, f.Path) && !slices.Contains(j.dirs, path.Dir(f.Path)) {
			j.dirs = append(j.dirs, path.Dir(f.Path))
		}
	}
	if len(j.dirs) == 0 {
		j.dirs = []string{"."}
	}
	for _, f := range tree.Files {
		switch {
		case f.Test || !repo.IsSource(detect, f.Path):
		case slices.ContainsFunc(j.dirs, func(dir string) bool { return paths.Within(dir, f.Path) }):
			j.sources = append(j.sources, f.Path)
		default:
			j.outside = append(j.outside, f.Path)
		}
	}
	return j
}
