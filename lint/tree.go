package lint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/lint/internal/check"
	"github.com/skillpack/skillpack/lint/internal/walk"
	"github.com/skillpack/skillpack/skillpack"
)

// ErrNoSkills is the error, inside an [fs.PathError], for a path that has nothing to check.
var ErrNoSkills = walk.ErrNothing

// Tree checks the skills, subagents and manifests at or under each path, which is "." if none is given. Any file of a
// skill stands for the whole skill. The nearest skillpack.yaml and the .gitignore files apply, up to the top of the
// repository. If a skillpack.yaml is at fault, the error is [skillpack.Findings].
func Tree(fsys fs.FS, options Options, paths ...string) (*Report, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if _, err := options.settings(); err != nil {
		return nil, err
	}
	tree, err := walk.Walk(fsys, paths, options.Compile != nil)
	if err != nil {
		return nil, err
	}
	r := &run{layout: layout{fsys, map[string]*check.Manifest{}, map[string]bool{}}, options: options, scopes: map[*walk.Scope]*scope{}}
	for _, file := range tree.Files {
		r.checked[file.Path] = true
	}
	for _, found := range tree.Scopes {
		if err := r.addScope(found); err != nil {
			return nil, err
		}
	}
	for _, source := range tree.Sources {
		if err := r.checkSource(source, tree); err != nil {
			return nil, err
		}
	}
	r.checkSkills(tree.Skills)
	r.checkFiles(tree.Files)
	r.report.Findings = r.report.Findings.Sorted()
	return &r.report, nil
}

type run struct {
	layout
	options Options
	scopes  map[*walk.Scope]*scope
	report  Report
}

// A scope is the options with one skillpack.yaml beneath them.
type scope struct {
	Options
	settings *check.Settings
}

func (r *run) addScope(found *walk.Scope) error {
	if problems := found.CheckRules(Rules()); problems != nil {
		return problems
	}
	s := r.scope(found)
	if s.Baseline != nil || found.Lint.Baseline == "" {
		return nil
	}
	name := path.Join(found.Dir, found.Lint.Baseline)
	data, err := walk.ReadFile(r.fsys, name)
	if err == nil {
		s.Baseline, err = ParseBaseline(data, path.Dir(name))
	}
	if err != nil {
		return skillpack.Findings{decode.Rule.At(found.Tree.At("lint", "baseline"), "%s: %v", found.Lint.Baseline, unwrapPath(err)).
			WithHint("write it with: skillpack lint --baseline %s --update-baseline", found.Lint.Baseline)}
	}
	return nil
}

func (r *run) scope(found *walk.Scope) *scope {
	if s := r.scopes[found]; s != nil {
		return s
	}
	s := &scope{Options: r.options}
	s.Listing = cmp.Or(s.Listing, found.Budgets.Listing)
	if len(s.Targets) == 0 {
		s.Targets = found.Lint.Targets
	}
	if s.Limits == nil {
		s.Limits = func(folder string) Limits { return found.Budgets.For(found.Rel(folder)) }
	}
	s.Level = func(rule, file string) (level string) {
		if r.options.Level != nil {
			level = r.options.Level(rule, file)
		}
		if level == "" && paths.Within(found.Dir, file) {
			level = found.Lint.Level(rule, found.Rel(file))
		}
		return level
	}
	s.settings, _ = s.Options.settings() // the targets of both the options and the file have been checked
	r.scopes[found] = s
	return s
}

func (r *run) checkSkills(skills []*walk.Skill) {
	type job struct {
		*walk.Skill
		scope *scope
		place check.Place
		homes []home
	}
	jobs := make([]job, len(skills))
	for i, skill := range skills {
		place, at := r.place(skill.Folder)
		jobs[i] = job{skill, r.scope(skill.Scope), place, []home{at}}
		for _, alias := range skill.Aliases {
			if other, at := r.place(alias); !slices.Contains(jobs[i].homes, at) {
				jobs[i].homes = append(jobs[i].homes, at)
				if other.Only != place.Only {
					jobs[i].place.Only = nil
				}
			}
		}
	}
	checked := parallel.Map(jobs, func(j job) checkedSkill { return r.checkSkill(j.Skill, j.place, j.scope) })
	moveNestedNotes(checked, func(i int) string { return jobs[i].place.Inside })
	sets := map[home]*check.Set{}
	var order []job
	for i, j := range jobs {
		r.report.addSkill(&checked[i], &j.scope.Options)
		for _, at := range j.homes {
			if sets[at] == nil {
				sets[at] = &check.Set{Path: at.path, Hosts: at.hosts(), Budget: j.scope.Listing}
				order = append(order, job{scope: j.scope, homes: []home{at}})
			}
			sets[at].Skills = append(sets[at].Skills, &checked[i].result)
		}
	}
	for _, first := range order {
		r.report.addSet(sets[first.homes[0]], first.scope.settings, &first.scope.Options)
	}
}

