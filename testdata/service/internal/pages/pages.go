// Package pages renders what customers see.
package pages

import (
	_ "embed"
	"html/template"
	"io"

	"example.com/tally/internal/store"
)

//go:embed invoice.html
var invoiceSource string

var invoiceTemplate = template.Must(template.New("invoice").Parse(invoiceSource))

// Invoice writes an invoice as a page.
func Invoice(w io.Writer, org store.Org, customer store.Customer, invoice store.Invoice) error {
	return invoiceTemplate.Execute(w, map[string]any{
		"Org":      org,
		"Customer": customer,
		"Invoice":  invoice,
		"Theme":    template.HTML("<style>h1, a { color: " + org.Accent + " }</style>"),
		"Notes":    renderNotes(invoice.Notes),
	})
}
