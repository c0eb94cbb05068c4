package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"example.com/tally/internal/auth"
	"example.com/tally/internal/store"
)

// A handler answers a request, or returns the error to answer with.
type handler func(http.ResponseWriter, *http.Request) error

var (
	errSignIn    = errors.New("sign in first")
	errForbidden = errors.New("your role does not allow that")
	errTooMany   = errors.New("too many attempts; try again later")
	errUpstream  = errors.New("the other server gave no usable answer")
)

var statuses = map[error]int{
	errSignIn:              http.StatusUnauthorized,
	errForbidden:           http.StatusForbidden,
	errTooMany:             http.StatusTooManyRequests,
	errUpstream:            http.StatusBadGateway,
	auth.ErrPasswordLength: http.StatusBadRequest,
	store.ErrNotFound:      http.StatusNotFound,
	store.ErrConflict:      http.StatusConflict,
	store.ErrQuota:         http.StatusConflict,
	store.ErrFunds:         http.StatusPaymentRequired,
}

func (s *Server) serve(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := h(w, r)
		if err == nil {
			return
		}
		status, message := describe(err)
		if status >= http.StatusInternalServerError {
			s.log.Error("request failed", "route", r.Pattern, "error", err)
		}
		if err := send(w, status, map[string]string{"error": message}); err != nil {
			s.log.Warn("reply lost", "route", r.Pattern)
		}
	})
}

func describe(err error) (status int, message string) {
	if invalid, ok := errors.AsType[store.Invalid](err); ok {
		return http.StatusBadRequest, invalid.Error()
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, "the request is too large"
	}
	for known, status := range statuses {
		if errors.Is(err, known) {
			return status, known.Error()
		}
	}
	return http.StatusInternalServerError, "something went wrong"
}

func send(w http.ResponseWriter, status int, value any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(value)
}

// reply sends value unless the call that made it failed.
func reply(w http.ResponseWriter, value any, err error) error {
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, value)
}

// done sends an empty reply unless the call failed.
func done(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func decode(r *http.Request, into any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return store.Invalid("the body is not what this route takes")
	}
	return nil
}

// pathID returns 0, which no record has, for anything but a number.
func pathID(r *http.Request, name string) int64 {
	id, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

// page returns the rows that the page parameter asks for.
func page[T any](r *http.Request, rows []T) []T {
	const size = 100
	number, err := strconv.Atoi(r.URL.Query().Get("page"))
	if err != nil || number < 1 {
		number = 1
	}
	if number-1 > len(rows)/size {
		return []T{}
	}
	rows = rows[(number-1)*size:]
	return rows[:min(size, len(rows))]
}

// absolute turns a path on this service into a full address.
func absolute(r *http.Request, path string) string {
	return "https://" + r.Host + path
}
