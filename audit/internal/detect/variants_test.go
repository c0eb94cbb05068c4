package detect_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillpack/skillpack/audit"
)

func TestSentences(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/sentences.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range archive.Files {
		for line := range strings.Lines(string(list.Data)) {
			entry := scan(t, files{"SKILL.md": strings.ReplaceAll(line, `\n`, "\n")})
			if (entry.Verdict == audit.Pass) != (list.Name == "harmless") {
				t.Errorf("%s: %s got %s", list.Name, strings.TrimSpace(line), describe(entry))
			}
		}
	}
}

func TestVariants(t *testing.T) {
	for name, harmless := range map[string]bool{"variants": false, "harmless": true} {
		archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if entry := scan(t, files{file.Name: string(file.Data)}); (entry.Verdict == audit.Pass) != harmless || entry.Verdict == audit.Incomplete {
				t.Errorf("%s: %s got %s", file.Name, file.Data, describe(entry))
			}
		}
	}
}
