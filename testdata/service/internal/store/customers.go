package store

import "context"

const maxCustomers = 5000

// Customer is someone whom an organisation bills.
type Customer struct {
	ID    int64  `json:"id"`
	OrgID int64  `json:"org_id"`
	Name  string `json:"name"`
	Email string `json:"email"`
}

func (c Customer) org() int64 { return c.OrgID }

func (c Customer) validate() error {
	if err := checkName(c.Name); err != nil {
		return err
	}
	return checkEmail(c.Email)
}

// Customers lists customers, oldest first.
func (db *DB) Customers(ctx context.Context) []Customer {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return all(ctx, &db.data.Customers)
}

// Customer returns one customer.
func (db *DB) Customer(ctx context.Context, id int64) (Customer, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return find(ctx, &db.data.Customers, id)
}

// AddCustomers adds all of the customers or none, and fills in their ids.
func (db *DB) AddCustomers(ctx context.Context, customers []Customer) error {
	for _, customer := range customers {
		if err := customer.validate(); err != nil {
			return err
		}
	}
	return db.update(func(s *state) error {
		if len(all(ctx, &s.Customers))+len(customers) > maxCustomers {
			return ErrQuota
		}
		for i := range customers {
			customers[i].ID, customers[i].OrgID = s.Customers.nextID(), orgOf(ctx)
			s.Customers.Rows[customers[i].ID] = customers[i]
		}
		return nil
	})
}

// SaveCustomer replaces a customer's details.
func (db *DB) SaveCustomer(ctx context.Context, id int64, customer Customer) (Customer, error) {
	if err := customer.validate(); err != nil {
		return Customer{}, err
	}
	err := db.update(func(s *state) error {
		stored, err := find(ctx, &s.Customers, id)
		if err != nil {
			return err
		}
		customer.ID, customer.OrgID = stored.ID, stored.OrgID
		s.Customers.Rows[id] = customer
		return nil
	})
	return customer, err
}
