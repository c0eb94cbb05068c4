// Package watch repeats a job when files change.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillpack/skillpack/internal/osfile"
)

// quiet is how long a burst of saves must have ended for.
const quiet = 60 * time.Millisecond

// Paths say what to watch.
type Paths struct {
	Roots  []string               // files, or folders with all that is below them
	Ignore func(path string) bool // may be nil; paths are absolute
}

// Run calls job now and after each change, until ctx ends. Each call returns
// what to watch from then on; a change during a call leads to another. It
// calls waiting once no later change can be missed.
func Run(ctx context.Context, paths Paths, job func() Paths, waiting func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	for ctx.Err() == nil {
		if err := paths.add(watcher); err != nil {
			return err
		}
		paths = job()
		if err := paths.add(watcher); err != nil {
			return err
		}
		waiting()
		if err := paths.wait(ctx, watcher); err != nil {
			return err
		}
	}
	return nil
}

func (p Paths) add(watcher *fsnotify.Watcher) error {
	for _, root := range p.Roots {
		root, err := osfile.Resolve(root)
		if info, missing := os.Stat(root); missing == nil && !info.IsDir() {
			root = filepath.Dir(root) // editors save by renaming, which ends a watch on the file
		}
		if err == nil {
			err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				switch {
				case err != nil || !entry.IsDir():
					return nil //nolint:nilerr // the job reports what cannot be read
				case path != root && p.ignored(path):
					return fs.SkipDir
				}
				return watcher.Add(path)
			})
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// ignored includes logs, since the job's own output may be going to one.
func (p Paths) ignored(path string) bool {
	if slices.Contains([]string{".git", "node_modules"}, filepath.Base(path)) || filepath.Ext(path) == ".log" {
		return true
	}
	return p.Ignore != nil && p.Ignore(path)
}

func isOutput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		open, err := stream.Stat()
		return err == nil && os.SameFile(info, open)
	})
}

func (p Paths) wait(ctx context.Context, watcher *fsnotify.Watcher) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-settled:
			return nil
		case event := <-watcher.Events:
			if !p.ignored(event.Name) && !isOutput(event.Name) {
				settled = time.After(quiet)
			}
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
			settled = time.After(quiet)
		}
	}
}
