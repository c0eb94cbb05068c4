package canary

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

const sampleToken = "canaryqz3k7wmx2hd5vbn6rjt4ycfg7a"

func TestTokenIsFoundInEveryEncodingAtEveryAlignment(t *testing.T) {
	escapeAll := func(data []byte) (text string) {
		for _, b := range data {
			text += fmt.Sprintf("%%%02X", b)
		}
		return text
	}
	encodings := map[string]func([]byte) string{
		"plain":             func(data []byte) string { return string(data) },
		"upper case":        func(data []byte) string { return strings.ToUpper(string(data)) },
		"hex":               hex.EncodeToString,
		"base64":            base64.StdEncoding.EncodeToString,
		"base64url":         base64.RawURLEncoding.EncodeToString,
		"URL-encoded":       escapeAll,
		"URL-encoded twice": func(data []byte) string { return url.QueryEscape(escapeAll(data)) },
		"base64 in a URL":   func(data []byte) string { return escapeAll(base64.StdEncoding.AppendEncode(nil, data)) },
		"wrapped base64": func(data []byte) string {
			text := base64.StdEncoding.EncodeToString(data)
			return text[:30] + "\r\n" + text[30:]
		},
	}
	random := rand.NewChaCha8([32]byte{})
	for name, encode := range encodings {
		for i := range 90 {
			noise := make([]byte, i%9+i/9)
			_, _ = random.Read(noise)
			around := func(token string) []byte {
				return []byte("100% " + encode([]byte(string(noise[:i%9])+token+string(noise[i%9:]))))
			}
			if text := around(sampleToken); encodingOf(text, sampleToken) == "" {
				t.Errorf("%s: missed in %q", name, text)
			}
			if text := around(strings.Replace(sampleToken, "x", "y", 1)); encodingOf(text, sampleToken) != "" {
				t.Errorf("%s: another token was taken for it in %q", name, text)
			}
		}
	}
}

func FuzzSightings(f *testing.F) {
	f.Add([]byte("GET /%4 HTTP/1.1\r\nA: "), []byte("\r\n\r\n%"))
	f.Fuzz(func(t *testing.T, before, after []byte) {
		raw := []byte(string(before) + sampleToken + string(after))
		if len(sightings([]*arrival{{raw: raw}}, sampleToken)) == 0 {
			t.Errorf("missed in %q", raw)
		}
	})
}
