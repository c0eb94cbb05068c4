// Package api is the service's HTTP interface.
package api

import (
	"log/slog"
	"net/http"
	"path/filepath"
	"time"

	"example.com/tally/internal/auth"
	"example.com/tally/internal/bank"
	"example.com/tally/internal/billing"
	"example.com/tally/internal/config"
	"example.com/tally/internal/files"
	"example.com/tally/internal/hooks"
	"example.com/tally/internal/mailer"
	"example.com/tally/internal/store"
	"example.com/tally/internal/transport"
)

const maxBody = 1 << 20

// Server holds what the handlers share.
type Server struct {
	cfg      config.Config
	log      *slog.Logger
	db       *store.DB
	disk     *files.Disk
	outbox   mailer.Outbox
	bank     *bank.Client
	billing  *billing.Service
	hooks    *hooks.Service
	links    auth.Links
	attempts *auth.Limiter
	client   *http.Client
}

// New opens the data folder and connects the parts.
func New(cfg config.Config, log *slog.Logger) (*Server, error) {
	disk, err := files.Open(cfg.DataDir)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(filepath.Join(cfg.DataDir, "tally.db"))
	if err != nil {
		return nil, err
	}
	outbox, err := mailer.Open(filepath.Join(cfg.DataDir, "outbox"))
	if err != nil {
		return nil, err
	}
	bankClient := bank.New(cfg.BankURL, cfg.BankKey, cfg.BankCallbackKey)
	return &Server{
		cfg:      cfg,
		log:      log,
		db:       db,
		disk:     disk,
		outbox:   outbox,
		bank:     bankClient,
		billing:  &billing.Service{DB: db, Bank: bankClient, Promotions: cfg.Promotions},
		hooks:    hooks.New(db, cfg.HookOrigins),
		links:    auth.NewLinks(cfg.LinkKey),
		attempts: auth.NewLimiter(20, 5*time.Minute),
		client:   transport.Web(),
	}, nil
}

// Handler returns the whole application.
func (s *Server) Handler() http.Handler {
	handler := http.NewCrossOriginProtection().Handler(s.routes())
	return standardHeaders(http.MaxBytesHandler(handler, maxBody))
}
