package lint_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

func ExampleSkills() {
	skill := skillpack.Skill{Path: "notify", Files: []skillpack.File{
		{Path: "SKILL.md", Data: []byte("\uFEFF---\nname: notify\ndescription: Posts reports.\n---\nSee [the format](format.md).\n")},
	}}
	report, err := lint.Skills([]skillpack.Skill{skill}, lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Skills[0].Hosts, report.Skills[0].Tokens)
	for _, finding := range report.All() {
		fmt.Println(finding.Location, finding.Message)
	}
	// Output:
	// map[claude:loads codex:dropped] {4 8}
	// notify/SKILL.md:1:1 Codex drops this skill: the file starts with a BOM
	// notify/SKILL.md:5:18 the skill has no format.md
}

func ExampleTree() {
	fsys := fstest.MapFS{ // or os.DirFS(".")
		"skills/notify/SKILL.md": {Data: []byte("---\nname: notify\ndescription: Posts to #general.\n---\n")},
	}
	report, err := lint.Tree(fsys, lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.All() {
		fmt.Printf("%s: %s [%s]\n", finding.Location, finding.Message, finding.Rule)
	}
	fmt.Printf("%s", report.Fixes[0].After)
	// Output:
	// skills/notify/SKILL.md:3:23: every host cuts the description at " #" [unquoted-hash]
	// ---
	// name: notify
	// description: "Posts to #general."
	// ---
}
