package store

import (
	"bytes"
	"maps"
	"time"

	"example.com/tally/internal/auth"
)

// How long each kind of grant lasts.
const (
	SessionLifetime = 12 * time.Hour
	ResetLifetime   = 30 * time.Minute
)

// Grant ties a token to a member until it expires.
type Grant struct {
	MemberID int64
	Expires  time.Time
}

func (s *state) holder(grants map[string]Grant, digest string) (Member, error) {
	grant, granted := grants[digest]
	member, exists := s.Members.Rows[grant.MemberID]
	if !granted || !exists || time.Now().After(grant.Expires) {
		return Member{}, ErrNotFound
	}
	return member, nil
}

func (s *state) revoke(memberID int64) {
	theirs := func(_ string, grant Grant) bool { return grant.MemberID == memberID }
	maps.DeleteFunc(s.Sessions, theirs)
	maps.DeleteFunc(s.Resets, theirs)
}

func expired(_ string, grant Grant) bool { return time.Now().After(grant.Expires) }

// StartSession records a sign-in by a member, as they were when their password was checked.
func (db *DB) StartSession(digest string, member Member) error {
	return db.update(func(s *state) error {
		if !bytes.Equal(s.Members.Rows[member.ID].Password.Key, member.Password.Key) {
			return ErrConflict
		}
		maps.DeleteFunc(s.Sessions, expired)
		s.Sessions[digest] = Grant{MemberID: member.ID, Expires: time.Now().Add(SessionLifetime)}
		return nil
	})
}

// SessionMember returns who is signed in.
func (db *DB) SessionMember(digest string) (Member, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.data.holder(db.data.Sessions, digest)
}

// EndSession signs out.
func (db *DB) EndSession(digest string) error {
	return db.update(func(s *state) error {
		delete(s.Sessions, digest)
		return nil
	})
}

// StartReset records a password reset, unless the member has one under way.
func (db *DB) StartReset(digest string, memberID int64) error {
	return db.update(func(s *state) error {
		for _, grant := range s.Resets {
			if grant.MemberID == memberID && time.Now().Before(grant.Expires) {
				return ErrConflict
			}
		}
		maps.DeleteFunc(s.Resets, expired)
		s.Resets[digest] = Grant{MemberID: memberID, Expires: time.Now().Add(ResetLifetime)}
		return nil
	})
}

// FinishReset sets a new password.
func (db *DB) FinishReset(digest string, password auth.Verifier) error {
	return db.update(func(s *state) error {
		member, err := s.holder(s.Resets, digest)
		if err != nil {
			return err
		}
		member.Password = password
		s.Members.Rows[member.ID] = member
		s.revoke(member.ID)
		return nil
	})
}
