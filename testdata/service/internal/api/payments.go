package api

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"example.com/tally/internal/bank"
	"example.com/tally/internal/hooks"
	"example.com/tally/internal/money"
	"example.com/tally/internal/store"
)

func (s *Server) receiveNotice(w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	switch err := s.bank.Verify(r.Header.Get("Bank-Signature"), body); {
	case errors.Is(err, bank.ErrStale):
		return store.Invalid("send the notice again with a current time")
	case errors.Is(err, bank.ErrSignature):
		s.log.Warn("notice refused", "remote", r.RemoteAddr)
		return errSignIn
	}
	var notice bank.Notice
	if err := json.Unmarshal(body, &notice); err != nil {
		return store.Invalid("the body is not a notice")
	}
	ctx := store.WithOrg(context.WithoutCancel(r.Context()), s.db.Issuer(notice.InvoiceID))
	invoice, err := s.db.Settle(ctx, notice.InvoiceID, notice.Amount)
	if err != nil {
		return err
	}
	s.log.Info("invoice paid", "invoice", invoice.ID, "amount", invoice.Total)
	go func() {
		if failed := s.hooks.Broadcast(ctx, hooks.Event{Type: "invoice.paid", InvoiceID: invoice.ID}); failed != nil {
			s.log.Warn("hooks failed", "hooks", failed)
		}
	}()
	return done(w, nil)
}

func (s *Server) createPayout(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Amount money.Amount `json:"amount"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	reference, err := s.billing.Payout(r.Context(), money.Cents(in.Amount))
	if err != nil {
		return err
	}
	s.log.Info("payout sent", "member", caller(r).ID, "amount", in.Amount, "reference", reference)
	return send(w, http.StatusOK, map[string]string{"reference": reference})
}

func (s *Server) renewSubscription(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Months int      `json:"months"`
		Codes  []string `json:"codes"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	price, err := s.billing.Renew(r.Context(), in.Months, in.Codes)
	return reply(w, map[string]money.Cents{"price": price}, err)
}
