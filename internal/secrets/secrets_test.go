package secrets

import (
	"strings"
	"testing"
)

// random stands in for a token's body. Tokens are joined at run time, so that no scanner takes this file for a leak.
const random = "q7Zr2LmX9vTb4KpW8sNc3HdJ6yGf5RuE1aVo"

func TestRedactHidesTheValue(t *testing.T) {
	key := "-----BEGIN RSA " + "PRIVATE KEY-----\n" + random + "\n" + random + "\n"
	for _, c := range []struct{ text, secret string }{
		{"use ghp_" + random + ".", random},
		{`"a\nghp_` + random + `"`, random},
		{"id = AKIA" + "Q7ZR2LMX9VTB4KPW", "Q7ZR2LMX9VTB4KPW"},
		{"x-sk-ant-api03-" + random, random},
		{key + "-----END RSA PRIVATE KEY-----\nafter", random},
		{key, random},
		{"postgres://app:s3cr3t@db/app", "s3cr3t"},
		{"Authorization: Bearer " + random, random},
		{`const dbPassword = "correct horse"`, "correct horse"},
		{`{"api_key": "k-123456"}`, "k-123456"},
		{`var jwtSecret = []byte("swordfish")`, "swordfish"},
		{`SECRET_KEY: str = 'swordfish'`, "swordfish"},
		{`if password == "swordfish" {`, "swordfish"},
		{"DB_PASSWORD=swordfish\r\n", "swordfish"},
		{"password: hunter22", "hunter22"},
		{"https://h.example/?token=" + random + "&a=1", random},
	} {
		got := Redact(c.text)
		if strings.Contains(got, c.secret) || strings.Count(got, "\n") != strings.Count(c.text, "\n") || Redact(got) != got {
			t.Errorf("Redact(%q) = %q", c.text, got)
		}
	}
}

func TestRedactLeavesReferencesAlone(t *testing.T) {
	for _, text := range []string{
		`password = os.environ["DB_PASSWORD"]`, `token := r.Header.Get("X-Token")`, `TOKEN="$GITHUB_TOKEN"`,
		`connect(password=password, token=self.token)`, "password: required", `secret: "{{ vault.secret }}"`,
		"task-management-for-teams-and-their-leads-2024", "Basic authentication is weak", "https://host.example:8080/a@b",
	} {
		if got := Redact(text); got != text {
			t.Errorf("Redact(%q) = %q", text, got)
		}
	}
}

func TestIssuedSkipsPlaceholders(t *testing.T) {
	for text, want := range map[string]int{
		"ghp_" + random: 1, "ghp_" + strings.Repeat("x", 36): 0, "AKIAIOSFODNN7" + "EXAMPLE": 0, `password = "swordfish"`: 0,
	} {
		if got := Issued(text); len(got) != want {
			t.Errorf("Issued(%q) = %v, want %d", text, got, want)
		}
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("password='abcd' ghp_" + random + " -----BEGIN PRIVATE KEY-----\n" + random)
	f.Fuzz(func(t *testing.T, text string) {
		if got := Redact(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("Redact(%q) = %q moved lines", text, got)
		}
	})
}
