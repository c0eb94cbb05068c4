package check

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

var wrongFileName = skillpack.Rule{
	ID: "wrong-file-name", Severity: skillpack.Error,
	Summary: "The skill's file is not named exactly SKILL.md",
	Reason:  "Both hosts miss `skill.md` in silence.",
	Example: "-- skills/notify/skill.md --\n" + exampleHead,
	Fix:     "Rename it to SKILL.md. `--fix` does it.",
}

var misplacedSkill = skillpack.Rule{
	ID: "misplaced-skill", Severity: skillpack.Error,
	Summary: "A host does not find the skill where it is",
	Reason: "Claude Code looks exactly one folder down from `.claude/skills`, from a plugin's `skills` and from each folder that a manifest lists. " +
		"Codex looks six down, skips a SKILL.md that is a symbolic link, and reads only the listed folders if plugin.json has a list. Neither says what it missed.",
	Example: "-- .claude/skills/team/notify/SKILL.md --\n" + exampleHead,
	Fix:     "Move the skill's folder directly under the host's, or list it under `skills` in plugin.json.",
}

var nestedSkill = skillpack.Rule{
	ID: "nested-skill", Severity: skillpack.Warning,
	Summary: "A SKILL.md is inside another skill",
	Reason:  "Codex lists it as a skill of its own, even if it is only a template, and Claude Code never sees it. In `.claude/skills` or a plugin, that is an error.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "-- notify/digest/SKILL.md --\n---\nname: digest\ndescription: Sums up reports.\n---",
	Fix:     "Move it beside the outer skill, or give the file another name.",
}

// Nested is the Cause of the note on a nested skill, which is the outer skill's to mend.
const Nested = "nested skill"

// A Place is what a skill's surroundings say about it.
type Place struct {
	Only     *hosts.Host // the host whose own folder holds it, if any
	InPlugin bool
	AtTop    bool   // it is a whole repository or plugin, whose folder has any name that a checkout gave it
	Inside   string // the folder of the outermost skill that holds it, if any
	Depth    int    // the folders above it, up to the top of its repository or else of its plugin or project
	Unlisted bool   // a manifest lists the skills beside it, and not this one
	Missed   []Miss
}

// A Miss is why a host does not find a skill.
type Miss struct {
	Host         *hosts.Host
	Reason, Cure string
}

func (p *Place) readBy(host *hosts.Host) bool { return p.Only == nil || p.Only == host }

func (s *skill) checkPlace() {
	d := s.main
	if s.Main != skillpack.SkillFile {
		s.Outcomes[hosts.Claude], s.Outcomes[hosts.Codex] = hosts.Dropped, hosts.Dropped
		before := len(s.Notes)
		d.report(wrongFileName, 0, len(d.Data), "every host misses this skill: its file is named %s, not SKILL.md", s.Main).about("").hint("rename it" + fixHint)
		if len(s.Notes) > before && s.Level(wrongFileName.ID, d.Path) != "off" {
			if s.Fix == nil {
				s.Fix = &Fix{Path: d.Path, Before: d.Original(), After: d.Original()}
			}
			s.Fix.NewPath = path.Join(s.Path, skillpack.SkillFile)
		}
	}
	missed := s.Missed
	if s.Linked {
		missed = append(missed, Miss{hosts.Codex, "its SKILL.md is a symbolic link", "link to the whole folder instead, or copy the file"})
	}
	for _, miss := range missed {
		s.Outcomes[miss.Host] = hosts.Dropped
		if s.targets(miss.Host) && s.Inside == "" {
			note := d.report(misplacedSkill, 0, len(d.Data), "%s misses this skill: %s", miss.Host.Title, miss.Reason).about(miss.Host.ID).hint(miss.Cure)
			if !s.readBy(miss.Host) {
				note.as(skillpack.Warning)
			}
		}
	}
	if s.Unlisted && s.targets(hosts.Claude) {
		d.report(misplacedSkill, 0, len(d.Data), "no plugin has this skill: the manifest lists the skills beside it, and not this one").
			as(skillpack.Warning).about("").hint("add it to the manifest's skills")
	}
	if s.Inside != "" {
		note := d.report(nestedSkill, 0, len(d.Data), "this is inside the skill %s: Claude Code misses it, and Codex lists it as a skill of its own", path.Base(s.Inside))
		if note.about("").cause(Nested); s.Outcomes[hosts.Claude] == hosts.Dropped && s.targets(hosts.Claude) {
			note.as(skillpack.Error)
		}
	}
}

// LooseSkill reports a Markdown file that lies directly in a host's folder of skills, if it is written as a skill.
func LooseSkill(name string, data []byte) (notes []*Note) {
	if d := newDocument(name, data, &notes); d.Description() != "" {
		d.report(misplacedSkill, 0, len(d.Data), "every host misses this skill: it has no folder of its own").
			about("").hint("move it to " + strings.TrimSuffix(path.Base(name), ".md") + "/SKILL.md")
	}
	return notes
}
