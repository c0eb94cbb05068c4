package scan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

// maxIgnoredBytes bounds each git-ignored file or folder that is copied in case the build embeds or imports it.
const maxIgnoredBytes = 64 << 20

// sandboxMark is in the path of every copy.
const sandboxMark = "skillpack-scan-"

// A sandbox is one scanner's private copy of the repository. The scanner cannot change
// the original, and sees none of the settings and comments that would silence it.
type sandbox struct {
	tree    *repo.Tree
	scanner matrix.Scanner
	prefix  string // of the root, inside its git repository

	temp, code, scratch, report, history string

	gaps, notes []string
}

func newSandbox(ctx context.Context, tree *repo.Tree, scanner matrix.Scanner) (*sandbox, error) {
	temp, err := os.MkdirTemp("", sandboxMark)
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err != nil {
		return nil, err
	}
	b := &sandbox{tree: tree, scanner: scanner, temp: temp, prefix: git.Line(ctx, tree.Root, "rev-parse", "--show-prefix")}
	b.code, b.history = filepath.Join(temp, "code", b.prefix), filepath.Join(temp, "history")
	b.scratch, b.report = filepath.Join(temp, "scratch"), filepath.Join(temp, "report")
	if err := b.fill(ctx); err != nil {
		b.remove()
		return nil, err
	}
	return b, nil
}

func (b *sandbox) remove() { _ = os.RemoveAll(b.temp) }

// unname takes the copy's whereabouts out of a scanner's message.
func (b *sandbox) unname(text string) string {
	code := b.code + string(filepath.Separator)
	return strings.NewReplacer(code, "", code[1:], "", b.code, ".", b.temp, "").Replace(text) // osv-scanner drops the first slash.
}

func (b *sandbox) fill(ctx context.Context) error {
	err := errors.Join(os.MkdirAll(b.code, 0o700), os.Mkdir(b.scratch, 0o700))
	for name, content := range b.scanner.Files {
		err = errors.Join(err, write(filepath.Join(b.scratch, name), []byte(content)))
	}
	if err != nil {
		return err
	}
	if readsHistory(b.scanner) {
		return b.borrowHistory(ctx)
	}
	for _, f := range b.tree.Files {
		if err := errors.Join(ctx.Err(), b.copy(f.Path)); err != nil {
			return err
		}
	}
	for _, skip := range b.tree.Skipped {
		if skip.Reason == repo.Unreadable && strings.HasSuffix(skip.Path, "/") {
			b.gaps = append(b.gaps, skip.Path+" is unreadable")
		}
	}
	if b.scanner.Each != "" {
		return b.addBuildInputs()
	}
	return nil
}

func (b *sandbox) copy(name string) error {
	// Version managers read these to choose which program a command's name stands for.
	const toolchainFiles = "{.tool-versions,.python-version,.ruby-version,.node-version,.go-version,mise.toml,.mise.toml,rust-toolchain,rust-toolchain.toml}"
	if repo.Match(toolchainFiles, name) || repo.MatchAny(b.scanner.Hide, name) {
		return nil
	}
	data, err := b.tree.Read(name, skillpack.MaxFileBytes)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		b.gaps = append(b.gaps, name+" is unreadable")
		return nil
	} else if err != nil {
		b.notes = append(b.notes, fmt.Sprintf("%s was left out: %v", name, err))
		return nil
	}
	data = skillpack.Decode(data)
	for _, mark := range b.scanner.Suppressions {
		data = bytes.ReplaceAll(data, []byte(mark), []byte(mark[:len(mark)-1]+"_")) // Columns stay as they were.
	}
	return write(filepath.Join(b.code, name), data)
}

func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	if bytes.HasPrefix(data, []byte("#!")) {
		mode = 0o700
	}
	return os.WriteFile(name, data, mode)
}

// addBuildInputs adds what a scanner that compiles the code may need besides the code itself.
// Links are a best effort: without one, the scanner reports what it could not build.
func (b *sandbox) addBuildInputs() error {
	for _, skip := range b.tree.Skipped {
		switch skip.Reason {
		case repo.Link:
			target, err := filepath.EvalSymlinks(b.tree.Abs(skip.Path))
			if inside, ok := paths.Inside(b.tree.Root, target); err == nil && ok {
				_ = os.Symlink(filepath.Join(b.code, inside), filepath.Join(b.code, skip.Path))
			}
		case repo.Vendored, repo.Ignored, repo.Generated:
			for _, name := range b.filesIn(skip) {
				if err := b.copy(name); err != nil {
					return err
				}
			}
		}
	}
	b.linkNeighbours()
	return nil
}

