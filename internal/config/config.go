// Package config reads skillpack.yaml.
package config

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// FileName is the name of the file.
const FileName = "skillpack.yaml"

// Targets lists what a source can be built for. The first two are the default.
var Targets = []string{"claude", "codex", "plugin", "zip"}

// A Config is one skillpack.yaml. With no Name it holds only settings, and its
// folder is no source.
type Config struct {
	Format      int      `yaml:"format"`
	Name        string   `yaml:"name"`
	Version     string   `yaml:"version"`
	Description string   `yaml:"description"`
	Author      string   `yaml:"author"`
	License     string   `yaml:"license"`
	Prefix      string   `yaml:"prefix"`
	Targets     []string `yaml:"targets"`
	Extends     string   `yaml:"extends"`
	Skills      []string `yaml:"skills"`
	Exclude     []string `yaml:"exclude"`
	Budgets     Budgets  `yaml:"budgets"`
	Lint        Lint     `yaml:"lint"`

	Tree *decode.Tree `yaml:"-"` // where each value is written; nil without a file
}

// Parse reads the file, which messages call path. The error is skillpack.Findings.
func Parse(path string, data []byte) (*Config, error) {
	c := &Config{Format: skillpack.Format}
	tree, err := decode.File(path, data, c)
	problems, _ := errors.AsType[skillpack.Findings](err)
	if tree != nil {
		c.Tree = tree
		problems = slices.Concat(problems, c.checkIdentity(), c.checkTargets(), c.checkSkills(), c.checkGlobs("exclude", c.Exclude...), c.checkBudgets(), c.checkLint())
	}
	if len(problems) > 0 {
		return nil, problems.Sorted()
	}
	return c, nil
}

func (c *Config) checkIdentity() (problems skillpack.Findings) {
	for key, name := range map[string]string{"name": c.Name, "prefix": c.Prefix} {
		if name != "" && !plainName(name) {
			problems = append(problems, decode.Rule.At(c.Tree.At(key), "%s becomes part of file and plugin names, and %q cannot", key, name).
				WithHint("use at most 64 lower-case letters, digits and single hyphens, as in team-skills"))
		}
	}
	return problems
}

func plainName(name string) bool {
	return len(name) <= 64 && !slices.ContainsFunc(strings.Split(name, "-"), func(word string) bool {
		return word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != ""
	})
}

func (c *Config) checkTargets() skillpack.Findings {
	targets, err := ParseTargets(c.Targets)
	if err != nil {
		return skillpack.Findings{decode.Rule.At(c.Tree.At("targets"), "%v", err)}
	}
	c.Targets = targets
	return nil
}

func (c *Config) checkSkills() (problems skillpack.Findings) {
	for i, folder := range c.Skills {
		if c.Skills[i] = path.Clean(folder); !fs.ValidPath(c.Skills[i]) || c.Skills[i] == "." {
			problems = append(problems, decode.Rule.At(c.Tree.At("skills", i), "%q is not a folder below this file's", folder))
		}
	}
	return problems
}

// SplitTargets returns names in lower case. Each may be several, with commas or spaces between.
func SplitTargets(names []string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(strings.Join(names, ",")), ",", " "))
}

// ParseTargets returns the named targets once each, in their usual order.
func ParseTargets(names []string) ([]string, error) {
	words := SplitTargets(names)
	for _, word := range words {
		if !slices.Contains(Targets, word) {
			return nil, errors.New(`unknown target "` + word + `"; ` + skillpack.ChoiceHint(word, Targets))
		}
	}
	return slices.DeleteFunc(slices.Clone(Targets), func(target string) bool { return !slices.Contains(words, target) }), nil
}

func (c *Config) checkGlobs(key string, globs ...string) (problems skillpack.Findings) {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) || strings.Contains(glob, `\`) {
			problems = append(problems, decode.Rule.At(c.Tree.At(key), "%q is not a valid glob", glob).
				WithHint("close its brackets, and put / between folders"))
		}
	}
	return problems
}

// Match reports whether glob matches the slash-separated path, or a folder above it.
func Match(glob, path string) bool {
	glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}
