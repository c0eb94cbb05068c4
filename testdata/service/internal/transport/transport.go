// Package transport builds the service's HTTP clients.
package transport

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

const timeout = 10 * time.Second

// Partner returns a client for the bank and for integration partners.
func Partner() *http.Client {
	return &http.Client{
		Timeout:       timeout,
		Transport:     &http.Transport{IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// Web returns a client for sites at large.
func Web() *http.Client {
	dialer := &net.Dialer{Control: control}
	return &http.Client{
		Timeout: timeout,
		Transport: &http.Transport{
			DialContext:            dialer.DialContext,
			DisableKeepAlives:      true,
			MaxResponseHeaderBytes: 64 << 10,
		},
	}
}

var (
	errUnroutable = errors.New("address is not routable")

	globalV6 = netip.MustParsePrefix("2000::/3")
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"),
		netip.MustParsePrefix("2002::/16"),
	}
)

func control(_, address string, _ syscall.RawConn) error {
	peer, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	ip := peer.Addr().Unmap()
	switch {
	case !ip.IsGlobalUnicast(), ip.IsPrivate(), ip.Is6() && !globalV6.Contains(ip):
		return errUnroutable
	case slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) }):
		return errUnroutable
	}
	return nil
}
