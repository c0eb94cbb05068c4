package main

import "database/sql"

type server struct {
	db *sql.DB
}

// books lists the titles on the shelves.
func (s *server) books(sort string) (*sql.Rows, error) {
	query := "SELECT title FROM books WHERE shelved = ?"
	query += " ORDER BY " + sort
	return s.db.Query(query, true)
}
