// Package check holds lint's rules. Each file has a few rules, with their help, and the code that applies them.
package check

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/lint/internal/walk"
	"github.com/skillpack/skillpack/skillpack"
)

// Rules returns every rule, in the order of the reference.
func Rules() []skillpack.Rule {
	return slices.Concat(syntaxRules(), nameRules(), fieldRules(), sizeRules(), linkRules(), reachRules(), exampleRules(), setRules(),
		[]skillpack.Rule{invalidAgent, invalidManifest, overLimit, unreadable})
}

var overLimit = skillpack.Rule{
	ID: "over-limit", Severity: skillpack.Error,
	Summary: "A file is past one of skillpack's limits, and was not checked",
	Reason: "The limits are 64 KiB of frontmatter, 64 levels of YAML, 4 MiB of Markdown, about 10,000 brackets in one paragraph, " +
		"and 20,000 files or 256 MiB of Markdown in a skill. Real skills are far below them. Other skills still get their results.",
	Example: "references/dump.md, of 20 MB",
	Fix:     "Split the file, give data an extension other than `.md`, or list the file under `lint.ignore`.",
}

var unreadable = skillpack.Rule{
	ID: "unreadable-file", Severity: skillpack.Error,
	Summary: "A file or folder cannot be read, and was not checked",
	Reason:  "A host cannot read it either. The usual cause is a symbolic link that leads nowhere, or round in a loop.",
	Example: "references/api.md -> ../../moved/api.md",
	Fix:     "Replace the link with the file itself, or mend its permissions.",
}

// IsGap reports whether the findings of a rule say that something was not checked.
func IsGap(rule string) bool { return rule == overLimit.ID || rule == unreadable.ID }

// Unread is the note for a file that could not be read.
func Unread(path string, err error) *Note {
	rule := unreadable
	if errors.Is(err, walk.ErrTooLarge) {
		rule = overLimit
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &Note{Finding: rule.At(skillpack.FileStart(path), "this was not checked: %v", err).WithHint("%s", hintOf(rule))}
}

// Settings say what a check holds a file to.
type Settings struct {
	Hosts []*hosts.Host
	// Spec asks for the specification to the letter. Without it, Portable says whether its limits are errors or warnings.
	Spec, Portable bool
	Limits         config.Limits
	// Level returns "off", "warning" or "error" for a rule in a file, or "" for the default.
	Level func(rule, file string) string
	// Detail keeps the body, and counts the tokens of every Markdown file, not only of those that may be over budget.
	Detail bool
}

func (s *Settings) targets(host *hosts.Host) bool { return slices.Contains(s.Hosts, host) }

// specSeverity is the severity of a breach of the specification's limits that no targeted host minds.
func (s *Settings) specSeverity() skillpack.Severity {
	if s.Spec || s.Portable {
		return skillpack.Error
	}
	return skillpack.Warning
}

// asked reports whether an optional rule is switched on for a file.
func (s *Settings) asked(rule skillpack.Rule, file string) bool {
	level := s.Level(rule.ID, file)
	return level != "" && level != "off"
}

// A Note is a finding before levels, the baseline and grouping are applied.
type Note struct {
	skillpack.Finding
	// Subject tells the note from others of its rule in its file, wherever its line moves.
	Subject string
	// Cause, if set, makes one finding of the notes in a skill that share it and their rule.
	Cause string
}

func (n *Note) hint(text string) *Note {
	n.Hint = text
	return n
}

func (n *Note) about(subject string) *Note {
	n.Subject = subject
	return n
}

func (n *Note) cause(cause string) *Note {
	n.Cause = cause
	return n
}

func (n *Note) as(severity skillpack.Severity) *Note {
	n.Severity = severity
	return n
}

// hintOf words a rule's fix as a hint.
func hintOf(rule skillpack.Rule) string {
	return strings.ToLower(rule.Fix[:1]) + strings.TrimSuffix(rule.Fix[1:], ".")
}
