// Package config reads the service's settings from the environment.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// Config is described in the README.
type Config struct {
	Addr            string
	TLSCert         string
	TLSKey          string
	PublicURL       string
	DataDir         string
	OperatorToken   string
	LinkKey         string
	BankURL         string
	BankKey         string
	BankCallbackKey string
	HookOrigins     []string
	Promotions      map[string]int
}

// Load reads and checks every setting.
func Load() (Config, error) {
	var problems []error
	required := func(name string, minLength int) string {
		value := os.Getenv(name)
		if len(value) < minLength {
			problems = append(problems, fmt.Errorf("%s needs at least %d characters", name, minLength))
		}
		return value
	}
	cfg := Config{
		Addr:            cmp.Or(os.Getenv("TALLY_ADDR"), "127.0.0.1:8080"),
		TLSCert:         os.Getenv("TALLY_TLS_CERT"),
		TLSKey:          os.Getenv("TALLY_TLS_KEY"),
		PublicURL:       strings.TrimRight(required("TALLY_PUBLIC_URL", 1), "/"),
		DataDir:         required("TALLY_DATA_DIR", 1),
		OperatorToken:   required("TALLY_OPERATOR_TOKEN", 32),
		LinkKey:         required("TALLY_LINK_KEY", 32),
		BankURL:         strings.TrimRight(required("TALLY_BANK_URL", 1), "/"),
		BankKey:         required("TALLY_BANK_KEY", 32),
		BankCallbackKey: required("TALLY_BANK_CALLBACK_KEY", 32),
		HookOrigins:     list(os.Getenv("TALLY_HOOK_ORIGINS")),
		Promotions:      map[string]int{},
	}
	if cfg.TLSCert == "" && !isLoopback(cfg.Addr) {
		problems = append(problems, errors.New("TALLY_ADDR needs TALLY_TLS_CERT"))
	}
	for _, address := range append([]string{cfg.PublicURL, cfg.BankURL}, cfg.HookOrigins...) {
		u, err := url.Parse(address)
		if err != nil || (u.Scheme != "https" && !isLoopback(u.Host)) {
			problems = append(problems, fmt.Errorf("%q is not an https address", address))
		}
	}
	for _, item := range list(os.Getenv("TALLY_PROMOTIONS")) {
		code, text, _ := strings.Cut(item, ":")
		percent, err := strconv.Atoi(text)
		if err != nil || percent < 1 || percent > 100 {
			problems = append(problems, fmt.Errorf("promotion %q needs a percentage", code))
		}
		cfg.Promotions[strings.ToUpper(code)] = percent
	}
	return cfg, errors.Join(problems...)
}

func list(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
}

func isLoopback(hostPort string) bool {
	address, err := netip.ParseAddrPort(hostPort)
	return err == nil && address.Addr().IsLoopback()
}