func (b *sandbox) filesIn(skip repo.Skip) (names []string) {
	var size int64
	err := fs.WalkDir(os.DirFS(b.tree.Root), path.Clean(skip.Path), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if size += info.Size(); size > maxIgnoredBytes && skip.Reason != repo.Vendored {
			return errors.New("too large to be a build's input")
		}
		names = append(names, name)
		return nil
	})
	if err != nil {
		return nil
	}
	return names
}

// linkNeighbours lets one project of a monorepo find the others at their relative paths.
func (b *sandbox) linkNeighbours() {
	original, copied := b.tree.Root, b.code
	for range strings.Count(b.prefix, "/") {
		original, copied = filepath.Dir(original), filepath.Dir(copied)
		entries, _ := os.ReadDir(original)
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				_ = os.Symlink(filepath.Join(original, entry.Name()), filepath.Join(copied, entry.Name()))
			}
		}
	}
}

func readsHistory(scanner matrix.Scanner) bool { return mentions(scanner.Run, "{{history") }

// borrowHistory makes a repository that shares the original's objects and refs, and has none of
// its configuration, hooks or attributes, any of which could run a program or hide a diff.
func (b *sandbox) borrowHistory(ctx context.Context) error {
	ask := func(args ...string) string { return git.Line(ctx, b.tree.Root, args...) }
	gitPath := func(name string) string { return ask("rev-parse", "--path-format=absolute", "--git-path", name) }
	refs := slices.DeleteFunc(strings.Split(ask("for-each-ref", "--format=%(objectname) %(refname)"), "\n"), func(ref string) bool {
		return ref == "" || strings.Contains(ref, " refs/replace/")
	})
	files := map[string]string{
		"HEAD":                    ask("rev-parse", "HEAD") + "\n",
		"packed-refs":             strings.Join(append(refs, ""), "\n"),
		"refs/.keep":              "",
		"objects/info/alternates": gitPath("objects") + "\n",
		"config": "[core]\nrepositoryformatversion = 1\n[color]\nui = never\n[diff]\nnoprefix = false\n[log]\nshowSignature = false\n" +
			"[extensions]\nobjectFormat = " + ask("rev-parse", "--show-object-format") + "\n",
	}
	if shallow, err := os.ReadFile(gitPath("shallow")); err == nil {
		files["shallow"] = string(shallow)
		b.gaps = append(b.gaps, "the clone is shallow, so older commits were not searched; run git fetch --unshallow")
	}
	var err error
	for name, content := range files {
		err = errors.Join(err, write(filepath.Join(b.history, ".git", name), []byte(content)))
	}
	return err
}

// locate rewrites the candidates' paths, as printed by a run in dir, to paths from the root.
// It drops those in vendored code, and those in the history of other folders.
func (b *sandbox) locate(candidates []Candidate, dir string) []Candidate {
	var kept []Candidate
	for _, c := range candidates {
		ours := true
		if c.Commit != "" {
			c.File, ours = strings.CutPrefix(c.File, b.prefix)
		} else {
			c.File = findFile(b.tree, b.code, dir, c.File)
		}
		if ours && !slices.ContainsFunc(b.tree.Skipped, func(s repo.Skip) bool { return s.Reason == repo.Vendored && strings.HasPrefix(c.File, s.Path) }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// findFile returns the path from the root of a file that a tool named while in dir of base, or "".
func findFile(tree *repo.Tree, base, dir, name string) string {
	if name == "" {
		return ""
	}
	name = strings.ReplaceAll(name, `\`, "/")
	whole := filepath.FromSlash(name)
	if !filepath.IsAbs(whole) {
		whole = filepath.Join(base, dir, whole)
	}
	exists := func(name string) bool {
		_, err := os.Lstat(tree.Abs(name))
		return err == nil && filepath.IsLocal(name)
	}
	inside, ok := paths.Inside(base, whole)
	if ok && exists(inside) {
		return inside
	}
	// The tool ran in another checkout, or took the path from its cache: the longest ending that is here will do.
	if !ok || strings.Contains(name, ":/") {
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			if exists(rest) {
				return path.Clean(rest)
			}
		}
	}
	return inside
}
