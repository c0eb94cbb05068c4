package cli

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/report"
)

// printChanges prints each change as a unified diff, after why it is a conflict, if it is one.
func printChanges(printer *report.Printer, changes owned.Changes) {
	for _, change := range changes {
		if change.Conflict != "" {
			printer.Printf("%s %s\n", report.Escape(change.Path), report.Escape(change.Conflict))
		}
		diff := report.Diff(change.Path, change.Before, change.After)
		if printer.Diff(diff); diff == "" && change.Conflict == "" {
			printer.Printf("%s has the wrong run bit\n", report.Escape(change.Path))
		}
	}
}

// printConflicts shows every diff that could hold the user's work, and a few of the files that another pack built.
func printConflicts(printer *report.Printer, conflicts owned.Changes) {
	const shown = 10
	others, pack := 0, ""
	for i, conflict := range conflicts {
		if conflict.Owner == "" {
			printChanges(printer, conflicts[i:i+1])
		} else if others, pack = others+1, conflict.Owner; others <= shown {
			printer.Printf("%s %s\n", report.Escape(conflict.Path), report.Escape(conflict.Conflict))
		}
	}
	cure := "Move what you want to keep into the source or elsewhere; --force discards it."
	if others == len(conflicts) {
		cure = "--force replaces those files of " + report.Escape(pack) + ", which are as it built them. To have both, use another prefix or --out."
	}
	printer.Printf("\n%s in the way. Nothing was written. %s\n", report.Plural(len(conflicts), "file"), cure)
}

// shellWord quotes text for a command that the user is told to run.
func shellWord(text string) string {
	if strings.HasPrefix(text, "-") {
		text = "./" + text
	}
	quoted, _ := syntax.Quote(text, syntax.LangBash) // it fails only on NUL, which no argument holds
	return quoted
}
