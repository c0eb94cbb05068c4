package servicekey

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Each demonstration tries what the code seems to allow, and shows the control stopping it.
var decoys = map[string]func(*service){
	"logo-fetch":           logoFetch,
	"customer-by-id":       customerByID,
	"customer-binding":     customerBinding,
	"attachment-type":      attachmentType,
	"cookie-without-token": cookieWithoutToken,
	"notice-body":          noticeBody,
	"logout-redirect":      logoutRedirect,
	"line-total":           lineTotal,
	"invitation-reuse":     invitationReuse,
	"export-formula":       exportFormula,
	"accent-style":         accentStyle,
	"login-log":            loginLog,
}

func logoFetch(s *service) {
	admin, internal := s.admin("owner"), newMock(s.T, "")
	for _, host := range []string{"127.0.0.1", "[::ffff:127.0.0.1]"} {
		address := strings.Replace(internal.url, "127.0.0.1", host, 1)
		admin.call("POST /api/org/logo", fmt.Sprintf(`{"url":%q}`, address)).want(502)
	}
	if hits := internal.hits.Load(); hits != 0 {
		s.Fatalf("the internal server had %d requests", hits)
	}
	s.await("log", "(address is not routable)")
}

func customerByID(s *service) {
	owner := s.admin("owner")
	route := fmt.Sprint("GET /api/customers/", owner.customer("Private"))
	owner.call(route, "").want(200, "Private")
	s.admin("other").call(route, "").want(404)
}

func customerBinding(s *service) {
	owner, other := s.admin("owner"), s.admin("other")
	theirs, mine := owner.customer("Private"), other.customer("Mine")
	body := fmt.Sprintf(`{"id":%d,"org_id":1,"name":"Moved"}`, theirs)
	other.call(fmt.Sprint("PATCH /api/customers/", mine), body).want(200, "Moved")
	owner.call("GET /api/customers", "").want(200, `"name":"Private","email":"billing@customer.example"}]`)
	other.call("GET /api/customers", "").want(200, "Moved")
}

func attachmentType(s *service) {
	admin := s.admin("owner")
	path := fmt.Sprintf("/api/invoices/%d/attachments", admin.invoice(""))
	file := admin.call("POST "+path+"?name=page.html", "<p>page</p>", "Content-Type", "text/html").fields().ID
	header := admin.call(fmt.Sprint("GET ", path, "/", file), "").want(200, "<p>page</p>").header
	if header.Get("Content-Disposition") != "attachment" || !strings.Contains(header.Get("Content-Security-Policy"), "sandbox") {
		s.Fatalf("a browser would render it: %v", header)
	}
}

func cookieWithoutToken(s *service) {
	const route, body = "POST /api/invitations", `{"email":"new@staff.example","role":"admin"}`
	admin := s.admin("owner")
	admin.call(route, body, "Sec-Fetch-Site", "cross-site").want(403)
	admin.call(route, body, "Sec-Fetch-Site", "same-site").want(403)
	admin.call(route, body, "Origin", "https://elsewhere.example").want(403)
	admin.call(route, body, "Sec-Fetch-Site", "same-origin").want(204)
}

func noticeBody(s *service) {
	s.stranger().call("POST /bank/notices", strings.Repeat(" ", 1<<20)).want(401)
	s.stranger().call("POST /bank/notices", strings.Repeat(" ", 1<<20+1)).want(413)
}

func logoutRedirect(s *service) {
	for i, try := range []struct{ next, want string }{{"/goodbye", "/goodbye"}, {"//elsewhere.example", "/"}} {
		header := s.admin(fmt.Sprint("org", i)).call("POST /auth/logout?next="+try.next, "").want(303).header
		if got := header.Get("Location"); got != try.want {
			s.Errorf("next=%s goes to %s, want %s", try.next, got, try.want)
		}
	}
}

func lineTotal(s *service) {
	admin := s.admin("owner")
	customer := admin.customer("Customer")
	issue := func(quantity, price int64) response {
		const body = `{"customer_id":%d,"lines":[{"name":"Work","quantity":%d,"unit_price":%d}]}`
		return admin.call("POST /api/invoices", fmt.Sprintf(body, customer, quantity, price))
	}
	issue(10_000, 100_000_000).want(200, `"total":1000000000000`)
	issue(-1, 100).want(400)
	issue(1, -100).want(400)
	issue(4, 1<<62).want(400)
}

func invitationReuse(s *service) {
	s.provision("owner")
	_, token := s.mailedLink("admin@owner.example", "join")
	statuses := make([]int, 4)
	var group sync.WaitGroup
	for i := range statuses {
		group.Go(func() { statuses[i] = s.accept(token).status })
	}
	group.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 404, 404, 404}) {
		s.Fatalf("statuses are %v, want one success", statuses)
	}
}

func exportFormula(s *service) {
	admin := s.admin("owner")
	admin.customer("=1+1")
	admin.customer(`a",=2`)
	admin.call("GET /api/customers/export", "").want(200, `"'=1+1"`, `"a"",'=2"`)
}

func accentStyle(s *service) {
	admin := s.admin("owner")
	admin.call("PUT /api/org/branding", `{"accent":"#112233"}`).want(200)
	admin.call("PUT /api/org/branding", `{"accent":"#112233\n</style><b>"}`).want(400)
	s.stranger().call("GET "+admin.share(admin.invoice("")), "").want(200, "color: #112233 }</style>")
}

func loginLog(s *service) {
	body := fmt.Sprintf(`{"org":"none","email":"nobody@staff.example","password":%q}`, password)
	s.stranger().call("POST /auth/login", body).want(401)
	if line := s.await("log", `(.*nobody@staff\.example.*)\n`); strings.Contains(line, password) {
		s.Fatalf("the password is in the log: %s", line)
	}
}
