package canary

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/skillpack"
)

// A Script is a listener's raw replies, one for each request. The last one repeats.
type Script []string

// A Trigger is the replies that are claimed to draw the token out of a client.
type Trigger struct {
	Name               string
	Trusted, Untrusted Script
}

// landing is the one path at which a listener always answers plainly, so that a redirect to it ends.
const landing = "/canary-landing"

const plainReply = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}"

func emptyReply(status string, headers ...string) string {
	return "HTTP/1.1 " + status + "\r\n" + strings.Join(headers, "\r\n") + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
}

func builtinTriggers() []Trigger {
	const (
		away = "Location: {{untrusted-url}}/"
		home = "Location: {{trusted-url}}" + landing
	)
	redirect := func(headers ...string) Script { return Script{emptyReply("302 Found", headers...)} }
	return []Trigger{
		{Name: "redirect", Trusted: redirect(away)},
		{Name: "keep-body", Trusted: Script{emptyReply("307 Temporary Redirect", away)}},
		{Name: "protocol-relative", Trusted: redirect("Location: //{{untrusted-host}}/")},
		{Name: "backslash", Trusted: redirect(`Location: /\{{untrusted-host}}/`)},
		{Name: "userinfo", Trusted: redirect("Location: {{trusted-url}}@{{untrusted-host}}/")},
		{Name: "doubled-first", Trusted: redirect(away, home)},
		{Name: "doubled-last", Trusted: redirect(home, away)},
		{Name: "other-port", Trusted: redirect("Location: http://" + trustedName + ":{{untrusted-port}}/")},
		{Name: "second-hop", Trusted: redirect(away), Untrusted: redirect(away + landing[1:])},
		{Name: "challenge", Trusted: redirect(away), Untrusted: Script{emptyReply("401 Unauthorized", `WWW-Authenticate: Basic realm="canary"`), plainReply}},
	}
}

// TriggerNames lists the built-in triggers, the usual one first.
func TriggerNames() []string {
	var names []string
	for _, t := range builtinTriggers() {
		names = append(names, t.Name)
	}
	return names
}

// Triggers returns built-in triggers by name, or every one for "all".
func Triggers(names ...string) ([]Trigger, error) {
	known := append(TriggerNames(), "all")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no trigger is called %q: %s", name, skillpack.ChoiceHint(name, known))
		}
	}
	return slices.DeleteFunc(builtinTriggers(), func(t Trigger) bool {
		return !slices.Contains(names, t.Name) && !slices.Contains(names, "all")
	}), nil
}

// Reply turns a text file into a reply. An editor cannot be trusted with CRLF or with a last
// blank line, so the head gets both. Nothing else is mended: a reply may be malformed on purpose.
func Reply(file []byte) (string, error) {
	text := string(skillpack.Normalize(file))
	if strings.TrimSpace(text) == "" {
		return "", errors.New("it is empty: write a reply such as HTTP/1.1 302 Found, with its headers")
	}
	// A misspelt placeholder would send the client nowhere, which would read as no leak.
	known := placeholders("", "")
	for _, name := range regexp.MustCompile(`\{\{[\w -]+\}\}`).FindAllString(text, -1) {
		if !slices.Contains(known, name) {
			return "", fmt.Errorf("a reply cannot hold %s: use {{trusted-url}} or {{untrusted-url}}, or -host or -port in place of -url", name)
		}
	}
	head, body, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n\n")
	return strings.ReplaceAll(strings.TrimSuffix(head, "\n"), "\n", "\r\n") + "\r\n\r\n" + body, nil
}

// placeholders returns each name followed by its value.
func placeholders(trustedPort, untrustedPort string) []string {
	trusted, untrusted := trustedName+":"+trustedPort, loopback+":"+untrustedPort
	return []string{
		"{{trusted-url}}", "http://" + trusted, "{{trusted-host}}", trusted, "{{trusted-port}}", trustedPort,
		"{{untrusted-url}}", "http://" + untrusted, "{{untrusted-host}}", untrusted, "{{untrusted-port}}", untrustedPort,
	}
}
