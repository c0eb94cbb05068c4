package matrix

import (
	"cmp"
	"maps"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// SkillKeys are the keys of a router, phase or language that pass through to the built skill.
var SkillKeys = []string{
	"license", "compatibility", "metadata", "allowed-tools", "when_to_use", "argument-hint", "arguments",
	"disable-model-invocation", "user-invocable", "disallowed-tools", "model", "effort", "context", "agent",
	"background", "hooks", "paths", "shell",
}

// AgentKeys are the keys of an agent that pass through to Claude Code's subagent.
var AgentKeys = []string{"color", "disallowedTools", "permissionMode", "maxTurns", "mcpServers", "hooks", "memory", "background", "effort", "isolation"}

// modelTiers are the sizes of model that an agent may ask for.
var modelTiers = []string{"small", "medium", "large"}

func (r *reader) plainSkill(node Node) *Skill {
	doc, ok := r.document(node)
	skill := &Skill{Document: doc, Name: doc.ID, Plain: true}
	if !ok {
		return skill
	}
	r.require(&skill.Document, "description")
	if description := doc.Tree.Find("description"); description != nil {
		skill.Description = description.Value
	}
	if name := doc.Tree.Find("name"); name != nil && len(name.Content) > 0 {
		r.report(decode.Rule.At(doc.Tree.At("name"), "name must be text").WithHint("write it without brackets, on the key's line"))
	} else if name != nil {
		skill.Name = cmp.Or(strings.TrimSpace(name.Value), doc.ID)
	}
	return skill
}

// matrixSkill reads a router, phase or language into out, which holds skill.
func (r *reader) matrixSkill(node Node, skill *Skill, out any, required ...string) {
	r.fill(node, &skill.Document, out, append(required, "description"), SkillKeys...)
	skill.Name = r.prefixed(skill.ID)
}

func (r *reader) phase(node Node) *Phase {
	phase := &Phase{}
	r.matrixSkill(node, &phase.Skill, phase, "order")
	return phase
}

func (r *reader) language(node Node) *Language {
	language := &Language{}
	r.matrixSkill(node, &language.Skill, language, "detect")
	language.Title = cmp.Or(language.Title, language.ID)
	for i, glob := range language.Detect {
		r.check(&language.Document, checkGlobs(glob), "detect", i)
	}
	for i, entry := range language.EntryPoints {
		r.check(&language.Document, entry.Validate(), "entry-points", i)
	}
	for i, scanner := range language.Scanners {
		r.check(&language.Document, scanner.Validate(), "scanners", i)
	}
	for _, name := range slices.Sorted(maps.Keys(language.Hazards)) {
		_, err := syntax.Parse(language.Hazards[name], syntax.Perl)
		r.check(&language.Document, err, "hazards", name)
	}
	language.Pairs = r.pairs(language.Dir() + "/pairs")
	return language
}

// check reports err, if there is one, at a value of the frontmatter.
func (r *reader) check(doc *Document, err error, at ...any) {
	if err != nil && !doc.Broken {
		r.report(decode.Rule.At(doc.Tree.At(at...), "%v", err))
	}
}

func (r *reader) class(node Node) *Class {
	class := &Class{}
	r.fill(node, &class.Document, class, []string{"title"})
	return class
}

func (r *reader) standard(node Node) *Standard {
	standard := &Standard{}
	r.fill(node, &standard.Document, standard, []string{"title", "entries"})
	return standard
}

func (r *reader) scanner(node Node) Scanner {
	var doc Document
	scanner := Scanner{Name: stem(node.Path)}
	r.fill(node, &doc, &scanner, nil)
	r.check(&doc, scanner.Validate())
	return scanner
}

func (r *reader) agent(node Node) *Agent {
	agent := &Agent{}
	r.fill(node, &agent.Document, agent, []string{"description"}, AgentKeys...)
	agent.Name = cmp.Or(agent.Name, r.prefixed(agent.ID))
	agent.Tools, agent.Skills = splitCommas(agent.Tools), splitCommas(agent.Skills)
	// Claude Code's own aliases are accepted, so that an existing plugin is a source as it stands.
	agent.Model = strings.ToLower(agent.Model)
	if tier, ok := map[string]string{"haiku": "small", "sonnet": "medium", "opus": "large", "inherit": ""}[agent.Model]; ok {
		agent.Model = tier
	}
	if agent.Model != "" && !slices.Contains(modelTiers, agent.Model) {
		r.report(decode.Rule.At(agent.Tree.At("model"), "model is a tier, which each host maps to a current model").
			WithHint("%s", skillpack.ChoiceHint(agent.Model, modelTiers)))
	}
	if agent.Tree.Find("tools") != nil && len(agent.Tools) == 0 {
		r.report(decode.Rule.At(agent.Tree.At("tools"), "with an empty list of tools, the subagent would get all of them").
			WithHint("name at least one, or remove the key"))
	}
	return agent
}

func splitCommas(list []string) (words []string) {
	for word := range strings.SplitSeq(strings.Join(list, ","), ",") {
		if word = strings.TrimSpace(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}
