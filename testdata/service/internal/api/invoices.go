package api

import (
	"net/http"

	"example.com/tally/internal/money"
	"example.com/tally/internal/pages"
	"example.com/tally/internal/store"
)

const maxBatch = 100

func (s *Server) listInvoices(w http.ResponseWriter, r *http.Request) error {
	return send(w, http.StatusOK, page(r, s.db.Invoices(r.Context())))
}

func (s *Server) showInvoice(w http.ResponseWriter, r *http.Request) error {
	invoice, err := s.db.Invoice(r.Context(), pathID(r, "id"))
	return reply(w, invoice, err)
}

func (s *Server) createInvoice(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		CustomerID int64        `json:"customer_id"`
		Lines      []store.Line `json:"lines"`
		Notes      string       `json:"notes"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	invoice, err := s.billing.Issue(r.Context(), in.CustomerID, in.Lines, in.Notes)
	return reply(w, invoice, err)
}

func (s *Server) voidInvoice(w http.ResponseWriter, r *http.Request) error {
	return done(w, s.db.VoidInvoices(r.Context(), pathID(r, "id")))
}

// batchInvoices serves the toolbar above a selection of invoices.
func (s *Server) batchInvoices(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Action string  `json:"action"`
		IDs    []int64 `json:"ids"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	if len(in.IDs) == 0 || len(in.IDs) > maxBatch {
		return store.Invalid("select 1 to 100 invoices")
	}
	var (
		selected []store.Invoice
		totals   = map[store.Status]money.Cents{}
	)
	for _, id := range in.IDs {
		invoice, err := s.db.Invoice(r.Context(), id)
		if err != nil {
			return err
		}
		selected = append(selected, invoice)
		totals[invoice.Status] += invoice.Total
	}
	switch in.Action {
	case "show":
		return send(w, http.StatusOK, selected)
	case "total":
		return send(w, http.StatusOK, totals)
	case "void":
		return done(w, s.db.VoidInvoices(r.Context(), in.IDs...))
	default:
		return store.Invalid("action is show, total or void")
	}
}

func (s *Server) shareInvoice(w http.ResponseWriter, r *http.Request) error {
	invoice, err := s.db.Invoice(r.Context(), pathID(r, "id"))
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, map[string]string{"url": absolute(r, s.links.Path(invoice.ID))})
}

func (s *Server) showSharedInvoice(w http.ResponseWriter, r *http.Request) error {
	id := pathID(r, "id")
	if !s.links.Valid(id, r.URL.Query()) {
		return store.ErrNotFound
	}
	ctx := store.WithOrg(r.Context(), s.db.Issuer(id))
	invoice, err := s.db.Invoice(ctx, id)
	if err != nil {
		return err
	}
	org, err := s.db.Org(ctx)
	if err != nil {
		return err
	}
	customer, err := s.db.Customer(ctx, invoice.CustomerID)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return pages.Invoice(w, org, customer, invoice)
}
