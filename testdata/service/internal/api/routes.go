package api

import (
	"net/http"

	"example.com/tally/internal/store"
)

func (s *Server) routes() *http.ServeMux {
	var (
		mux     = http.NewServeMux()
		member  = s.signedIn(store.Viewer)
		editor  = s.signedIn(store.Accountant)
		manager = s.signedIn(store.Admin)
	)

	mux.Handle("GET /healthz", s.serve(health))
	mux.Handle("GET /shared/{id}", s.serve(s.showSharedInvoice))
	mux.Handle("GET /logos/{slug}", s.serve(s.showLogo))
	mux.Handle("POST /bank/notices", s.serve(s.receiveNotice))
	mux.Handle("POST /operator/orgs", s.serve(s.operator(s.createOrg)))

	mux.Handle("POST /auth/join", s.serve(s.paced(s.join)))
	mux.Handle("POST /auth/login", s.serve(s.paced(s.login)))
	mux.Handle("POST /auth/forgot", s.serve(s.paced(s.forgotPassword)))
	mux.Handle("POST /auth/reset", s.serve(s.paced(s.resetPassword)))
	mux.Handle("POST /auth/logout", member(navigation(s.logout)))

	mux.Handle("GET /api/members", member(s.listMembers))
	mux.Handle("PATCH /api/members/{id}", member(adminFields(s.updateMember, "role")))
	mux.Handle("DELETE /api/members/{id}", manager(s.removeMember))
	mux.Handle("POST /api/invitations", manager(s.inviteMember))

	mux.Handle("GET /api/customers", member(s.listCustomers))
	mux.Handle("GET /api/customers/export", member(download(s.exportCustomers)))
	mux.Handle("GET /api/customers/{id}", member(s.showCustomer))
	mux.Handle("POST /api/customers", editor(s.createCustomer))
	mux.Handle("POST /api/customers/import", editor(s.importCustomers))
	mux.Handle("PATCH /api/customers/{id}", editor(s.updateCustomer))

	mux.Handle("GET /api/invoices", member(s.listInvoices))
	mux.Handle("GET /api/invoices/{id}", member(s.showInvoice))
	mux.Handle("POST /api/invoices", editor(s.createInvoice))
	mux.Handle("POST /api/invoices/{id}/share", editor(s.shareInvoice))
	mux.Handle("POST /api/invoices/{id}/void", editor(s.voidInvoice))
	mux.Handle("POST /api/invoices/batch", member(s.batchInvoices))
	mux.Handle("GET /api/invoices/{id}/attachments", member(s.listAttachments))
	mux.Handle("GET /api/invoices/{id}/attachments/{attachment}", member(download(s.showAttachment)))
	mux.Handle("POST /api/invoices/{id}/attachments", editor(s.createAttachment))

	mux.Handle("GET /api/documents", member(s.listDocuments))
	mux.Handle("GET /api/documents/{name}", member(download(s.showDocument)))
	mux.Handle("PUT /api/documents/{name}", editor(s.putDocument))

	mux.Handle("GET /api/org", manager(s.showOrg))
	mux.Handle("PUT /api/org/branding", manager(s.updateBranding))
	mux.Handle("POST /api/org/logo", manager(s.importLogo))
	mux.Handle("POST /api/org/payouts", manager(s.createPayout))
	mux.Handle("POST /api/org/subscription", manager(s.renewSubscription))

	mux.Handle("GET /api/hooks", manager(s.listHooks))
	mux.Handle("POST /api/hooks", manager(s.createHook))
	mux.Handle("PATCH /api/hooks/{id}", manager(s.updateHook))
	mux.Handle("DELETE /api/hooks/{id}", manager(s.removeHook))
	mux.Handle("POST /api/hooks/{id}/ping", manager(s.pingHook))

	return mux
}

func health(w http.ResponseWriter, _ *http.Request) error {
	return done(w, nil)
}
