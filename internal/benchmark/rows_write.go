//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillpack/skillpack/internal/parallel"
)

// writingRows returns `cp -r` of what a command writes, then that command writing into an empty folder.
func (b *bench) writingRows(in *input, name string, args ...string) []*row {
	first := in.own(name, slices.Concat(args, []string{"--out", in.beside("out")})...)
	first.prepare = removing(in.beside("out"))
	written := sync.OnceValue(func() error {
		return b.skillpack(in.dir, slices.Concat([]string{name}, args, []string{"--out", in.beside("written")})...)
	})
	first.yardstick = &row{
		input: in, name: "cp -r of the output", command: []string{"cp", "-r", in.beside("written"), in.beside("out")},
		prepare: func() error { return errors.Join(written(), first.prepare()) },
	}
	return []*row{first.yardstick, first}
}

func (b *bench) buildRows() []*row {
	count := b.count(500)
	in := b.newInput("source", func(dir string) (string, error) {
		skills, err := b.accepted(makeSource, "build", ".")
		if err != nil {
			return "", err
		}
		about, err := makeSource(dir, skills, count)
		return fmt.Sprintf("%s, made from the %d that build, for two hosts", about, len(skills)), err
	})
	rows := b.writingRows(in, "build", ".")
	yardstick, first := rows[0], rows[1]
	first.goals = []goal{{yardsticks, 3, 1.5}}

	unchanged, check := in.own("build", ".", "--out", in.beside("written")), in.own("build --check", ".", "--out", in.beside("written"))
	unchanged.name += " with no change"
	for _, r := range []*row{unchanged, check} {
		r.yardstick, r.prepare = yardstick, yardstick.prepare
	}

	copyOnce := sync.OnceValue(func() error {
		return os.CopyFS(in.beside("project/.rulesync/skills"), os.DirFS(filepath.Join(in.dir, "skills")))
	})
	rulesync := &row{
		input: in, name: "peer rulesync", peer: true, yardstick: yardstick, dir: in.beside("project"),
		command: []string{"rulesync", "generate", "--targets", "claudecode,codexcli", "--features", "skills"},
		prepare: func() error {
			return errors.Join(copyOnce(), removing(in.beside("project/.claude"), in.beside("project/.agents"))())
		},
		proof: counts(`Written (\d+) skill`, 2*count),
	}
	return append(rows, unchanged, check, rulesync)
}

func makeSource(dir string, skills []*skill, count int) (string, error) {
	about, err := placeFlat(dir, skills, count)
	return about, errors.Join(err, writeFile(filepath.Join(dir, "skillpack.yaml"), []byte("format: 1\nname: benchmark\n")))
}

func placeFlat(dir string, skills []*skill, count int) (string, error) {
	return place(dir, skills, count, flat)
}

func (b *bench) installRows() []*row {
	args := []string{"./skills", "--skill", "*"}
	passing := sync.OnceValues(func() ([]*skill, error) { return b.accepted(placeFlat, append([]string{"install"}, args...)...) })
	sized := func(name string, choose func([]*skill) []*skill, times int) []*row {
		in := b.newInput(name, func(dir string) (string, error) {
			skills, err := passing()
			if err != nil {
				return "", err
			}
			skills = choose(skills)
			about, err := placeFlat(dir, skills, times*len(skills))
			return about + ", from those that pass audit", err
		})
		return b.writingRows(in, "install", args...)
	}
	one, corpus, tenfold := sized("passing-one", typical, 1), sized("passing", slices.Clone, 1), sized("passing-tenfold", slices.Clone, 10)
	one[0].input.brief = true
	compareGrowth(tenfold, corpus)
	return slices.Concat(one, corpus, tenfold)
}

// accepted returns the skills on which, each alone, a command that writes under --out succeeds.
func (b *bench) accepted(fill func(dir string, skills []*skill, count int) (string, error), args ...string) ([]*skill, error) {
	refusals := parallel.Map(b.skills, func(s *skill) error {
		dir, err := os.MkdirTemp(b.work, "trial-")
		if err != nil {
			return err
		}
		in := filepath.Join(dir, "input")
		if _, err = fill(in, []*skill{s}, 1); err == nil {
			err = b.skillpack(in, slices.Concat(args, []string{"--out", filepath.Join(dir, "out")})...)
		}
		return errors.Join(err, os.RemoveAll(dir))
	})
	var skills []*skill
	for i, s := range b.skills {
		if refusals[i] == nil {
			skills = append(skills, s)
		}
	}
	if len(skills) == 0 {
		return nil, fmt.Errorf("%s takes none of the skills: %w", args[0], refusals[0])
	}
	return skills, nil
}
