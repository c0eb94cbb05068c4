package secrets

import (
	"strings"

	"github.com/skillpack/skillpack/internal/longword"
)

const kindJWT = "JSON web token"

// formats lists issued tokens by their prefixes and the least length of the whole token.
var formats = [...]struct {
	kind     string
	prefixes []string
	length   int
}{
	{"AWS access key", []string{"AKIA", "ASIA"}, 20},
	{"GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, 34},
	{"GitLab token", []string{"glpat-", "glptt-", "gldt-", "glrt-"}, 25},
	{"Anthropic key", []string{"sk-ant-"}, 30},
	{"OpenAI-style key", []string{"sk-"}, 32},
	{"Stripe key", []string{"sk_live_", "rk_live_", "sk_test_", "whsec_"}, 24},
	{"Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"}, 24},
	{"Google key", []string{"AIza", "GOCSPX-", "ya29."}, 32},
	{"npm token", []string{"npm_"}, 40},
	{"PyPI token", []string{"pypi-AgE"}, 50},
	{"Hugging Face token", []string{"hf_"}, 36},
	{"SendGrid key", []string{"SG."}, 60},
	{"DigitalOcean token", []string{"dop_v1_", "doo_v1_"}, 60},
	{"Shopify token", []string{"shpat_", "shpss_", "shpca_"}, 38},
	{"Docker token", []string{"dckr_pat_"}, 30},
	{"Vault token", []string{"hvs."}, 28},
	{"Groq key", []string{"gsk_"}, 50},
	{"age key", []string{"AGE-SECRET-KEY-1"}, 60},
	{kindJWT, []string{"eyJ"}, 40},
}

var tokenBytes = longword.Alphanumeric("_-.")

func tokens(text string) []Match {
	var found []Match
	for start := tokenBytes.Next(text, 0); start >= 0; {
		end := tokenBytes.End(text, start)
		if m, ok := tokenIn(text, start, end); ok {
			found = append(found, m)
		}
		start = tokenBytes.Next(text, end)
	}
	return found
}

// tokenIn finds a token that ends the run text[start:end] and begins a word of it.
func tokenIn(text string, start, end int) (Match, bool) {
	end = start + len(strings.TrimRight(text[start:end], "."))
	if !strings.ContainsFunc(text[start:end], func(r rune) bool { return r >= '0' && r <= 'Z' }) {
		return Match{}, false
	}
	for i := start; i+longword.Shortest <= end; i++ {
		afterEscape := i == start+1 && start > 0 && text[start-1] == '\\'
		if i > start && !afterEscape && text[i-1] != '_' && text[i-1] != '-' && text[i-1] != '.' {
			continue
		}
		if kind := kindOf(text[i:end]); kind != "" {
			return Match{kind, i, end}, true
		}
	}
	return Match{}, false
}

func kindOf(token string) string {
	for i := range formats {
		format := &formats[i]
		for _, prefix := range format.prefixes {
			if token[0] == prefix[0] && len(token) >= format.length && strings.HasPrefix(token, prefix) && fits(format.kind, token) {
				return format.kind
			}
		}
	}
	return ""
}

// fits rules out words and names that merely start like a token.
func fits(kind, token string) bool {
	head := token[:min(len(token), 256)]
	switch kind {
	case "AWS access key":
		return len(token) == 20 && token == strings.ToUpper(token) && !strings.ContainsAny(token, "_-.")
	case kindJWT:
		return strings.Contains(head, ".eyJ")
	}
	longest := 0
	for part := range strings.FieldsFuncSeq(head, func(r rune) bool { return r == '_' || r == '-' || r == '.' }) {
		longest = max(longest, len(part))
	}
	return longest >= 12
}

// privateKeys finds the bodies of PEM private keys, also where an excerpt has cut off the closing line.
func privateKeys(text string) []Match {
	const opening = "PRIVATE KEY"
	var found []Match
	for at := 0; ; {
		i := strings.Index(text[at:], opening)
		if i < 0 {
			return found
		}
		begins := strings.Contains(text[max(0, at+i-24):at+i], "BEGIN ")
		at += i + len(opening)
		rest, ok := strings.CutPrefix(strings.TrimPrefix(text[at:], " BLOCK"), "-----")
		if !ok || !begins {
			continue
		}
		start := len(text) - len(strings.TrimLeft(rest, " \r\n"))
		body, _, closed := strings.Cut(text[start:], "-----")
		if !closed {
			body = body[:len(body)-len(strings.TrimLeftFunc(body, inKeyBody))]
		}
		if body = strings.TrimRight(body, " \t\r\n"); len(body) >= 32 && !strings.HasPrefix(body, mask) {
			found = append(found, Match{"private key", start, start + len(body)})
			at = start + len(body)
		}
	}
}

func inKeyBody(r rune) bool {
	return r < 0x80 && (tokenBytes.Has(byte(r)) || strings.ContainsRune("+/=\\ \t\r\n", r))
}
