package api

import (
	"net/http"

	"example.com/tally/internal/hooks"
)

func (s *Server) listHooks(w http.ResponseWriter, r *http.Request) error {
	return send(w, http.StatusOK, s.db.Hooks(r.Context()))
}

func (s *Server) createHook(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		URL string `json:"url"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	hook, err := s.hooks.Add(r.Context(), in.URL)
	return reply(w, hook, err)
}

func (s *Server) updateHook(w http.ResponseWriter, r *http.Request) error {
	var change hooks.Change
	if err := decode(r, &change); err != nil {
		return err
	}
	hook, err := s.hooks.Update(r.Context(), pathID(r, "id"), change)
	return reply(w, hook, err)
}

func (s *Server) removeHook(w http.ResponseWriter, r *http.Request) error {
	return done(w, s.db.RemoveHook(r.Context(), pathID(r, "id")))
}

func (s *Server) pingHook(w http.ResponseWriter, r *http.Request) error {
	hook, err := s.db.Hook(r.Context(), pathID(r, "id"))
	if err != nil {
		return err
	}
	answer, err := s.hooks.Send(r.Context(), hook, hooks.Event{Type: "ping"})
	if err != nil {
		return errUpstream
	}
	return send(w, http.StatusOK, answer)
}
