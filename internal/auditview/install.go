package auditview

import (
	"strings"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/install"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/skillpack"
)

// Candidates prints the audit of each skill that is about to be installed, and what to know besides.
func Candidates(p *report.Printer, skills []*install.Skill, verbose bool) {
	warn := func(text string) {
		p.Printf("%s: %s\n", p.PaintSeverity("warning", skillpack.Warning), report.Escape(text))
	}
	for _, skill := range skills {
		entry(p, skill.Entry, verbose)
	}
	shown := map[*audit.Entry]bool{}
	for _, skill := range skills {
		for _, around := range skill.Around {
			if !shown[around] && around.Verdict == audit.Block {
				entry(p, around, verbose)
			}
			if !shown[around] && around.Kind == audit.KindPlugin {
				warn(around.Path + " is a plugin or marketplace: only skills are installed, without its hooks, agents, commands and servers")
			}
			shown[around] = true
		}
		for _, warning := range skill.Warnings() {
			warn(warning)
		}
	}
}

// Installed says where a skill now is.
func Installed(p *report.Printer, skill *install.Skill, folders []string) {
	for i, folder := range folders {
		folders[i] = source.Shown(folder)
	}
	format := "Installed %s in %s.\n"
	if skill.InPlace {
		format = "%s is up to date in %s.\n"
	}
	p.Printf(format, skill.Name, report.Escape(strings.Join(folders, " and ")))
}
