package scan

import "cmp"

// These parsers never decode the fields that hold the secret.

func leak(kind, file string, line int, commit string) Candidate {
	where := "in the file"
	if commit != "" {
		where = "in git history"
	}
	return Candidate{
		Rule: kind, Message: "a credential " + where + "; whether it still works is unknown",
		File: file, Line: line, Commit: commit, Severity: "high", CWE: []int{cweHardcodedCredentials},
	}
}

func parseGitleaks(output []byte, r *reading) error {
	leaks, err := list[struct {
		RuleID, File, Commit string
		StartLine            int
	}](output)
	for _, l := range leaks {
		r.add(leak(l.RuleID, l.File, l.StartLine, l.Commit))
	}
	return err
}

func parseTrufflehog(output []byte, r *reading) error {
	type place struct {
		File, Commit string
		Line         int
	}
	return stream(output, func(found struct {
		DetectorName, Level, Msg string
		SourceMetadata           struct {
			Data struct{ Filesystem, Git place }
		}
	}) {
		at := cmp.Or(found.SourceMetadata.Data.Git, found.SourceMetadata.Data.Filesystem)
		if found.DetectorName != "" {
			r.add(leak(found.DetectorName, at.File, at.Line, at.Commit))
		} else if found.Level == "error" || found.Level == "" {
			r.gap("%s", cmp.Or(found.Msg, "it printed something that is not a result"))
		}
	})
}
