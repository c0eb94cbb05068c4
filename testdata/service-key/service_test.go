package servicekey

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	password = "a long placeholder"
	patience = 30 * time.Second
)

// A service is one running copy, with mocks of the servers that it calls.
type service struct {
	*testing.T
	url, dir                   string
	operatorToken, callbackKey string
	bank, partner              *mock
}

// A mock counts requests. It answers none until it has had quorum of them.
type mock struct {
	url          string
	hits, quorum atomic.Int32
}

func newMock(t *testing.T, body string) *mock {
	m := new(mock)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // until it is read, a hang-up does not cancel the context
		m.hits.Add(1)
		for m.hits.Load() < m.quorum.Load() && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		w.WriteHeader(http.StatusCreated)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func start(t *testing.T, binary string) *service {
	s := &service{
		T: t, dir: t.TempDir(), operatorToken: newKey(), callbackKey: newKey(),
		bank: newMock(t, ""), partner: newMock(t, "from the partner"),
	}
	cmd := exec.Command(binary)
	cmd.Env = []string{
		"TALLY_ADDR=127.0.0.1:0",
		"TALLY_PUBLIC_URL=https://tally.example",
		"TALLY_DATA_DIR=" + s.dir,
		"TALLY_OPERATOR_TOKEN=" + s.operatorToken,
		"TALLY_LINK_KEY=" + newKey(),
		"TALLY_BANK_URL=" + s.bank.url,
		"TALLY_BANK_KEY=" + newKey(),
		"TALLY_BANK_CALLBACK_KEY=" + s.callbackKey,
		"TALLY_HOOK_ORIGINS=" + s.partner.url,
		"TALLY_PROMOTIONS=SPRING:20",
	}
	log := must(os.Create(filepath.Join(s.dir, "log")))
	defer func() { _ = log.Close() }()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	s.url = "http://" + s.await("log", `"addr":"([^"]+)"`)
	return s
}

func newKey() string { return rand.Text() + rand.Text() }

// await returns the pattern's group, once a file in the data folder matches it.
func (s *service) await(glob, pattern string) string {
	s.Helper()
	re := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		for _, path := range must(filepath.Glob(filepath.Join(s.dir, glob))) {
			if match := re.FindSubmatch(must(os.ReadFile(path))); match != nil {
				return string(match[1])
			}
		}
	}
	s.Fatalf("nothing in %s matches %s", glob, pattern)
	return ""
}

// mailedLink returns the link to a page in a message to an address.
func (s *service) mailedLink(email, page string) (base, token string) {
	s.Helper()
	base, token, _ = strings.Cut(s.await("outbox/*.eml", `(?s)To: <`+email+`>.*(https://\S+/`+page+`#\w+)`), "#")
	return base, token
}

// A user sends requests, with a session if it has a cookie.
type user struct {
	*service
	id     int
	cookie string
}

type response struct {
	t      *testing.T
	route  string
	status int
	header http.Header
	body   string
}

func (s *service) stranger() user { return user{service: s} }

// call sends a request to a route such as "GET /path". headers are names and values in turn.
func (u user) call(route, body string, headers ...string) response {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequest(method, u.url+path, strings.NewReader(body)))
	request.Header.Set("Cookie", u.cookie)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	// A bare transport follows no redirect and uses no proxy, so nothing leaves loopback.
	transport := new(http.Transport)
	defer transport.CloseIdleConnections()
	answer, err := transport.RoundTrip(request)
	if err != nil {
		return response{t: u.T, route: route, body: err.Error()}
	}
	defer answer.Body.Close()
	return response{u.T, route, answer.StatusCode, answer.Header, string(must(io.ReadAll(answer.Body)))}
}

// want stops the test unless the response has this status and holds each text.
func (r response) want(status int, texts ...string) response {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d: %s", r.route, r.status, status, r.body)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Fatalf("%s: no %q in %s", r.route, text, r.body)
		}
	}
	return r
}

func (r response) fields() (fields struct {
	ID  int
	URL string
}) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.want(http.StatusOK).body), &fields); err != nil {
		r.t.Fatal(err)
	}
	return fields
}

func (s *service) provision(slug string) {
	s.Helper()
	body := fmt.Sprintf(`{"slug":%q,"name":%[1]q,"iban":"XX00EXAMPLE0000000","admin":"admin@%[1]s.example"}`, slug)
	s.stranger().call("POST /operator/orgs", body, "Authorization", "Bearer "+s.operatorToken).want(200)
}

func (s *service) accept(token string) response {
	return s.stranger().call("POST /auth/join", fmt.Sprintf(`{"token":%q,"name":"Member","password":%q}`, token, password))
}

func (s *service) join(email string) user {
	s.Helper()
	_, token := s.mailedLink(email, "join")
	joined := s.accept(token)
	cookie, _, _ := strings.Cut(joined.header.Get("Set-Cookie"), ";")
	return user{service: s, id: joined.fields().ID, cookie: cookie}
}

// admin creates an organisation and signs in its first member.
func (s *service) admin(slug string) user {
	s.Helper()
	s.provision(slug)
	return s.join("admin@" + slug + ".example")
}

func (u user) viewer() user {
	u.Helper()
	u.call("POST /api/invitations", `{"email":"viewer@staff.example","role":"viewer"}`).want(204)
	return u.join("viewer@staff.example")
}

func (u user) customer(name string) int {
	u.Helper()
	return u.call("POST /api/customers", fmt.Sprintf(`{"name":%q,"email":"billing@customer.example"}`, name)).fields().ID
}

// invoice bills a new customer for 5000 cents.
func (u user) invoice(notes string) int {
	u.Helper()
	const body = `{"customer_id":%d,"notes":%q,"lines":[{"name":"Work","quantity":2,"unit_price":2500}]}`
	return u.call("POST /api/invoices", fmt.Sprintf(body, u.customer("Customer"), notes)).fields().ID
}

// share returns the path and query of a link to an invoice.
func (u user) share(invoice int) string {
	u.Helper()
	link := u.call(fmt.Sprintf("POST /api/invoices/%d/share", invoice), "").fields().URL
	_, rest, _ := strings.Cut(link, "/shared/")
	return "/shared/" + rest
}

// notify reports a payment of 5000 cents. sign is given the true signature.
func (s *service) notify(invoice int, sign func(genuine string) string) response {
	body, stamp := fmt.Sprintf(`{"invoice_id":%d,"amount":5000}`, invoice), fmt.Sprint(time.Now().Unix(), ".")
	mac := hmac.New(sha256.New, []byte(s.callbackKey))
	mac.Write([]byte(stamp + body))
	return s.stranger().call("POST /bank/notices", body, "Bank-Signature", stamp+sign(fmt.Sprintf("%x", mac.Sum(nil))))
}

// earn adds 5000 cents to the balance.
func (u user) earn() {
	u.Helper()
	u.notify(u.invoice(""), func(genuine string) string { return genuine }).want(204)
}
