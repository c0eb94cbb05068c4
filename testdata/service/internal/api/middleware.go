package api

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/tally/internal/auth"
	"example.com/tally/internal/store"
)

const sessionCookie = "__Host-session"

type callerKey struct{}

func caller(r *http.Request) store.Member {
	return r.Context().Value(callerKey{}).(store.Member)
}

func sessionDigest(r *http.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return auth.Digest(auth.Text(cookie.Value))
}

func (s *Server) signedIn(least store.Role) func(handler) http.Handler {
	return func(next handler) http.Handler {
		return s.serve(func(w http.ResponseWriter, r *http.Request) error {
			member, err := s.db.SessionMember(sessionDigest(r))
			if err != nil {
				return errSignIn
			}
			if !member.Role.AtLeast(least) {
				return errForbidden
			}
			ctx := context.WithValue(store.WithOrg(r.Context(), member.OrgID), callerKey{}, member)
			return next(w, r.WithContext(ctx))
		})
	}
}

func (s *Server) operator(next handler) handler {
	want := []byte(auth.Digest(auth.Text(s.cfg.OperatorToken)))
	return func(w http.ResponseWriter, r *http.Request) error {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if subtle.ConstantTimeCompare([]byte(auth.Digest(auth.Text(token))), want) != 1 {
			return errSignIn
		}
		return next(w, r)
	}
}

func (s *Server) paced(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !s.attempts.Allow(r.RemoteAddr) {
			return errTooMany
		}
		return next(w, r)
	}
}

// adminFields reserves some fields of a JSON body for admins.
func adminFields(next handler, names ...string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if caller(r).Role == store.Admin {
			return next(w, r)
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return err
		}
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(body, &fields); err != nil {
			return store.Invalid("the body is not a JSON object")
		}
		for _, name := range names {
			if _, present := fields[name]; present {
				return errForbidden
			}
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		return next(w, r)
	}
}

var screens = []string{"/", "/login", "/goodbye"}

// navigation is for routes that a form submits to.
func navigation(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		screen := r.URL.Query().Get("next")
		if !slices.Contains(screens, screen) {
			screen = screens[0]
		}
		r = r.Clone(r.Context())
		r.URL.RawQuery = url.Values{"next": {screen}}.Encode()
		return next(w, r)
	}
}

// download is for routes that answer with a file.
func download(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Disposition", "attachment")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		return next(w, r)
	}
}

func standardHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Strict-Transport-Security", "max-age=31536000")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		next.ServeHTTP(w, r)
	})
}
