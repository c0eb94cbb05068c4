// Package render compiles a source into skill trees, in memory. It writes
// nothing and runs nothing.
package render

import (
	"errors"
	"io/fs"
	"sync"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/skillpack"
)

// A Pack is a compiled source.
type Pack struct {
	Name     string
	Trees    []Tree
	Findings skillpack.Findings // at the source's lines; with an error among them, the trees are incomplete
}

// A Tree is the output for one target.
type Tree struct {
	Target string
	Scope  []string         // globs of the paths that the target writes
	Files  []skillpack.File // by path under the output folder
	Skills []*Skill         // shared with other trees where they are the same
}

// Build compiles the source in fsys for the targets: claude, codex, plugin or
// zip. With none, it uses those of the source's skillpack.yaml. If the source
// has mistakes, the error is skillpack.Findings.
func Build(fsys fs.FS, targets ...string) (*Pack, error) {
	targets, err := config.ParseTargets(targets)
	if err != nil {
		return nil, err
	}
	source, err := matrix.Load(fsys)
	if source == nil {
		return nil, err
	}
	defer source.Close()
	problems, _ := errors.AsType[skillpack.Findings](err)
	pack := Compile(source, targets)
	if problems = append(problems, pack.Findings...); problems.Count(skillpack.Error) > 0 {
		return nil, problems.Sorted()
	}
	return pack, nil
}

// Compile is Build for a source that is already loaded. It goes on past
// mistakes, so that one run finds them all.
func Compile(source *matrix.Source, targets []string) *Pack {
	if len(targets) == 0 {
		targets = source.Config.Targets
	}
	if len(targets) == 0 {
		targets = config.Targets[:2]
	}
	c := newCompiler(source)
	chosen := make([]target, len(targets))
	for i, name := range targets {
		chosen[i] = c.target(name)
	}
	variants := parallel.Map(source.Skills(), func(skill *matrix.Skill) []*Skill { return c.variants(skill, chosen) })
	pack := &Pack{Name: source.Config.Name}
	for i, t := range chosen {
		tree := Tree{Target: targets[i], Scope: t.scope}
		for _, built := range variants {
			if built != nil {
				tree.Skills = append(tree.Skills, built[i])
			}
		}
		tree.Files = t.files(tree.Skills)
		pack.Trees = append(pack.Trees, tree)
	}
	c.checkOwnMarketplace(pack.Trees[0].Skills)
	pack.Findings = c.problems.Sorted()
	return pack
}

// A compiler holds what the skills of one source share.
type compiler struct {
	*matrix.Source
	parts     map[string]part // the files that the loader gave a meaning, by path
	skillDirs map[string]*matrix.Skill
	documents sync.Map // path to func() *document

	mu       sync.Mutex
	problems skillpack.Findings
}

// A part is a loaded document, with what it is.
type part struct {
	*matrix.Document
	name     string // of the skill or subagent that it builds to
	language *matrix.Language
	pair     *matrix.Pair
	standard *matrix.Standard
}

func newCompiler(source *matrix.Source) *compiler {
	c := &compiler{Source: source, parts: map[string]part{}, skillDirs: map[string]*matrix.Skill{}}
	for _, skill := range source.Skills() {
		c.parts[skill.Path] = part{Document: &skill.Document, name: skill.Name}
		c.skillDirs[skill.Dir()] = skill
	}
	for _, agent := range source.Agents {
		c.parts[agent.Path] = part{Document: &agent.Document, name: agent.Name}
	}
	for _, class := range source.Classes {
		c.parts[class.Path] = part{Document: &class.Document}
	}
	for _, standard := range source.Standards {
		c.parts[standard.Path] = part{Document: &standard.Document, standard: standard}
	}
	for _, language := range source.Languages {
		c.parts[language.Path] = part{Document: &language.Document, name: language.Name, language: language}
		for _, pair := range language.Pairs {
			c.parts[pair.Path] = part{Document: &pair.Document, language: language, pair: pair}
		}
	}
	return c
}

func (c *compiler) report(problems ...skillpack.Finding) {
	if len(problems) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.problems = append(c.problems, problems...)
}

// variants builds a skill for each target, once for all those that would get the same bytes.
func (c *compiler) variants(skill *matrix.Skill, targets []target) []*Skill {
	var built []*Skill
	for i, t := range targets {
		if i > 0 && !built[0].hostSpecific && targets[0].specOnly == t.specOnly {
			built = append(built, built[0])
		} else {
			built = append(built, c.skill(skill, t.audience))
		}
	}
	if skill.Broken {
		return nil // built only for the mistakes in its body
	}
	return built
}
