package scope

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/review/internal/outline"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// Exists reports whether the repository still has a commit.
func Exists(ctx context.Context, root, commit string) bool {
	return git.IsHash(commit) && git.Line(ctx, root, "cat-file", "-t", commit) == "commit"
}

// ChangedFiles lists the files that differ from a commit: changed since,
// uncommitted, new or deleted. A review's own files do not count.
func ChangedFiles(ctx context.Context, root, commit string) ([]string, error) {
	tracked, err := git.Output(ctx, root, "diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := git.Output(ctx, root, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(strings.Split(string(tracked)+string(untracked), "\x00"), func(name string) bool {
		return name == "" || repo.WrittenByReview(name)
	})
	slices.Sort(names)
	return slices.Compact(names), nil
}

var hunkHead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@@ -\S+ \+(\d+)(?:,(\d+))? @@`) })

// A hunk is today's lines that differ in code, not only in comments. For a
// plain deletion, it is the line before.
type hunk struct {
	outline.Block
	adds, deletes bool
}

// changedLines maps a file to its hunks. One with no entry has changed in unknown places.
func changedLines(ctx context.Context, root, commit string) (map[string][]*hunk, error) {
	diff, err := git.Output(ctx, root, "diff", "--unified=0", "--inter-hunk-context=0", "--no-renames", "--relative", "--no-prefix", commit, "--")
	hunks := map[string][]*hunk{}
	name, inHead, h := "", false, &hunk{}
	for line := range strings.Lines(string(diff)) {
		switch code := strings.TrimSpace(line[1:]); {
		case strings.HasPrefix(line, "diff --git "):
			inHead = true
		case inHead:
			if rest, ok := strings.CutPrefix(line, "+++ "); ok {
				name, inHead = strings.TrimRight(rest, "\t\n"), false
			}
		case line[0] == '@':
			if m := hunkHead().FindStringSubmatch(line); m != nil {
				first, _ := strconv.Atoi(m[1])
				count, _ := strconv.Atoi(m[2])
				h = &hunk{Block: outline.Block{First: first, Last: first + max(count, 1) - 1}}
				hunks[name] = append(hunks[name], h)
			}
		case code != "" && !isComment(code):
			h.adds, h.deletes = h.adds || line[0] == '+', h.deletes || line[0] == '-'
		}
	}
	return hunks, err
}
