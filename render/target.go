package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/parallel"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// An audience is who reads a skill.
type audience struct {
	host     string // "" for every host at once
	specOnly bool
}

// A target lays built skills out for one audience.
type target struct {
	audience
	scope []string
	files func([]*Skill) []skillpack.File
}

func (c *compiler) target(name string) target {
	switch name {
	case "plugin":
		return target{audience{}, []string{".claude-plugin/*.json", "skills/**", "agents/*"}, func(skills []*Skill) []skillpack.File {
			// Of the two hosts, only Claude Code reads a plugin's subagents.
			return slices.Concat(c.manifests(), inFolder("skills", skills), c.agents("agents", audience{host: hosts.Claude.ID}))
		}}
	case "zip":
		return target{audience{hosts.Claude.ID, true}, []string{"*.zip"}, func(skills []*Skill) []skillpack.File {
			return parallel.Map(skills, c.archive)
		}}
	}
	host := hosts.All[slices.Index(hosts.IDs(), name)]
	to, folder := audience{host: host.ID}, host.SkillFolders[0]
	return target{to, []string{folder + "/**", host.AgentFolder + "/*"}, func(skills []*Skill) []skillpack.File {
		return append(inFolder(folder, skills), c.agents(host.AgentFolder, to)...)
	}}
}

func inFolder(folder string, skills []*Skill) (files []skillpack.File) {
	for _, skill := range skills {
		for _, file := range skill.Files {
			file.Path = folder + "/" + skill.Name + "/" + file.Path
			files = append(files, file)
		}
	}
	return files
}

type person struct {
	Name string `json:"name"`
}

type plugin struct {
	Name        string `json:"name"`
	Version     string `json:"version,omitempty"`
	Description string `json:"description"`
	Author      person `json:"author,omitzero"`
	License     string `json:"license,omitempty"`
	Source      string `json:"source,omitempty"`
}

type marketplace struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Owner       person   `json:"owner"`
	Plugins     []plugin `json:"plugins"`
}

// checkOwnMarketplace warns a repository that was a plugin before it was a source, once its skills need compiling.
func (c *compiler) checkOwnMarketplace(skills []*Skill) {
	i := slices.IndexFunc(skills, func(s *Skill) bool { return s.needsCompiling })
	node, err := c.Files.Stat(".claude-plugin/marketplace.json")
	if i < 0 || err != nil {
		return
	}
	text, _ := c.Files.Text(node) // lint reports what is wrong with a manifest
	var listed struct{ Plugins []struct{ Source any } }
	_ = json.Unmarshal(text.Data, &listed)
	for _, entry := range listed.Plugins {
		if folder, _ := entry.Source.(string); folder != "" && strings.HasPrefix(skills[i].Source, path.Join(folder, "skills")+"/") {
			c.report(unfitTarget.At(skillpack.FileStart(text.Path), "this marketplace ships %s uncompiled, without its includes and shared files", skills[i].Source).
				WithHint(`build with --target plugin --out plugin, move hooks and commands there, and set "source" to "./plugin"`))
			return
		}
	}
}

// manifests list no skills: for Codex a list would replace the skills folder.
func (c *compiler) manifests() []skillpack.File {
	config := c.Config
	if config.Version == "" {
		c.report(unfitTarget.At(config.Tree.At("name"), "the plugin has no version, so `claude plugin validate --strict` fails").
			WithHint("add a line such as `version: 0.1.0`, and raise it with each release"))
	}
	author, description := person{cmp.Or(config.Author, config.Name)}, cmp.Or(config.Description, "The "+config.Name+" skills.")
	file := func(name string, value any) skillpack.File {
		var out bytes.Buffer
		_ = report.JSON(&out, value) // strings always encode
		return skillpack.File{Path: ".claude-plugin/" + name, Data: out.Bytes()}
	}
	return []skillpack.File{
		file("marketplace.json", marketplace{config.Name, description, author, []plugin{{Name: config.Name, Description: description, Source: "./"}}}),
		file("plugin.json", plugin{Name: config.Name, Version: config.Version, Description: description, Author: author, License: config.License}),
	}
}
