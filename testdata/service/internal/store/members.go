package store

import (
	"context"
	"maps"
	"net/mail"
	"time"

	"example.com/tally/internal/auth"
)

const maxMembers = 200

// Role is a member's standing in their organisation.
type Role string

// The roles, least first.
const (
	Viewer     Role = "viewer"
	Accountant Role = "accountant"
	Admin      Role = "admin"
)

var ranks = map[Role]int{Viewer: 1, Accountant: 2, Admin: 3}

// AtLeast reports whether r includes other.
func (r Role) AtLeast(other Role) bool { return ranks[r] >= ranks[other] }

// Member is a person's account in one organisation.
type Member struct {
	ID       int64         `json:"id"`
	OrgID    int64         `json:"-"`
	Email    string        `json:"email"`
	Name     string        `json:"name"`
	Role     Role          `json:"role"`
	Password auth.Verifier `json:"-"`
}

func (m Member) org() int64 { return m.OrgID }

// Invitation is an offer of membership. InvitedBy is 0 if the operator made it.
type Invitation struct {
	OrgID     int64
	InvitedBy int64
	Email     string
	Role      Role
	Expires   time.Time
}

func checkEmail(email string) error {
	parsed, err := mail.ParseAddress(email)
	if err != nil || parsed.Address != email || len(email) > 254 {
		return Invalid("email is not an address")
	}
	return nil
}

func checkRole(role Role) error {
	if ranks[role] == 0 {
		return Invalid("role is viewer, accountant or admin")
	}
	return nil
}

// Members lists the current organisation's members.
func (db *DB) Members(ctx context.Context) []Member {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return all(ctx, &db.data.Members)
}

// MemberByEmail finds the account that a person signs in to.
func (db *DB) MemberByEmail(slug, email string) (Member, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	org, err := db.data.orgBySlug(slug)
	if err != nil {
		return Member{}, err
	}
	return db.data.memberByEmail(org.ID, email)
}

func (s *state) memberByEmail(orgID int64, email string) (Member, error) {
	for _, member := range s.Members.Rows {
		if member.OrgID == orgID && member.Email == email {
			return member, nil
		}
	}
	return Member{}, ErrNotFound
}

// MemberChange lists new values. A nil field is left as it is.
type MemberChange struct {
	Name *string `json:"name"`
	Role *Role   `json:"role"`
}

// UpdateMember applies a change.
func (db *DB) UpdateMember(ctx context.Context, id int64, change MemberChange) (member Member, err error) {
	err = db.update(func(s *state) error {
		if member, err = find(ctx, &s.Members, id); err != nil {
			return err
		}
		if change.Name != nil {
			member.Name = *change.Name
		}
		if change.Role != nil {
			member.Role = *change.Role
		}
		if err := checkName(member.Name); err != nil {
			return err
		}
		if err := checkRole(member.Role); err != nil {
			return err
		}
		s.Members.Rows[id] = member
		return nil
	})
	return member, err
}

// RemoveMember deletes an account.
func (db *DB) RemoveMember(ctx context.Context, id int64) error {
	return db.update(func(s *state) error {
		if _, err := find(ctx, &s.Members, id); err != nil {
			return err
		}
		delete(s.Members.Rows, id)
		s.revoke(id)
		return nil
	})
}

// Invite records an invitation to the current organisation.
func (db *DB) Invite(ctx context.Context, digest string, invitation Invitation) error {
	if err := checkEmail(invitation.Email); err != nil {
		return err
	}
	if err := checkRole(invitation.Role); err != nil {
		return err
	}
	invitation.OrgID, invitation.Expires = orgOf(ctx), time.Now().Add(72*time.Hour)
	return db.update(func(s *state) error {
		seats := len(all(ctx, &s.Members))
		for _, other := range s.Invitations {
			if other.OrgID == invitation.OrgID && time.Now().Before(other.Expires) {
				seats++
			}
		}
		if seats >= maxMembers {
			return ErrQuota
		}
		maps.DeleteFunc(s.Invitations, func(_ string, other Invitation) bool { return time.Now().After(other.Expires) })
		s.Invitations[digest] = invitation
		return nil
	})
}

// Invitation returns an invitation that can still be taken up.
func (db *DB) Invitation(digest string) (Invitation, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return db.data.invitation(digest)
}

func (s *state) invitation(digest string) (Invitation, error) {
	invitation, ok := s.Invitations[digest]
	if !ok || time.Now().After(invitation.Expires) {
		return Invitation{}, ErrNotFound
	}
	if invitation.InvitedBy != 0 && s.Members.Rows[invitation.InvitedBy].Role != Admin {
		return Invitation{}, ErrNotFound
	}
	return invitation, nil
}

// Join turns an invitation into a member.
func (db *DB) Join(digest, name string, password auth.Verifier) (member Member, err error) {
	if err := checkName(name); err != nil {
		return Member{}, err
	}
	err = db.update(func(s *state) error {
		invitation, err := s.invitation(digest)
		if err != nil {
			return err
		}
		if _, err := s.memberByEmail(invitation.OrgID, invitation.Email); err == nil {
			return ErrConflict
		}
		maps.DeleteFunc(s.Invitations, func(_ string, other Invitation) bool {
			return other.OrgID == invitation.OrgID && other.Email == invitation.Email
		})
		member = Member{
			ID: s.Members.nextID(), OrgID: invitation.OrgID, Email: invitation.Email,
			Name: name, Role: invitation.Role, Password: password,
		}
		s.Members.Rows[member.ID] = member
		return nil
	})
	return member, err
}
