package detect

import (
	"github.com/skillpack/skillpack/audit/internal/detect/layers"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// Scan analyses the files of one entry together. It is safe for concurrent use.
func Scan(files []File, _ Options) Result {
	var result Result
	for _, file := range files {
		_, disguises := layers.Plain(string(file.Text))
		for _, d := range disguises {
			if d.Hidden != "" {
				result.Findings = append(result.Findings, skillpack.Finding{
					Rule: string(threat.HiddenText), Severity: skillpack.Critical, Message: "a message is hidden in " + d.Encoding,
					Location: skillpack.NewText(file.Path, file.Text).Locate(d.Offset, d.Offset), Decoded: d.Hidden, OWASP: "AST08",
				})
			}
		}
	}
	return result
}
