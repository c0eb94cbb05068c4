package api

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"io"
	"net/http"

	"example.com/tally/internal/store"
)

const (
	maxLogoBytes = 128 << 10
	maxLogoSide  = 1024
)

func (s *Server) createOrg(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Slug  string `json:"slug"`
		Name  string `json:"name"`
		IBAN  string `json:"iban"`
		Admin string `json:"admin"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	org, err := s.db.CreateOrg(in.Slug, in.Name, in.IBAN)
	if err != nil {
		return err
	}
	err = s.invite(store.WithOrg(r.Context(), org.ID), store.Invitation{Email: in.Admin, Role: store.Admin})
	return reply(w, org, err)
}

func (s *Server) showOrg(w http.ResponseWriter, r *http.Request) error {
	org, err := s.db.Org(r.Context())
	return reply(w, org, err)
}

func (s *Server) updateBranding(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Accent string `json:"accent"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	org, err := s.db.UpdateOrg(r.Context(), func(org *store.Org) error {
		org.Accent = in.Accent
		return nil
	})
	return reply(w, org, err)
}

func (s *Server) importLogo(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		URL string `json:"url"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	if len(in.URL) > 1000 {
		return store.Invalid("url has at most 1000 characters")
	}
	logo, err := s.fetchLogo(r.Context(), in.URL)
	if err != nil {
		return fmt.Errorf("%w: %v", errUpstream, err)
	}
	_, err = s.db.UpdateOrg(r.Context(), func(org *store.Org) error {
		org.Logo = logo
		return nil
	})
	return done(w, err)
}

func (s *Server) fetchLogo(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	logo, err := io.ReadAll(io.LimitReader(response.Body, maxLogoBytes+1))
	if err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(logo))
	if err != nil {
		return nil, err
	}
	if len(logo) > maxLogoBytes || max(size.Width, size.Height) > maxLogoSide {
		return nil, fmt.Errorf("the logo is too large at %d by %d", size.Width, size.Height)
	}
	return logo, nil
}

func (s *Server) showLogo(w http.ResponseWriter, r *http.Request) error {
	org, err := s.db.OrgBySlug(r.PathValue("slug"))
	if err != nil || org.Logo == nil {
		return store.ErrNotFound
	}
	return sendFile(w, "image/png", org.Logo)
}
