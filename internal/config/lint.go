package config

import (
	"slices"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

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
	return problems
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
