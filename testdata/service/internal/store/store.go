// Package store keeps the service's records in memory, backed by one file.
package store

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
)

// Errors that callers tell apart.
var (
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("conflicts with the current state")
	ErrQuota    = errors.New("the organisation has reached its limit")
	ErrFunds    = errors.New("the balance is too low")
)

// Invalid says what is wrong with a record.
type Invalid string

func (e Invalid) Error() string { return string(e) }

type table[T any] struct {
	LastID int64
	Rows   map[int64]T
}

func (t *table[T]) nextID() int64 {
	if t.Rows == nil {
		t.Rows = map[int64]T{}
	}
	t.LastID++
	return t.LastID
}

func (t *table[T]) where(keep func(T) bool) []T {
	rows := []T{}
	for _, id := range slices.Sorted(maps.Keys(t.Rows)) {
		if keep(t.Rows[id]) {
			rows = append(rows, t.Rows[id])
		}
	}
	return rows
}

type state struct {
	Orgs        table[Org]
	Members     table[Member]
	Customers   table[Customer]
	Invoices    table[Invoice]
	Attachments table[Attachment]
	Hooks       table[Hook]
	Invitations map[string]Invitation
	Sessions    map[string]Grant
	Resets      map[string]Grant
}

// DB is safe for concurrent use.
type DB struct {
	path string
	mu   sync.RWMutex
	data state
}

// Open loads the file at path, or starts empty if there is none.
func Open(path string) (*DB, error) {
	db := &DB{path: path}
	return db, db.load()
}

func (db *DB) load() error {
	data := state{
		Invitations: map[string]Invitation{},
		Sessions:    map[string]Grant{},
		Resets:      map[string]Grant{},
	}
	saved, err := os.ReadFile(db.path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(saved)).Decode(&data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	db.data = data
	return nil
}

func (db *DB) save() error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(db.data); err != nil {
		return err
	}
	if err := os.WriteFile(db.path+".new", encoded.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(db.path+".new", db.path)
}

// update runs change, which must alter nothing if it fails, and saves the result.
func (db *DB) update(change func(*state) error) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if err := change(&db.data); err != nil {
		return err
	}
	if err := db.save(); err != nil {
		return errors.Join(err, db.load())
	}
	return nil
}

type orgKey struct{}

// WithOrg returns a context for work on behalf of an organisation.
func WithOrg(ctx context.Context, id int64) context.Context {
	return context.WithValue(ctx, orgKey{}, id)
}

func orgOf(ctx context.Context) int64 {
	id, _ := ctx.Value(orgKey{}).(int64)
	return id
}

type record interface{ org() int64 }

func find[T record](ctx context.Context, t *table[T], id int64) (T, error) {
	row, ok := t.Rows[id]
	if !ok || row.org() != orgOf(ctx) {
		var none T
		return none, ErrNotFound
	}
	return row, nil
}

func all[T record](ctx context.Context, t *table[T]) []T {
	return t.where(func(row T) bool { return row.org() == orgOf(ctx) })
}
