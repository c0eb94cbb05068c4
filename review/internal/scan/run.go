package scan

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/process"
	"github.com/skillpack/skillpack/internal/report"
)

const (
	defaultTimeout = 10 * time.Minute
	maxOutputBytes = 256 << 20
)

func (s *session) run(ctx context.Context, j job) Result {
	result := Result{Tool: j.Name, Sees: j.Sees, Optional: j.When == matrix.WhenInstalled, Status: Absent}
	if _, err := exec.LookPath(j.Run[0]); err != nil && !strings.Contains(j.Run[0], "{{") {
		result.Reason, result.Install = j.Run[0]+" is not installed", j.Install
		return result
	}
	if result.Reason = s.obstacle(ctx, j); result.Reason != "" {
		return result
	}
	box, err := newSandbox(ctx, s.tree, j.Scanner)
	if err != nil {
		result.Status, result.Reason = Failed, "cannot copy the repository: "+err.Error()
		return result
	}
	defer box.remove()
	own, _ := time.ParseDuration(j.Timeout) // The loader has checked it.
	limit := cmp.Or(s.opts.Timeout, own, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %s; --timeout allows more", limit))
	defer cancel()

	all := reading{gaps: box.gaps, notes: box.notes, failed: true}
	if len(j.outside) > 0 {
		all.gap("%s outside any folder with %s, such as %s", report.Plural(len(j.outside), "source file"), j.Each, j.outside[0])
	}
	for _, dir := range j.dirs {
		all.merge(s.runIn(ctx, j, box, dir), dir)
	}
	if unread := s.unread(ctx, j, box); len(unread) > 0 && !all.failed {
		all.gap("the build leaves out %s, such as %s", report.Plural(len(unread), "source file"), unread[0])
	}
	all.candidates = slices.DeleteFunc(all.candidates, func(c Candidate) bool { return !s.wanted(c) })
	all.conclude(&result, s.tree, box.unname)
	if all.noDatabase {
		if result.Reason = s.noDatabase(j); len(result.Candidates) == 0 {
			result.Status = Absent
		}
	} else if strings.Contains(result.Reason, "GOPROXY=off") {
		result.Reason += "; download the modules first, or pass --online"
	}
	return result
}

// obstacle says why an installed scanner cannot start, or returns "".
func (s *session) obstacle(ctx context.Context, j job) string {
	database := s.databases[j.Name]
	if _, err := os.Stat(database); database != "" && err != nil {
		return s.noDatabase(j)
	}
	switch {
	case !j.applies:
		return "the repository has no file for it"
	case j.Network && !s.opts.Online && database == "":
		return s.noDatabase(j)
	case readsHistory(j.Scanner) && git.Line(ctx, s.tree.Root, "rev-list", "-1", "HEAD", "--", ".") == "":
		return "there is no git history"
	}
	return ""
}

// noDatabase words one cause in one way, however a scanner put it.
func (s *session) noDatabase(j job) string {
	switch {
	case len(j.Database) == 0:
		return "it needs the network; pass --online"
	case s.databases[j.Name] != "":
		return "it has no database at " + s.databases[j.Name] + "; name another, or pass --online without --db"
	case s.opts.Online:
		return "it could not fetch its database; pass --db " + j.Name + "=PATH"
	default:
		return "it has no local database; pass --online to let it fetch one, or --db " + j.Name + "=PATH"
	}
}

// runIn runs the scanner once, and judges the run by what it printed as well as by its exit code.
func (s *session) runIn(ctx context.Context, j job, box *sandbox, dir string) reading {
	var r reading
	stdout, stderr, err := s.execute(ctx, j, box, dir)
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		code = exit.ExitCode()
	} else if err != nil {
		r.fail("%v", cmp.Or(context.Cause(ctx), err))
		return r
	}
	err = parsers()[j.Output](stdout, &r)
	r.candidates = box.locate(r.candidates, dir)
	incomplete := func(text string) bool {
		return slices.ContainsFunc(j.Incomplete, func(mark string) bool { return strings.Contains(text, mark) })
	}
	// Some tools report a file that they could not parse as one more result.
	r.candidates = slices.DeleteFunc(r.candidates, func(c Candidate) bool {
		unread := incomplete(c.Message + " [" + c.Rule + "]")
		if unread {
			r.gap("%s:%d: %s [%s]", c.File, c.Line, c.withoutValue(), c.Rule)
		}
		return unread
	})
	if r.noDatabase || slices.ContainsFunc(j.NoDatabase, func(mark string) bool { return strings.Contains(stderr, mark) }) {
		r.noDatabase, r.notes = true, nil
		r.fail("no database")
		return r
	}
	silent := len(r.candidates)+len(r.gaps) == 0
	switch {
	case code != 0 && (!slices.Contains(j.Exit, code) || err != nil || silent && stderr != ""):
		r.fail("exit %d: %s", code, complaint(stderr))
	case err != nil:
		r.fail("its output is not in the %s format: %v %s", j.Output, err, complaint(stderr))
	case len(r.gaps) == 0: // Otherwise the log only repeats the report, at length.
		for line := range strings.Lines(stderr) {
			if incomplete(line) {
				r.gap("%s", line)
			}
		}
	}
	return r
}

