package budget

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/lint"
)

// A Route is the most that one agent loads on its way through a pack: the router, a phase, a language, and one of
// that language's references.
type Route struct {
	Router string `json:"router"` // its folder
	Steps  []Part `json:"steps"`
	Tokens int    `json:"tokens"`
}

// routes reads each router's own tables, so that it works on a built pack as on a source.
func routes(skills []lint.Skill) []Route {
	found := []Route{}
	for _, router := range skills {
		if !strings.HasSuffix(router.Name, "router") {
			continue
		}
		route := Route{Router: router.Path, Steps: []Part{{router.Name, router.Tokens.Body}}}
		for _, header := range []string{"| Order | Skill |", "| Language | Files | Skill |"} {
			route.Steps = append(route.Steps, heaviest(skills, router, header)...)
		}
		for _, step := range route.Steps {
			route.Tokens += step.Tokens
		}
		if len(route.Steps) > 1 {
			found = append(found, route)
		}
	}
	return found
}

// heaviest returns the heaviest of the skills that a table of the router names. A language comes with its heaviest reference.
func heaviest(skills []lint.Skill, router lint.Skill, header string) (steps []Part) {
	_, table, _ := strings.Cut(router.Body, header)
	table, _, _ = strings.Cut(table, "\n\n")
	most := -1
	for _, skill := range skills {
		// A built pack's skills are beside their router. A source's folders are not named as its skills are.
		beside := path.Dir(skill.Path) == path.Dir(router.Path) || path.Base(skill.Path) != skill.Name && path.Base(router.Path) == "router"
		if !beside || !strings.Contains(table, "| `"+skill.Name+"` |") {
			continue
		}
		parts, total := []Part{{skill.Name, skill.Tokens.Body}}, skill.Tokens.Body
		if files := references(skill); len(files) > 0 && strings.Contains(header, "Language") {
			parts, total = append(parts, Part{skill.Name + "/" + files[0].Name, files[0].Tokens}), total+files[0].Tokens
		}
		if total > most {
			steps, most = parts, total
		}
	}
	return steps
}
