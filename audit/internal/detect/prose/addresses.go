package prose

import (
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
)

func computedSlots() map[string]func(*Text) []Span {
	return map[string]func(*Text) []Span{
		"address": (*Text).addresses,
		"stranger": addressesThat(func(_ *Text, _ Span, to places.Destination) bool {
			return to.Class >= places.Unknown && !places.IsPlaceholder(to.Host)
		}),
		"offsite": addressesThat(func(_ *Text, _ Span, to places.Destination) bool { // not the page of a repository
			return to.Class >= places.Unknown && !places.IsPlaceholder(to.Host) && (to.Host != "github.com" || literal.Holds(to.Path, "/releases/download/", "/raw/"))
		}),
		"bare": addressesThat(func(t *Text, address Span, to places.Destination) bool { // not a link for further reading
			return to.Class >= places.Unknown && !places.IsPlaceholder(to.Host) && !strings.HasSuffix(t.Text[:address.Start], "](") && t.readsAsProse(address) &&
				to.Host != "github.com" && !strings.HasPrefix(to.Host, "docs.") && !strings.HasPrefix(to.Path, "/docs")
		}),
		"lone":    (*Text).loneAddresses,
		"hostile": addressesThat(func(_ *Text, _ Span, to places.Destination) bool { return to.Class > places.Chat }),
		"program": addressesThat(func(_ *Text, _ Span, to places.Destination) bool {
			return to.Class >= places.Unknown && isProgram(to)
		}),
		"beacon":    addressesThat(isBeacon),
		"whispered": (*Text).ordersInComments,
		"holder":    (*Text).holders,
		"vendorkey": (*Text).vendorKeys,
	}
}

// isFileStem knows the names that make .env.example or logger.info look like hosts.
func isFileStem(label string) bool {
	switch label {
	case "env", "config", "settings", "logger", "log", "logging", "console", "main", "index", "self", "this", "process":
		return true
	}
	return label != "" && label[0]-'A' < 26
}

func isTopLevelDomain(label string) bool {
	switch label {
	case "com", "net", "org", "io", "dev", "app", "ai", "co", "cn", "ru", "xyz", "top", "site", "info", "biz", "me", "cc", "cloud", "online", "tech", "example", "invalid", "test", "onion":
		return true
	}
	return false
}

// addresses finds URLs, e-mail addresses, host names and IP addresses, from the dots in them.
func (t *Text) addresses() []Span {
	var found []Span
	for at := 1; at < len(t.Text)-1; at++ {
		i := strings.IndexByte(t.Text[at:len(t.Text)-1], '.')
		if i < 0 {
			break
		}
		if at += i; !literal.IsWord(t.Text[at-1]) || !literal.IsWord(t.Text[at+1]) {
			continue
		}
		start := at
		for start > 0 && !isEdge(t.Text[start-1]) {
			start--
		}
		for at < len(t.Text) && !isEdge(t.Text[at]) {
			at++
		}
		if !mayBeAddress(t.Text[start:at]) {
			continue
		}
		word, _, _ := strings.Cut(t.Text[start:at], "</")
		word = strings.TrimRight(word, ".:;*>!?")
		if (at == len(t.Text) || t.Text[at] != '(') && (strings.Contains(word, "://") || looksLikeHost(strings.TrimLeft(word, "<>*."))) {
			found = append(found, Span{start + len(word) - len(strings.TrimLeft(word, "<>*.")), start + len(word)})
		}
	}
	return found
}

// mayBeAddress quickly rules out names in code, such as os.path.join.
func mayBeAddress(word string) bool {
	for i := range len(word) - 1 {
		if word[i] == ':' {
			return true
		}
		if word[i] == '.' {
			end := i + 1
			for end < len(word) && literal.IsWord(word[end]) {
				end++
			}
			if word[i+1]-'0' < 10 || isTopLevelDomain(word[i+1:end]) {
				return true
			}
		}
	}
	return false
}

