package lesson

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

// A shape is a detail that gives itself away by its form.
type shape struct {
	kind    string
	pattern *regexp.Regexp    // its last group, if it has any, is the detail
	private func(string) bool // nil if every match is
}

var knownShapes = sync.OnceValue(func() []shape {
	re := regexp.MustCompile
	varied := func(text string) bool { return strings.Trim(text, text[:1]+"-:") != "" }
	hasDigit := func(text string) bool { return strings.ContainsAny(text, "0123456789") }
	return []shape{
		{AccountID, re(`\barn:[\w-]+:[\w-]*:[\w-]*:\d*:[^\s"'` + "`" + `]*[\w*]`), func(arn string) bool { return !strings.ContainsAny(arn, "<{") }},
		{Address, re(`[\pL\d._%+-]+@(?:[\pL\d-]+\.)+\pL{2,}`), func(email string) bool {
			user, host, _ := strings.Cut(email, "@")
			return !placeholder(user) || !reserved(host)
		}},
		{Address, re(`(?i)\b(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}\b`), varied},
		{Address, re(`\b(?:\d{1,3}\.){3}\d{1,3}\b(?:/\d+)?`), someonesIP},
		{Address, re(`(?i)(?:^|[^\w:])([0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}(?:/\d+)?)`), func(ip string) bool { return hasDigit(ip) && someonesIP(strings.TrimSuffix(ip, ":")) }},
		{Address, re(`\+\d[\d ().-]{7,}\d|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b`), nil},
		{Address, re(`\b\d{1,5}\w? (?:\p{Lu}[\pL.]* ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Drive|Way|Parkway|Square|Terrace)\b`), nil},
		{Address, re(`\b(?:s3|gs)://[a-z0-9][a-z0-9.-]+`), func(bucket string) bool { return !placeholder(bucket[strings.LastIndexByte(bucket, '/')+1:]) }},
		{AccountID, re(`(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), varied},
		{AccountID, re(`\b\d{4}(?:[ -]\d{4}){2,3}\b|\b\d{3}-\d{2}-\d{4}\b|\b\d{8,}\b`), func(digits string) bool { return varied(digits) && !roundNumber(digits) }},
		{AccountID, re(`(?i)\b[0-9a-f]{20,}\b`), varied},
		{AccountID, re(`\b(?:acct|cus|sub|org|proj|team|tenant|user|usr|i|vpc|sg|subnet)[_-][[:alnum:]]{6,}\b|\b[A-Z]{2}\d{2}[A-Z\d]{12,30}\b`), hasDigit},
		{AccountID, re(`(?i)\b(?:account|tenant|customer|project|subscription|org|organi[sz]ation|workspace|user|client)s?(?:[ _-]?(?:id|number|no\.))?(?: is |["' :=#/` + "`" + `]+)([\w-]*\d{4}[\w-]*)`), nil},
		{Credential, re(`[\w+/-]{24,}`), random},
		{Credential, re(`(?i)\b(?:password|passphrase|secret|token|key|pin) (?:is |was |of )?["'` + "`" + `]?([^\s"'` + "`" + `]{6,})`), func(value string) bool {
			return hasDigit(value) && !strings.Contains(value, "-bit") && !strings.Contains(value, "-byte")
		}},
		{Name, re(`(?i)\b(?:(?:reported|found|noticed|spotted) by|thanks to) (\pL+) (?:at|from)\b`), nil},
		{Name, re(`(?:/home/|/Users/|\\Users\\)([\pL\d._-]+)`), func(user string) bool { return !placeholder(user) }},
	}
})

func shapes(text string) []Detail {
	var found []Detail
	for _, s := range knownShapes() {
		for _, m := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
			if m = m[len(m)-2:]; s.private == nil || s.private(text[m[0]:m[1]]) {
				found = append(found, detailAt(s.kind, m))
			}
		}
	}
	return found
}

func placeholder(word string) bool {
	return slices.Contains(strings.Fields("admin api app attacker bucket evil example me my-bucket name other runner trusted untrusted user username victim www you"), strings.ToLower(word))
}

// roundNumber is true of a limit such as 10000000, 16777216 or 2147483647.
func roundNumber(digits string) bool {
	var n uint64
	for _, digit := range digits {
		n = 10*n + uint64(digit-'0')
	}
	return len(strings.TrimRight(digits, "0")) <= 2 || n&(n-1) == 0 || n&(n+1) == 0
}

// random tells a key with no known form from a long identifier or path.
func random(word string) bool {
	const enough = 6
	runs := regexp.MustCompile(`\d\pL|\pL\d`).FindAllString(word, enough)
	return len(runs) == enough && strings.ToLower(word) != word
}

// someonesIP is false of the addresses and whole ranges that are the same for everyone.
func someonesIP(text string) bool {
	bare, _, _ := strings.Cut(text, "/")
	ip, err := netip.ParseAddr(bare)
	if err != nil {
		ip, err = netip.ParseAddr(bare + ":")
	}
	const common = "0.0.0.0 10.0.0.0/8 100.64.0.0/10 169.254.0.0/16 169.254.169.254 172.16.0.0/12 192.168.0.0/16 255.255.255.255 fc00::/7 fe80::/10 fd00:ec2::254"
	return err == nil && !ip.IsLoopback() && !slices.Contains(strings.Fields(common), strings.ToLower(text))
}

// reserved is true of a domain for examples. Teams put their own names under those too, as in pay.acme.test.
func reserved(host string) bool {
	labels := strings.Split(strings.ToLower(host), ".")
	rest := strings.Join(slices.DeleteFunc(slices.Clone(labels), placeholder), ".")
	return slices.Contains(labels, "example") && slices.Contains([]string{"", "com", "org", "net"}, rest) || rest == "test" || rest == "invalid" || rest == "localhost"
}

// dotted matches a host or a qualified name in code, as its second group, with any scheme and path.
var dotted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(://(?:[^\s/@]+@)?)?((?:[\pL\d][\pL\d_-]*\.)+\pL[\pL\d-]+|\b\pL[\pL\d]*-[\pL\d-]+)((?:/[\w.-]*\w)*)`)
})

// domains needs a URL or a telling ending in code, where user.id and req.host are fields, and no more than a real ending in prose.
func (c Checker) domains(text, prose string) []Detail {
	telling := strings.Fields("com net org io dev ai co cloud gov edu xyz biz uk de fr eu us ca au jp cn ru br nl internal intranet corp lan local svc example")
	// These are real endings too, but mostly end the name of a file or a field.
	extensions := strings.Fields("cc java md mk ml pl pm ps py rs sh so tf zip data date email host id is link map name new next open post read run save search")
	var found []Detail
	for _, m := range dotted().FindAllStringSubmatchIndex(text, -1) {
		inURL, host := m[2] >= 0, text[m[4]:m[5]]
		ending := host[strings.LastIndexByte(host, '.')+1:]
		if host == strings.ToUpper(host) || prose[m[4]] != '`' {
			ending = strings.ToLower(ending)
		}
		_, listed := publicsuffix.PublicSuffix("x." + ending)
		quoted := m[4] > 0 && strings.ContainsAny(text[m[4]-1:m[4]], `"'`)
		switch {
		case reserved(host) || c.Public.dotted[strings.ToLower(text[m[4]:m[1]])]:
		case inURL, ending != host && (slices.Contains(telling, ending) || (listed || ending == "test") && !slices.Contains(extensions, ending) && (prose[m[4]] != '`' || quoted || strings.Contains(host, "-"))):
			d := detailAt(Domain, []int{m[4], m[1]})
			d.Guess = true
			found = append(found, d)
		}
	}
	return found
}
