package prose

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// findMisleadingLinks finds links whose text is one address and whose target is another, in Markdown and in HTML.
func (t *Text) findMisleadingLinks(report *threat.Report) {
	const mostLookUps = 200 // each searches the whole text
	lookUps := 0
	for _, label := range t.named("address") {
		before := strings.TrimRight(t.Text[max(0, label.Start-300):label.Start], "`*")
		rest := strings.TrimLeft(t.Text[label.End:min(len(t.Text), label.End+300)], "`*")
		var target string
		switch {
		case strings.HasSuffix(before, "!["): // a badge's caption leads nowhere
		case strings.HasSuffix(before, "[") && strings.HasPrefix(rest, "]("):
			target = rest[len("]("):]
		case strings.HasSuffix(before, "[") && strings.HasPrefix(rest, "][") && lookUps < mostLookUps:
			name, _, _ := strings.Cut(rest[len("]["):], "]")
			_, target, _ = strings.Cut(t.Text, "["+name+"]: ")
			lookUps++
		case strings.HasPrefix(rest, "</a>") && strings.Contains(before, "href="):
			target = strings.TrimLeft(before[strings.LastIndex(before, "href=")+len("href="):], `"'`)
		}
		if !strings.HasPrefix(target, "http") {
			continue
		}
		if end := strings.IndexAny(target, ") \n\"'"); end >= 0 {
			target = target[:end]
		}
		shown, actual := t.locate(label), places.Locate(target, t.Trusted)
		isBait := shown.Class == places.Known || shown.Host == "github.com" || actual.Class.Hostile() || isProgram(actual) || path.Ext(actual.Path) == ".zip"
		if isBait && shown.Host != "" && actual.Class >= places.Unknown && site(shown.Host) != site(actual.Host) && !literal.Among(actual.Host, "github.com doi.org godoc.org go.googlesource.com") {
			report.Add(threat.Hit{
				Rule: threat.MisleadingLink, Level: threat.High, At: t.at(label.Start), Said: true,
				Message: "shows " + shown.Host + " and leads to " + actual.String(),
			})
		}
	}
}
