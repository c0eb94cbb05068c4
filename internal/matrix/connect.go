package matrix

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// connect checks and resolves what files say about each other.
func (r *reader) connect() {
	skills, agents := map[string]*Document{}, map[string]*Document{}
	for _, skill := range r.Skills() {
		r.claim(skills, skill.Name, &skill.Document)
	}
	for _, agent := range r.Agents {
		r.claim(agents, agent.Name, &agent.Document)
		r.resolveSkills(agent)
	}
	for _, phase := range r.Phases {
		r.checkRole(phase)
		r.checkInputs(phase)
	}
	for _, standard := range r.Standards {
		r.resolveClasses(standard)
	}
}

func (r *reader) claim(taken map[string]*Document, name string, doc *Document) {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\:`) || name[0] == '.' {
		r.report(decode.Rule.At(doc.Tree.At("name"), "the name %q cannot be a file's name", name).
			WithHint("use lower-case letters, digits and hyphens"))
		doc.Broken = true
	}
	key := strings.ToLower(norm.NFKC.String(name))
	if first, ok := taken[key]; ok {
		r.report(duplicateName.At(doc.Tree.At("name"), "the name %q is a duplicate: %s builds to it too", name, first.Text.Path).
			WithHint("rename one of them"))
		doc.Broken = true
		return
	}
	taken[key] = doc
}

func (r *reader) resolveSkills(agent *Agent) {
	skills := r.Skills()
	var names, ids []string
	for _, skill := range skills {
		ids = append(ids, skill.ID)
	}
	for i, id := range agent.Skills {
		if found := slices.IndexFunc(skills, func(s *Skill) bool { return s.ID == id || s.Name == id }); found >= 0 {
			names = append(names, skills[found].Name)
		} else if !r.excluded("phases/"+id+"/SKILL.md", "languages/"+id+"/SKILL.md", "skills/"+id+"/SKILL.md") {
			r.report(unknownReference.At(agent.Tree.At("skills", i), "there is no skill %q", id).WithHint("%s", skillpack.ChoiceHint(id, ids)))
		}
	}
	agent.Skills = names
}

// Agent returns the agent with the id, or nil.
func (s *Source) Agent(id string) *Agent {
	if i := slices.IndexFunc(s.Agents, func(a *Agent) bool { return a.ID == id }); i >= 0 {
		return s.Agents[i]
	}
	return nil
}

func (r *reader) checkRole(phase *Phase) {
	if phase.Role == "" || r.Agent(phase.Role) != nil || r.excluded("agents/"+phase.Role+".md") {
		return
	}
	var ids []string
	for _, agent := range r.Agents {
		ids = append(ids, agent.ID)
	}
	r.report(unknownReference.At(phase.Tree.At("role"), "there is no role %q in agents/", phase.Role).
		WithHint("%s", skillpack.ChoiceHint(phase.Role, ids)))
}

func (r *reader) checkInputs(phase *Phase) {
	var written []string
	for _, other := range r.Phases {
		if other.Broken {
			return // what it writes is not known
		}
		if other.Order < phase.Order {
			written = append(written, other.Writes...)
		}
	}
	for i, input := range phase.Reads {
		if slices.Contains(written, input) {
			continue
		}
		hint := "list it under `writes` in a phase with a lower `order`"
		if near := skillpack.Suggest(input, written); near != "" {
			hint = skillpack.ChoiceHint(input, []string{near})
		}
		r.report(phaseInput.At(phase.Tree.At("reads", i), "%s reads %s, which no earlier phase writes", phase.ID, input).WithHint("%s", hint))
	}
}

func (r *reader) resolveClasses(standard *Standard) {
	// With a class excluded or unread, a gap is not the standard's mistake.
	allClasses := !r.excluded("vuln-classes") && !slices.ContainsFunc(r.Classes, func(c *Class) bool { return c.Broken })
	for _, node := range r.Files.listing(Node{Path: "vuln-classes"}).nodes {
		allClasses = allClasses && (node.err == nil || errors.Is(node.err, errLitter))
	}
	for i := range standard.Entries {
		entry := &standard.Entries[i]
		entry.Classes = slices.DeleteFunc(entry.Classes, func(id string) bool { return !r.knownClass(id, standard.Tree.At("entries", i, "classes")) })
		for _, class := range r.Classes {
			shared := slices.ContainsFunc(class.CWE, func(id int) bool { return slices.Contains(entry.CWE, id) })
			if shared && !slices.Contains(entry.Classes, class.ID) {
				entry.Classes = append(entry.Classes, class.ID)
			}
		}
		if standard.Complete && allClasses && len(entry.Classes) == 0 {
			r.report(uncoveredEntry.At(standard.Tree.At("entries", i), "%s leads to no class", entry.ID).
				WithHint("add one of its CWE ids to a class, or name a class under `classes`"))
		}
	}
}
