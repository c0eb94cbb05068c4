package config

import (
	"slices"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// LintTargets lists what lint can hold a skill to.
var LintTargets = []string{"spec", "claude", "codex"}

// Lint is the settings of `skillpack lint`.
type Lint struct {
	Ignore   []string                 `yaml:"ignore"`
	Targets  []string                 `yaml:"targets"`
	Baseline string                   `yaml:"baseline"`
	Rules    map[string]string        `yaml:"rules"` // off, warning or error, by rule
	Paths    decode.Ordered[LintPath] `yaml:"paths"` // by glob; a later match wins
}

// LintPath is the settings for part of a tree.
type LintPath struct {
	Rules map[string]string `yaml:"rules"`
}

func (c *Config) checkLint() skillpack.Findings {
	problems := slices.Concat(c.checkGlobs("lint", c.Lint.Ignore...), c.checkLevels(c.Lint.Rules, "lint", "rules"))
	for _, entry := range c.Lint.Paths {
		problems = slices.Concat(problems, c.checkGlobs("lint", entry.Key), c.checkLevels(entry.Value.Rules, "lint", "paths", entry.Key, "rules"))
	}
	for _, target := range SplitTargets(c.Lint.Targets) {
		if !slices.Contains(LintTargets, target) {
			problems = append(problems, decode.Rule.At(c.Tree.At("lint", "targets"), "unknown target %q", target).
				WithHint("%s", skillpack.ChoiceHint(target, LintTargets)))
		}
	}
	return problems
}

// Level returns the level that is set for a rule in the file at path, counted from skillpack.yaml, or "".
func (l *Lint) Level(rule, path string) string {
	level := l.Rules[rule]
	for _, entry := range l.Paths {
		if set := entry.Value.Rules[rule]; set != "" && Match(entry.Key, path) {
			level = set
		}
	}
	return level
}

// Ignores reports whether the file or folder at path, counted from skillpack.yaml, is left out.
func (l *Lint) Ignores(path string) bool {
	return slices.ContainsFunc(l.Ignore, func(glob string) bool { return Match(glob, path) })
}

// CheckRules reports the rules that the settings name and that are not among rules.
func (c *Config) CheckRules(rules []skillpack.Rule) (problems skillpack.Findings) {
	var known []string
	for _, rule := range rules {
		known = append(known, rule.ID)
	}
	check := func(rules map[string]string, path ...any) {
		for id := range rules {
			if slices.Contains(known, id) {
				continue
			}
			hint := "skillpack explain lists them all"
			if skillpack.Suggest(id, known) != "" {
				hint = skillpack.ChoiceHint(id, known)
			}
			problems = append(problems, decode.Rule.At(c.Tree.At(append(path, id)...), "no rule is named %q", id).WithHint("%s", hint))
		}
	}
	check(c.Lint.Rules, "lint", "rules")
	for _, entry := range c.Lint.Paths {
		check(entry.Value.Rules, "lint", "paths", entry.Key, "rules")
	}
	return problems.Sorted()
}

func (c *Config) checkLevels(rules map[string]string, path ...any) (problems skillpack.Findings) {
	levels := []string{"off", "warning", "error"}
	for id, level := range rules {
		if !slices.Contains(levels, level) {
			problems = append(problems, decode.Rule.At(c.Tree.At(append(path, id)...), "unknown level %q", level).
				WithHint("%s", skillpack.ChoiceHint(level, levels)))
		}
	}
	return problems
}
