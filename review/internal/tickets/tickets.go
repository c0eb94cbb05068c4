// Package tickets turns findings into work for a tracker, once each.
package tickets

import (
	"fmt"
	"strings"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/document"
	"github.com/skillpack/skillpack/review/internal/result"
)

// The trackers.
const (
	ToMarkdown = "markdown"
	ToJira     = "jira"
	ToGitHub   = "github"
)

// title fits on one line of Jira and of GitHub, which both take 255 characters.
func title(f *result.Finding) string {
	const longest = 220
	return fmt.Sprintf("[%s] %s (%s)", f.Severity.Title(), report.Clip(report.Escape(strings.Join(strings.Fields(f.Title), " ")), longest), f.ID)
}

// Markdown returns a finding as a page of its own.
func Markdown(f *result.Finding) []byte {
	return []byte(withoutMentions("# " + report.Markdown(title(f)) + "\n\n" + document.Finding(f)))
}

// withoutMentions puts a zero-width space after each escaped @ and #. GitHub
// notifies @name and links #12 after it has rendered, when the escape is gone.
func withoutMentions(page string) string {
	var out strings.Builder
	quiet, fence := strings.NewReplacer(`\@`, `\@&#8203;`, `\#`, `\#&#8203;`), ""
	for line := range strings.Lines(page) {
		bare := strings.TrimSpace(line)
		switch {
		case fence == "" && strings.HasPrefix(bare, "```"):
			fence = bare[:len(bare)-len(strings.TrimLeft(bare, "`"))]
		case fence == "":
			line = quiet.Replace(line)
		case bare == fence:
			fence = ""
		}
		out.WriteString(line)
	}
	return out.String()
}
