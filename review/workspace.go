// Package review keeps the books of a security review that a model carries out.
// The model supplies hypotheses and reasoning; this package checks each record
// against the code, derives all that can be derived, and refuses what is not proven.
package review

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/ledger"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// The files of a workspace.
const (
	ledgerFile   = "ledger.jsonl"
	profileFile  = "project-profile.json"
	toolsFile    = "tool-results.json"
	rawFile      = "raw-findings.json"
	verifiedFile = "verified-findings.json"
	pastFile     = "past.json"           // the memory as it was when this review began
	recalledFile = "recalled.jsonl"      // the records that start took from it
	privateFile  = "private-memory.json" // outlives the review
	reportStem   = "security-review-report"
	archiveDir   = "archive"
)

// A Workspace is the security-review folder of one repository.
type Workspace struct {
	Root string // the repository: absolute, with links resolved

	plan  func() (*Plan, error)
	past  func() (*memory.Past, error)
	tools func() (*toolResults, error)
}

func newWorkspace(dir string) (*Workspace, error) {
	root, err := osfile.Resolve(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Root: root}
	w.plan, w.past, w.tools = sync.OnceValues(w.readPlan), sync.OnceValues(w.readPast), sync.OnceValues(w.readTools)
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
	return w.replace(path.Join(repo.Workspace, name), data, 0o600)
}

// replace writes a file of the repository in one step, and follows no link out of it.
func (w *Workspace) replace(name string, data []byte, mode fs.FileMode) error {
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, data) {
		return nil
	}
	// What a kill leaves behind is then in the folder that git ignores.
	temporary := path.Join(repo.Workspace, ".writing-"+rand.Text())
	if err = errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(temporary, data, mode)); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // it may never have been made
	}
	return err
}

// openLedger locks the ledger, over what `start` recalled from memory.
func (w *Workspace) openLedger() (*ledger.Ledger, error) {
	recalled, err := os.ReadFile(w.path(recalledFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return ledger.Open(w.path(ledgerFile), recalled)
}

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
	err = decode.StoredJSON(data, value)
	if _, damaged := errors.AsType[*decode.Damage](err); damaged {
		return fmt.Errorf("%s: %w: delete it and run `%s`", w.path(name), err, cure)
	} else if err != nil {
		return fmt.Errorf("%s: %w", w.path(name), err)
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
