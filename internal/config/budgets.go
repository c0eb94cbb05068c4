package config

import (
	"cmp"
	"slices"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// Limits are one skill's budgets. Zero is not set.
type Limits struct {
	Metadata  int `yaml:"metadata"`  // tokens of name and description
	Body      int `yaml:"body"`      // tokens
	Lines     int `yaml:"lines"`     // of the body
	Reference int `yaml:"reference"` // tokens of each other Markdown file
}

// Budgets are the limits of a whole tree.
type Budgets struct {
	Limits  `yaml:",inline"`
	Listing int                    `yaml:"listing"` // characters of all names and descriptions
	Paths   decode.Ordered[Limits] `yaml:"paths"`   // by a glob of skill folders; a later match wins
}

// For returns the limits of the skill whose folder is at path, counted from skillpack.yaml.
func (b Budgets) For(path string) Limits {
	limits := b.Limits
	for _, entry := range b.Paths {
		if Match(entry.Key, path) || Match(entry.Key, path+"/"+skillpack.SkillFile) {
			limits = entry.Value.over(limits)
		}
	}
	return limits
}

// Over lays b over the budgets of a source that it extends. The listing budget
// is not inherited, since adding skills is the point of extending.
func (b Budgets) Over(base Budgets) Budgets {
	b.Limits = b.over(base.Limits)
	b.Paths = slices.Concat(base.Paths, b.Paths)
	return b
}

func (l Limits) over(base Limits) Limits {
	return Limits{cmp.Or(l.Metadata, base.Metadata), cmp.Or(l.Body, base.Body), cmp.Or(l.Lines, base.Lines), cmp.Or(l.Reference, base.Reference)}
}

func (c *Config) checkBudgets() (problems skillpack.Findings) {
	check := func(path ...any) {
		for _, key := range []any{"metadata", "body", "lines", "reference", "listing"} {
			node := c.Tree.Find(append(path, key)...)
			if node != nil && (node.Value == "0" || len(node.Value) > 0 && node.Value[0] == '-') {
				problems = append(problems, decode.Rule.At(c.Tree.Locate(node), "%s must be above 0", key).
					WithHint("leave it out to set no budget"))
			}
		}
	}
	check("budgets")
	for _, entry := range c.Budgets.Paths {
		check("budgets", "paths", entry.Key)
		problems = append(problems, c.checkGlobs("budgets", entry.Key)...)
	}
	return problems
}
