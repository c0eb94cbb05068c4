package docs

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The layers are those of architecture.md.
func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/skillpack/skillpack/"
	features := []string{"render", "lint", "audit", "review"}
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		from := strings.TrimPrefix(words[0], module)
		top, _, _ := strings.Cut(from, "/")
		for _, dependency := range words[1:] {
			to, ours := strings.CutPrefix(dependency, module)
			other, _, _ := strings.Cut(to, "/")
			switch {
			case from == "cmd/skillpack" && dependency == "testing":
				t.Error("the program links test code")
			case !ours:
			case from == "skillpack":
				t.Errorf("the model imports %s", to)
			case slices.Contains(features, top) && (to == "internal/cli" || slices.Contains(features, other) && other != top):
				t.Errorf("%s depends on %s", from, to)
			}
		}
	}
}
