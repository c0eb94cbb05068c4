// The repository that the example records are about.
package main

import (
	"fmt"
	"log"
	"net/http"
)

func main() {
	mux, s := http.NewServeMux(), &server{}
	mux.Handle("GET /books", signedIn(s.listBooks))
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", mux))
}

func signedIn(next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !validSession(r) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next(w, r)
	})
}

func (s *server) listBooks(w http.ResponseWriter, r *http.Request) {
	rows, err := s.books(r.FormValue("sort"))
	if err != nil {
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	defer rows.Close()
	for rows.Next() {
		var title string
		if rows.Scan(&title) == nil {
			fmt.Fprintln(w, title)
		}
	}
}

var sessions = map[string]bool{}

func validSession(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	return err == nil && sessions[cookie.Value]
}
