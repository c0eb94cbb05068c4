package store

import (
	"context"
	"regexp"
	"slices"
	"time"

	"example.com/tally/internal/money"
)

// Org is a business that uses the service.
type Org struct {
	ID         int64       `json:"id"`
	Slug       string      `json:"slug"`
	Name       string      `json:"name"`
	Accent     string      `json:"accent"`
	Logo       []byte      `json:"-"`
	IBAN       string      `json:"iban"`
	Balance    money.Cents `json:"balance"`
	PaidUntil  time.Time   `json:"paid_until"`
	Promotions []string    `json:"promotions"`
}

var (
	slugPattern   = regexp.MustCompile(`^[a-z][a-z0-9-]{1,39}$`)
	accentPattern = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	ibanPattern   = regexp.MustCompile(`^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$`)
)

func (o Org) validate() error {
	switch {
	case !slugPattern.MatchString(o.Slug):
		return Invalid("slug has 2 to 40 lower-case letters, digits or hyphens")
	case !accentPattern.MatchString(o.Accent):
		return Invalid("accent looks like #1a2b3c")
	case !ibanPattern.MatchString(o.IBAN):
		return Invalid("iban is not an IBAN")
	}
	return checkName(o.Name)
}

func checkName(name string) error {
	if name == "" || len(name) > 200 {
		return Invalid("a name has 1 to 200 characters")
	}
	return nil
}

// CreateOrg adds an organisation, with a month's trial.
func (db *DB) CreateOrg(slug, name, iban string) (Org, error) {
	org := Org{Slug: slug, Name: name, IBAN: iban, Accent: "#20508c", PaidUntil: time.Now().AddDate(0, 1, 0)}
	if err := org.validate(); err != nil {
		return Org{}, err
	}
	err := db.update(func(s *state) error {
		if _, err := s.orgBySlug(slug); err == nil {
			return ErrConflict
		}
		org.ID = s.Orgs.nextID()
		s.Orgs.Rows[org.ID] = org
		return nil
	})
	return org, err
}

func (s *state) orgBySlug(slug string) (Org, error) {
	for _, org := range s.Orgs.Rows {
		if org.Slug == slug {
			return org, nil
		}
	}
	return Org{}, ErrNotFound
}

// OrgBySlug finds an organisation by its short name.
func (db *DB) OrgBySlug(slug string) (Org, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.data.orgBySlug(slug)
}

// Org returns the current organisation.
func (db *DB) Org(ctx context.Context) (Org, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	org, ok := db.data.Orgs.Rows[orgOf(ctx)]
	if !ok {
		return Org{}, ErrNotFound
	}
	return org, nil
}

// UpdateOrg applies change to the current organisation.
func (db *DB) UpdateOrg(ctx context.Context, change func(*Org) error) (Org, error) {
	var org Org
	err := db.update(func(s *state) error {
		var ok bool
		if org, ok = s.Orgs.Rows[orgOf(ctx)]; !ok {
			return ErrNotFound
		}
		org.Promotions = slices.Clone(org.Promotions)
		if err := change(&org); err != nil {
			return err
		}
		if err := org.validate(); err != nil {
			return err
		}
		s.Orgs.Rows[org.ID] = org
		return nil
	})
	return org, err
}
