package review

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/scan"
	"github.com/skillpack/skillpack/skillpack"
)

// toolResults is tool-results.json.
type toolResults struct {
	Format   int           `json:"format"`
	Complete bool          `json:"complete" jsonschema:"whether all the scanners that apply have been tried"`
	Scanners []scan.Result `json:"scanners"`
}

func (w *Workspace) readTools() (*toolResults, error) {
	tools := &toolResults{Format: skillpack.Format}
	return tools, w.readJSON(toolsFile, tools, "skillpack review scan")
}

// put replaces a scanner's earlier result. A run that got nowhere erases nothing,
// such as the results imported from CI for a scanner that is not installed here.
func (t *toolResults) put(r scan.Result) {
	i := slices.IndexFunc(t.Scanners, func(old scan.Result) bool { return old.Tool == r.Tool })
	switch {
	case i < 0:
		t.Scanners = append(t.Scanners, r)
	case r.Status == scan.Failed:
		r.Candidates = t.Scanners[i].Candidates
		t.Scanners[i] = r
	case r.Status != scan.Absent || t.Scanners[i].Status == scan.Absent:
		t.Scanners[i] = r
	}
}

// ScanOptions are the choices of `review scan`.
type ScanOptions struct {
	scan.Options
	Pack  string   // must name the review's pack, unless that is the built-in one
	SARIF []string // files to import instead of running anything
}

// WithProgress shows each scanner as it finishes.
func (o ScanOptions) WithProgress(progress *report.Progress) ScanOptions {
	o.Progress = func(r scan.Result) { progress.Update("%s: %s", r.Tool, r.Status) }
	return o
}

// Scanned is the outcome of one `review scan`.
type Scanned struct {
	results []scan.Result
	spot    bool // a look at some paths, which is not stored
}

// Scan runs the pack's scanners, or imports SARIF, and stores the results
// beside those of other scanners.
func (w *Workspace) Scan(ctx context.Context, options ScanOptions) (*Scanned, error) {
	run := w.runScanners
	if len(options.SARIF) > 0 {
		run = w.importSARIF
	}
	results, err := run(ctx, options)
	if err != nil {
		return nil, err
	}
	scanned := &Scanned{results: results, spot: len(options.Paths) > 0}
	if scanned.spot {
		return scanned, nil
	}
	return scanned, w.storeResults(results, len(options.Only)+len(options.SARIF) == 0)
}

func (w *Workspace) runScanners(ctx context.Context, options ScanOptions) ([]scan.Result, error) {
	plan, err := w.plan()
	if err != nil {
		return nil, err
	}
	// A pack's scanners are commands, and the profile is a file in the reviewed
	// repository: only the command line may choose what runs.
	if options.Pack == "" && plan.Pack != matrix.Builtin {
		return nil, fmt.Errorf("this review began with another pack, whose scanners run only when you name it: add --pack %q, or --pack builtin", plan.Pack)
	}
	pack, err := loadPack(options.Pack)
	if err != nil {
		return nil, err
	}
	return scan.Run(ctx, w.Root, pack, options.Options)
}

func (w *Workspace) importSARIF(_ context.Context, options ScanOptions) ([]scan.Result, error) {
	var all []scan.Result
	for _, name := range options.SARIF {
		data, err := os.ReadFile(filepath.Clean(name))
		if err != nil {
			return nil, err
		}
		results, err := scan.ImportSARIF(w.Root, skillpack.Decode(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, results...)
	}
	return all, nil
}

// storeResults replaces these scanners' earlier results, under the ledger's lock.
func (w *Workspace) storeResults(results []scan.Result, complete bool) error {
	lock, err := w.openLedger()
	if err != nil {
		return err
	}
	defer lock.Close() //nolint:errcheck // nothing was written to it
	tools, err := w.readTools()
	if err != nil {
		return err
	}
	tools.Complete = tools.Complete || complete
	for _, r := range results {
		tools.put(r)
	}
	w.tools = func() (*toolResults, error) { return tools, nil }
	return w.writeJSON(toolsFile, tools)
}
