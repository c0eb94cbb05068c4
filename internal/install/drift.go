package install

import (
	"maps"
	"path"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/skillpack"
)

// Drift reports each file of an installed skill that is not as it was locked. The entry needs its files.
func (r Record) Drift(e *audit.Entry) skillpack.Findings {
	if e.Digest == r.Digest {
		return nil
	}
	var findings skillpack.Findings
	changed := func(file, how string) {
		finding := audit.ChangedSinceLocked.At(skillpack.FileStart(path.Join(e.Path, file)), "%s since it was locked", how)
		finding.OWASP = "AST07"
		findings = append(findings, finding)
	}
	if audit.Digest(r.Files) != r.Digest {
		changed(skillpack.SkillFile, "the lock's list of files does not add up to its digest, and this skill has changed")
	}
	missing := maps.Clone(r.Files)
	for _, file := range e.Files {
		if hash, locked := r.Files[file.Path]; !locked {
			changed(file.Path, "this file was added")
		} else if !isCheckoutOf(hash, file.Data) {
			changed(file.Path, "this file has changed")
		}
		delete(missing, file.Path)
	}
	for link := range e.Links {
		changed(link, "this link was added")
		delete(missing, link)
	}
	for file := range missing {
		changed(file, "this file was removed or made unreadable")
	}
	return findings
}

func isCheckoutOf(hash string, data []byte) bool {
	for form := range git.Checkouts(data) {
		if audit.Hash(form) == hash {
			return true
		}
	}
	return false
}
