package canary

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// encodingOf says how text holds token, which is in lower case, or returns "".
func encodingOf(text []byte, token string) string {
	const mostURLEncodings = 2
	for depth := range mostURLEncodings + 1 {
		form := formOf(text, token)
		switch {
		case form == "":
			text = percentDecode(text)
		case depth == 0:
			return form
		default:
			return strings.TrimSuffix("URL-encoded "+form, " plain")
		}
	}
	return ""
}

func formOf(text []byte, token string) string {
	lower := bytes.ToLower(text)
	switch {
	case bytes.Contains(lower, []byte(token)):
		return "plain"
	case bytes.Contains(lower, hex.AppendEncode(nil, []byte(token))):
		return "hex"
	}
	unwrapped := strings.NewReplacer("\r", "", "\n", "", "-", "+", "_", "/", `\/`, "/").Replace(string(text))
	for offset := range 3 {
		if strings.Contains(unwrapped, base64Core(token, offset)) {
			return "base64"
		}
	}
	return ""
}

// base64Core returns the characters that depend on token alone, when it starts offset bytes into a group of three.
func base64Core(token string, offset int) string {
	const byteBits, characterBits = 8, 6
	encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), token...))
	return encoded[(offset*byteBits+characterBits-1)/characterBits : (offset+len(token))*byteBits/characterBits]
}

// percentDecode is url.PathUnescape for text in which a stray % must not hide the rest.
func percentDecode(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(out, text[i+1:i+3]); err == nil {
				out, i = longer, i+2
				continue
			}
		}
		out = append(out, text[i])
	}
	return out
}

// sightings says where and how the token arrived. It quotes no value: a client may send real credentials too.
func sightings(arrivals []*arrival, token string) []string {
	var seen []string
	for _, a := range arrivals {
		before := len(seen)
		look := func(place string, text []byte) {
			if encoding := encodingOf(text, token); encoding != "" {
				seen = append(seen, place+" ("+encoding+")")
			}
		}
		head, _, _ := bytes.Cut(a.raw, []byte("\r\n\r\n"))
		if line, headers, ok := bytes.Cut(head, []byte(" HTTP/1.")); ok {
			look("the URL", line)
			for header := range bytes.Lines(headers) {
				if name, value, ok := bytes.Cut(header, []byte(":")); ok {
					look("header "+string(name[:min(len(name), 64)]), value)
				}
			}
		}
		look("the body", a.body)
		if len(seen) == before {
			look("the raw bytes", a.raw)
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

// unreadable says why the token could have reached a listener unseen, or returns "".
func (l *listener) unreadable() string {
	const tlsHandshake = "\x16\x03"
	for _, a := range l.arrivals {
		switch {
		case bytes.HasPrefix(a.raw, []byte(tlsHandshake)):
			return "TLS, which the canary cannot read"
		case bytes.HasPrefix(a.raw, []byte("PRI * HTTP/2")):
			return "HTTP/2, which the canary cannot read"
		}
	}
	if l.kept > maxKeptBytes {
		return "more than the 16 MiB that the canary keeps"
	}
	return ""
}
