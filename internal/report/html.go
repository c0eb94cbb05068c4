package report

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageFrame string

// HTML writes one self-contained page that can run no script and load nothing.
// body is an html/template, given data. It may call "text" to spell out
// invisible characters, and the template "finding" on a skillpack.Finding.
func HTML(w io.Writer, title, body string, data any) error {
	page, err := template.New("page").Funcs(template.FuncMap{"text": EscapeLines, "plural": Plural}).Parse(pageFrame)
	if err != nil {
		return err
	}
	if _, err := page.New("body").Parse(body); err != nil {
		return err
	}
	p := NewPrinter(w)
	if err := page.ExecuteTemplate(p, "page", map[string]any{"Title": title, "Data": data}); err != nil {
		return err
	}
	return p.Flush()
}
