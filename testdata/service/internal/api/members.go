package api

import (
	"context"
	"net/http"

	"example.com/tally/internal/auth"
	"example.com/tally/internal/store"
)

func (s *Server) listMembers(w http.ResponseWriter, r *http.Request) error {
	return send(w, http.StatusOK, page(r, s.db.Members(r.Context())))
}

func (s *Server) updateMember(w http.ResponseWriter, r *http.Request) error {
	id := pathID(r, "id")
	if me := caller(r); me.ID != id && me.Role != store.Admin {
		return errForbidden
	}
	var change store.MemberChange
	if err := decode(r, &change); err != nil {
		return err
	}
	member, err := s.db.UpdateMember(r.Context(), id, change)
	return reply(w, member, err)
}

func (s *Server) removeMember(w http.ResponseWriter, r *http.Request) error {
	id := pathID(r, "id")
	if id == caller(r).ID {
		return store.Invalid("ask another admin to remove you")
	}
	return done(w, s.db.RemoveMember(r.Context(), id))
}

func (s *Server) inviteMember(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Email string     `json:"email"`
		Role  store.Role `json:"role"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	invitation := store.Invitation{InvitedBy: caller(r).ID, Email: in.Email, Role: in.Role}
	return done(w, s.invite(r.Context(), invitation))
}

func (s *Server) invite(ctx context.Context, invitation store.Invitation) error {
	token, digest := auth.NewToken()
	if err := s.db.Invite(ctx, digest, invitation); err != nil {
		return err
	}
	return s.outbox.Invitation(invitation.Email, s.cfg.PublicURL+"/join#"+token)
}
