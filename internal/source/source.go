package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/report"
)

// A Source is an opened Spec.
type Source struct {
	Spec
	FS     fs.FS
	Path   string // the folder or file in FS that was asked for
	Label  string // what reports call the top of FS
	Name   string // the top folder's own name
	Commit string // for git

	clone *clone
}

// Open makes a source readable. A repository is fetched into a temporary folder, which Close removes.
func Open(ctx context.Context, spec Spec, progress *report.Progress) (*Source, error) {
	spec.Subfolder = path.Clean("./" + strings.Trim(spec.Subfolder, "/"))
	if !fs.ValidPath(spec.Subfolder) {
		return nil, fmt.Errorf("the subfolder %s leaves the source", spec.Subfolder)
	}
	if spec.Git {
		defer time.AfterFunc(time.Second/2, func() { progress.Update("fetching %s", spec.Public()) }).Stop()
		return openGit(ctx, spec)
	}
	if info, err := os.Stat(spec.Location); err == nil && !info.IsDir() && spec.Subfolder != "." {
		return nil, fmt.Errorf("%s is a file, which is read whole: a subfolder needs a folder or a git source", spec.Location)
	}
	location := filepath.Join(spec.Location, filepath.FromSlash(spec.Subfolder))
	info, err := os.Stat(location)
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() && info.Size() == 0 && isDownload(location) {
		return nil, fmt.Errorf("no skill found in %s: the file is empty", location)
	}
	s := &Source{Spec: spec, Path: "."}
	s.Location, s.Subfolder = location, "."
	if !info.IsDir() {
		location, s.Path = filepath.Dir(location), filepath.Base(location)
	}
	absolute, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	s.FS, s.Label, s.Name = os.DirFS(location), filepath.ToSlash(location), filepath.Base(absolute)
	return s, nil
}

// Target returns the source as the audit takes it.
func (s *Source) Target() audit.Target {
	return audit.Target{FS: s.FS, Path: s.Path, Label: s.Label, Name: s.Name}
}

// Close releases the source.
func (s *Source) Close() {
	if s.clone != nil {
		s.clone.close()
	}
}
