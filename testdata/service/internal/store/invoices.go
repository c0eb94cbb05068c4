package store

import (
	"context"
	"time"

	"example.com/tally/internal/money"
)

const (
	maxInvoices    = 5000
	maxLines       = 50
	maxNotes       = 2000
	maxAttachments = 500
)

// Status is where an invoice stands. Only an open invoice can change.
type Status string

// The statuses.
const (
	StatusOpen Status = "open"
	StatusPaid Status = "paid"
	StatusVoid Status = "void"
)

// Line is one item on an invoice.
type Line struct {
	Name      string         `json:"name"`
	Quantity  money.Quantity `json:"quantity"`
	UnitPrice money.Amount   `json:"unit_price"`
}

// Invoice is a bill to one customer.
type Invoice struct {
	ID         int64       `json:"id"`
	OrgID      int64       `json:"-"`
	CustomerID int64       `json:"customer_id"`
	Lines      []Line      `json:"lines"`
	Notes      string      `json:"notes"`
	Total      money.Cents `json:"total"`
	Status     Status      `json:"status"`
	Issued     time.Time   `json:"issued"`
}

func (i Invoice) org() int64 { return i.OrgID }

func (i Invoice) validate() error {
	if len(i.Lines) == 0 || len(i.Lines) > maxLines {
		return Invalid("an invoice has 1 to 50 lines")
	}
	if len(i.Notes) > maxNotes {
		return Invalid("notes have at most 2000 characters")
	}
	for _, line := range i.Lines {
		if err := checkName(line.Name); err != nil {
			return err
		}
	}
	return nil
}

// Attachment is a file kept with an invoice.
type Attachment struct {
	ID          int64  `json:"id"`
	OrgID       int64  `json:"-"`
	InvoiceID   int64  `json:"invoice_id"`
	Name        string `json:"name"`
	ContentType string `json:"content_type"`
	Blob        string `json:"-"`
}

func (a Attachment) org() int64 { return a.OrgID }

// Invoices lists invoices, oldest first.
func (db *DB) Invoices(ctx context.Context) []Invoice {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return all(ctx, &db.data.Invoices)
}

// Invoice returns one invoice.
func (db *DB) Invoice(ctx context.Context, id int64) (Invoice, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return find(ctx, &db.data.Invoices, id)
}

// Issuer returns the id of the organisation that issued an invoice.
func (db *DB) Issuer(invoiceID int64) int64 {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.data.Invoices.Rows[invoiceID].OrgID
}

// AddInvoice issues an invoice.
func (db *DB) AddInvoice(ctx context.Context, invoice Invoice) (Invoice, error) {
	if err := invoice.validate(); err != nil {
		return Invoice{}, err
	}
	err := db.update(func(s *state) error {
		if _, err := find(ctx, &s.Customers, invoice.CustomerID); err != nil {
			return err
		}
		if time.Now().After(s.Orgs.Rows[orgOf(ctx)].PaidUntil) {
			return Invalid("the subscription has run out")
		}
		if len(all(ctx, &s.Invoices)) >= maxInvoices {
			return ErrQuota
		}
		invoice.ID, invoice.OrgID = s.Invoices.nextID(), orgOf(ctx)
		invoice.Status, invoice.Issued = StatusOpen, time.Now()
		s.Invoices.Rows[invoice.ID] = invoice
		return nil
	})
	return invoice, err
}

// VoidInvoices cancels all of the invoices or none.
func (db *DB) VoidInvoices(ctx context.Context, ids ...int64) error {
	return db.update(func(s *state) error {
		for _, id := range ids {
			invoice, err := find(ctx, &s.Invoices, id)
			if err != nil {
				return err
			}
			if invoice.Status != StatusOpen {
				return ErrConflict
			}
		}
		for _, id := range ids {
			invoice := s.Invoices.Rows[id]
			invoice.Status = StatusVoid
			s.Invoices.Rows[id] = invoice
		}
		return nil
	})
}

// Settle marks an invoice as paid, and credits its issuer.
func (db *DB) Settle(ctx context.Context, id int64, amount money.Cents) (invoice Invoice, err error) {
	err = db.update(func(s *state) error {
		if invoice, err = find(ctx, &s.Invoices, id); err != nil {
			return err
		}
		if invoice.Status != StatusOpen || amount != invoice.Total {
			return ErrConflict
		}
		org := s.Orgs.Rows[invoice.OrgID]
		org.Balance += amount
		invoice.Status = StatusPaid
		s.Orgs.Rows[org.ID], s.Invoices.Rows[id] = org, invoice
		return nil
	})
	return invoice, err
}

// Attachments lists an invoice's files.
func (db *DB) Attachments(ctx context.Context, invoiceID int64) []Attachment {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.data.Attachments.where(func(a Attachment) bool {
		return a.InvoiceID == invoiceID && a.OrgID == orgOf(ctx)
	})
}

// Attachment returns one file's record.
func (db *DB) Attachment(ctx context.Context, id int64) (Attachment, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	attachment, ok := db.data.Attachments.Rows[id]
	if !ok {
		return Attachment{}, ErrNotFound
	}
	return attachment, ctx.Err()
}

// AddAttachment records a file.
func (db *DB) AddAttachment(ctx context.Context, attachment Attachment) (Attachment, error) {
	if err := checkName(attachment.Name); err != nil {
		return Attachment{}, err
	}
	if len(attachment.ContentType) > 200 {
		return Attachment{}, Invalid("the content type is too long")
	}
	err := db.update(func(s *state) error {
		if _, err := find(ctx, &s.Invoices, attachment.InvoiceID); err != nil {
			return err
		}
		if len(all(ctx, &s.Attachments)) >= maxAttachments {
			return ErrQuota
		}
		attachment.ID, attachment.OrgID = s.Attachments.nextID(), orgOf(ctx)
		s.Attachments.Rows[attachment.ID] = attachment
		return nil
	})
	return attachment, err
}
