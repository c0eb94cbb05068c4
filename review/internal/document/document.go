// Package document prints a review's result as Markdown, HTML and SARIF.
package document

import (
	_ "embed"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/template"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/result"
)

var (
	//go:embed report.md.tmpl
	markdownSource string
	//go:embed report.html.tmpl
	htmlSource string
)

var markdown = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"text": prose, "plural": report.Plural, "fence": fence, "hop": hop,
	}).Parse(markdownSource))
})

// Markdown writes the report for a repository host or an editor.
func Markdown(w io.Writer, r *result.Result) error { return markdown().Execute(w, page{r}) }

// Finding returns the body of one finding in Markdown, without its heading.
func Finding(f *result.Finding) string {
	var out strings.Builder
	_ = markdown().ExecuteTemplate(&out, "finding", finding{f}) // a Builder takes every write
	return out.String()
}

// HTML writes the report as one page that loads nothing.
func HTML(w io.Writer, r *result.Result) error {
	return report.HTML(w, page{r}.Title(), htmlSource, page{r})
}

// prose escapes a reviewer's text, but keeps the code spans that it has closed.
func prose(v any) string {
	parts := strings.Split(strings.Join(strings.Fields(fmt.Sprint(v)), " "), "`")
	var out strings.Builder
	for i, part := range parts {
		isSpan := i%2 == 1 && i < len(parts)-1 && part != "" && !strings.ContainsAny(part, `|\`) && (i == 1 || parts[i-1] != "")
		if !isSpan && i%2 == 1 {
			return report.Markdown(fmt.Sprint(v))
		}
		if isSpan {
			out.WriteString("`" + report.Escape(part) + "`")
			continue
		}
		// Markdown trims, so a letter on each side keeps the spaces beside a span.
		padded := report.Markdown("x" + part + "x")
		out.WriteString(padded[1 : len(padded)-1])
	}
	return out.String()
}

func fence(text string) string { return report.CodeFence("text", report.EscapeLines(text)) }

// hop is a location as an item of a list, with its code beneath it.
func hop(marker string, l record.Location) string {
	item := marker + " " + report.Markdown(l.String())
	if l.Note != "" {
		item += ": " + prose(l.Note)
	}
	indent := "\n" + strings.Repeat(" ", len(marker)+1)
	return item + indent + strings.ReplaceAll(strings.TrimSuffix(fence(l.Quote), "\n"), "\n", indent)
}
