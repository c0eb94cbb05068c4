package api

import (
	"errors"
	"net/http"

	"example.com/tally/internal/auth"
	"example.com/tally/internal/store"
)

type credentials struct {
	Org      string    `json:"org"`
	Email    string    `json:"email"`
	Password auth.Text `json:"password"`
}

func (s *Server) login(w http.ResponseWriter, r *http.Request) error {
	var in credentials
	if err := decode(r, &in); err != nil {
		return err
	}
	if len(in.Org)+len(in.Email) > 300 {
		return errSignIn
	}
	member, err := s.db.MemberByEmail(in.Org, in.Email)
	if matches := member.Password.Matches(in.Password); err != nil || !matches {
		s.log.Warn("login refused", "request", in, "remote", r.RemoteAddr)
		return errSignIn
	}
	return s.startSession(w, member)
}

func (s *Server) startSession(w http.ResponseWriter, member store.Member) error {
	token, digest := auth.NewToken()
	if err := s.db.StartSession(digest, member); err != nil {
		return err
	}
	setSession(w, token, int(store.SessionLifetime.Seconds()))
	return send(w, http.StatusOK, member)
}

func setSession(w http.ResponseWriter, token string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name:     sessionCookie,
		Value:    token,
		Path:     "/",
		MaxAge:   seconds,
		Secure:   true,
		HttpOnly: true,
		SameSite: http.SameSiteNoneMode,
	})
}

func (s *Server) logout(w http.ResponseWriter, r *http.Request) error {
	if err := s.db.EndSession(sessionDigest(r)); err != nil {
		return err
	}
	setSession(w, "", -1)
	http.Redirect(w, r, r.URL.Query().Get("next"), http.StatusSeeOther)
	return nil
}

func (s *Server) join(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Token    auth.Text `json:"token"`
		Name     string    `json:"name"`
		Password auth.Text `json:"password"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	digest := auth.Digest(in.Token)
	if _, err := s.db.Invitation(digest); err != nil {
		return err
	}
	password, err := auth.NewVerifier(in.Password)
	if err != nil {
		return err
	}
	member, err := s.db.Join(digest, in.Name, password)
	if err != nil {
		return err
	}
	return s.startSession(w, member)
}

func (s *Server) forgotPassword(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Org   string `json:"org"`
		Email string `json:"email"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	link := absolute(r, "/reset#")
	go func() {
		err := s.mailReset(in.Org, in.Email, link)
		if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrConflict) {
			s.log.Error("reset not sent", "error", err)
		}
	}()
	return done(w, nil)
}

func (s *Server) mailReset(slug, email, link string) error {
	member, err := s.db.MemberByEmail(slug, email)
	if err != nil {
		return err
	}
	token, digest := auth.NewToken()
	if err := s.db.StartReset(digest, member.ID); err != nil {
		return err
	}
	return s.outbox.Reset(member.Email, link+token)
}

func (s *Server) resetPassword(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Token    auth.Text `json:"token"`
		Password auth.Text `json:"password"`
	}
	if err := decode(r, &in); err != nil {
		return err
	}
	password, err := auth.NewVerifier(in.Password)
	if err != nil {
		return err
	}
	return done(w, s.db.FinishReset(auth.Digest(in.Token), password))
}