// complaint picks the end of stderr, where tools say why they stopped.
func complaint(stderr string) string {
	lines := slices.DeleteFunc(strings.Split(stderr, "\n"), func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || strings.HasPrefix(line, "at ") || strings.HasPrefix(line, "For details")
	})
	return strings.Join(lines[max(0, len(lines)-3):], " ")
}

// unread lists the source files that a scanner passes over in silence, as Go's do with those under another build tag.
func (s *session) unread(ctx context.Context, j job, box *sandbox) []string {
	if len(j.Reads) == 0 {
		return nil
	}
	read := map[string]bool{}
	for _, dir := range j.dirs {
		listing, _ := s.command(ctx, j, box, dir, io.Discard)(j.Reads, nil) // What it could not list counts as unread.
		for line := range strings.Lines(string(listing)) {
			read[findFile(s.tree, box.code, dir, strings.TrimSpace(line))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(j.sources), func(name string) bool { return read[name] })
}

// command returns the function that runs a scanner's programs in a folder of its copy.
func (s *session) command(ctx context.Context, j job, box *sandbox, dir string, stderr io.Writer) func(argv []string, stdin []byte) ([]byte, error) {
	fill := s.placeholders(j, box)
	return func(argv []string, stdin []byte) ([]byte, error) {
		cmd := exec.CommandContext(ctx, fill.Replace(argv[0]))
		for _, argument := range argv[1:] {
			cmd.Args = append(cmd.Args, fill.Replace(argument))
		}
		var out cappedBuffer
		cmd.Dir, cmd.Env = filepath.Join(box.code, dir), s.environ(j, fill)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &out, stderr
		err := process.Run(cmd)
		return out.data, cmp.Or(out.err, err)
	}
}

func (s *session) execute(ctx context.Context, j job, box *sandbox, dir string) (stdout []byte, stderr string, err error) {
	var complaints process.Output
	run := s.command(ctx, j, box, dir, &complaints)
	if len(j.Stdin) > 0 {
		if stdout, err = run(j.Stdin, nil); err != nil {
			return nil, "", fmt.Errorf("%s: %s", j.Stdin[0], cmp.Or(complaint(complaints.String()), err.Error()))
		}
	}
	_ = os.Remove(box.report) // An earlier folder's report must not pass for this one's.
	argv := s.arguments(j)
	stdout, err = run(argv, stdout)
	if mentions(argv, "{{report}}") {
		_, _ = complaints.Write(stdout)
		stdout, _ = os.ReadFile(box.report) // A missing report fails as unreadable output.
	}
	return stdout, strings.TrimSpace(complaints.String()), err
}

type cappedBuffer struct {
	data []byte
	err  error
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > maxOutputBytes {
		b.err = fmt.Errorf("it printed more than %d MiB", maxOutputBytes>>20)
		return 0, b.err
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
