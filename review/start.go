package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/ledger"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/skillpack"
)

const (
	teamMode    = "team"
	classPrefix = "class:"
)

// Modes lists the ways to staff a review.
func Modes() []string { return []string{"single", "fleet", "ensemble", teamMode} }

// A Plan is project-profile.json: what the repository is, and what must be covered.
type Plan struct {
	Format int    `json:"format"`
	Root   string `json:"root"`
	Pack   string `json:"pack"`
	profile.Profile
	Discovered []string `json:"discovered,omitempty" jsonschema:"surfaces that a reviewer added"`
}

// toCover lists the surfaces that the gate wants read or declared not assessed.
func (p *Plan) toCover() []string {
	var ids []string
	for _, s := range p.Surfaces {
		ids = append(ids, s.ID)
	}
	for _, c := range p.Classes {
		ids = append(ids, classPrefix+c.ID)
	}
	for _, s := range p.Sources {
		ids = append(ids, s.Path)
	}
	return ids
}

func (w *Workspace) readPlan() (*Plan, error) {
	plan := &Plan{}
	return plan, w.readJSON(profileFile, plan, "skillpack review start")
}

// StartOptions are the choices of `review start`.
type StartOptions struct {
	Pack  string // a source folder; the built-in pack if empty
	Mode  string // by the repository's size if empty
	Fresh bool   // set an unfinished review aside instead of resuming it
}

// Started is the scope of a review, to show before any cost is spent.
type Started struct {
	Plan     *Plan
	Kept     int    // records of an unfinished review
	Archived string // where an earlier review went
	pack     *matrix.Source
}

// Start profiles the repository at dir and opens a review of it. It resumes an
// unfinished review, and archives a reported one.
func Start(ctx context.Context, dir string, options StartOptions) (*Started, error) {
	w, err := newWorkspace(dir)
	if err != nil {
		return nil, err
	}
	if err := w.checkOwned(ctx); err != nil {
		return nil, err
	}
	earlier, err := w.plan()
	if err != nil {
		return nil, err
	}
	s := &Started{Plan: &Plan{Format: skillpack.Format, Root: w.Root, Pack: matrix.Builtin}}
	if options.Pack != "" && options.Pack != matrix.Builtin {
		if s.Plan.Pack, err = filepath.Abs(options.Pack); err != nil {
			return nil, err
		}
	}
	if s.pack, err = loadPack(s.Plan.Pack); err != nil {
		return nil, err
	}
	found, err := profile.Build(ctx, w.Root, s.pack)
	if err != nil {
		return nil, err
	}
	record.Rewrite(found.Git, secrets.Redact)
	record.Rewrite(&found.Surfaces, secrets.Redact)
	s.Plan.Profile = *found

	// Records that came with the repository, from some other folder, prove nothing.
	foreign := earlier.Root != "" && earlier.Root != w.Root
	if s.Kept, s.Archived, err = w.prepare(options.Fresh || foreign); err != nil {
		return nil, err
	}
	if s.Kept > 0 {
		options.Mode = cmp.Or(options.Mode, earlier.Mode)
	}
	s.Plan.setMode(options.Mode)
	return s, w.writeJSON(profileFile, s.Plan)
}

// setMode scales the estimate: every mode but single reads the code 3 to 5 times.
func (p *Plan) setMode(mode string) {
	if mode == "" {
		return
	}
	_, p.Estimate = profile.Plan(0, p.SourceTokens)
	if p.Mode = mode; mode != "single" {
		p.Estimate = profile.Estimate{Low: 3 * p.Estimate.Low, High: 5 * p.Estimate.High}
	}
}

// checkOwned refuses a security-review folder that is part of the repository.
func (w *Workspace) checkOwned(ctx context.Context) error {
	if info, err := os.Stat(w.Root); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder: a review covers a whole repository", w.Root)
	}
	if err := w.checkFolder(); err != nil {
		return err
	}
	if entries, _ := os.ReadDir(w.path("")); len(entries) == 0 {
		return nil
	}
	if repo.GitLine(ctx, w.Root, "ls-files", "--", repo.Workspace) != "" {
		return fmt.Errorf("git tracks files in %s, where a review keeps its private records: rename that folder, or untrack it", w.path(""))
	}
	if ignore, _ := os.ReadFile(w.path(".gitignore")); strings.TrimSpace(string(ignore)) != "*" && !w.has(profileFile) {
		return fmt.Errorf("%s holds files that no review wrote: rename that folder", w.path(""))
	}
	return nil
}

func (w *Workspace) has(name string) bool {
	_, err := os.Lstat(w.path(name))
	return err == nil
}

// prepare makes the folder ready, and counts the records that it keeps.
func (w *Workspace) prepare(fresh bool) (kept int, archived string, err error) {
	if err := os.MkdirAll(w.path(""), 0o700); err != nil {
		return 0, "", err
	}
	if err := w.write(".gitignore", []byte("*\n")); err != nil {
		return 0, "", err
	}
	if !fresh {
		entries, err := ledger.Read(w.path(ledgerFile))
		if err != nil {
			return 0, "", err
		}
		var last result.Result
		if err := w.readJSON(reportStem+".json", &last, "skillpack review start"); err != nil {
			return 0, "", err
		}
		if reported := last.Format != 0 && !last.Draft && last.Records == len(entries); !reported {
			return len(entries), "", nil
		}
	}
	archived, err = w.archive()
	return 0, archived, err
}

// archive moves the last review's files to a numbered folder.
func (w *Workspace) archive() (string, error) {
	root, err := os.OpenRoot(w.path(""))
	if err != nil {
		return "", err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == archiveDir || e.Name() == ".gitignore" })
	if err != nil || len(entries) == 0 {
		return "", err
	}
	n := 1
	for w.has(archiveDir + "/" + strconv.Itoa(n)) {
		n++
	}
	folder := archiveDir + "/" + strconv.Itoa(n)
	err = root.MkdirAll(folder, 0o700)
	for _, e := range entries {
		err = errors.Join(err, root.Rename(e.Name(), folder+"/"+e.Name()))
	}
	return repo.Workspace + "/" + folder, err
}
