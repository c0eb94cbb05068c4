package report

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Progress is a status line that shows only on a terminal, and only once a run
// is long enough to need one. It is safe for concurrent use.
type Progress struct {
	mu    sync.Mutex
	w     io.Writer // nil off a terminal
	due   time.Time
	shown bool
}

// NewProgress returns a status line on w.
func NewProgress(w io.Writer) *Progress {
	if !IsTerminal(w) {
		return &Progress{}
	}
	return &Progress{w: w, due: time.Now().Add(300 * time.Millisecond)}
}

// Update replaces the line.
func (p *Progress) Update(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.w == nil || time.Now().Before(p.due) {
		return
	}
	p.due, p.shown = time.Now().Add(100*time.Millisecond), true
	_, _ = fmt.Fprintf(p.w, "\r\x1b[K%.78s", Escape(fmt.Sprintf(format, args...)))
}

// Clear removes the line, before results are printed.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		_, _ = io.WriteString(p.w, "\r\x1b[K")
		p.shown = false
	}
}
