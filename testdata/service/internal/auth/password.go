// Package auth deals with passwords, tokens and links.
package auth

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
)

const iterations = 600_000

// ErrPasswordLength is returned for a password that is too short or too long.
var ErrPasswordLength = errors.New("a password has 12 to 256 characters")

// Text is a password or token as its holder typed it.
type Text string

func (Text) String() string { return "***" }

// MarshalText implements encoding.TextMarshaler.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// Verifier is the stored form of a password.
type Verifier struct {
	Salt []byte
	Key  []byte
}

// NewVerifier derives the stored form of a new password.
func NewVerifier(password Text) (Verifier, error) {
	if len(password) < 12 || len(password) > 256 {
		return Verifier{}, ErrPasswordLength
	}
	salt := []byte(rand.Text())
	key, err := derive(password, salt)
	return Verifier{Salt: salt, Key: key}, err
}

// Matches reports whether password is the one that v was made from.
func (v Verifier) Matches(password Text) bool {
	key, err := derive(password, v.Salt)
	return err == nil && subtle.ConstantTimeCompare(key, v.Key) == 1
}

func derive(password Text, salt []byte) ([]byte, error) {
	return pbkdf2.Key(sha256.New, string(password), salt, iterations, sha256.Size)
}

// NewToken returns a token to hand out, and the digest to keep.
func NewToken() (token, digest string) {
	token = rand.Text()
	return token, Digest(Text(token))
}

// Digest returns the stored form of a token.
func Digest(token Text) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
