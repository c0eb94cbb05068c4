package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/tokens"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/render"
	"github.com/skillpack/skillpack/skillpack"
)

// compiled is a source that has been built in memory, and linted.
type compiled struct {
	source *matrix.Source // closed
	pack   *render.Pack
	// report has the skills of the first target, at their source folders. Its own
	// findings are those of the set, the loader and the compiler.
	report   *lint.Report
	findings skillpack.Findings // all of them, at source lines
}

// loadSource opens the source that args names, or the default one.
func loadSource(args []string) (*matrix.Source, error) {
	source, err := matrix.Open(orHere(args)[0])
	if len(args) == 0 && errors.Is(err, matrix.ErrNotSource) {
		return matrix.Open(matrix.Builtin)
	}
	return source, err
}

// openSource is loadSource for a command that cannot go on past a mistake in the source.
func openSource(args []string) (*matrix.Source, error) {
	source, err := loadSource(args)
	if _, mistakes := errors.AsType[skillpack.Findings](err); mistakes {
		if source != nil {
			source.Close()
		}
		return nil, refusal{err}
	}
	return source, err
}

// compileSource builds and lints a source. Its skillpack.yaml gives the budgets and levels, and the targets if none are given.
func compileSource(args, targets []string, options lint.Options) (*compiled, error) {
	source, err := loadSource(args)
	mistakes, mistaken := errors.AsType[skillpack.Findings](err)
	if source == nil && mistaken {
		return nil, refusal{err}
	} else if source == nil {
		return nil, err
	}
	defer source.Close()
	if problems := source.Config.CheckRules(lint.Rules()); problems != nil {
		return nil, refusal{problems}
	}
	c := &compiled{source: source, pack: render.Compile(source, targets)}
	if err := c.lint(options); err != nil {
		return nil, err
	}
	c.report.Findings = slices.Concat(c.report.Findings, mistakes, c.pack.Findings).Sorted()
	c.findings = c.report.All().Sorted()
	return c, nil
}

// lint checks the first target whole, and then only the skills that differ in the others.
func (c *compiled) lint(options lint.Options) error {
	if len(options.Targets) == 0 {
		options.Targets = c.source.Config.Lint.Targets
	}
	checked := map[*render.Skill]bool{}
	for _, tree := range c.pack.Trees {
		skills, treeOptions := slices.DeleteFunc(slices.Clone(tree.Skills), func(s *render.Skill) bool { return checked[s] }), options
		if c.report != nil && len(options.Targets) == 0 && tree.Target == "codex" {
			treeOptions.Targets = []string{tree.Target}
		}
		found, err := c.lintSkills(skills, tree.Target, treeOptions)
		if err != nil {
			return err
		}
		for i, skill := range skills {
			if checked[skill] = true; c.report != nil {
				first := &c.report.Skills[slices.Index(tree.Skills, skill)]
				first.Findings = addNew(first.Findings, found.Skills[i].Findings)
			}
		}
		if c.report == nil {
			c.report = found
		} else {
			c.report.Seen = append(c.report.Seen, found.Seen...)
		}
	}
	return nil
}

// addNew leaves out what has been said of the same place for another target, with other numbers.
func addNew(known, more skillpack.Findings) skillpack.Findings {
	return append(known, slices.DeleteFunc(more, func(f skillpack.Finding) bool {
		return slices.ContainsFunc(known, func(k skillpack.Finding) bool { return k.Rule == f.Rule && k.File == f.File && k.Line == f.Line })
	})...).Sorted()
}

func (c *compiled) lintSkills(skills []*render.Skill, target string, options lint.Options) (*lint.Report, error) {
	settings, byPath := c.source.Config, make(builtSkills, len(skills))
	folders := make([]skillpack.Skill, len(skills))
	for i, skill := range skills {
		// As near the source folder as the built name allows, so that a baseline outlives `init`.
		folders[i] = skillpack.Skill{Path: path.Join(path.Dir(skill.Source), skill.Name), Files: skill.Files}
		byPath[folders[i].Path] = skill
	}
	asked := options.Level
	options.Listing = settings.Budgets.Listing
	options.Limits = func(folder string) lint.Limits { return settings.Budgets.For(byPath[folder].Source) }
	options.Level = func(rule, file string) string {
		if skill, inside := byPath.holding(file); skill != nil {
			file = path.Join(skill.Source, inside)
		}
		if settings.Lint.Ignores(file) || rule == "codex-still-invokes" { // the compiler has told Codex
			return "off"
		}
		if target == "zip" && rule == "upload-refused" {
			return cmp.Or(settings.Lint.Level(rule, file), string(skillpack.Warning))
		}
		if asked != nil && asked(rule, file) != "" {
			return asked(rule, file)
		}
		return settings.Lint.Level(rule, file)
	}
	found, err := lint.Skills(folders, options)
	if err != nil {
		return nil, err
	}
	for i, skill := range skills {
		found.Skills[i].Path = path.Dir(skill.Origin(skillpack.SkillFile, 0, 0).File)
		toSource(found.Skills[i].Findings, byPath, settings)
	}
	toSource(found.Findings, byPath, settings)
	return found, nil
}

// builtSkills holds skills by the folder that lint knows them under.
type builtSkills map[string]*render.Skill

func (b builtSkills) holding(file string) (skill *render.Skill, inside string) {
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if b[folder] != nil {
			return b[folder], file[len(folder)+1:]
		}
	}
	return nil, ""
}

var sizeRules = []string{"body-tokens", "body-lines", "reference-tokens"}

// toSource moves findings from the built files to the lines that gave them.
func toSource(findings skillpack.Findings, skills builtSkills, settings *config.Config) {
	move := func(at *skillpack.Location) {
		if skill, file := skills.holding(at.File); skill != nil {
			*at = skill.Origin(file, at.Offset, len(at.Excerpt.Marked))
		}
	}
	for i := range findings {
		f := &findings[i]
		if skill, file := skills.holding(f.File); slices.Contains(sizeRules, f.Rule) && skill != nil {
			f.Hint = strings.TrimSpace(f.Hint + "\n" + costs(skill.Parts(file)))
			if file != skillpack.SkillFile {
				f.Message += " (built into " + skill.Name + ")"
			}
		}
		move(&f.Location)
		for j := range f.Also {
			move(&f.Also[j])
		}
		if f.Rule == "listing-size" && settings.Budgets.Listing > 0 {
			f.Location = settings.Tree.At("budgets", "listing")
		}
	}
}

func costs(parts []render.Part) string {
	if len(parts) == 0 {
		return ""
	}
	lines := []string{"of its tokens:"}
	for _, part := range parts[:min(len(parts), 40)] {
		lines = append(lines, fmt.Sprintf("%7s  %s%s", report.Number(tokens.Count(part.Text)), strings.Repeat("  ", part.Depth), part.Label))
	}
	return strings.Join(lines, "\n")
}
