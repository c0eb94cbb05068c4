package install

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/skillpack"
)

// folderName returns the folder for a skill's name: "PDF Tools" goes in pdf-tools. A name that
// tries to be a path is refused, not tidied.
func folderName(name string) (string, error) {
	const longest = 200 // in bytes, which leaves room in a manifest's name
	folder := strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' && r != '.'
	}), "-")
	stem, _, _ := strings.Cut(folder, ".")
	device := slices.Contains([]string{"con", "prn", "aux", "nul"}, stem) ||
		len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && unicode.IsDigit(rune(stem[3]))
	if stem == "" || device || len(folder) > longest || strings.HasSuffix(folder, ".") ||
		strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", refuse("a skill named %q is not installed: its name must be one plain folder name", name)
	}
	return folder, nil
}

// check refuses what no consent could make right, and notes which skills are in place already.
func (s *Site) check(skills []*Skill) error {
	listed := neighbours{}
	for i, skill := range skills {
		e := skill.Entry
		if j := slices.IndexFunc(skills[:i], func(other *Skill) bool { return other.Name == skill.Name }); j >= 0 {
			return refuse("%s and %s would both be installed as %s: choose one with --skill and its path", skills[j].Entry.Dir, e.Dir, skill.Name)
		}
		if !e.Whole {
			return refuse("%s holds a link that leads to none of its files, or a file that was not opened, so it cannot be installed as it was audited", e.Path)
		}
		var err error
		if skill.present, err = s.written(skill.Name); err != nil {
			return err
		}
		if err := s.checkRivals(skill, listed); err != nil {
			return err
		}
		l := layout{}
		s.lay(l, skill.Name, skill.Record.Targets, e.Files)
		changes, err := s.through(owned.Preview, l, skill.inputs...)
		if err != nil {
			return err
		}
		skill.InPlace, skill.foreign = len(changes) == 0, s.foreignFiles(skill)
	}
	return nil
}

func (s *Site) foreignFiles(skill *Skill) (foreign []string) {
	ours := map[string]bool{}
	for _, file := range skill.present {
		ours[file.Path] = true
	}
	for _, folder := range s.Folders(skill.Name, skill.Record.Targets) {
		_ = filepath.WalkDir(folder, func(name string, file fs.DirEntry, err error) error {
			relative, _ := filepath.Rel(folder, name)
			if err == nil && !file.IsDir() && !ours[name] && skill.Record.Files[filepath.ToSlash(relative)] == "" {
				foreign = append(foreign, source.Shown(name))
			}
			return nil
		})
	}
	return foreign
}

// checkRivals refuses to share a folder or a name with a skill that someone else put there.
func (s *Site) checkRivals(skill *Skill, listed neighbours) error {
	// A committed copy of a locked skill is taken over if it is the same, and is a conflict if not.
	_, locked := s.Lock.Skills[skill.Name]
	for _, host := range skill.hosts() {
		for i, folder := range host.SkillFolders {
			for _, sibling := range listed.in(s.hostFolder(folder), host) {
				switch own := i == 0 && sibling.folder == skill.Name; {
				case own && (locked || len(skill.present) > 0):
				case strings.EqualFold(sibling.folder, skill.Name) && !isEmptyFolder(sibling.dir),
					host == hosts.Codex && sibling.codexName == skill.Entry.Name:
					return refuse("%s collides with %s, which `skillpack install` did not write: rename or remove that first", skill.Name, source.Shown(sibling.dir))
				}
			}
		}
	}
	return nil
}

// A neighbour is something that lies in a host's folder of skills.
type neighbour struct{ dir, folder, codexName string }

// neighbours reads each of the hosts' folders once, however many skills are checked against it.
type neighbours map[[2]string][]neighbour

func (n neighbours) in(parent string, host *hosts.Host) []neighbour {
	key := [2]string{host.ID, parent}
	found, known := n[key]
	if known {
		return found
	}
	entries, _ := os.ReadDir(parent) // the writer reports a folder that is not usable
	for _, entry := range entries {
		sibling := neighbour{dir: filepath.Join(parent, entry.Name()), folder: entry.Name()}
		if host == hosts.Codex {
			sibling.codexName = codexName(sibling.dir)
		}
		found = append(found, sibling)
	}
	n[key] = found
	return found
}

func isEmptyFolder(dir string) bool {
	children, err := os.ReadDir(dir)
	return err == nil && len(children) == 0
}

// codexName returns the name that Codex knows a folder's skill by, or "".
func codexName(dir string) string {
	name := filepath.Join(dir, skillpack.SkillFile)
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > skillpack.MaxMarkdownBytes {
		return ""
	}
	data, _ := os.ReadFile(name)
	return hosts.FieldText(hosts.Codex.Read(data).Fields, "name")
}

func (skill *Skill) hosts() []*hosts.Host {
	return slices.DeleteFunc(slices.Clone(hosts.All), func(host *hosts.Host) bool { return !slices.Contains(skill.Record.Targets, host.ID) })
}

// Warnings says where a host will not load the skill as its author means, or will load more than was audited.
func (skill *Skill) Warnings() []string {
	var warnings []string
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if len(skill.foreign) > 0 {
		warn("the folders of %s keep %s that this audit did not read, such as %s; skillpack audit --installed does",
			skill.Name, report.Plural(len(skill.foreign), "added file"), skill.foreign[0])
	}
	file := (&skillpack.Skill{Files: skill.Entry.Files}).File(skillpack.SkillFile)
	for _, host := range skill.hosts() {
		if file == nil {
			warn("%s drops %s: its file is not named exactly %s", host.Title, skill.Name, skillpack.SkillFile)
			continue
		}
		switch reading := host.Read(file.Data); {
		case reading.Refusal != "":
			warn("%s drops %s: %s", host.Title, skill.Name, reading.Refusal)
		case reading.Fields == nil:
			warn("%s reads no frontmatter in %s, so its description and any restrictions are lost", host.Title, skill.Name)
		}
		if slices.Contains(host.BuiltIns, skill.Name) {
			warn("%s has a skill or command of its own named %s, which this one hides", host.Title, skill.Name)
		}
	}
	return warnings
}
