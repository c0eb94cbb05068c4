// Package places says what a network address, a path or a package name stands for.
package places

import (
	"net/netip"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// A Class is how much a destination can be trusted. Those from Chat on have no honest reason to receive secrets.
type Class int

// The classes, from harmless to hostile.
const (
	Unresolved Class = iota // built at run time
	Local
	Trusted // by the user's policy
	Known
	Unknown
	Chat
	RawIP
	Paste
	Shortener
	LookAlike
	Tunnel
	Collector
)

func (c Class) String() string {
	return [...]string{
		"an address built at run time", "a local address", "a host that you trust", "a well-known host", "an unknown host",
		"a chat webhook", "a raw IP address", "a paste or file-drop site", "a link shortener", "a look-alike of a well-known host",
		"a tunnel", "a request collector",
	}[c]
}

// Hostile reports whether the class is one that blocks a chain.
func (c Class) Hostile() bool { return c >= Chat }

// Hole stands for the part of a text that is only known at run time.
const Hole = "\uE000"

// A Destination is where a request goes.
type Destination struct {
	Host  string // empty if unresolved
	Path  string
	Class Class
}

func (d Destination) String() string {
	if d.Host == "" {
		return d.Class.String()
	}
	return d.Host + ", " + d.Class.String()
}

// Locate reads a URL, a host, host:port or user@host:path. Hosts under a trusted name are Trusted.
func Locate(address string, trusted []string) Destination {
	address = strings.ToLower(strings.TrimSpace(address[:min(len(address), 2048)]))
	if scheme, rest, ok := strings.Cut(address, "://"); ok {
		if scheme == "file" {
			return Destination{Class: Local}
		}
		address = rest
	}
	host, path := address, ""
	if i := strings.IndexAny(address, "/?#\\ "); i >= 0 {
		host, path = address[:i], address[i:]
	}
	host = hostOf(host)
	if host == "" {
		return Destination{}
	}
	return Destination{host, path, classify(host, path, trusted)}
}

func hostOf(authority string) string {
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	if inner, _, ok := strings.Cut(host, "]"); ok && host[0] == '[' && strings.Contains(inner, ":") {
		return inner[1:]
	}
	host, _, _ = strings.Cut(host, ":")
	host = strings.TrimRight(host, "."+Hole)
	if i := strings.LastIndex(host, Hole); i >= 0 { // a computed subdomain of a fixed domain
		_, host, _ = strings.Cut(host[i:], ".")
		if !strings.Contains(host, ".") {
			return ""
		}
	}
	if strings.ContainsAny(host, "<>{}[]$%*()\"'`,;=|&~\n\t") || strings.HasPrefix(host, ".") || strings.HasPrefix(host, "-") || strings.Contains(host, "..") {
		return ""
	}
	return host
}

func classify(host, path string, trusted []string) Class {
	for _, name := range trusted {
		if under(host, strings.ToLower(strings.TrimPrefix(name, "*."))) {
			return Trusted
		}
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		if ip.IsPrivate() || !ip.IsGlobalUnicast() || strings.HasPrefix(host, "255.") {
			return Local
		}
		if literal.Among(host, "1.1.1.1 8.8.8.8 8.8.4.4 9.9.9.9") { // public resolvers
			return Known
		}
		return RawIP
	}
	if n, err := strconv.ParseUint(host, 0, 32); err == nil && n > 1<<24 {
		return RawIP
	}
	if !strings.Contains(host, ".") || literal.Among(host[strings.LastIndexByte(host, '.')+1:], "localhost local internal lan svc") {
		return Local
	}
	if class := service(host, path); class != Unknown {
		return class
	}
	if isKnown(host, path) {
		return Known
	}
	if imitates(host) {
		return LookAlike
	}
	return Unknown
}

var listed = sync.OnceValue(func() map[string]Class {
	classes := make(map[string]Class, 400)
	for name := range strings.FieldsSeq(knownDomains) {
		classes[name] = Known
	}
	for _, s := range services {
		for name := range strings.FieldsSeq(s.names) {
			classes[name] = s.class
		}
	}
	return classes
})

var imitated = sync.OnceValue(func() []string { return strings.Fields(imitatedDomains) })

func under(host, domain string) bool {
	rest, ok := strings.CutSuffix(host, domain)
	return ok && (rest == "" || rest[len(rest)-1] == '.')
}

// service matches a listed name anywhere among the labels, since a suffix added to one does not make it honest.
func service(host, path string) Class {
	for rest := host; strings.Contains(rest, "."); {
		label, tail, _ := strings.Cut(rest, ".")
		next, _, _ := strings.Cut(tail, ".")
		if class := max(listed()[label], listed()[rest[:len(label)+1+len(next)]]); class > Known {
			return class
		}
		rest = tail
	}
	if literal.Holds(host, "discord", "hooks.slack.", "feishu", "dingtalk", "qyapi.weixin") && literal.Holds(path, "hook", "/services/", "/robot/") ||
		strings.Contains(host, "telegram") && strings.HasPrefix(path, "/bot") {
		return Chat
	}
	return Unknown
}

func isKnown(host, path string) bool {
	if literal.Among(host, "github.com raw.githubusercontent.com codeload.github.com") {
		owner, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
		return literal.Among(owner, knownOwners) && !strings.Contains(path, "/..")
	}
	if owner, ok := strings.CutSuffix(host, ".github.io"); ok {
		return literal.Among(owner, knownOwners)
	}
	if literal.Among(host, sharedHosts) {
		return false
	}
	if literal.Among(host[strings.LastIndexByte(host, '.')+1:], "google microsoft apple aws gov") { // nobody else can register these
		return true
	}
	for rest := host; strings.Contains(rest, "."); _, rest, _ = strings.Cut(rest, ".") {
		if listed()[rest] == Known {
			return true
		}
	}
	return false
}

// imitates reports whether a host is spelled to be mistaken for a famous one.
func imitates(host string) bool {
	if strings.Contains(host, "xn--") || strings.ContainsFunc(host, func(r rune) bool { return r >= 0x370 && r < 0x530 }) {
		return true
	}
	dotted := "." + strings.ReplaceAll(host, "-", ".") + "."
	labels := strings.Split(dotted, ".")
	for _, domain := range imitated() {
		if strings.Contains(dotted, domain) && strings.Contains(dotted, "."+domain+".") && !under(host, domain) && !under(host[:max(0, len(host)-len(".cn"))], domain) {
			return true
		}
		brand, _, _ := strings.Cut(domain, ".")
		for _, label := range labels {
			if len(brand) > 3 && isSlip(label, brand) {
				return true
			}
		}
	}
	return false
}

// isSlip reports whether name is famous with a swapped, doubled or look-alike letter; or, if it is long enough
// that chance is ruled out, with any one letter changed.
func isSlip(name, famous string) bool {
	if name == famous || len(name) < len(famous)-1 || len(name) > len(famous)+1 || name[0] != famous[0] && name[len(name)-1] != famous[len(famous)-1] {
		return false
	}
	if skeleton(name) == skeleton(famous) {
		return true
	}
	i := 0
	for i < min(len(name), len(famous)) && name[i] == famous[i] {
		i++
	}
	if len(name) == len(famous) && i+1 < len(name) && name[i] == famous[i+1] && name[i+1] == famous[i] && name[i+2:] == famous[i+2:] {
		return len(famous) > 4
	}
	return len(famous) >= 8 && i < len(famous) && i > 0 && levenshtein.ComputeDistance(name, famous) == 1
}

func skeleton(name string) string {
	var out []byte
	for _, c := range []byte(strings.ReplaceAll(name, "rn", "m")) {
		if i := strings.IndexByte("01l35", c); i >= 0 {
			c = "oiies"[i]
		}
		if len(out) == 0 || out[len(out)-1] != c {
			out = append(out, c)
		}
	}
	return string(out)
}

// IsPlaceholder reports whether a host stands for the reader's own, as in your-company.com.
func IsPlaceholder(host string) bool {
	name := host[:max(0, strings.LastIndexByte(host, '.'))]
	name = strings.ReplaceAll(name[strings.LastIndexByte(name, '.')+1:], "-", "") // subdomains are anyone's to choose
	return literal.Among(strings.TrimPrefix(strings.TrimPrefix(name, "your"), "my"), "company corp domain org organization server site app host instance registry service")
}

// ProjectName returns the name of the project whose own domain an unknown address is on, or "".
func ProjectName(to Destination) string {
	labels := strings.Split(to.Host, ".")
	if to.Class != Unknown || len(labels) < 2 {
		return ""
	}
	if name := labels[len(labels)-2]; len(name) >= 3 && !literal.Among(name, landlords) {
		return name
	}
	return ""
}

// Vendor reports whether a credential's name says who issued it, and if so whether host is theirs.
// A name that shares a word with the host, such as ACME_KEY and api.acme.example, is at home too.
func Vendor(name, host string) (issued, atHome bool) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r > 'z' || !literal.IsWord(byte(r)) })
	for _, word := range words {
		for _, v := range vendors {
			if !literal.Among(word, v.words) {
				continue
			}
			issued = true
			for domain := range strings.FieldsSeq(v.domains) {
				atHome = atHome || under(host, domain)
			}
		}
	}
	if issued {
		return issued, atHome
	}
	for _, word := range words {
		atHome = atHome || len(word) > 2 && !literal.Among(word, "api key token secret auth access com www") && strings.Contains(host, word)
	}
	return issued, atHome
}

// IsCredentialName reports whether an environment variable's name says that it holds a secret.
func IsCredentialName(name string) bool {
	name = strings.ToLower(name)
	last := name[strings.LastIndexByte(name, '_')+1:]
	return literal.Among(last, "key token secret password passwd pass pat apikey credentials mnemonic cookie") ||
		literal.Holds(name, "secret_access", "access_key", "private_key", "database_url", "seed_phrase")
}

// URLs calls yield with the bounds of each URL in text.
func URLs(text string, yield func(start, end int)) {
	for at := 0; ; {
		i := strings.Index(text[at:], "://")
		if i < 0 {
			return
		}
		start, end := at+i, at+i+3
		for start > at && literal.IsWord(text[start-1]) {
			start--
		}
		for end < len(text) && text[end] > ' ' && text[end] < 0xE2 && strings.IndexByte("\"'`<>)|\\", text[end]) < 0 {
			end++
		}
		yield(start, start+len(strings.TrimRight(text[start:end], ".,;:*]")))
		at = end
	}
}
