// Package review keeps the books of a security review that a model carries out.
// The model supplies hypotheses and reasoning; this package checks each record
// against the code, derives all that can be derived, and refuses what is not proven.
package review

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// The files of a workspace.
const (
	ledgerFile   = "ledger.jsonl"
	profileFile  = "project-profile.json"
	toolsFile    = "tool-results.json"
	rawFile      = "raw-findings.json"
	verifiedFile = "verified-findings.json"
	reportStem   = "security-review-report"
	archiveDir   = "archive"
)

// A Workspace is the security-review folder of one repository.
type Workspace struct {
	Root string // the repository: absolute, with links resolved

	plan  func() (*Plan, error)
	tools func() (*toolResults, error)
}

func newWorkspace(dir string) (*Workspace, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	w := &Workspace{Root: root}
	w.plan, w.tools = sync.OnceValues(w.readPlan), sync.OnceValues(w.readTools)
	return w, nil
}

// Open finds the review that dir, or a folder above it, has started.
func Open(dir string) (*Workspace, error) {
	w, err := newWorkspace(dir)
	if err != nil {
		return nil, err
	}
	for from := w.Root; ; w.Root = filepath.Dir(w.Root) {
		if _, err := os.Stat(w.path(profileFile)); err == nil {
			return w, w.checkFolder()
		}
		// A review above this repository's root is of something else.
		if _, err := os.Stat(filepath.Join(w.Root, ".git")); err == nil || w.Root == filepath.Dir(w.Root) {
			return nil, fmt.Errorf("no review has been started in %s: run `skillpack review start`, or name the repository with --dir", from)
		}
	}
}

func (w *Workspace) path(name string) string { return filepath.Join(w.Root, repo.Workspace, name) }

// checkFolder keeps the repository from steering writes elsewhere with a link.
func (w *Workspace) checkFolder() error {
	if info, err := os.Lstat(w.path("")); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file or a link, and a review needs a folder there: move it away", w.path(""))
	}
	return nil
}

// write replaces a file of the workspace in one step.
func (w *Workspace) write(name string, data []byte) error {
	root, err := os.OpenRoot(w.path(""))
	if err != nil {
		return err
	}
	defer root.Close()
	if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, data) {
		return nil
	}
	temporary := temporaryPrefix + rand.Text()
	if err = root.WriteFile(temporary, data, 0o600); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // it may never have been made
	}
	return err
}

const temporaryPrefix = ".writing-"

func (w *Workspace) writeJSON(name string, value any) error {
	var buf bytes.Buffer
	if err := report.JSON(&buf, value); err != nil {
		return err
	}
	return w.write(name, buf.Bytes())
}

// readJSON reads a stored file. A missing one leaves value as it is.
func (w *Workspace) readJSON(name string, value any, cure string) error {
	data, err := os.ReadFile(w.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	data = skillpack.Decode(data)
	var head struct {
		Format int `json:"format"`
	}
	if err = json.Unmarshal(data, &head); err == nil {
		if err := skillpack.CheckFormat(head.Format); err != nil {
			return fmt.Errorf("%s: %w", w.path(name), err)
		}
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged (%w): delete it and run `%s`", w.path(name), err, cure)
	}
	return nil
}

// loadPack reads a source's matrix, which is all that a review needs of it.
func loadPack(name string) (*matrix.Source, error) {
	pack, err := matrix.Open(cmp.Or(name, matrix.Builtin))
	if pack != nil {
		pack.Close()
	}
	return pack, err
}
