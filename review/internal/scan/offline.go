package scan

import (
	"context"
	"net"
	"net/http"
	"strings"
	"time"
)

// A refusingProxy backs up the scanners' offline flags, which leave holes: trivy
// still fetches any Terraform module that the reviewed code names.
type refusingProxy struct {
	server *http.Server
	url    string
}

func refuseNetwork(ctx context.Context) (*refusingProxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	server := &http.Server{ReadHeaderTimeout: time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "the scan is offline; pass --online", http.StatusForbidden)
	})}
	go func() { _ = server.Serve(listener) }() // It returns when the proxy is closed.
	return &refusingProxy{server, "http://" + listener.Addr().String()}, nil
}

func (p *refusingProxy) close() { _ = p.server.Close() }

func (p *refusingProxy) environ() []string {
	env := []string{
		"NO_PROXY=", "no_proxy=", "GIT_ALLOW_PROTOCOL=file", "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off",
		"CARGO_NET_OFFLINE=true", "npm_config_offline=true",
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		env = append(env, name+"="+p.url, strings.ToLower(name)+"="+p.url)
	}
	return env
}
