package literal

import (
	"slices"
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	m := New(Group{Phrases: "upload+|copy+|the user|the usual host|rm -*|.ssh|don't|私钥"})
	for text, want := range map[string][]string{
		"Uploading copies":          {"Uploading", "copies"},
		"uploader reupload":         nil,
		"THE\n  **user** the users": {"THE\n  **user"},
		"the_usual-host":            {"the_usual-host"},
		"rm  -rf; rm x":             {"rm  -"},
		"~/.ssh ssh":                {".ssh"},
		"Don’t":                     {"Don’t"},
		"读取私钥":                      {"私钥"},
	} {
		var got []string
		for _, hit := range m.Append(nil, text, 10) {
			got = append(got, text[hit.Start:hit.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPhrasesAreFoundAtEveryPlaceInAWindow(t *testing.T) {
	m := New(Group{Phrases: "a|upload|credentials|tar c*|is a key|私钥"})
	for _, phrase := range []string{"a", "Upload", "credentials", "tar c", "is a key", "私钥"} {
		for at := 1; at < 3*stride; at++ {
			for _, tail := range []string{"", ", and é"} {
				text := strings.Repeat("x", at-1) + " " + phrase + tail
				if hits := m.Append(nil, text, 10); len(hits) == 0 || hits[0] != (Hit{Start: at, End: at + len(phrase)}) {
					t.Fatalf("%q: got %v", text, hits)
				}
			}
		}
	}
	for at := 1; at < 3*stride; at++ {
		if hits := m.Append(nil, strings.Repeat("x", at)+"upload", 10); hits != nil {
			t.Fatalf("the end of a word of %d letters gave %v", at, hits)
		}
	}
}
