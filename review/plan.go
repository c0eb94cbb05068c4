package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/profile"
	"github.com/skillpack/skillpack/review/internal/scope"
)

const (
	teamMode    = "team"
	classPrefix = "class:"
)

// Modes lists the ways to staff a review.
func Modes() []string { return []string{"single", "fleet", "ensemble", teamMode} }

// A Plan is project-profile.json: what the repository is, and what must be covered.
type Plan struct {
	Format     int              `json:"format"`
	Root       string           `json:"root"`
	Pack       string           `json:"pack"`
	Began      Beginning        `json:"began"`
	Full       bool             `json:"full,omitempty" jsonschema:"everything is to be read, whatever changed"`
	OneContext bool             `json:"one_context,omitempty" jsonschema:"one context plays every reviewer"`
	Changes    *scope.Scope     `json:"changes,omitempty" jsonschema:"since the last review"`
	LeftOver   []string         `json:"left_over,omitempty" jsonschema:"surfaces that the last review did not assess"`
	Memory     *memory.Recalled `json:"memory,omitempty"`
	profile.Profile
	Discovered []string `json:"discovered,omitempty" jsonschema:"surfaces that a reviewer added"`
}

func (w *Workspace) readPlan() (*Plan, error) {
	plan := &Plan{}
	return plan, w.readJSON(profileFile, plan, "skillpack review start")
}

// scoped reports whether only a change is to be read.
func (p *Plan) scoped() bool { return p.Changes != nil && !p.Full }

// surfaces lists every entry point, class and source file.
func (p *Plan) surfaces() []string {
	var ids []string
	for _, s := range p.Surfaces {
		ids = append(ids, s.ID)
	}
	ids = append(ids, p.classIDs()...)
	for _, s := range p.Sources {
		ids = append(ids, s.Path)
	}
	return ids
}

// code lists the entry points and source files to cover.
func (p *Plan) code() []string {
	found := setOf(p.surfaces())
	return slices.DeleteFunc(p.toCover(), func(id string) bool { return !found[id] || strings.HasPrefix(id, classPrefix) })
}

func (p *Plan) classIDs() []string {
	var ids []string
	for _, c := range p.Classes {
		ids = append(ids, classPrefix+c.ID)
	}
	return ids
}

// toCover lists the surfaces that the gate wants read or declared not assessed.
func (p *Plan) toCover() []string {
	if !p.scoped() {
		return p.surfaces()
	}
	var ids []string
	if files := p.Changes.Files(); len(files) > 0 {
		ids = slices.Concat(p.Changes.EntryPoints, p.classIDs(), files)
	}
	inScope := setOf(ids)
	return append(ids, slices.DeleteFunc(slices.Clone(p.LeftOver), func(id string) bool { return inScope[id] })...)
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// setMode sizes the review by the code to cover, unless a mode is asked for.
func (p *Plan) setMode(asked string) {
	wanted, files, size := setOf(p.toCover()), 0, 0
	for _, s := range p.Sources {
		if wanted[s.Path] {
			files, size = files+1, size+s.Bytes
		}
	}
	const bytesPerToken = 4
	bySize, _ := profile.Plan(files, 0)
	_, p.Estimate = profile.Plan(0, size/bytesPerToken)
	// Every mode but single reads the code 3 to 5 times.
	if p.Mode = cmp.Or(asked, bySize); p.Mode != "single" {
		p.Estimate = profile.Estimate{Low: 3 * p.Estimate.Low, High: 5 * p.Estimate.High}
	}
}
