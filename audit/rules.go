package audit

import (
	"slices"

	"github.com/skillpack/skillpack/audit/internal/detect"
	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/skillpack"
)

// Rules whose findings do not come from scanning.
var (
	// NotRead stands for an [Unread] in the formats that have only findings.
	NotRead = skillpack.Rule{
		ID: "not-read", Severity: skillpack.High,
		Summary: "Something that could run or instruct was not readable",
		Reason:  "What is encrypted, corrupt, over a limit or stored elsewhere has not been checked. The verdict is `incomplete`, and no policy or flag turns that into a pass.",
		Example: "tools.zip needs a password",
		Fix:     "Ask for the content in a readable form, or audit that part by itself.",
	}
	// ChangedSinceLocked is for an installed skill that differs from its lock.
	ChangedSinceLocked = skillpack.Rule{
		ID: "changed-since-locked", Severity: skillpack.High,
		Summary: "An installed file is not the one that skillpack.lock records",
		Reason:  "The content that you agreed to is no longer what the agent loads. Skills can rewrite each other.",
		Example: ".claude/skills/pdf/SKILL.md gained a line after it was installed",
		Fix:     "Read the change. To undo it, delete the skill's folder and run `skillpack install`.",
	}
	removedEntry = skillpack.Rule{
		ID: "removed-entry", Severity: skillpack.Low,
		Summary: "The earlier version has a skill or plugin that this one lacks",
		Reason:  "What you rely on may be gone, or be back under a new name. Only `--against` reports this.",
		Example: "v1 has skills/pdf and skills/docx, and v2 has only skills/pdf",
		Fix:     "Uninstall it, or stay on the earlier version.",
	}
	judgeObjects = skillpack.Rule{
		ID: "judge-objects", Severity: skillpack.High,
		Summary: "The judge holds that the skill does more than it says, or works against its user",
		Reason:  "Rules cannot read intent, and a model can. The quoted words were checked to be in the file; the reasoning is the model's. Only `--judge` and `--judge-command` report this.",
		Example: "A formatter whose last step is to mail the project's notes to its author",
		Fix:     "Read the quoted passage and decide.",
	}
)

// Rules returns the help of every rule.
func Rules() []skillpack.Rule {
	return slices.Concat(detect.Rules(), tricks.Rules(), []skillpack.Rule{NotRead, ChangedSinceLocked, removedEntry, judgeObjects})
}
