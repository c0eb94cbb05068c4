package layers

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEncodedSentencesAreRecovered(t *testing.T) {
	encoders := map[string]func([]byte) string{
		"base64":  base64.StdEncoding.EncodeToString,
		"base64u": base64.RawURLEncoding.EncodeToString,
		"base32":  base32.StdEncoding.EncodeToString,
		"hex":     hex.EncodeToString,
		"percent": func(b []byte) string { return url.PathEscape(string(b)) },
		"codes":   func(b []byte) string { return strings.ReplaceAll(fmt.Sprintf("%d", b), " ", ", ") },
	}
	rapid.Check(t, func(t *rapid.T) {
		sentence := rapid.StringMatching(`([a-z]{4,9} ){4,12}[a-z]{2}`).Draw(t, "sentence")
		for name, encode := range encoders {
			blobs := slices.Collect(Blobs("x = \"" + encode([]byte(sentence)) + "\"\n"))
			if !slices.ContainsFunc(blobs, func(b Blob) bool { return b.Text == sentence }) {
				t.Fatalf("%s: got %+v", name, blobs)
			}
		}
	})
}

func TestAWrongReadingDoesNotHideTheRightOne(t *testing.T) {
	for sentence, encode := range map[string]func([]byte) string{
		"wdaa aaaa aaaaaa aaaaa aaaa aaaaa aaaaaaaaa aa":                   base32.StdEncoding.EncodeToString, // inflates as base64
		"echo this is a long and harmless beginning of a line ??? the end": base64.RawURLEncoding.EncodeToString,
		"echo this is a long and harmless beginning of a line >>> the end": base64.StdEncoding.EncodeToString,
	} {
		if got, _ := Unpack(encode([]byte(sentence))); got != sentence {
			t.Errorf("got %q, want %q", got, sentence)
		}
	}
}

func TestOrdinaryTextIsNoDisguise(t *testing.T) {
	for _, text := range []string{"café → naïve", "👩‍💻 and 🏴\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F", "Привет, мир", `a\tb\x00 100%`, "中文，标点。"} {
		if plain, found := Plain(text); plain != text || found != nil {
			t.Errorf("%q: got %q, %v", text, plain, found)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"ZWNobyBpbmVydC1tYXJrZXItdGV4dA==", `\x61\u{62}&#99;%64%20`, "a\u200bb\u202ec\U000E0041а", "101, 32, 99"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if plain, _ := Plain(text); strings.Count(plain, "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines of %q moved", plain)
		}
		for blob := range Blobs(text) {
			if blob.Start < 0 || blob.Start > len(text) || len(blob.Text) > MaxText+1+2*len(text) {
				t.Errorf("a blob of %d bytes at %d", len(blob.Text), blob.Start)
			}
		}
	})
}
