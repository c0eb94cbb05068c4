package skillpack

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestLocateAndOffsetAreInverses(t *testing.T) {
	testenv.Property(t, func(r *rapid.T) {
		pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "é", "語", "\n", "\r\n", strings.Repeat("é", 70)}), 1, 20).Draw(r, "pieces")
		before := strings.Join(pieces[:rapid.IntRange(0, len(pieces)).Draw(r, "cut")], "")
		text := NewText("f", []byte(strings.Join(pieces, "")))
		at := text.Locate(len(before), len(text.Data))
		if at.Line != strings.Count(before, "\n")+1 || text.Offset(at.Line, at.Column) != len(before) {
			r.Fatalf("offset %d is at %v", len(before), at)
		}
		if excerpt := at.Excerpt.String(); !utf8.ValidString(excerpt) || strings.ContainsAny(excerpt, "\r\n") {
			r.Fatalf("excerpt %q", excerpt)
		}
	})
}

func TestNormalize(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "é\r", "\ufeffé\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if got := string(Normalize([]byte(saved))); got != "é\n" {
			t.Errorf("%q gives %q", saved, got)
		}
	}
	if at := NotText(Normalize([]byte("caf\xe9"))); at != 3 {
		t.Errorf("Latin-1 is found at %d", at)
	}
}

func TestSplitFrontmatter(t *testing.T) {
	text := "--- \r\na: |\r\n  ---\r\n---\r\nbody"
	found, err := SplitFrontmatter([]byte(text))
	if err != nil || text[found.Start:found.End] != "a: |\r\n  ---\r\n" || text[found.Body:] != "body" {
		t.Errorf("%+v, %v", found, err)
	}
	for text, want := range map[string]error{
		"": ErrNoFrontmatter, "a\n---\n": ErrNoFrontmatter, "---\na: 1\n": ErrUnclosedFrontmatter,
		"---\n" + strings.Repeat("a\n", MaxFrontmatterBytes) + "---\n": ErrHugeFrontmatter,
	} {
		if _, err := SplitFrontmatter([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestSuggest(t *testing.T) {
	for word, want := range map[string]string{"Allowed_Tools": "allowed-tools", "nme": "name", "tags": "", "": ""} {
		if got := Suggest(word, []string{"name", "allowed-tools"}); got != want {
			t.Errorf("%q: %q", word, got)
		}
	}
}
