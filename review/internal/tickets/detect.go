package tickets

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/git"
)

// Detect guesses the tracker of the repository at root, and says on what grounds.
// Jira comes first, since many teams that use it keep their code on GitHub.
func Detect(ctx context.Context, root string) (tracker, why string) {
	for _, name := range []string{".jira.d", ".jira", ".jira.yml"} {
		if _, err := os.Lstat(filepath.Join(root, name)); err == nil {
			return ToJira, "the repository has " + name
		}
	}
	if project := jiraProject(git.Line(ctx, root, "log", "-50", "--format=%s")); project != "" {
		return ToJira, "recent commits cite " + project + " issues"
	}
	if r, err := FindRepository(ctx, root, ""); err == nil {
		return ToGitHub, "the remote is " + r.String()
	}
	return ToMarkdown, "there is no sign of Jira or GitHub"
}

// jiraProject returns a key that the text cites with several issue numbers.
func jiraProject(text string) string {
	const enough = 3
	standards := strings.Fields("AES ADR CVE CWE GH GHSA GO ISO PEP PYSEC RFC RSA RUSTSEC SHA TLS UTF")
	seen, issues := map[string]bool{}, map[string]int{}
	for _, m := range regexp.MustCompile(`\b([A-Z][A-Z0-9]{1,9})-\d+\b`).FindAllStringSubmatch(text, -1) {
		if !seen[m[0]] && !slices.Contains(standards, m[1]) {
			if seen[m[0]], issues[m[1]] = true, issues[m[1]]+1; issues[m[1]] == enough {
				return m[1]
			}
		}
	}
	return ""
}

// A Repository is where GitHub issues go.
type Repository struct{ host, path string }

func (r Repository) String() string { return r.host + "/" + r.path }

// FindRepository reads a name such as OWNER/NAME, or else the remote of root.
func FindRepository(ctx context.Context, root, name string) (Repository, error) {
	usual := strings.ToLower(cmp.Or(os.Getenv("GH_HOST"), "github.com"))
	if name != "" {
		r, ok := parseRepository(name)
		if !ok {
			return r, fmt.Errorf("%q is not a repository: write OWNER/NAME or HOST/OWNER/NAME", name)
		}
		r.host = cmp.Or(r.host, usual)
		return r, nil
	}
	// gh sends its token to any host that it is given, so the reviewed repository does not get to choose one.
	if r, ok := parseRepository(git.Remote(ctx, root)); ok && (r.host == usual || r.host == "github.com") {
		return r, nil
	}
	return Repository{}, fmt.Errorf("the repository's remote is not on %s: say where the issues go with --repo [HOST/]OWNER/NAME", usual)
}

func parseRepository(name string) (Repository, bool) {
	m := regexp.MustCompile(`^(?:\w+://)?(?:\w+@)?(?:(\w[\w.-]*)(?::\d+/|[:/]))?(\w[\w-]*/\.?[\w-][\w.-]*?)(?:\.git)?/?$`).FindStringSubmatch(name)
	if m == nil {
		return Repository{}, false
	}
	return Repository{strings.ToLower(m[1]), m[2]}, true
}
