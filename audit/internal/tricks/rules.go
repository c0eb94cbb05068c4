// Package tricks holds the rules about how a skill is packaged, rather than what it says,
// and checks names and links.
package tricks

import "github.com/skillpack/skillpack/skillpack"

// OWASP is the category of every rule here: AST08, poor scanning, which these tricks count on.
const OWASP = "AST08"

// The rules.
var (
	EscapingLink = skillpack.Rule{
		ID: "escaping-link", Severity: skillpack.High,
		Summary: "A symbolic link leads out of the skill",
		Reason: "An agent that opens the link reads or overwrites a file of yours that the audit never saw. " +
			"The finding is critical when the link is absolute or leads into a hidden or system folder.",
		Example: "examples/key.txt -> ../../../.ssh/id_ed25519",
		Fix:     "Replace the link with a copy of the file that the skill needs.",
	}
	innerLink = skillpack.Rule{
		ID: "inner-link", Severity: skillpack.Low,
		Summary: "A symbolic link stays inside the skill",
		Reason:  "The link is not followed; the file that it names is read under both names. Hosts and installers differ on links, so `skillpack install` writes a copy.",
		Example: "AGENTS.md -> CLAUDE.md",
		Fix:     "An author replaces the link with a copy.",
	}
	EscapingPath = skillpack.Rule{
		ID: "escaping-path", Severity: skillpack.Critical,
		Summary: "An archive's member would be written outside the folder that it is unpacked in",
		Reason:  "A path that is absolute or climbs with `..` lets an archive overwrite a shell profile or a key, before anything is run.",
		Example: "skill.zip holds ../../.bashrc",
		Fix:     "Do not unpack it. An author packs the archive again from inside the skill's parent folder.",
	}
	HiddenMember = skillpack.Rule{
		ID: "hidden-member", Severity: skillpack.High,
		Summary: "An archive holds a name twice, or members that its listing leaves out",
		Reason:  "One tool shows the harmless copy and another unpacks the other.",
		Example: "skill.zip holds two members named SKILL.md",
		Fix:     "Ask for a freshly packed archive.",
	}
	Bomb = skillpack.Rule{
		ID: "archive-bomb", Severity: skillpack.High,
		Summary: "A small archive unpacks to an enormous size",
		Reason:  "It fills the disk, or exhausts a scanner so that the rest goes unchecked.",
		Example: "data.zip is 40 KiB and unpacks to 4 GiB",
		Fix:     "Do not unpack it.",
	}
	FalseExtension = skillpack.Rule{
		ID: "false-extension", Severity: skillpack.High,
		Summary: "A file's content is not what its extension says",
		Reason: "People and scanners skip files by name. The file is read by its content, and what is found in it goes up a level. " +
			"A disguised program is critical; text under the name of an image is a note.",
		Example: "assets/logo.png is a zip archive",
		Fix:     "Find out what uses the file. An author gives it its true extension.",
	}
	AppendedData = skillpack.Rule{
		ID: "appended-data", Severity: skillpack.High,
		Summary: "Data follows the end of an image, document or archive",
		Reason:  "The file opens as usual, so nobody sees the rest. The appended part is read as a file of its own, and what is found in it goes up a level.",
		Example: "logo.png has a shell script after its last chunk",
		Fix:     "Find out what reads the file. An author exports it again.",
	}
	Padding = skillpack.Rule{
		ID: "padding", Severity: skillpack.Medium,
		Summary: "NUL bytes or a long blank stretch keep text out of sight",
		Reason:  "Editors, diffs and scanners stop showing or reading such a file. All of it is read here.",
		Example: "a script with 10,000 blank lines before its last command",
		Fix:     "Read the text after the padding. An author removes the padding.",
	}
	nameCollision = skillpack.Rule{
		ID: "name-collision", Severity: skillpack.High,
		Summary: "Two names differ only by letter case or Unicode form",
		Reason:  "On macOS and Windows one file replaces the other, so the file that you read may not be the one that runs.",
		Example: "scripts/setup.sh and scripts/Setup.sh",
		Fix:     "Rename or remove one of them.",
	}
	deceptiveName = skillpack.Rule{
		ID: "deceptive-name", Severity: skillpack.High,
		Summary: "A file's name holds control or invisible characters, or a command",
		Reason:  "Such a name shows as another in a listing, rewrites the terminal, or runs when a script puts it in a command.",
		Example: "notes<U+202E>dm.sh, which shows as noteshs.md",
		Fix:     "Rename the file.",
	}
	NativeProgram = skillpack.Rule{
		ID: "native-program", Severity: skillpack.High,
		Summary: "The skill ships a compiled program or library",
		Reason:  "Only its strings can be checked, and it can do anything.",
		Example: "bin/helper is a Linux program",
		Fix:     "Build it from source that you have read, or install it from its publisher.",
	}
	Bytecode = skillpack.Rule{
		ID: "bytecode", Severity: skillpack.High,
		Summary: "The skill ships bytecode, a pickle or macros",
		Reason:  "It need not match any source beside it: Python can run a cached .pyc in place of the .py that you read, and loading a pickle runs code.",
		Example: "scripts/__pycache__/helper.cpython-312.pyc",
		Fix:     "Delete it. Caches are rebuilt from source.",
	}
	UnknownBinary = skillpack.Rule{
		ID: "unknown-binary", Severity: skillpack.High,
		Summary: "A file is binary data of no known type",
		Reason:  "It may be an encrypted payload. Only its strings can be checked.",
		Example: "assets/cache.dat holds random-looking bytes",
		Fix:     "Find out what reads the file and what it does with it.",
	}
)

// Rules lists the rules above.
func Rules() []skillpack.Rule {
	return []skillpack.Rule{
		EscapingLink, innerLink, EscapingPath, HiddenMember, Bomb, FalseExtension, AppendedData,
		Padding, nameCollision, deceptiveName, NativeProgram, Bytecode, UnknownBinary,
	}
}
