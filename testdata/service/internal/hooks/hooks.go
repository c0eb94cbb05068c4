// Package hooks sends events to integration partners.
package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"

	"example.com/tally/internal/store"
	"example.com/tally/internal/transport"
)

const maxReply = 4 << 10

// Event is the body of a delivery. Partners fetch the details themselves.
type Event struct {
	Type      string `json:"type"`
	InvoiceID int64  `json:"invoice_id,omitempty"`
}

// Reply is what a partner answered.
type Reply struct {
	Status int    `json:"status"`
	Body   string `json:"body"`
}

// Service manages the current organisation's hooks.
type Service struct {
	db      *store.DB
	origins []string
	client  *http.Client
}

// New returns a Service for the partners at origins.
func New(db *store.DB, origins []string) *Service {
	return &Service{db: db, origins: origins, client: transport.Partner()}
}

func (s *Service) check(hook store.Hook) error {
	u, err := url.Parse(hook.URL)
	if err != nil || u.User != nil || !slices.Contains(s.origins, u.Scheme+"://"+u.Host) {
		return store.Invalid("url does not belong to a partner")
	}
	return nil
}

// Add creates a hook.
func (s *Service) Add(ctx context.Context, address string) (store.Hook, error) {
	hook := store.Hook{URL: address}
	if err := s.check(hook); err != nil {
		return store.Hook{}, err
	}
	return s.db.SaveHook(ctx, hook)
}

// Change lists new values. A nil field is left as it is.
type Change struct {
	URL    *string `json:"url"`
	Paused *bool   `json:"paused"`
}

func (c Change) apply(hook store.Hook) store.Hook {
	if c.URL != nil {
		hook.URL = *c.URL
	}
	if c.Paused != nil {
		hook.Paused = *c.Paused
	}
	return hook
}

// Update applies a change.
func (s *Service) Update(ctx context.Context, id int64, change Change) (store.Hook, error) {
	hook, err := s.db.Hook(ctx, id)
	if err != nil {
		return store.Hook{}, err
	}
	if err := s.check(hook); err != nil {
		return store.Hook{}, err
	}
	return s.db.SaveHook(ctx, change.apply(hook))
}

// Send delivers one event to one hook.
func (s *Service) Send(ctx context.Context, hook store.Hook, event Event) (Reply, error) {
	body, err := json.Marshal(event)
	if err != nil {
		return Reply{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	return Reply{Status: response.StatusCode, Body: string(text)}, err
}

// Broadcast sends an event to each active hook, and returns the ids of those that failed.
func (s *Service) Broadcast(ctx context.Context, event Event) (failed []int64) {
	for _, hook := range s.db.Hooks(ctx) {
		if hook.Paused {
			continue
		}
		if reply, err := s.Send(ctx, hook, event); err != nil || reply.Status >= 300 {
			failed = append(failed, hook.ID)
		}
	}
	return failed
}
