// Package audit reads a stranger's skills and says what they can do, what looks hostile and
// why, and what could not be read. It runs nothing that it reads and uses no network. It
// writes only a temporary file, for a large archive's content.
//
// A target is split into entries: each skill, each plugin's own files, and the rest. An
// entry's files are turned into texts by their content, and the texts are searched for chains.
package audit

import (
	"cmp"
	"context"
	"io/fs"
	"iter"
	"runtime"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/unpack"
)

// A Target is something to audit. Symbolic links in it are never followed; to have them
// reported with their targets, FS must implement [fs.ReadLinkFS], as [os.DirFS] does.
type Target struct {
	FS    fs.FS
	Path  string // a folder, file or archive in FS; the top if empty
	Label string // put before every path in the results
	Name  string // the name of FS's top folder, for a skill there that gives none
}

// Options are a user's choices. Nothing in a target can set them.
type Options struct {
	Policy *Policy
	// Judge, if set, is asked for a second opinion on each entry.
	Judge Judge
	// KeepFiles leaves the bytes that were audited in [Entry.Files].
	KeepFiles bool
	// Select, if set, chooses entries by their Path, Dir, Name and Kind, before they are read.
	Select func(*Entry) bool
}

// Scan audits the targets on every core, and yields their entries in a fixed order. It holds
// only a few entries at a time. A file that cannot be read is part of a result, not an error:
// an error means that a target is missing or that ctx has ended, and is the last thing yielded.
func Scan(ctx context.Context, options Options, targets ...Target) iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		options.Policy = cmp.Or(options.Policy, &Policy{})
		var running sync.WaitGroup
		defer running.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()

		// Results wait here in order. They are small, so a slow entry need not idle the other cores.
		pending := make(chan chan *Entry, 64)
		var failure error
		running.Go(func() {
			defer close(pending)
			failure = (&scanner{options: options}).run(ctx, targets, pending)
		})
		for result := range pending {
			if entry := <-result; entry != nil && ctx.Err() == nil && !yield(entry, nil) {
				return
			}
		}
		if failure == nil {
			failure = ctx.Err()
		}
		if failure != nil {
			yield(nil, failure)
		}
	}
}

// scanner is the state that one run's workers share.
type scanner struct {
	options Options
	large   sync.Mutex      // held for an entry that takes much memory, so that there is one at a time
	spools  []*unpack.Spool // of the targets that are archives
}

func (s *scanner) run(ctx context.Context, targets []Target, pending chan<- chan *Entry) error {
	jobs := make(chan func())
	var workers sync.WaitGroup
	defer func() {
		workers.Wait()
		for _, spool := range s.spools {
			spool.Close()
		}
	}()
	defer close(jobs)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range jobs {
				job()
			}
		})
	}
	for i, target := range targets {
		err := s.split(i, target, func(g *group) bool {
			result := make(chan *Entry, 1)
			select {
			case pending <- result:
				jobs <- func() { result <- s.audit(ctx, g) }
			case <-ctx.Done():
			}
			return ctx.Err() == nil
		})
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}
