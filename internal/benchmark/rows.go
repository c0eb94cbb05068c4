//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An input is the folder that some rows run in.
type input struct {
	name, dir string
	brief     bool         // commands take milliseconds here, so they run more often
	create    func() error // does its work on the first call
	about     string       // known after create
}

func (b *bench) newInput(name string, fill func(dir string) (about string, err error)) *input {
	in := &input{name: name, dir: filepath.Join(b.work, name, "input")}
	in.create = sync.OnceValue(func() (err error) {
		if err = os.MkdirAll(in.dir, 0o755); err == nil {
			in.about, err = fill(in.dir)
		}
		return err
	})
	return in
}

// beside returns a path that is the input's own, but outside what is measured.
func (in *input) beside(name string) string { return filepath.Join(filepath.Dir(in.dir), name) }

// A row is one command on one input.
type row struct {
	input    *input
	name     string
	command  []string
	dir      string // if not the input's
	peer     bool
	prepare  func() error              // before each run, untimed
	findings bool                      // exit status 1 is a result
	proof    func(output []byte) error // that the command did its whole job

	yardstick *row
	tenth     *row // the same command on a tenth of the input
	goals     []goal

	usage usage
	err   error
}

func (r *row) id() string { return r.input.name + "/" + r.name }

// own returns a row that runs skillpack with the words of name and then more.
func (in *input) own(name string, more ...string) *row {
	return &row{input: in, name: name, command: slices.Concat([]string{"skillpack"}, strings.Fields(name), more)}
}

// rows returns every row, each after those that it is compared with.
func (b *bench) rows() []*row {
	all := len(b.skills)
	one := b.readingRows("one", typical(b.skills), 1)
	corpus := b.readingRows("corpus", b.skills, all)
	tenfold := b.readingRows("tenfold", b.skills, 10*all)
	one[0].input.brief = true
	setGoal(one, goal{milliseconds, 10, 5}, "lint", "audit")
	setGoal(corpus, goal{yardsticks, 0.85, 0.21}, "lint")
	setGoal(corpus, goal{yardsticks, 2.3, 1}, "audit")
	for _, r := range corpus[1:] {
		if !r.peer {
			r.goals = append(r.goals, goal{measure: megabytes, must: 150})
		}
	}
	compareGrowth(tenfold, corpus)

	// An archive of the tenfold input would be past audit's limits.
	one, corpus = append(one, b.archiveRows(one[0], 1)...), append(corpus, b.archiveRows(corpus[0], all)...)
	return slices.Concat(one, corpus, tenfold, b.streamRows(), b.buildRows(), b.installRows(), b.reviewRows())
}

func setGoal(rows []*row, g goal, names ...string) {
	for _, r := range rows {
		if slices.Contains(names, r.name) {
			r.goals = append(r.goals, g)
		}
	}
}

// compareGrowth pairs skillpack's rows with the same ones on a tenth of the input.
func compareGrowth(rows, tenths []*row) {
	for i, r := range rows {
		if r.command[0] == "skillpack" {
			r.tenth, r.goals = tenths[i], append(r.goals, goal{measure: growth, must: 11})
		}
	}
}

// prints proves a run by a line that only a finished one prints.
func prints(pattern string) func([]byte) error {
	return func(output []byte) error {
		if !regexp.MustCompile(pattern).Match(output) {
			return errors.New("it did not finish")
		}
		return nil
	}
}

// counts proves a run by the number in the pattern's group. Nested skills can raise that number.
func counts(pattern string, want int) func([]byte) error {
	return func(output []byte) error {
		var got int
		if match := regexp.MustCompile(pattern).FindSubmatch(bytes.ReplaceAll(output, []byte(","), nil)); match != nil {
			got, _ = strconv.Atoi(string(match[1])) // the group holds digits
		}
		if got < want {
			return fmt.Errorf("it reports %d of %d", got, want)
		}
		return nil
	}
}

// mentions proves a run by a text that it prints once for each skill.
func mentions(text string, want int) func([]byte) error {
	return func(output []byte) error {
		if got := strings.Count(string(output), text); got < want {
			return fmt.Errorf("it prints %q %d of %d times", text, got, want)
		}
		return nil
	}
}

// removing returns a step that removes folders.
func removing(dirs ...string) func() error {
	return func() (err error) {
		for _, dir := range dirs {
			err = errors.Join(err, os.RemoveAll(dir))
		}
		return err
	}
}
