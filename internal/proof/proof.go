// Package proof runs the checks of bad/good pairs, with the toolchain that each language declares.
package proof

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/skillpack/skillpack/skillpack"
)

// Status is what running a pair showed.
type Status string

// docs/pairs.md says when each applies.
const (
	Proven Status = "proven"
	Failed Status = "failed"
	Broken Status = "broken"
	NotRun Status = "not-run"
)

const progressInterval = 200 * time.Millisecond

// Options set up a run.
type Options struct {
	Cache    string // the folder for dependencies and compilers' caches
	Jobs     int
	Strict   bool                // a pair that was not run is an error
	Keep     bool                // leave the folder of a failed or broken pair
	Progress func(status string) // called several times a second
}

// A Result is the outcome of one pair.
type Result struct {
	Path     string             `json:"path"`
	Language string             `json:"language"`
	Class    string             `json:"class"`
	Status   Status             `json:"status"`
	Finding  *skillpack.Finding `json:"finding,omitempty"`
	Output   string             `json:"output,omitempty"` // of the command that went wrong
	Kept     string             `json:"kept,omitempty"`
}

// Run proves the cases in parallel. The results are in the cases' order. It fails only if ctx ends.
func Run(ctx context.Context, cases []Case, options Options) ([]Result, error) {
	tools := &toolchains{options: options}
	results := make([]Result, len(cases))
	var done atomic.Int64
	defer every(progressInterval, func() {
		status := fmt.Sprintf("%d of %d pairs done", done.Load(), len(cases))
		if tools.installing.Load() > 0 {
			status += "; installing dependencies, which happens once"
		}
		options.Progress(status)
	})()
	var group errgroup.Group
	group.SetLimit(options.Jobs)
	for i, c := range cases {
		group.Go(func() error {
			if ctx.Err() == nil {
				results[i] = c.result(c.prove(ctx, tools), options.Strict)
				done.Add(1)
			}
			return ctx.Err()
		})
	}
	return results, group.Wait()
}

// every calls tick at intervals, until stop has returned.
func every(interval time.Duration, tick func()) (stop func()) {
	quit := make(chan struct{})
	go func() {
		for {
			select {
			case <-quit:
				return
			case <-time.After(interval):
				tick()
			}
		}
	}()
	return func() { quit <- struct{}{} }
}

func (c Case) result(p *problem, strict bool) Result {
	result := Result{Path: c.Pair.Text.Path, Language: c.Language.ID, Class: c.Pair.Class, Status: Proven}
	if p == nil {
		return result
	}
	if p.at.File == "" {
		p.at = skillpack.FileStart(result.Path)
	}
	finding := ruleFor(p.status).At(p.at, "%s", p.message)
	finding.Hint = p.hint
	if strict {
		finding.Severity = skillpack.Error
	}
	result.Status, result.Finding, result.Output, result.Kept = p.status, &finding, p.output, p.kept
	return result
}

// Passed reports whether no result is an error.
func Passed(results []Result) bool {
	for _, r := range results {
		if r.Finding != nil && r.Finding.Severity == skillpack.Error {
			return false
		}
	}
	return true
}

// A problem is why a pair is not proven.
type problem struct {
	status                      Status
	at                          skillpack.Location
	message, hint, output, kept string
}

func notRun(output, format string, args ...any) *problem {
	return &problem{status: NotRun, message: "not run: " + fmt.Sprintf(format, args...), output: output}
}
