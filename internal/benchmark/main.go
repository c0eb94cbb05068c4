//go:build unix

// Command benchmark times every skillpack command on a folder of skills, beside
// a yardstick and the peers that are on the PATH, and prints Markdown tables.
//
//	go run ./internal/benchmark [-run REGEXP] FOLDER
//
// It works on copies, and exits 1 if a command failed. A missed goal is only
// printed, since it depends on the machine's load.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

func main() {
	var err error
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		err = launch(os.Args[2], os.Args[3:])
	} else {
		// An interrupted run still removes its copies, which can be gigabytes.
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		err = run(ctx, os.Args[1:], os.Stdout)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

// A bench is one run of the benchmark.
type bench struct {
	program string // skillpack
	work    string // a temporary folder for everything that is written
	skills  []*skill
	runs    int
	shrink  int

	interrupted func() error
}

func run(ctx context.Context, args []string, stdout io.Writer) (err error) {
	b := bench{interrupted: ctx.Err}
	flags := flag.NewFlagSet("benchmark [flags] FOLDER", flag.ExitOnError)
	pattern := flags.String("run", "", "measure only the rows that match this `regexp`, and those that they are compared with")
	list := flags.Bool("list", false, "print the rows' names and measure nothing")
	flags.StringVar(&b.program, "skillpack", "", "the `program` to measure (default: build this checkout)")
	flags.IntVar(&b.runs, "runs", 5, "timed runs of each row, after one to warm up; ten times as many for one skill")
	flags.IntVar(&b.shrink, "shrink", 1, "divide the fixed counts of skills, files and records by this, for a quick try")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 || b.runs < 1 || b.shrink < 1 {
		return errors.New("give flags first, with counts of 1 or more, then one folder of skills; see -help")
	}
	filter, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	if b.skills, err = findSkills(flags.Arg(0)); err != nil {
		return err
	}
	if b.work, err = os.MkdirTemp("", "skillpack-benchmark-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.work)) }()

	rows := pick(b.rows(), filter)
	if len(rows) == 0 {
		return fmt.Errorf("no row matches %q; -list prints their names", *pattern)
	}
	if *list {
		for _, r := range rows {
			_, err = fmt.Fprintln(stdout, r.id())
		}
		return err
	}
	if err := b.findProgram(); err != nil {
		return err
	}
	return b.report(stdout, rows)
}

// pick keeps the rows that match and those that they are compared with, which come before them.
func pick(rows []*row, filter *regexp.Regexp) []*row {
	wanted := map[*row]bool{}
	for _, r := range slices.Backward(rows) {
		if wanted[r] || filter.MatchString(r.id()) {
			wanted[r], wanted[r.yardstick], wanted[r.tenth] = true, true, true
		}
	}
	return slices.DeleteFunc(rows, func(r *row) bool { return !wanted[r] })
}

func (b *bench) findProgram() (err error) {
	if b.program != "" {
		if b.program, err = exec.LookPath(b.program); err == nil {
			b.program, err = filepath.Abs(b.program)
		}
		return err
	}
	b.program = filepath.Join(b.work, "skillpack")
	build := exec.Command("go", "build", "-o", b.program, "github.com/skillpack/skillpack/cmd/skillpack")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as in a release
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

// report measures the rows, and prints each as soon as it is known.
func (b *bench) report(stdout io.Writer, rows []*row) error {
	idle, err := b.measure(&row{input: &input{dir: b.work}, command: []string{"true"}})
	if err != nil {
		return err
	}
	t := table{out: stdout, launcherPeak: idle.Peak}
	t.printf("%s/%s, %d cores. CPU is user plus system time. Times are medians of %d runs, and memory is the highest.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	for _, r := range rows {
		r.usage, r.err = b.measure(r)
		if b.interrupted() != nil {
			return errors.New("interrupted")
		}
		if r.err != nil && !errors.Is(r.err, errNotInstalled) {
			err = errors.Join(err, fmt.Errorf("%s: %w", r.id(), r.err))
		}
		t.print(r)
	}
	return errors.Join(err, t.err)
}

// count returns one of the fixed counts.
func (b *bench) count(full int) int { return max(1, full/b.shrink) }
