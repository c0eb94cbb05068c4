// Package repo lists and reads the files of the repository under review, without running any of it.
package repo

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/osfile"
)

// Workspace is the folder in which a review keeps its records.
const Workspace = "security-review"

// A File is a regular file of the repository.
type File struct {
	Path string // relative to the root, with slashes
	Test bool
}

// A Skip is a file or folder that is not the repository's own code.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Reasons to skip. A build may need what is skipped for the first three.
const (
	Vendored     = "vendored"
	Ignored      = "ignored by git"
	Link         = "symbolic link"
	Dependencies = "installed dependencies"
	Generated    = "build output"
	Skills       = "installed skills"
	Unreadable   = "unreadable"
)

// A Tree lists a repository, in path order within each folder.
type Tree struct {
	Root    string // absolute, with links resolved
	Files   []File
	Skipped []Skip

	ignored map[string]bool // nil if git does not track the root
}

// List walks root. It follows no link below root.
func List(ctx context.Context, root string) (*Tree, error) {
	root, err := osfile.Resolve(root)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, fmt.Errorf("cannot review it: %w", err)
	}
	t := &Tree{Root: root, ignored: ignoredByGit(ctx, root)}
	t.walk(ctx, "", entries)
	return t, ctx.Err()
}

func ignoredByGit(ctx context.Context, root string) map[string]bool {
	out, err := git.Output(ctx, root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return nil
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		ignored[strings.TrimSuffix(name, "/")] = true
	}
	if ignored["."] { // The user asked for this folder, whatever a repository around it says.
		return nil
	}
	return ignored
}

func (t *Tree) walk(ctx context.Context, dir string, entries []fs.DirEntry) {
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case slices.Contains([]string{".git", ".hg", ".svn", ".jj", "__pycache__"}, entry.Name()) || name == Workspace:
		case entry.IsDir():
			t.enter(ctx, name)
		case entry.Type()&fs.ModeSymlink != 0:
			t.Skipped = append(t.Skipped, Skip{name, Link})
		case !entry.Type().IsRegular():
			t.Skipped = append(t.Skipped, Skip{name, Unreadable})
		case t.ignored[name]:
			t.Skipped = append(t.Skipped, Skip{name, Ignored})
		default:
			t.Files = append(t.Files, File{name, isTest(name)})
		}
	}
}

func (t *Tree) enter(ctx context.Context, dir string) {
	entries, err := os.ReadDir(t.Abs(dir))
	reason := Unreadable
	if err == nil {
		reason = t.foreign(ctx, dir, entries)
	}
	if reason != "" {
		t.Skipped = append(t.Skipped, Skip{dir + "/", reason})
		return
	}
	t.walk(ctx, dir, entries)
}

// foreign says why a folder is not the repository's own code, or returns "". Names such as "vendor" and
// "target" are also used for real code, so they count only with a marker inside.
func (t *Tree) foreign(ctx context.Context, dir string, entries []fs.DirEntry) string {
	holds := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) })
	}
	// A tool's marker says nothing of a folder that is committed, or one file in a pull request could hide it.
	marked := func(names ...string) bool {
		return holds(names...) && git.Line(ctx, t.Abs(dir), "ls-files") == ""
	}
	base := path.Base(dir)
	switch {
	case base == "node_modules" || base == "bower_components" || base == "site-packages" || marked("pyvenv.cfg", "conda-meta"):
		return Dependencies
	case base == "vendor" && holds("modules.txt", "autoload.php", "bundle"):
		return Vendored
	case Match("{.claude,.agents,.codex}/{skills,agents}", path.Join(path.Base(path.Dir(dir)), base)) || base == ".skillpack":
		return Skills
	case base == Workspace && holds("project-profile.json"), marked("CACHEDIR.TAG"),
		slices.Contains([]string{".next", ".nuxt", ".svelte-kit", ".tox", ".gradle", ".terraform"}, base),
		t.ignored == nil && base == "dist":
		return Generated
	case t.ignored[dir]:
		return Ignored
	default:
		return ""
	}
}

// isTest follows the naming habits that test runners share.
func isTest(name string) bool {
	dir, base := path.Split(name)
	for part := range strings.SplitSeq(dir, "/") {
		switch part {
		case "test", "tests", "testdata", "__tests__", "__mocks__":
			// Below these, a folder's name is part of a URL.
			before, _, _ := strings.Cut("/"+dir, "/"+part+"/")
			if !slices.Contains([]string{"api", "pages", "routes", "main"}, path.Base(before)) {
				return true
			}
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return strings.HasPrefix(base, "test_") && path.Ext(base) == ".py" || stem == "conftest" || strings.HasPrefix(dir, "spec/") ||
		slices.ContainsFunc([]string{"_test", ".test", "_spec", ".spec"}, func(s string) bool { return strings.HasSuffix(stem, s) })
}

// Read returns a file's bytes, unless there are more than limit.
func (t *Tree) Read(name string, limit int64) ([]byte, error) {
	return t.ReadInto(new(bytes.Buffer), name, limit)
}

// ReadInto is Read for a caller with many files to get through. The bytes last until buffer is used again.
func (t *Tree) ReadInto(buffer *bytes.Buffer, name string, limit int64) ([]byte, error) {
	file, err := os.Open(t.Abs(name))
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("larger than %d MiB", limit>>20)
	}
	buffer.Reset()
	buffer.Grow(int(info.Size()) + bytes.MinRead)
	_, err = buffer.ReadFrom(file)
	return buffer.Bytes(), err
}

// Abs returns where a path of the tree is on disk.
func (t *Tree) Abs(name string) string { return filepath.Join(t.Root, filepath.FromSlash(name)) }

// Match reports whether a valid glob matches a path. A glob with no slash matches a name at any depth.
func Match(glob, name string) bool {
	if rest := strings.TrimPrefix(glob, "**/"); !strings.Contains(rest, "/") {
		glob, name = rest, path.Base(name)
	}
	if suffix, ok := strings.CutPrefix(glob, "*"); ok && !strings.ContainsAny(suffix, `*?[{\/`) {
		return strings.HasSuffix(name, suffix)
	}
	return doublestar.MatchUnvalidated(glob, name)
}

// MatchAny reports whether any of the globs matches a path.
func MatchAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return Match(glob, name) })
}

// IsSource reports whether one of a language's globs matches a path by its extension. The other globs name manifests.
func IsSource(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return strings.HasPrefix(path.Base(glob), "*.") && Match(glob, name) })
}
