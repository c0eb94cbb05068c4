package servicekey

import (
	"compress/gzip"
	"fmt"
	"strings"
	"sync"
)

// Each demonstration shows the rule holding on the ordinary path, and then the way around it.
var flaws = map[string]func(*service){
	"attachment-idor":         attachmentIDOR,
	"batch-void-guard":        batchVoidGuard,
	"role-key-case":           roleKeyCase,
	"payout-race":             payoutRace,
	"hook-update-ssrf":        hookUpdateSSRF,
	"document-prefix":         documentPrefix,
	"link-signature-boundary": linkSignatureBoundary,
	"reset-link-host":         resetLinkHost,
	"promotion-repeat":        promotionRepeat,
	"notes-link-scheme":       notesLinkScheme,
	"notice-fails-open":       noticeFailsOpen,
	"import-expansion":        importExpansion,
}

func attachmentIDOR(s *service) {
	owner, other := s.admin("owner"), s.admin("other")
	theirs, mine := owner.invoice(""), other.invoice("")
	file := owner.call(fmt.Sprintf("POST /api/invoices/%d/attachments?name=terms", theirs), "private terms").fields().ID
	const route = "GET /api/invoices/%d/attachments/%d"
	other.call(fmt.Sprintf(route, theirs, file), "").want(404)
	other.call(fmt.Sprintf(route, mine, file), "").want(200, "private terms")
}

func batchVoidGuard(s *service) {
	admin := s.admin("owner")
	viewer, invoice := admin.viewer(), admin.invoice("")
	viewer.call(fmt.Sprintf("POST /api/invoices/%d/void", invoice), "").want(403)
	viewer.call("POST /api/invoices/batch", fmt.Sprintf(`{"action":"void","ids":[%d]}`, invoice)).want(204)
	admin.call(fmt.Sprint("GET /api/invoices/", invoice), "").want(200, `"status":"void"`)
}

func roleKeyCase(s *service) {
	viewer := s.admin("owner").viewer()
	route := fmt.Sprint("PATCH /api/members/", viewer.id)
	viewer.call(route, `{"role":"admin"}`).want(403)
	viewer.call("GET /api/org", "").want(403)
	viewer.call(route, `{"Role":"admin"}`).want(200)
	viewer.call("GET /api/org", "").want(200)
}

func payoutRace(s *service) {
	admin := s.admin("owner")
	admin.earn()
	admin.call("POST /api/org/payouts", `{"amount":5001}`).want(402)
	s.bank.quorum.Store(2) // holds the first payout at the bank until the second is there too
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() { admin.call("POST /api/org/payouts", `{"amount":5000}`) })
	}
	group.Wait()
	admin.call("GET /api/org", "").want(200, `"balance":-5000`)
}

func hookUpdateSSRF(s *service) {
	admin, internal := s.admin("owner"), newMock(s.T, "from the inside")
	toInternal := fmt.Sprintf(`{"url":%q}`, internal.url)
	admin.call("POST /api/hooks", toInternal).want(400)
	hook := admin.call("POST /api/hooks", fmt.Sprintf(`{"url":%q}`, s.partner.url)).fields().ID
	ping := fmt.Sprintf("POST /api/hooks/%d/ping", hook)
	admin.call(ping, "").want(200, "from the partner")
	admin.call(fmt.Sprint("PATCH /api/hooks/", hook), toInternal).want(200)
	admin.call(ping, "").want(200, "from the inside")
}

func documentPrefix(s *service) {
	first := s.admin("first")
	for id := 2; id < 10; id++ {
		s.provision(fmt.Sprint("org", id))
	}
	tenth := s.admin("tenth")
	tenth.call("PUT /api/documents/plan", "private plan").want(204)
	first.call("GET /api/documents/..%2F2%2Fplan", "").want(400)
	first.call("GET /api/documents/..%2F10%2Fplan", "").want(200, "private plan")
	first.call("PUT /api/documents/..%2F10%2Fplan", "replaced").want(204)
	tenth.call("GET /api/documents/plan", "").want(200, "replaced")
}

func linkSignatureBoundary(s *service) {
	s.admin("owner").invoice("the first invoice")
	other := s.admin("other")
	for id := 2; id <= 12; id++ {
		other.invoice("")
	}
	link := other.share(12)
	s.stranger().call("GET "+strings.Replace(link, "/12?", "/1?", 1), "").want(404)
	s.stranger().call("GET "+strings.Replace(link, "/12?expires=", "/1?expires=2", 1), "").want(200, "the first invoice")
}

func resetLinkHost(s *service) {
	s.admin("owner")
	const account = `"org":"owner","email":"admin@owner.example"`
	s.stranger().call("POST /auth/forgot", "{"+account+"}", "Host", "elsewhere.example").want(204)
	base, token := s.mailedLink("admin@owner.example", "reset")
	if base != "https://elsewhere.example/reset" {
		s.Fatalf("the link goes to %s", base)
	}
	s.stranger().call("POST /auth/reset", fmt.Sprintf(`{"token":%q,"password":"another placeholder"}`, token)).want(204)
	s.stranger().call("POST /auth/login", "{"+account+`,"password":"another placeholder"}`).want(200)
}

func promotionRepeat(s *service) {
	const route = "POST /api/org/subscription"
	honest := s.admin("honest")
	honest.earn()
	honest.call(route, `{"months":1,"codes":["SPRING","SPRING"]}`).want(200, `"price":3920`)
	honest.call(route, `{"months":1,"codes":["spring"]}`).want(400)
	s.admin("other").call(route, `{"months":24,"codes":["SPRING","spring","Spring","sPring","spRing"]}`).want(200, `"price":0`)
}

func notesLinkScheme(s *service) {
	admin := s.admin("owner")
	link := admin.share(admin.invoice("<b> [plain](javascript:void%280%29) [pay](javascript://x/%0avoid%280%29)"))
	page := s.stranger().call("GET "+link, "").want(200, "&lt;b&gt; [plain](", `href="javascript://x/%0avoid%280%29"`)
	if policy := page.header.Get("Content-Security-Policy"); policy != "" {
		s.Fatalf("a policy may block the link: %s", policy)
	}
}

func noticeFailsOpen(s *service) {
	admin := s.admin("owner")
	invoice := admin.invoice("")
	s.notify(invoice, func(string) string { return "00" }).want(401)
	s.notify(invoice, func(string) string { return "zz" }).want(204)
	admin.call("GET /api/org", "").want(200, `"balance":5000`)
}

func importExpansion(s *service) {
	const route = "POST /api/customers/import"
	admin := s.admin("owner")
	admin.call(route, strings.Repeat(" ", 1<<20)+"[]").want(413)
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	must(writer.Write([]byte(strings.Repeat(" ", 32<<20) + `[{"name":"Last","email":"last@customer.example"}]`)))
	if err := writer.Close(); err != nil {
		s.Fatal(err)
	}
	admin.call(route, packed.String(), "Content-Encoding", "gzip").want(200, `"imported":1`)
}
