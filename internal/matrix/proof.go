package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Proof is a language's `proof:` frontmatter: how its pairs are run. docs/pairs.md describes every key.
type Proof struct {
	Recipe   `yaml:",inline"`
	Variants []Variant `yaml:"variants"`
}

// Recipe turns one half of a pair into a program, runs a check on it and reads the outcome.
type Recipe struct {
	Requires     []Requirement     `yaml:"requires"`
	Dependencies *Dependencies     `yaml:"dependencies"`
	Files        map[string]string `yaml:"files"`
	Imports      string            `yaml:"imports"`
	Env          map[string]string `yaml:"env"`
	KeepEnv      []string          `yaml:"keep-env"`
	Build        [][]string        `yaml:"build"`
	Run          []string          `yaml:"run"`
	Passed       string            `yaml:"passed"`
	Failed       string            `yaml:"failed"`
	Crashed      string            `yaml:"crashed"`
	Timeout      int               `yaml:"timeout"`
}

// Requirement is a command that succeeds only where a toolchain or library is installed.
type Requirement struct {
	Run  []string `yaml:"run"`
	Hint string   `yaml:"hint"`
}

// Dependencies are installed once for each distinct content, and shared by all pairs.
type Dependencies struct {
	Files   map[string]string `yaml:"files"`
	Env     map[string]string `yaml:"env"`
	Install [][]string        `yaml:"install"`
	Link    []string          `yaml:"link"`
	Version []string          `yaml:"version" json:"-"` // a command; its output, not its text, tells installs apart
}

// Variant changes the recipe for the pairs that match all of its selectors.
type Variant struct {
	Fences    []string `yaml:"fences"`
	Libraries []string `yaml:"libraries"`
	Classes   []string `yaml:"classes"`
	Recipe    `yaml:",inline"`
}

// For returns the recipe for a pair: the base, with each matching variant laid over it in order.
func (p *Proof) For(fence, library, class string) Recipe {
	recipe := p.Recipe
	for _, v := range p.Variants {
		if selects(v.Fences, fence) && selects(v.Libraries, library) && selects(v.Classes, class) {
			recipe = recipe.overlaid(v.Recipe)
		}
	}
	return recipe
}

func selects(choices []string, value string) bool {
	return len(choices) == 0 || slices.ContainsFunc(choices, func(c string) bool { return strings.EqualFold(c, value) })
}

func (r Recipe) overlaid(top Recipe) Recipe {
	env := map[string]string{}
	maps.Copy(env, r.Env)
	maps.Copy(env, top.Env)
	r.Env = env
	r.Requires = slices.Concat(r.Requires, top.Requires)
	r.KeepEnv = slices.Concat(r.KeepEnv, top.KeepEnv)
	if top.Files != nil {
		r.Files = top.Files
	}
	if top.Build != nil {
		r.Build = top.Build
	}
	if top.Run != nil {
		r.Run = top.Run
	}
	r.Dependencies = cmp.Or(top.Dependencies, r.Dependencies)
	r.Imports = cmp.Or(top.Imports, r.Imports)
	r.Passed = cmp.Or(top.Passed, r.Passed)
	r.Failed = cmp.Or(top.Failed, r.Failed)
	r.Crashed = cmp.Or(top.Crashed, r.Crashed)
	r.Timeout = cmp.Or(top.Timeout, r.Timeout)
	return r
}

// Validate reports everything that would stop the recipe from proving a pair.
func (r Recipe) Validate() error {
	var errs []error
	for _, field := range [][2]string{{"imports", r.Imports}, {"passed", r.Passed}, {"failed", r.Failed}, {"crashed", r.Crashed}} {
		if _, err := regexp.Compile(field[1]); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", field[0], err))
		}
	}
	if matchesNothing, _ := regexp.MatchString(r.Failed, ""); matchesNothing {
		errs = append(errs, errors.New("failed: give a pattern that only a failed assertion prints, or a crash would count as a proof"))
	}
	if r.Timeout < 0 {
		errs = append(errs, errors.New("timeout: give a positive number of seconds"))
	}
	return errors.Join(slices.Concat(errs, r.commandErrors(), r.fileErrors())...)
}

func (r Recipe) commandErrors() (errs []error) {
	check := func(key string, commands ...[]string) {
		if slices.ContainsFunc(commands, func(argv []string) bool { return len(argv) == 0 }) {
			errs = append(errs, fmt.Errorf("%s: give a command as a list, such as [program, argument]", key))
		}
	}
	check("run", r.Run)
	check("build", r.Build...)
	for _, requirement := range r.Requires {
		check("requires", requirement.Run)
	}
	if r.Dependencies != nil {
		check("dependencies.install", r.Dependencies.Install...)
		if r.Dependencies.Version != nil {
			check("dependencies.version", r.Dependencies.Version)
		}
	}
	return errs
}

func (r Recipe) fileErrors() (errs []error) {
	placeholders := []string{"{{code}}", "{{works}}", "{{safe}}"}
	if r.Imports != "" {
		placeholders = append(placeholders, "{{imports}}")
	}
	templates := strings.Join(slices.Collect(maps.Values(r.Files)), "\n")
	for _, placeholder := range placeholders {
		if !strings.Contains(templates, placeholder) {
			errs = append(errs, fmt.Errorf("files: no template holds %s", placeholder))
		}
	}
	names := slices.Sorted(maps.Keys(r.Files))
	if r.Dependencies != nil {
		names = slices.Concat(names, slices.Sorted(maps.Keys(r.Dependencies.Files)), r.Dependencies.Link)
	}
	for _, name := range names {
		if !filepath.IsLocal(name) {
			errs = append(errs, fmt.Errorf("%q leaves the proof's folder: use a relative path with no .. in it", name))
		}
	}
	return errs
}
