package render

import "github.com/skillpack/skillpack/skillpack"

// Rules returns the rules that a source must follow to compile.
func Rules() []skillpack.Rule {
	return []skillpack.Rule{deadLink, outsideSource, includeCycle, badDirective, tooLarge, unfitTarget}
}

var deadLink = skillpack.Rule{
	ID: "dead-source-link", Severity: skillpack.Error,
	Summary: "A link or include in a source leads to no file that can be built",
	Reason:  "The agent would be sent to a file that is not there. Letter case counts on every system, so that a source builds alike on all.",
	Example: "See [the checklist](../../partials/cheklist.md).",
	Fix:     "Correct the path, counting from the file that holds it. Put an example of a link in backticks.",
}

var outsideSource = skillpack.Rule{
	ID: "outside-source", Severity: skillpack.Error,
	Summary: "A link or include leads out of the source",
	Reason:  "A build copies what is linked, so it reads nothing outside the source and what that extends.",
	Example: "<!-- include: ../../../notes.md -->",
	Fix:     "Move the file into the source, or link to a URL.",
}

var includeCycle = skillpack.Rule{
	ID: "include-cycle", Severity: skillpack.Error,
	Summary: "A file includes itself, directly or through others",
	Reason:  "The text would have no end.",
	Example: "a.md: <!-- include: b.md -->\nb.md: <!-- include: a.md -->",
	Fix:     "Make one of the includes a link: links may form a cycle.",
}

var badDirective = skillpack.Rule{
	ID: "invalid-directive", Severity: skillpack.Error,
	Summary: "An include, host or table directive is misspelt or unbalanced",
	Reason:  "As a plain comment it would leave text out, or show one host's instructions to another, in silence.",
	Example: "<!-- host: claud -->\nUse a subagent.",
	Fix:     "Write it as the message says, and end each host block with <!-- /host -->.",
}

var tooLarge = skillpack.Rule{
	ID: "source-too-large", Severity: skillpack.Error,
	Summary: "A built file or skill would be over one of skillpack's limits",
	Reason:  "Includes can multiply a small source without bound.",
	Example: "Sixteen files, each of which includes the next ten times.",
	Fix:     "Link to the text instead of including it, or split the skill.",
}

var unfitTarget = skillpack.Rule{
	ID: "unfit-for-target", Severity: skillpack.Warning,
	Summary: "A plugin or zip will be refused, or incomplete, where it is meant to go",
	Reason:  "Uploads to claude.ai and the API, and strict plugin validation, have rules beyond the spec's. A marketplace that lists the source itself ships it uncompiled.",
	Example: "a skillpack.yaml with no version, built with --target plugin",
	Fix:     "Change what the message names.",
}
