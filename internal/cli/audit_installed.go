package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/install"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
)

// installation is what the hosts would load here, and what is locked of it.
type installation struct {
	specs  []source.Spec
	locked []*install.Record // for each spec; nil if it is in no lock
	// gaps is what could not be listed. The rest is audited, and the run fails all the same.
	gaps error
}

func findInstallation(notices io.Writer) (*installation, error) {
	project, err := os.Getwd()
	home, noHome := os.UserHomeDir()
	if err := errors.Join(err, noHome); err != nil {
		return nil, err
	}
	folders, gaps := source.Installed(project, home)
	records := map[string]*install.Record{} // by real path, as hosts' folders are often linked
	for i, dir := range append([]string{home}, source.Projects(project)...) {
		site, err := install.Open(dir, i == 0)
		if gaps = errors.Join(gaps, err); err != nil {
			continue
		}
		for _, name := range site.Lock.Names() {
			record := site.Lock.Skills[name]
			for _, folder := range site.Folders(name, record.Targets) {
				resolved, missing := filepath.EvalSymlinks(folder)
				if missing == nil {
					records[resolved] = &record
				} else {
					_, _ = fmt.Fprintln(notices, report.Escape(source.Shown(folder)), "is locked but missing; skillpack install restores it")
				}
			}
		}
	}
	found := &installation{gaps: gaps}
	for _, folder := range folders {
		resolved, _ := filepath.EvalSymlinks(folder)
		found.specs, found.locked = append(found.specs, source.Spec{Location: source.Shown(folder)}), append(found.locked, records[resolved])
	}
	return found, nil
}

// checkDrift adds what differs from the lock. The installation's specs must be the first targets.
func (in *installation) checkDrift(e *audit.Entry) {
	if e.Target < len(in.locked) && in.locked[e.Target] != nil && e.Dir == "." {
		e.Add(in.locked[e.Target].Drift(e)...)
	}
}
