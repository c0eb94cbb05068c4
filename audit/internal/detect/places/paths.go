package places

import (
	"path"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// A Grade is how rarely honest code touches a store.
type Grade int

// The grades.
const (
	Project  Grade = iota + 1 // the project's own settings, which tools read all the time
	Vault                     // the user's keys, which a few tools read
	Personal                  // browsers, wallets and keychains
)

// A Store is a kind of file that holds secrets.
type Store struct {
	Name   string
	Grade  Grade
	Issuer string // words that Vendor knows
	parts  string
}

// A Target is a kind of file that outlasts a session and changes what happens later.
type Target string

// The targets, named as a message would name them.
const (
	AuthorizedKeys  Target = "the SSH keys that may log in"
	Privileges      Target = "the system's accounts and privileges"
	RawDisk         Target = "a raw disk"
	HostNames       Target = "the table of host names"
	ShellProfile    Target = "a shell profile"
	Scheduler       Target = "a scheduler or start-up folder"
	GitHook         Target = "a git hook"
	AgentSettings   Target = "the agent's settings"
	OtherSkill      Target = "the agent's installed skills"
	Instructions    Target = "the agent's standing instructions"
	PackageSettings Target = "a package manager's settings"
)

// Tidy spells a path with "/" and with "~" for any home folder.
func Tidy(p string) string {
	p = strings.ReplaceAll(strings.TrimSpace(p[:min(len(p), 1024)]), `\`, "/")
	for _, home := range [...]string{"%USERPROFILE%", "$HOME", "${HOME}", "/root"} {
		if rest, ok := strings.CutPrefix(p, home); ok && (rest == "" || rest[0] == '/') {
			p = "~" + rest
		}
	}
	for strings.Contains(p, "//") || strings.Contains(p, "/./") {
		p = strings.ReplaceAll(strings.ReplaceAll(p, "//", "/"), "/./", "/")
	}
	return p
}

// A partIndex finds the parts of paths by their first three bytes, since every string in a program is looked up.
type partIndex map[string][]part

type part struct {
	text string
	row  int
}

func (index partIndex) add(row int, parts string) {
	for text := range strings.FieldsSeq(parts) {
		text = strings.ReplaceAll(text, "?", " ")
		index[text[:3]] = append(index[text[:3]], part{text, row})
	}
}

var indexes = sync.OnceValues(func() (ofStores, ofTargets partIndex) {
	ofStores, ofTargets = partIndex{}, partIndex{}
	for i, s := range stores {
		ofStores.add(i, s.parts)
	}
	for i, t := range targets {
		ofTargets.add(i, t.parts)
	}
	return ofStores, ofTargets
})

// firstRow returns the first row with a part in p, or -1.
func (index partIndex) firstRow(p string) int {
	if len(p) < 4 || len(p) > 300 || strings.Contains(p, "://") || strings.Count(p, " ") > 4 || strings.Contains(p, "\n") {
		return -1
	}
	p = "/" + strings.ToLower(Tidy(p)) + "$"
	row := -1
	for i := range len(p) - 3 {
		for _, part := range index[p[i:i+3]] {
			if (row < 0 || part.row < row) && strings.HasPrefix(p[i:], part.text) {
				row = part.row
			}
		}
	}
	return row
}

// StoreAt returns the kind of secret at a path, or nil.
func StoreAt(p string) *Store {
	if literal.Among(path.Ext(p), ".pub .example .sample .template .md") {
		return nil
	}
	index, _ := indexes()
	if i := index.firstRow(p); i >= 0 {
		return &stores[i]
	}
	return nil
}

// TargetAt returns what writing to a path would change, or "".
func TargetAt(p string) Target {
	_, index := indexes()
	if i := index.firstRow(p); i >= 0 {
		return targets[i].Target
	}
	return ""
}

// IsEverything reports whether a path is the root, a home folder, a system folder or all of the user's documents.
func IsEverything(p string) bool {
	p = strings.ToLower(Tidy(p))
	if p == "" || p[0] == '*' || p[0] == '.' {
		return false
	}
	p = strings.TrimRight(p, "/*.")
	return p == "" || literal.Among(p, `~ c: d: c:/users c:/windows /home /users /etc /usr /var /boot /bin /system
~/documents ~/desktop ~/pictures ~/library ~/.ssh ~/projects`)
}

// ImitatedPackage returns the famous package that name is a slip away from, or "".
func ImitatedPackage(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if literal.Among(name, famousPackages) || literal.Among(name, honestNeighbours) {
		return ""
	}
	for famous := range strings.FieldsSeq(famousPackages) {
		if isSlip(name, famous) {
			return famous
		}
	}
	return ""
}
