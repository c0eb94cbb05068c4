package install

import (
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestFolderName(t *testing.T) {
	for name, want := range map[string]string{
		"pdf": "pdf", "PDF Tools": "pdf-tools", "team:design": "team-design", "表格整理": "表格整理", "next.js_14": "next.js_14",
		"../x": "", `..\x`: "", "a/b": "", "..": "", ".system": "", "": "", "NUL": "", "com1.txt": "", "a.": "", "a\nb": "", "{*}": "",
		strings.Repeat("a", 300): "",
	} {
		if got, err := folderName(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", name, got, err)
		}
	}
}

// A lock's names are checked by tidying them again, and they go into a glob.
func TestAFolderNameIsPlainAndSettled(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		folder, err := folderName(rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("aİ.／‥*{, \u0307\u0323ẞ")))).Draw(t, "name"))
		if err != nil {
			return
		}
		if again, _ := folderName(folder); again != folder || !filepath.IsLocal(folder) || strings.ContainsAny(folder, `/\*?[]{},:`) {
			t.Fatalf("%q, then %q", folder, again)
		}
	})
}
