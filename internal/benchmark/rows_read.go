//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/skillpack/skillpack/skillpack"
)

const (
	linted   = `(?m)^(\d+) skills?: `
	audited  = `(?m)^Audited (\d+) skill`
	sarifEnd = `"version": "2.1.0"\s*}\s*$`
	bom      = "\ufeff"
)

// readingRows returns the yardstick, then the commands that read count skills, then their peers.
func (b *bench) readingRows(name string, skills []*skill, count int) []*row {
	in := b.newInput(name, func(dir string) (string, error) { return place(dir, skills, count, scoped) })
	yardstick := &row{input: in, name: "tar and gzip -1", command: []string{"bash", "-o", "pipefail", "-c", "tar -cf - . | gzip -1 >/dev/null"}}
	reading := func(name string, proof func([]byte) error) *row {
		r := in.own(name, ".")
		r.findings, r.proof = true, proof
		return r
	}
	damaged := in.beside("damaged")
	fix := in.own("lint --fix", damaged)
	fix.findings, fix.proof = true, prints(`(?m)^Fixed `)
	copyOnce := sync.OnceValue(func() error { return os.CopyFS(damaged, os.DirFS(in.dir)) })
	fix.prepare = func() error { return errors.Join(copyOnce(), damage(in.dir, damaged)) }

	rows := []*row{
		reading("lint", counts(linted, count)),
		reading("lint --format json", mentions(`"hosts":`, count)),
		reading("lint --format sarif", prints(sarifEnd)),
		reading("lint --format github", prints(`^$|(?m)^::`)),
		fix,
		in.own("budget", "."),
		in.own("budget --format json", "."),
		reading("audit", counts(audited, count)),
		reading("audit --format json", mentions(`"verdict":`, count)),
		reading("audit --format jsonl", mentions(`"verdict":`, count)),
		reading("audit --format sarif", prints(sarifEnd)),
		reading("audit --format github", prints(`^$|(?m)^::`)),
		reading("audit --format html", prints(`</html>\s*$`)),
		{
			// Outside a git repository, gh has no remote to ask.
			input: in, name: "peer gh skill", peer: true, findings: true,
			command: []string{"gh", "skill", "publish", "--dry-run", "."},
			proof:   prints(`Dry run complete|validation failed with \d+ error`),
		},
		{
			input: in, name: "peer skill-check", peer: true, findings: true,
			command: []string{"skill-check", "check", ".", "--no-security-scan", "--no-installs"},
			proof:   counts(`(\d+) skills? +across`, count),
		},
	}
	for _, r := range rows {
		r.yardstick = yardstick
	}
	return append([]*row{yardstick}, rows...)
}

// damage gives each skill in a copy a byte order mark, so that --fix has every one to rewrite.
func damage(original, damaged string) error {
	files, err := filepath.Glob(filepath.Join(original, "skills/*/*", skillpack.SkillFile))
	for _, file := range files {
		data, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr, writeFile(damaged+file[len(original):], append([]byte(bom), bytes.TrimPrefix(data, []byte(bom))...)))
	}
	return err
}

// archiveRows audits the yardstick's input as archives.
func (b *bench) archiveRows(yardstick *row, count int) []*row {
	in := yardstick.input
	archive := func(kind string, write func(path string) error) *row {
		path := in.beside("skills." + kind)
		r := in.own("audit", path)
		r.name += " a " + kind
		r.findings, r.proof, r.yardstick = true, counts(audited, count), yardstick
		r.prepare = sync.OnceValue(func() error { return write(path) })
		return r
	}
	return []*row{
		archive("zip", func(path string) error {
			var data bytes.Buffer
			w := zip.NewWriter(&data)
			return errors.Join(w.AddFS(os.DirFS(in.dir)), w.Close(), writeFile(path, data.Bytes()))
		}),
		archive("tar.gz", func(path string) error {
			_, err := b.output(in.dir, []string{"tar", "-czf", path, "skills"})
			return err
		}),
	}
}

// streamRows shows whether JSON Lines output lets audit's memory stay flat.
func (b *bench) streamRows() []*row {
	count := b.count(10_000)
	in := b.newInput("stream", func(dir string) (string, error) { return place(dir, typical(b.skills), count, flat) })
	r := in.own("audit --format jsonl", ".")
	r.findings, r.proof, r.goals = true, mentions(`"verdict":`, count), []goal{{measure: megabytes, must: 150}}
	return []*row{r}
}
