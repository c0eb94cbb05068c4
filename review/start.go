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

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
	"github.com/skillpack/skillpack/skillpack"
)

// StartOptions are the choices of `review start`.
type StartOptions struct {
	Pack          string // a source folder; the built-in pack if empty
	Mode          string // by the repository's size if empty
	Full          bool   // read everything, not only what changed since the last review
	DefaultBranch string // whose memory counts; found from git if empty
	OneContext    bool   // one context plays every reviewer
	Fresh         bool   // set an unfinished review aside instead of resuming it
}

// Started is the scope of a review, to show before any cost is spent.
type Started struct {
	Plan     *Plan
	Kept     int    // records of an unfinished review
	Archived string // where an earlier review went
	past     *memory.Past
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
	go w.plan() //nolint:errcheck // a large one takes a while, and it is asked for again below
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
	earlier, err := w.plan()
	if err != nil {
		return nil, err
	}
	record.Rewrite(found.Git, secrets.Redact)
	record.Rewrite(&found.Surfaces, secrets.Redact)
	s.Plan.Profile = *found

	// Records that came with the repository, from some other folder, prove nothing.
	resume := false
	if !options.Fresh && (earlier.Root == w.Root || earlier.Root == "" && w.has(ledgerFile)) {
		if s.Kept, resume, err = w.unfinished(); err != nil {
			return nil, err
		}
	}
	if s.Kept > 0 && options.Pack == "" && cmp.Or(earlier.Pack, matrix.Builtin) != matrix.Builtin {
		return nil, fmt.Errorf("this review began with another pack, which is used only when you name it: add --pack %q, or --fresh", earlier.Pack)
	}
	if s.Kept > 0 {
		options.Mode, options.Full = cmp.Or(options.Mode, earlier.Mode), options.Full || earlier.Full
		s.Plan.Began = earlier.Began
		s.past, err = w.past()
	} else {
		s.past, err = w.loadPast(ctx, options.DefaultBranch)
	}
	if err == nil && s.Plan.Began.Date == "" {
		err = w.begin(ctx, s.Plan)
	}
	if err != nil {
		return nil, err
	}
	if s.Archived, err = w.prepare(!resume && (options.Fresh || earlier.Root != "")); err != nil {
		return nil, err
	}
	s.Plan.Full, s.Plan.OneContext = options.Full, options.OneContext || s.Kept > 0 && earlier.OneContext
	if err := w.recall(ctx, s); err != nil {
		return nil, err
	}
	s.Plan.setMode(options.Mode)
	return s, w.writeJSON(profileFile, s.Plan)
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
	if git.Line(ctx, w.Root, "ls-files", "--", repo.Workspace) != "" {
		return fmt.Errorf("git tracks files in %s, where a review keeps its private records: rename that folder, or untrack it", w.path(""))
	}
	if ignore, _ := os.ReadFile(w.path(".gitignore")); strings.TrimSpace(string(ignore)) != "*" && !w.has(profileFile) && !w.has(privateFile) {
		return fmt.Errorf("%s holds files that no review wrote: rename that folder", w.path(""))
	}
	return nil
}

func (w *Workspace) has(name string) bool {
	_, err := os.Lstat(w.path(name))
	return err == nil
}

// unfinished counts the records of the review in the workspace, unless all are in a gated report.
func (w *Workspace) unfinished() (records int, unfinished bool, err error) {
	book, err := w.openLedger()
	if err != nil {
		return 0, false, err
	}
	var last result.Result
	if err := errors.Join(book.Close(), w.readJSON(reportStem+".json", &last, "skillpack review start")); err != nil {
		return 0, false, err
	}
	if last.Format != 0 && !last.Draft && last.Records == book.Len() {
		return 0, false, nil
	}
	return book.Len(), true, nil
}

func (w *Workspace) prepare(archive bool) (archived string, err error) {
	if err := os.MkdirAll(w.path(""), 0o700); err != nil {
		return "", err
	}
	if err := w.write(".gitignore", []byte("*\n")); err != nil || !archive {
		return "", err
	}
	return w.archive()
}

// archive moves the last review's files to a numbered folder. What the next review builds on stays.
func (w *Workspace) archive() (string, error) {
	root, err := os.OpenRoot(w.path(""))
	if err != nil {
		return "", err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return slices.Contains([]string{archiveDir, privateFile, ".gitignore"}, e.Name())
	})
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
