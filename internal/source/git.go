package source

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/listfs"
	"github.com/skillpack/skillpack/skillpack"
)

// protocols leaves out ext:: and other helpers, which run commands.
var protocols = []string{"https", "http", "ssh", "git", "file"}

// maxTreeFiles stops a tree that nests itself into billions of paths.
const maxTreeFiles = 500_000

// clone is a bare repository that is never checked out. Files are read from its objects, so
// no hook, filter, attribute or submodule has any effect, and the bytes are the same everywhere.
type clone struct {
	spec Spec
	dir  string

	mu       sync.Mutex // one blob at a time
	reader   *exec.Cmd
	requests io.WriteCloser
	blobs    *bufio.Reader
}

func openGit(ctx context.Context, spec Spec) (*Source, error) {
	dir, err := os.MkdirTemp("", "skillpack-clone-")
	if err != nil {
		return nil, err
	}
	c := &clone{spec: spec, dir: dir}
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(spec.Public(), ":", "/")), ".git")
	s := &Source{Spec: spec, Path: spec.Subfolder, Label: name, Name: name, clone: c}
	if s.Commit, err = c.fetch(ctx); err == nil {
		s.FS, err = c.tree(ctx, s.Commit)
	}
	if err == nil {
		err = c.startReader(ctx)
	}
	if err != nil {
		c.close()
		return nil, fmt.Errorf("%s: %w", spec.Public(), err)
	}
	return s, nil
}

func (c *clone) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"--git-dir=" + c.dir, "--literal-pathspecs", "--no-replace-objects",
		"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}, args...)...)
	cmd.Dir, cmd.WaitDelay = c.dir, time.Second
	cmd.Env = append(git.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="+strings.Join(protocols, ":"))
	return cmd
}

func (c *clone) run(ctx context.Context, args ...string) (string, error) {
	out, err := c.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s failed: %s", args[0], c.spec.scrub(strings.TrimSpace(string(exit.Stderr))))
	}
	return strings.TrimSpace(string(out)), err
}

// fetch brings the commit that the ref names, and returns its hash.
func (c *clone) fetch(ctx context.Context) (string, error) {
	ref := cmp.Or(c.spec.Ref, "HEAD")
	if strings.ContainsAny(ref, ":*^~ \n") || strings.ContainsAny(ref[:1], "-+") || !IsURL(c.spec.Location) {
		return "", fmt.Errorf("cannot fetch %q: expected a git URL, and a branch, tag or commit", ref)
	}
	if _, err := c.run(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return "", err
	}
	fetch := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}
	isHash := git.IsHash(ref)
	revision := "FETCH_HEAD"
	_, err := c.run(ctx, append(fetch, "--depth=1", "--", c.spec.Location, ref)...)
	if err != nil && isHash {
		// A short hash, or a server that gives out only named commits, needs the history.
		revision = ref
		_, err = c.run(ctx, append(fetch, "--", c.spec.Location, "+refs/heads/*:refs/fetched/heads/*", "+refs/tags/*:refs/fetched/tags/*")...)
	}
	if err != nil {
		return "", err
	}
	commit, err := c.run(ctx, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if err != nil || isHash && len(ref) == len(commit) && commit != ref {
		return "", fmt.Errorf("the repository has no commit %s", ref)
	}
	return commit, nil
}

// tree lists the commit's files under the subfolder.
func (c *clone) tree(ctx context.Context, commit string) (fs.FS, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := c.command(ctx, "ls-tree", "-r", "-l", "-z", commit, "--", c.spec.Subfolder)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	fsys, err := c.readTree(bufio.NewReader(out))
	if err != nil {
		stop()
	}
	return fsys, cmp.Or(err, cmd.Wait())
}

func (c *clone) readTree(listing *bufio.Reader) (fs.FS, error) {
	fsys := listfs.New()
	for count := 0; count < maxTreeFiles; count++ {
		record, err := listing.ReadString(0)
		switch {
		case errors.Is(err, io.EOF) && count == 0:
			return nil, fmt.Errorf("the commit has no files in %s", c.spec.Subfolder)
		case errors.Is(err, io.EOF):
			return fsys, nil // Wait reports a listing that broke off
		case err != nil:
			return nil, err
		}
		about, name, _ := strings.Cut(strings.TrimSuffix(record, "\x00"), "\t")
		if err := fsys.Add(c.file(name, strings.Fields(about))); err != nil {
			return nil, fmt.Errorf("the commit holds %q: %w", name, err)
		}
	}
	return nil, fmt.Errorf("the commit is over the limit of %d files; name a subfolder", maxTreeFiles)
}

// file makes a file of ls-tree's mode, type, object and size.
func (c *clone) file(name string, about []string) listfs.File {
	size, _ := strconv.ParseInt(about[3], 10, 64) // a submodule has none
	file := listfs.File{Path: name, Mode: 0o644, Size: size, Read: func() ([]byte, error) { return c.blob(about[2], size) }}
	switch about[0] {
	case "100755":
		file.Mode = 0o755
	case "120000":
		file.Mode = fs.ModeSymlink
	case "160000":
		file.Read = func() ([]byte, error) { return nil, errors.New("a git submodule, which is not fetched") }
	}
	return file
}

func (c *clone) startReader(ctx context.Context) (err error) {
	reader := c.command(ctx, "cat-file", "--batch")
	if c.requests, err = reader.StdinPipe(); err != nil {
		return err
	}
	out, err := reader.StdoutPipe()
	if err != nil {
		return err
	}
	c.reader, c.blobs = reader, bufio.NewReaderSize(out, 64<<10)
	return reader.Start()
}

func (c *clone) blob(object string, size int64) ([]byte, error) {
	if size > skillpack.MaxSkillBytes {
		return nil, errors.New("too large to read")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := io.WriteString(c.requests, object+"\n"); err != nil {
		return nil, err
	}
	if header, err := c.blobs.ReadString('\n'); err != nil || header != fmt.Sprintf("%s blob %d\n", object, size) {
		return nil, errors.New("git could not read it")
	}
	data := make([]byte, size+1)
	_, err := io.ReadFull(c.blobs, data)
	return bytes.TrimSuffix(data, []byte("\n")), err
}

// close reports nothing: the work is done, and what is left behind is in the temporary folder.
func (c *clone) close() {
	if c.reader != nil {
		_ = c.requests.Close()
		_ = c.reader.Wait()
	}
	_ = os.RemoveAll(c.dir)
}
