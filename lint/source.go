package lint

import (
	"path"
	"slices"

	"github.com/skillpack/skillpack/lint/internal/walk"
)

// checkSource checks what a matrix source builds, and takes the copies of that in the hosts' folders out of the tree.
func (r *run) checkSource(source *walk.Scope, tree *walk.Tree) error {
	options := r.options
	if baseline := r.scope(source).Baseline; baseline != nil {
		options.Baseline = &Baseline{counts: baseline.counts, under: source.Dir}
	}
	built, err := r.options.Compile(source.Dir, options)
	if err != nil {
		return err
	}
	names := map[string]bool{}
	for _, skill := range built.Skills {
		names[skill.Name] = true
	}
	tree.Skills = slices.DeleteFunc(tree.Skills, func(skill *walk.Skill) bool { return skill.Scope == source && names[path.Base(skill.Path)] })
	for _, entry := range built.Seen {
		entry.File = path.Join(source.Dir, entry.File)
		r.report.Seen = append(r.report.Seen, entry)
	}
	for _, listing := range built.Listings {
		listing.Path = source.Dir
		r.report.Listings = append(r.report.Listings, listing)
	}
	r.report.Skills, r.report.Findings = append(r.report.Skills, built.Skills...), append(r.report.Findings, built.Findings...)
	r.report.Accepted += built.Accepted
	return nil
}
