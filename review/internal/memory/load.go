package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/review/internal/repo"
)

// A Past is what a review knows of earlier ones. It is fixed when the review
// begins, so that a review never mistakes its own conclusions for old ones.
type Past struct {
	Format        int      `json:"format"`
	Memory        *Memory  `json:"memory"`
	Private       Private  `json:"private"`
	Branch        string   `json:"branch,omitempty"`         // where the memory was read, if not in the working tree
	BranchChanges []string `json:"branch_changes,omitempty"` // what this branch did to it
	Unread        bool     `json:"unread,omitempty"`         // there is a memory, but no default branch to vouch for it
}

// Load reads the memory. Off the default branch, it reads the default branch's,
// so that a pull request cannot excuse itself. defaultBranch may be empty.
func Load(ctx context.Context, root, defaultBranch string) (*Past, error) {
	past := &Past{Format: Empty().Format}
	own, ownErr := ReadFile(root)
	c := checkout{ctx, root}
	if c.line("rev-parse", "--verify", "--quiet", "HEAD") == "" {
		past.Memory = own
		return past, ownErr
	}
	name, ref := c.defaultBranch(defaultBranch)
	if ref == "" && defaultBranch != "" {
		return nil, fmt.Errorf("there is no branch %q here: fetch it, or leave out --default-branch", defaultBranch)
	}
	branch := c.line("symbolic-ref", "--quiet", "--short", "HEAD")
	switch {
	case ref == "":
		past.Memory, past.Unread = Empty(), !reflect.DeepEqual(own, Empty())
		return past, nil
	case branch == name, branch == "" && c.line("rev-parse", "HEAD") == c.line("rev-parse", ref):
		past.Memory = own
		return past, ownErr
	}
	var err error
	if past.Memory, err = c.memoryAt(ref); err != nil {
		return nil, fmt.Errorf("%s on %s: %w", repo.MemoryFile, name, err)
	}
	past.Branch = name
	base, err := c.memoryAt(cmp.Or(c.line("merge-base", "HEAD", ref), ref))
	if errors.Join(ownErr, err) == nil {
		past.BranchChanges = differences(base, own)
	} else if ownErr != nil {
		past.BranchChanges = []string{ownErr.Error()}
	}
	return past, nil
}

// ReadFile reads the working tree's memory.
func ReadFile(root string) (*Memory, error) {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if info, err := dir.Stat(repo.MemoryFile); errors.Is(err, fs.ErrNotExist) {
		return Empty(), nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", repo.MemoryFile)
	}
	data, err := dir.ReadFile(repo.MemoryFile)
	if err != nil {
		return nil, err
	}
	m, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", repo.MemoryFile, err)
	}
	return m, nil
}

// A checkout is where git is asked.
type checkout struct {
	ctx  context.Context
	root string
}

func (c checkout) line(args ...string) string { return git.Line(c.ctx, c.root, args...) }

// defaultBranch returns its name and its newest ref, which is empty if there is none.
func (c checkout) defaultBranch(named string) (name, ref string) {
	refs := strings.Fields(c.line("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"))
	remotes := strings.Fields(c.line("remote"))
	remote := "refs/remotes/origin/"
	if len(remotes) > 0 && !slices.Contains(remotes, "origin") {
		remote = "refs/remotes/" + remotes[0] + "/"
	}
	names := []string{strings.TrimPrefix(c.line("symbolic-ref", "--quiet", remote+"HEAD"), remote), "main", "master", "trunk"}
	// The HEAD of somebody's working copy is only the branch that they were on.
	address := strings.TrimPrefix(git.Remote(c.ctx, c.root), "file://")
	if _, err := os.Stat(filepath.Join(address, ".git")); err == nil && filepath.IsAbs(address) {
		names = names[1:]
	}
	if named != "" {
		names = []string{named}
	} else if len(remotes) == 0 && len(refs) == 1 {
		names = []string{strings.TrimPrefix(refs[0], "refs/heads/")}
	}
	for _, name := range names {
		local, fetched := "refs/heads/"+name, remote+name
		hasLocal := slices.Contains(refs, local)
		if slices.Contains(refs, fetched) && (!hasLocal || c.line("merge-base", local, fetched) == c.line("rev-parse", local)) {
			return name, fetched
		}
		if hasLocal {
			return name, local
		}
	}
	return "", ""
}

func (c checkout) memoryAt(ref string) (*Memory, error) {
	object := ref + ":./" + repo.MemoryFile
	if c.line("rev-parse", "--verify", "--quiet", object) == "" {
		return Empty(), nil
	}
	data, err := git.Output(c.ctx, c.root, "cat-file", "blob", object)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func differences(before, after *Memory) []string {
	was, is := before.entries(), after.entries()
	var list []string
	for name := range maps.Keys(was) {
		if _, kept := is[name]; !kept {
			list = append(list, "removes "+name)
		}
	}
	for name, entry := range is {
		if old, known := was[name]; !known {
			list = append(list, "adds "+name)
		} else if !reflect.DeepEqual(old, entry) {
			list = append(list, "changes "+name)
		}
	}
	slices.Sort(list)
	return list
}

func (m *Memory) entries() map[string]any {
	entries := map[string]any{"last_reviewed_sha": m.LastReviewedSHA, "not_assessed": m.NotAssessed, "uncommitted": m.Uncommitted, "dismissed": m.Dismissed}
	for _, f := range m.Findings {
		entries["finding "+f.ID] = f
	}
	for _, p := range m.Precedents {
		entries["precedent "+p.ID] = p
	}
	for _, a := range m.Refuted {
		entries["refutation "+a.open().ID()] = a
	}
	return entries
}
