package store

import "context"

const maxHooks = 5

// Hook is an address that is told when an invoice is paid.
type Hook struct {
	ID     int64  `json:"id"`
	OrgID  int64  `json:"-"`
	URL    string `json:"url"`
	Paused bool   `json:"paused"`
}

func (h Hook) org() int64 { return h.OrgID }

// Hooks lists hooks, oldest first.
func (db *DB) Hooks(ctx context.Context) []Hook {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return all(ctx, &db.data.Hooks)
}

// Hook returns one hook.
func (db *DB) Hook(ctx context.Context, id int64) (Hook, error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return find(ctx, &db.data.Hooks, id)
}

// SaveHook replaces a hook, or adds it if it has no id.
func (db *DB) SaveHook(ctx context.Context, hook Hook) (Hook, error) {
	if len(hook.URL) > 1000 {
		return Hook{}, Invalid("url has at most 1000 characters")
	}
	err := db.update(func(s *state) error {
		if hook.ID == 0 {
			if len(all(ctx, &s.Hooks)) >= maxHooks {
				return ErrQuota
			}
			hook.ID = s.Hooks.nextID()
		} else if _, err := find(ctx, &s.Hooks, hook.ID); err != nil {
			return err
		}
		hook.OrgID = orgOf(ctx)
		s.Hooks.Rows[hook.ID] = hook
		return nil
	})
	return hook, err
}

// RemoveHook deletes a hook.
func (db *DB) RemoveHook(ctx context.Context, id int64) error {
	return db.update(func(s *state) error {
		if _, err := find(ctx, &s.Hooks, id); err != nil {
			return err
		}
		delete(s.Hooks.Rows, id)
		return nil
	})
}
