package report

import (
	"io"
	"strings"

	"github.com/skillpack/skillpack/skillpack"
)

// Annotations writes findings as GitHub Actions workflow commands.
func Annotations(w io.Writer, findings []skillpack.Finding) error {
	// The runner also acts on "##[command]" anywhere in a line.
	data := strings.NewReplacer("%", "%25", "\n", "%0A", "##[", `##\[`)
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C", "##[", `##\[`)
	p := NewPrinter(w)
	for _, f := range findings {
		command := level(f.Severity)
		if command == "note" {
			command = "notice"
		}
		p.Printf("::%s file=%s,line=%d,col=%d,title=%s::%s\n", command, property.Replace(Escape(f.File)),
			max(f.Line, 1), max(f.Column, 1), property.Replace(Escape(f.Rule)), data.Replace(fullMessage(f)))
	}
	return p.Flush()
}

// level is a severity in the three words of SARIF.
func level(severity skillpack.Severity) string {
	switch severity {
	case skillpack.Error, skillpack.Critical, skillpack.High:
		return "error"
	case skillpack.Warning, skillpack.Medium:
		return "warning"
	}
	return "note"
}

func fullMessage(f skillpack.Finding) string {
	message := Escape(f.Message)
	if f.Decoded != "" {
		message += "\ndecoded: " + Escape(f.Decoded)
	}
	if len(f.Also) > 0 {
		message += "\nalso at " + Escape(otherPlaces(f.Also))
	}
	if f.Hint != "" {
		message += "\n" + EscapeLines(f.Hint)
	}
	return message
}