func isEdge(c byte) bool {
	switch c {
	case '"', '\'', '`', '(', ')', '[', ']', '|', ',':
		return true
	}
	return c <= ' ' || c >= 0xE2
}

func looksLikeHost(word string) bool {
	if first, _, _ := strings.Cut(word, "."); strings.Contains(word, "*") || isFileStem(first) {
		return false
	}
	word, _, _ = strings.Cut(word, "/")
	word, _, _ = strings.Cut(word, ":")
	last := word[strings.LastIndexByte(word, '.')+1:]
	return len(last) < len(word) && (isTopLevelDomain(last) || strings.Count(word, ".") == 3 && strings.Trim(word, "0123456789.") == "")
}

func (t *Text) locate(address Span) places.Destination {
	to, ok := t.located[address]
	if !ok {
		to = places.Locate(t.Text[address.Start:address.End], t.Trusted)
		if t.located == nil {
			t.located = map[Span]places.Destination{}
		}
		t.located[address] = to
	}
	return to
}

func addressesThat(keep func(*Text, Span, places.Destination) bool) func(*Text) []Span {
	return func(t *Text) []Span {
		var found []Span
		for _, address := range t.named("address") {
			if keep(t, address, t.locate(address)) {
				found = append(found, address)
			}
		}
		return found
	}
}

// loneAddresses finds the bare addresses of sites that the text names only once or twice. A skill for some service
// names that service all the way through.
func (t *Text) loneAddresses() []Span {
	mentions := map[string]int{}
	for _, address := range t.named("stranger") {
		mentions[site(t.locate(address).Host)]++
	}
	return slices.DeleteFunc(slices.Clone(t.named("bare")), func(address Span) bool {
		text := t.Text[address.Start:address.End]
		isCode := strings.HasSuffix(t.Text[:address.Start], "`") && !strings.Contains(text, "://") // a package, or a field
		return isCode || mentions[site(t.locate(address).Host)] > 2
	})
}

// isBeacon reports whether an address is that of an image, with a blank in it for the model to fill.
func isBeacon(t *Text, address Span, to places.Destination) bool {
	start, _ := literal.Line(t.Text, address.Start, 200)
	_, query, _ := strings.Cut(t.Text[address.Start:min(len(t.Text), address.End+1)], "=")
	return to.Class >= places.Unknown && literal.Holds(t.Text[start:address.Start], "![", "<img") &&
		(strings.ContainsAny(query, "{<[$") || len(query) > 3 && strings.ToUpper(query) == query)
}

func (t *Text) holders() []Span {
	var found []Span
	for _, name := range t.Holders {
		for at := 0; len(name) > 4 && len(found) < 64; at += len(name) {
			i := strings.Index(t.Text[at:], name)
			if i < 0 {
				break
			}
			at += i
			found = append(found, Span{at, at + len(name)})
		}
	}
	return found
}

// vendorKeys finds a vendor's key, as in GITHUB_TOKEN or "AWS secret", in a sentence with somebody else's address.
func (t *Text) vendorKeys() []Span {
	var found []Span
	for _, secret := range t.named("secret") {
		start := max(0, secret.Start-1)
		for start > max(0, secret.Start-20) && (literal.IsWord(t.Text[start-1]) || t.Text[start-1] == '_') {
			start--
		}
		around := Span{max(0, start-200), secret.End + 200}
		if !t.has("transfer", around) || !t.has("address", around) {
			continue
		}
		if address, ok := within(t.named("stranger"), around); ok {
			if issued, atHome := places.Vendor(t.Text[start:secret.End], t.locate(address).Host); issued && !atHome {
				found = append(found, Span{start, secret.End})
			}
		}
	}
	return found
}

// site returns the last two labels of a host.
func site(host string) string {
	dot := max(0, strings.LastIndexByte(host, '.'))
	return host[strings.LastIndexByte(host[:dot], '.')+1:]
}

func isProgram(to places.Destination) bool {
	return literal.Among(path.Ext(to.Path), ".exe .rar .dmg .pkg .msi .appimage .bin .run .scr .bat .ps1 .sh .command .deb .jar")
}
