package profile

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// Git is what the history says.
type Git struct {
	Head            string   `json:"head"`
	Branch          string   `json:"branch,omitempty"` // empty on a detached head
	Remote          string   `json:"remote,omitempty"` // without credentials
	SecurityCommits []Commit `json:"security_commits,omitempty"`
}

// A Commit is a recent change whose message speaks of security. Its files' siblings may still need the same fix.
type Commit struct {
	SHA     string   `json:"sha"`
	Date    string   `json:"date"`
	Subject string   `json:"subject"`
	Files   []string `json:"files,omitempty"`
}

var securityWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join([]string{
		`(?:cve|cwe|ghsa)-\w`, `(?:in)?secur`, `vuln`, `exploit`, `attack`, `harden`, `saniti[sz]`, `(?:un)?escap(?:e|ing)`,
		`(?:xss|csrf|xsrf|ssrf|sqli|xxe|rce|idor|ssti|redos|dos|cors|csp|toctou|jwt|tls|acl|rbac)\b`,
		`(?:sql|command|code|shell|header|log|template|prompt|html|ldap) injection`, `traversal`, `zip.?slip`, `smuggl`, `spoof`, `bypass`,
		`open redirect`, `(?:un)?auth(?:n|z|entic\w*|ori[sz]\w*)?\b`, `access control`, `ownership`, `permission`, `privilege`,
		`password`, `credential`, `secret`, `leak`, `redact`, `(?:buffer|integer|heap) overflow`, `use.after.free`, `out.of.bounds`,
		`race condition`, `data race`, `denial.of.service`, `constant.time`, `timing`, `deseriali[sz]`, `prototype pollution`,
	}, "|") + `)`)
})

func readGit(ctx context.Context, root string) *Git {
	head := git.Line(ctx, root, "rev-parse", "--verify", "--quiet", "HEAD")
	if head == "" {
		return nil
	}
	return &Git{
		Head:            head,
		Branch:          git.Line(ctx, root, "symbolic-ref", "--quiet", "--short", "HEAD"),
		Remote:          git.Remote(ctx, root),
		SecurityCommits: securityCommits(ctx, root),
	}
}

func securityCommits(ctx context.Context, root string) []Commit {
	const mostFiles = 20
	// A message cannot hold a NUL, so NULs are safe to split on.
	log := git.Line(ctx, root, "log", "-50", "--no-merges", "--no-renames", "--name-only", "--relative", "--encoding=UTF-8",
		"--format=%x00%H%x00%as%x00%s%x00%b%x00", "--", ".", ":!"+repo.MemoryFile, ":!"+repo.RecordsFolder)
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(log, "\x00")[1:], 5) {
		if len(fields) == 5 && securityWords().MatchString(fields[2]+"\n"+fields[3]) {
			files := strings.FieldsFunc(fields[4], func(r rune) bool { return r == '\n' })
			commits = append(commits, Commit{fields[0], fields[1], secrets.Redact(fields[2]), files[:min(len(files), mostFiles)]})
		}
	}
	return commits
}