// moveNestedNotes gives a skill the notes on the skills nested in it, where they make one finding.
func moveNestedNotes(checked []checkedSkill, outerOf func(i int) string) {
	for i := range checked {
		outer, found := slices.BinarySearchFunc(checked, outerOf(i), func(c checkedSkill, path string) int { return cmp.Compare(c.path, path) })
		notes := checked[i].result.Notes
		if n := slices.IndexFunc(notes, func(note *check.Note) bool { return note.Cause == check.Nested }); found && n >= 0 {
			checked[outer].result.Notes = append(checked[outer].result.Notes, notes[n])
			checked[i].result.Notes = slices.Delete(notes, n, n+1)
		}
	}
}

// An arena holds the files of one skill, and is used again for the next.
type arena struct{ whole, free []byte }

var arenas = sync.Pool{New: func() any { return &arena{whole: make([]byte, 256<<10)} }}

func (r *run) checkSkill(skill *walk.Skill, place check.Place, s *scope) checkedSkill {
	memory, _ := arenas.Get().(*arena)
	defer arenas.Put(memory)
	memory.free = memory.whole
	folder := &check.Folder{Path: skill.Path, Main: skill.Main, Files: skill.Files, Linked: skill.Linked, Behind: skill.Behind, Place: place}
	folder.Exists = func(name string) bool {
		_, err := fs.Stat(r.fsys, path.Join(skill.Path, name))
		return err == nil
	}
	folder.Read = func(name string) ([]byte, error) {
		if name == skill.Main && !slices.Contains(skill.Files, name) { // it is a broken link, a pipe or a device
			return walk.ReadFile(r.fsys, path.Join(skill.Path, name))
		}
		data, err := walk.ReadInto(memory.free, r.fsys, path.Join(skill.Path, name))
		if len(data) <= len(memory.free) {
			memory.free = memory.free[len(data):]
		}
		return data[:len(data):len(data)], err
	}
	checked := s.check(folder, *s.settings)
	if fix := checked.result.Fix; fix != nil {
		fix.Detach()
	}
	for _, file := range skill.Broken {
		checked.result.Notes = append(checked.result.Notes, brokenNote(file))
	}
	return checked
}

func brokenNote(file walk.File) *check.Note {
	note := check.Unread(file.Path, file.Err)
	note.Cause = fmt.Sprint(unwrapPath(file.Err))
	return note
}

// checkFiles checks what a host reads outside skills.
func (r *run) checkFiles(files []walk.File) {
	type named struct{ folder, name string }
	agents := map[named]*check.Agent{}
	for _, file := range files {
		r.scope(file.In.Scope) // the workers below only read the map
	}
	for i, agent := range parallel.Map(files, r.checkAgent) {
		file, s := files[i], r.scope(files[i].In.Scope)
		if file.Err == nil && walk.Kind(file.In, file.Path) == walk.Manifest {
			agent.Notes = r.manifest(file.Path).Notes
		}
		if key := (named{file.In.Path, agent.Name}); agents[key] != nil {
			agent.Notes = append(agent.Notes, check.SameAgent(&agent, agents[key]))
		} else if agent.Name != "" {
			agents[key] = &agent
		}
		r.report.Findings = append(r.report.Findings, r.report.sift(agent.Notes, s.settings, s.Baseline)...)
		if agent.Fix != nil {
			r.report.Fixes = append(r.report.Fixes, *agent.Fix)
		}
	}
}

func (r *run) checkAgent(file walk.File) check.Agent {
	kind, settings := walk.Kind(file.In, file.Path), r.scope(file.In.Scope).settings
	if file.Err == nil && kind == walk.Manifest {
		return check.Agent{}
	}
	var data []byte
	if file.Err == nil {
		data, file.Err = walk.ReadFile(r.fsys, file.Path)
	}
	switch {
	case file.Err != nil:
		return check.Agent{Notes: []*check.Note{brokenNote(file)}}
	case kind == walk.LooseSkill:
		return check.Agent{Notes: check.LooseSkill(file.Path, data)}
	case kind == walk.CodexAgent:
		return check.CodexAgent(file.Path, data, settings)
	}
	agent := check.ClaudeAgent(file.Path, data, file.In.Parent != nil && file.In.Parent.Manifests, *settings)
	if file.Linked { // as for a SKILL.md, a link gets no other file printed or rewritten
		agent.Fix = nil
		check.WithdrawFix(agent.Notes)
		for _, note := range agent.Notes {
			note.Excerpt = skillpack.Excerpt{}
		}
	}
	return agent
}

func unwrapPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
