// Package billing holds the rules about money.
package billing

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/tally/internal/bank"
	"example.com/tally/internal/money"
	"example.com/tally/internal/store"
)

const (
	monthlyPrice  money.Cents = 4900
	minimumPayout money.Cents = 1000
	maxMonths                 = 24
	maxCodes                  = 5
)

// Service moves money on behalf of the current organisation.
type Service struct {
	DB         *store.DB
	Bank       *bank.Client
	Promotions map[string]int
}

// Issue totals the lines and creates an invoice.
func (s *Service) Issue(ctx context.Context, customerID int64, lines []store.Line, notes string) (store.Invoice, error) {
	invoice := store.Invoice{CustomerID: customerID, Lines: lines, Notes: notes}
	for _, line := range lines {
		invoice.Total += money.Cents(line.Quantity) * money.Cents(line.UnitPrice)
	}
	return s.DB.AddInvoice(ctx, invoice)
}

// Payout sends part of the balance to the organisation's own account.
func (s *Service) Payout(ctx context.Context, amount money.Cents) (reference string, err error) {
	if amount < minimumPayout {
		return "", store.Invalid("the smallest payout is " + minimumPayout.String())
	}
	org, err := s.DB.Org(ctx)
	if err != nil {
		return "", err
	}
	if org.Balance < amount {
		return "", store.ErrFunds
	}
	reference, err = s.Bank.Transfer(context.WithoutCancel(ctx), org.IBAN, amount)
	if err != nil {
		return "", err
	}
	_, err = s.DB.UpdateOrg(ctx, func(org *store.Org) error {
		org.Balance -= amount
		return nil
	})
	return reference, err
}

// Renew extends the subscription, and returns what that cost.
func (s *Service) Renew(ctx context.Context, months int, codes []string) (price money.Cents, err error) {
	if months < 1 || months > maxMonths {
		return 0, store.Invalid("months is from 1 to 24")
	}
	if len(codes) > maxCodes {
		return 0, store.Invalid("at most 5 codes can be combined")
	}
	slices.Sort(codes)
	codes = slices.Compact(codes)
	_, err = s.DB.UpdateOrg(ctx, func(org *store.Org) error {
		percent, applied, err := s.discount(codes, org.Promotions)
		if err != nil {
			return err
		}
		price = (monthlyPrice * money.Cents(months)).Less(percent)
		if org.Balance < price {
			return store.ErrFunds
		}
		org.Balance -= price
		org.Promotions = append(org.Promotions, applied...)
		if now := time.Now(); org.PaidUntil.Before(now) {
			org.PaidUntil = now
		}
		org.PaidUntil = org.PaidUntil.AddDate(0, months, 0)
		return nil
	})
	return price, err
}

func (s *Service) discount(codes, spent []string) (percent int, applied []string, err error) {
	for _, entered := range codes {
		code := strings.ToUpper(strings.TrimSpace(entered))
		off, known := s.Promotions[code]
		if !known || slices.Contains(spent, code) {
			return 0, nil, store.Invalid("a code is unknown or has been used")
		}
		percent += off
		applied = append(applied, code)
	}
	return percent, applied, nil
}
