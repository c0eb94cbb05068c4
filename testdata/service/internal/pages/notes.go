package pages

import (
	"html"
	"html/template"
	"net/url"
	"regexp"
	"strings"
)

var linkPattern = regexp.MustCompile(`\[([^\[\]]+)\]\(([^()\s]+)\)`)

// renderNotes turns each line into a paragraph, and [label](address) into a link.
func renderNotes(notes string) template.HTML {
	var out strings.Builder
	for line := range strings.Lines(notes) {
		if line = strings.TrimSpace(line); line != "" {
			out.WriteString("<p>" + renderLine(line) + "</p>\n")
		}
	}
	return template.HTML(out.String())
}

func renderLine(line string) string {
	var out strings.Builder
	done := 0
	for _, match := range linkPattern.FindAllStringSubmatchIndex(line, -1) {
		label, address := line[match[2]:match[3]], line[match[4]:match[5]]
		if !isWebAddress(address) {
			continue
		}
		out.WriteString(html.EscapeString(line[done:match[0]]))
		out.WriteString(`<a rel="noreferrer" href="` + html.EscapeString(address) + `">`)
		out.WriteString(html.EscapeString(label) + "</a>")
		done = match[1]
	}
	return out.String() + html.EscapeString(line[done:])
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.IsAbs() && u.Host != ""
}
