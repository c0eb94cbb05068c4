package literal

import (
	"slices"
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
