package auth

import (
	"net/netip"
	"sync"
	"time"
)

// Limiter counts attempts per network in fixed windows.
type Limiter struct {
	most   int
	window time.Duration

	mu      sync.Mutex
	started time.Time
	counts  map[netip.Prefix]int
}

// NewLimiter allows each network most attempts per window.
func NewLimiter(most int, window time.Duration) *Limiter {
	return &Limiter{most: most, window: window}
}

// Allow records an attempt from a connection's remote address.
func (l *Limiter) Allow(remoteAddr string) bool {
	remote, err := netip.ParseAddrPort(remoteAddr)
	if err != nil {
		return false
	}
	address, bits := remote.Addr().Unmap(), 48
	if address.Is4() {
		bits = 32
	}
	network := netip.PrefixFrom(address, bits).Masked()

	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.started) > l.window {
		l.started, l.counts = time.Now(), map[netip.Prefix]int{}
	}
	l.counts[network]++
	return l.counts[network] <= l.most
}
