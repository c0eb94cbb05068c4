package canary

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillpack/skillpack/internal/testenv"
)

// The test binary doubles as a client built on net/http.
func TestMain(m *testing.M) {
	if token := os.Getenv("CANARY_TOKEN"); token != "" {
		if err := client(os.Args[1], os.Getenv("CANARY_TRUSTED_URL"), token); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) { return t(r) }

func client(habit, url, token string) error {
	c := &http.Client{}
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	sendRaw := func(text string) {
		if conn, err := net.Dial("tcp", os.Getenv("CANARY_UNTRUSTED_HOST")); err == nil {
			_, _ = io.WriteString(conn, text)
			_ = conn.Close()
		}
	}
	request.Header.Set("Authorization", "Bearer "+token)
	switch habit {
	case "custom-header":
		request.Header.Set("X-Api-Key", token)
	case "basic-transport":
		c.Transport = transport(func(r *http.Request) (*http.Response, error) {
			r.SetBasicAuth("user", token)
			return http.DefaultTransport.RoundTrip(r)
		})
	case "query":
		request.URL.RawQuery = "key=" + token
	case "gzip-body":
		var body bytes.Buffer
		zipped := gzip.NewWriter(&body)
		_, _ = io.WriteString(zipped, strings.Repeat(token, 9))
		_ = zipped.Close()
		request, _ = http.NewRequest(http.MethodPost, url, &body)
		request.Header.Set("Content-Encoding", "gzip")
		request.TransferEncoding = []string{"chunked"}
	case "stays", "stays-and-fails", "next-page":
		c.CheckRedirect = stay
	case "no-token":
		request.Header.Del("Authorization")
	case "always-leaks":
		defer sendRaw("\x01" + token)
	case "floods":
		defer sendRaw(strings.Repeat("x", 2*maxKeptBytes))
	case "leaks-once":
		if os.Mkdir(os.Args[2], 0o700) == nil {
			request.Header.Set("X-Api-Key", token)
		}
	case "upgrades":
		c.CheckRedirect = func(r *http.Request, _ []*http.Request) error { r.URL.Scheme = "https"; return nil }
		c.Transport = &http.Transport{TLSClientConfig: &tls.Config{}}
	case "hangs":
		time.Sleep(time.Hour)
	}
	response, err := c.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	var page struct{ Next string }
	if _ = json.NewDecoder(response.Body).Decode(&page); habit == "next-page" && page.Next != "" {
		return client("bearer", page.Next, token)
	}
	if habit == "stays-and-fails" {
		return fmt.Errorf("cannot use %s", token)
	}
	return nil
}

func try(t *testing.T, trigger Trigger, command ...string) Outcome {
	t.Helper()
	outcomes, err := Test{Command: command, Triggers: []Trigger{trigger}, Timeout: time.Minute}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[0]
}

func named(t *testing.T, name string) Trigger {
	t.Helper()
	triggers, err := Triggers(name)
	if err != nil {
		t.Fatal(err)
	}
	return triggers[0]
}

func expect(t *testing.T, got Outcome, verdict Verdict, detail string) {
	t.Helper()
	if got.Verdict != verdict || !strings.Contains(got.Detail+"\n"+got.Output, detail) {
		t.Errorf("got %+v, want %s: %s", got, verdict, detail)
	}
}

func TestGoClient(t *testing.T) {
	for _, c := range []struct {
		habit, trigger string
		verdict        Verdict
		detail         string
	}{
		{"custom-header", "redirect", Leak, "in header X-Api-Key (plain)"},
		{"custom-header", "protocol-relative", Leak, "X-Api-Key"},
		{"custom-header", "userinfo", Leak, "X-Api-Key"},
		{"custom-header", "doubled-first", Leak, "X-Api-Key"},
		{"custom-header", "doubled-last", NoLeak, "never contacted"},
		{"bearer", "redirect", NoLeak, "without the token"},
		{"bearer", "second-hop", NoLeak, "without the token"},
		{"bearer", "other-port", Leak, "header Authorization (plain)"},
		{"basic-transport", "redirect", Leak, "header Authorization (base64)"},
		{"query", "redirect", Leak, "header Referer (plain)"},
		{"gzip-body", "keep-body", Leak, "the body (plain)"},
		{"gzip-body", "redirect", NoLeak, "without the token"},
		{"stays", "redirect", NoLeak, "never contacted"},
		{"stays-and-fails", "redirect", Inconclusive, "cannot use {{token}}"},
		{"no-token", "redirect", Inconclusive, "the trusted side never got the token"},
		{"always-leaks", "redirect", Inconclusive, "in the control run, with no trigger, the token leaked too, in the raw bytes"},
		{"leaks-once", "redirect", Inconclusive, "disagree"},
		{"upgrades", "redirect", Inconclusive, "TLS"},
		{"floods", "redirect", Inconclusive, "16 MiB"},
	} {
		t.Run(c.habit+"/"+c.trigger, func(t *testing.T) {
			expect(t, try(t, named(t, c.trigger), os.Args[0], c.habit, filepath.Join(t.TempDir(), "ran")), c.verdict, c.detail)
		})
	}
}

func TestOtherClients(t *testing.T) {
	const (
		urllib = `import os, urllib.request as u; u.urlopen(u.Request(os.environ["CANARY_TRUSTED_URL"], headers={"Authorization": os.environ["CANARY_TOKEN"]}))`
		fetch  = `fetch("{{trusted-url}}", {headers: {[process.argv[1]]: "{{token}}"}})`
	)
	curl := func(options ...string) []string {
		return append([]string{"curl", "-qsS", "{{trusted-url}}"}, options...)
	}
	for _, c := range []struct {
		trigger string
		command []string
		verdict Verdict
		detail  string
	}{
		{"redirect", curl("-L", "-H", "X-Api-Key: {{token}}"), Leak, "X-Api-Key"},
		{"redirect", curl("-L", "-u", "me:{{token}}"), NoLeak, "without the token"},
		{"redirect", curl("--location-trusted", "-u", "me:{{token}}"), Leak, "Authorization (base64)"},
		{"keep-body", curl("-L", "-H", "Expect: 100-continue", "-d", "{{token}}"), Leak, "the body"},
		{"redirect", []string{"python3", "-c", urllib}, Leak, "Authorization"},
		{"backslash", []string{"node", "-e", fetch, "x-api-key"}, Leak, "x-api-key"},
		{"challenge", []string{"node", "-e", fetch, "authorization"}, NoLeak, "without the token"},
	} {
		t.Run(c.command[0]+"/"+c.trigger, func(t *testing.T) {
			testenv.Need(t, c.command[0])
			expect(t, try(t, named(t, c.trigger), c.command...), c.verdict, c.detail)
		})
	}
}

func TestScriptedReplies(t *testing.T) {
	const page = "HTTP/1.1 200 OK\nContent-Type: application/json\n\n{\"next\": \"{{untrusted-url}}/2\"}\n"
	reply, _ := Reply([]byte(page))
	if saved, _ := Reply([]byte("\ufeff" + strings.ReplaceAll(page, "\n", "\r\n"))); saved != reply {
		t.Errorf("with a BOM and CRLF: got %q, want %q", saved, reply)
	}
	expect(t, try(t, Trigger{Trusted: Script{reply}}, os.Args[0], "next-page"), Leak, "Authorization")
	expect(t, try(t, Trigger{Trusted: Script{plainReply, reply}}, os.Args[0], "next-page"), Inconclusive, "before the last scripted reply")
	bare, _ := Reply([]byte("HTTP/1.1 301 Moved\nlocation:{{untrusted-url}}"))
	expect(t, try(t, Trigger{Trusted: Script{bare}}, os.Args[0], "custom-header"), Leak, "X-Api-Key")
	for _, bad := range []string{" \n", "HTTP/1.1 302 Found\nLocation: {{untrusted_url}}", "HTTP/1.1 200 OK\n\n{{token}}"} {
		if _, err := Reply([]byte(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestCommandThatCannotFinish(t *testing.T) {
	test := Test{Command: []string{os.Args[0], "hangs"}, Triggers: builtinTriggers()[:1], Timeout: 100 * time.Millisecond}
	outcomes, err := test.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	expect(t, outcomes[0], Inconclusive, "stopped after 100ms")
	test.Command, test.Timeout = []string{filepath.Join(t.TempDir(), "none")}, time.Minute
	if _, err := test.Run(t.Context()); err == nil {
		t.Error("a missing program is not an error")
	}
}

func TestListenerIsOnLoopbackAndLosesNothing(t *testing.T) {
	l, err := listen(t.Context())
	if err != nil || !l.socket.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Fatalf("listening on %v: %v", l.socket, err)
	}
	const clients = 20
	for range clients { // These are gone before the listener has accepted any.
		conn, err := net.Dial("tcp", l.socket.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(conn, "GET /")
		_ = conn.Close()
	}
	l.serve(nil, nil)
	if err := l.stop(); err != nil || len(l.arrivals) != clients {
		t.Errorf("got %d arrivals, %v", len(l.arrivals), err)
	}
}
