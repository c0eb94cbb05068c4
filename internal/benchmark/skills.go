//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/skillpack"
)

// typicalSize is that of the single skill whose latency is measured.
const typicalSize = 24_000

// A skill is one of the folder's skills.
type skill struct {
	dir      string
	siblings int      // shared by the skills of one folder
	files    []string // regular files only, relative to dir
	size     int64
}

func findSkills(folder string) ([]*skill, error) {
	folder, err := osfile.Resolve(folder)
	if err != nil {
		return nil, err
	}
	var skills []*skill
	parents, current := map[string]int{}, &skill{}
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, inside := strings.CutPrefix(path, current.dir+"/")
		inside = inside && current.dir != ""
		switch {
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir() && !inside:
			if info, err := os.Lstat(filepath.Join(path, skillpack.SkillFile)); err == nil && info.Mode().IsRegular() {
				parent := filepath.Dir(path)
				parents[parent] = cmp.Or(parents[parent], len(parents)+1)
				current = &skill{dir: path, siblings: parents[parent]}
				skills = append(skills, current)
			}
		case entry.Type().IsRegular() && inside:
			info, err := entry.Info()
			if err != nil {
				return err
			}
			current.files, current.size = append(current.files, name), current.size+info.Size()
		}
		return nil
	})
	if err == nil && len(skills) == 0 {
		err = fmt.Errorf("%s holds no %s", folder, skillpack.SkillFile)
	}
	return skills, err
}

// typical returns a list of the one skill that is nearest to typicalSize.
func typical(skills []*skill) []*skill {
	distance := func(s *skill) int64 { return max(s.size-typicalSize, typicalSize-s.size) }
	return []*skill{slices.MinFunc(skills, func(a, b *skill) int { return cmp.Compare(distance(a), distance(b)) })}
}

// A layout says where copy number i of a skill goes. Round counts the earlier copies of that skill.
type layout func(s *skill, i, round int) (path string)

// scoped keeps siblings together, in a layout that every peer searches. Later
// rounds get new names, as a larger collection would have.
func scoped(s *skill, _, round int) string {
	name := filepath.Base(s.dir)
	if round > 0 {
		name = numbered(s, round)
	}
	return fmt.Sprintf("skills/%d-%d/%s", round, s.siblings, name)
}

// flat gives every copy a name of its own, as a source and an install need.
func flat(s *skill, i, _ int) string { return "skills/" + numbered(s, i) }

func numbered(s *skill, n int) string {
	return fmt.Sprintf("%s-%d", strings.TrimRight(fmt.Sprintf("%.56s", filepath.Base(s.dir)), "-"), n)
}

// place writes count skills under dir, taking from skills in turn, and describes them.
func place(dir string, skills []*skill, count int, where layout) (string, error) {
	var size int64
	for i := range count {
		s := skills[i%len(skills)]
		if err := s.copyTo(filepath.Join(dir, where(s, i, i/len(skills)))); err != nil {
			return "", err
		}
		size += s.size
	}
	if count == 1 {
		return fmt.Sprintf("%s, %d KB", filepath.Base(skills[0].dir), size/1000), nil
	}
	return fmt.Sprintf("%d skills, %.1f MB", count, float64(size)/1e6), nil
}

var nameLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^name:[^\r\n]*`) })

// copyTo copies the skill, and renames it if the new folder's name differs.
func (s *skill) copyTo(dir string) error {
	for _, file := range s.files {
		data, err := os.ReadFile(filepath.Join(s.dir, file))
		if err != nil {
			return err
		}
		if name := filepath.Base(dir); file == skillpack.SkillFile && name != filepath.Base(s.dir) {
			if at := nameLine().FindIndex(data); at != nil {
				data = slices.Replace(data, at[0], at[1], []byte("name: "+name)...)
			}
		}
		if err := writeFile(filepath.Join(dir, file), data); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
}
