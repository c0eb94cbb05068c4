package matrix

import (
	"errors"
	"io/fs"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// Rules returns the rules that a source must follow to load.
func Rules() []skillpack.Rule {
	return []skillpack.Rule{decode.Rule, unreadable, misplaced, duplicateName, unknownReference, phaseInput, incompletePair, uncoveredEntry}
}

var unreadable = skillpack.Rule{
	ID: "unreadable-source", Severity: skillpack.Error,
	Summary: "A source file cannot be read, is over a limit, or leads out of the source",
	Reason:  "A build reads nothing outside the source and what it extends, and it leaves nothing out in silence.",
	Example: "skills/pdf/notes.md -> /home/me/notes.md",
	Fix:     "Copy the file into the source, or list it under `exclude`.",
}

var misplaced = skillpack.Rule{
	ID: "misplaced-source", Severity: skillpack.Error,
	Summary: "A source file is missing from, or is not in, the place that gives it meaning",
	Reason:  "A file's folder says what it is. Elsewhere it would be left out of the pack, or a host would take it for another skill.",
	Example: "languages/go/pairs/sql-concat.md\nskills/pdf/examples/SKILL.md",
	Fix:     "Move or rename it as the message says, or list it under `exclude`.",
}

var duplicateName = skillpack.Rule{
	ID: "duplicate-source-name", Severity: skillpack.Error,
	Summary: "Two source files build to the same name",
	Reason:  "One would overwrite the other. Names are compared without letter case, as Windows and macOS compare folders.",
	Example: "phases/report/SKILL.md, with prefix: team\nskills/team-report/SKILL.md",
	Fix:     "Rename one of them.",
}

var unknownReference = skillpack.Rule{
	ID: "unknown-reference", Severity: skillpack.Error,
	Summary: "A source file names a class, role or skill that the source does not have",
	Reason:  "The pack would send the agent to something that is not there.",
	Example: "role: reviewers",
	Fix:     "Correct the name, or add the file.",
}

var phaseInput = skillpack.Rule{
	ID: "phase-input", Severity: skillpack.Error,
	Summary: "A phase reads what no earlier phase writes",
	Reason:  "Phases hand over through files. An agent that finds one missing tends to invent its content.",
	Example: "order: 1\nreads: [findings.json]",
	Fix:     "List the file under `writes` in an earlier phase, or correct `order`.",
}

var incompletePair = skillpack.Rule{
	ID: "incomplete-pair", Severity: skillpack.Error,
	Summary: "A pair does not have exactly one bad and one good half",
	Reason:  "A flaw shown without its fix teaches the flaw.",
	Example: "```go bad\ndb.Query(\"... WHERE id = \" + id)\n```",
	Fix:     "Give it one closed fence tagged `bad` and one tagged `good`.",
}

var uncoveredEntry = skillpack.Rule{
	ID: "uncovered-entry", Severity: skillpack.Error,
	Summary: "An entry of a complete standard leads to no class",
	Reason:  "A pack that claims a standard must tell the agent how to look for each of its entries.",
	Example: "complete: true\nentries:\n  - {id: CWE-352, title: CSRF, cwe: [352]}",
	Fix:     "Add the CWE id to a class, or name a class under the entry's `classes`.",
}

// Unreadable is the finding for a file that could not be read.
func Unreadable(label string, err error) skillpack.Finding {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return unreadable.At(skillpack.FileStart(label), "cannot read it: %v", err)
}

// Misplaced is the finding for a file in the wrong place.
func Misplaced(node Node, message, hint string) skillpack.Finding {
	return misplaced.At(skillpack.FileStart(node.Label()), "%s", message).WithHint("%s", hint)
}
