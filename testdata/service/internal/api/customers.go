package api

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"example.com/tally/internal/sheet"
	"example.com/tally/internal/store"
)

func (s *Server) listCustomers(w http.ResponseWriter, r *http.Request) error {
	return send(w, http.StatusOK, page(r, s.db.Customers(r.Context())))
}

func (s *Server) showCustomer(w http.ResponseWriter, r *http.Request) error {
	customer, err := s.db.Customer(r.Context(), pathID(r, "id"))
	return reply(w, customer, err)
}

func (s *Server) createCustomer(w http.ResponseWriter, r *http.Request) error {
	customers := make([]store.Customer, 1)
	if err := decode(r, &customers[0]); err != nil {
		return err
	}
	err := s.db.AddCustomers(r.Context(), customers)
	return reply(w, customers[0], err)
}

func (s *Server) updateCustomer(w http.ResponseWriter, r *http.Request) error {
	id := pathID(r, "id")
	customer, err := s.db.Customer(r.Context(), id)
	if err != nil {
		return err
	}
	if err := decode(r, &customer); err != nil {
		return err
	}
	customer, err = s.db.SaveCustomer(r.Context(), id, customer)
	return reply(w, customer, err)
}

func (s *Server) importCustomers(w http.ResponseWriter, r *http.Request) error {
	source := r.Body
	if r.Header.Get("Content-Encoding") == "gzip" {
		unzipped, err := gzip.NewReader(r.Body)
		if err != nil {
			return store.Invalid("the body is not gzip")
		}
		defer unzipped.Close()
		source = unzipped
	}
	content, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	var customers []store.Customer
	if err := json.Unmarshal(content, &customers); err != nil {
		return store.Invalid("the body is not a list of customers")
	}
	err = s.db.AddCustomers(r.Context(), customers)
	return reply(w, map[string]int{"imported": len(customers)}, err)
}

func (s *Server) exportCustomers(w http.ResponseWriter, r *http.Request) error {
	rows := [][]string{{"id", "name", "email"}}
	for _, customer := range s.db.Customers(r.Context()) {
		rows = append(rows, []string{strconv.FormatInt(customer.ID, 10), customer.Name, customer.Email})
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	return sheet.Write(w, rows)
}
