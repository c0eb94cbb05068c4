// Package lint says what Claude Code and Codex will do with a skill, and checks it against the specification, its
// budgets and its own files. It reads only what it is given, and runs nothing.
//
// [Tree] finds and checks the skills in a file system. [Skills] checks skills that are already in memory.
package lint

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/lint/internal/check"
	"github.com/skillpack/skillpack/lint/internal/walk"
	"github.com/skillpack/skillpack/skillpack"
)

// Limits are one skill's budgets: Metadata, Body and Reference in tokens, and Lines. Zero is the default.
type Limits = config.Limits

// Options adjust a run. The zero value is the default. In a tree, what is set here wins over skillpack.yaml.
type Options struct {
	// Targets are any of "spec", "claude" and "codex". The default is both hosts, with the specification's limits.
	Targets []string
	// Limits returns the budgets of the skill in a folder.
	Limits func(folder string) Limits
	// Listing is the budget for the names and descriptions of one plugin or folder, in characters.
	Listing int
	// Level returns "off", "warning" or "error" for a rule in a file, or "" to leave the rule as it is.
	Level func(rule, file string) string
	// Baseline holds the findings to leave out.
	Baseline *Baseline
	// Detail fills in Skill.Body and Skill.References.
	Detail bool
	// Compile builds and checks the matrix source in a folder, for Tree. Without it, a source's files are checked as
	// they are.
	Compile func(folder string, options Options) (*Report, error)
}

// Rules returns every rule, with its help.
func Rules() []skillpack.Rule { return check.Rules() }

// IsGap reports whether the findings of a rule say that something was not checked.
func IsGap(rule string) bool { return check.IsGap(rule) }

// Skills checks skills in memory, as one set that is installed together. The last part of each Path is the name of
// the skill's folder. A finding's File is that Path joined with the file's, and its Offset counts in the file's Data.
func Skills(skills []skillpack.Skill, options Options) (*Report, error) {
	base, err := options.settings()
	if err != nil {
		return nil, err
	}
	checked := parallel.Map(skills, func(skill skillpack.Skill) checkedSkill {
		return options.check(inMemory(skill), *base)
	})
	set := &check.Set{Hosts: hosts.All, Budget: options.Listing}
	report := &Report{}
	for i := range checked {
		set.Path, set.Skills = path.Dir(skills[i].Path), append(set.Skills, &checked[i].result)
		report.addSkill(&checked[i], &options)
	}
	report.addSet(set, base, &options)
	report.Findings = report.Findings.Sorted()
	return report, nil
}

func inMemory(skill skillpack.Skill) *check.Folder {
	files := make(map[string][]byte, len(skill.Files))
	folder := &check.Folder{Path: skill.Path, Main: skillpack.SkillFile, Files: make([]string, len(skill.Files))}
	for i, file := range skill.Files {
		folder.Files[i], files[file.Path] = file.Path, file.Data
	}
	if _, ok := files[folder.Main]; !ok {
		if i := slices.IndexFunc(folder.Files, func(name string) bool { return strings.EqualFold(name, folder.Main) }); i >= 0 {
			folder.Main = folder.Files[i]
		}
	}
	folder.Exists = func(name string) bool {
		_, ok := files[name]
		return ok
	}
	folder.Read = func(name string) ([]byte, error) {
		switch data, ok := files[name]; {
		case !ok:
			return nil, fs.ErrNotExist
		case len(data) > skillpack.MaxMarkdownBytes:
			return nil, walk.ErrTooLarge
		default:
			return data, nil
		}
	}
	return folder
}

func (o *Options) settings() (*check.Settings, error) {
	settings := &check.Settings{Level: o.Level, Detail: o.Detail}
	if o.Level == nil {
		settings.Level = func(string, string) string { return "" }
	}
	words := config.SplitTargets(o.Targets)
	for _, word := range words {
		if !slices.Contains(config.LintTargets, word) {
			return nil, fmt.Errorf("unknown target %q; %s", word, skillpack.ChoiceHint(word, config.LintTargets))
		}
	}
	settings.Spec, settings.Portable = slices.Contains(words, "spec"), len(words) == 0
	for _, host := range hosts.All {
		if settings.Portable || slices.Contains(words, host.ID) {
			settings.Hosts = append(settings.Hosts, host)
		}
	}
	return settings, nil
}

type checkedSkill struct {
	path     string
	result   check.Result
	settings *check.Settings
}

func (o *Options) check(folder *check.Folder, settings check.Settings) checkedSkill {
	if o.Limits != nil {
		settings.Limits = o.Limits(folder.Path)
	}
	return checkedSkill{folder.Path, check.Skill(folder, &settings), &settings}
}

// effective fills in the default budgets.
func effective(limits Limits) Limits {
	limits.Body, limits.Lines = cmp.Or(limits.Body, hosts.SpecBodyTokens), cmp.Or(limits.Lines, hosts.SpecBodyLines)
	limits.Reference = cmp.Or(limits.Reference, hosts.ClaudeReadTokens)
	return limits
}
