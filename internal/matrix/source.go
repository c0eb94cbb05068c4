// Package matrix loads a source: skillpack.yaml, plain skills, and the matrix
// of phases, languages, classes, standards, pairs and agents.
package matrix

import (
	"path"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// A Source is a loaded source, laid over all that it extends. Lists are in the
// order of their paths; phases are in their own.
type Source struct {
	Config    *config.Config
	Files     *Files
	Plain     []*Skill
	Router    *Skill // nil if there is none
	Phases    []*Phase
	Languages []*Language
	Classes   []*Class
	Standards []*Standard
	Agents    []*Agent
	Scanners  []Scanner // those for any language
}

// Skills returns everything that builds into a skill.
func (s *Source) Skills() []*Skill {
	var skills []*Skill
	if s.Router != nil {
		skills = append(skills, s.Router)
	}
	for _, phase := range s.Phases {
		skills = append(skills, &phase.Skill)
	}
	for _, language := range s.Languages {
		skills = append(skills, &language.Skill)
	}
	return append(skills, s.Plain...)
}

// A Document is one Markdown file of a source.
type Document struct {
	ID     string          `yaml:"-"` // its folder's or its file's name
	Path   string          `yaml:"-"` // inside the source
	Text   *skillpack.Text `yaml:"-"` // decoded, with LF line ends; Text.Path is how messages name it
	Body   int             `yaml:"-"` // the offset after the frontmatter
	Tree   *decode.Tree    `yaml:"-"` // the frontmatter
	Broken bool            `yaml:"-"` // the loader has reported that its keys cannot be used
}

// Dir returns the folder that holds the document, inside the source.
func (d *Document) Dir() string { return path.Dir(d.Path) }

// A Skill is any document that builds into a skill.
type Skill struct {
	Document    `yaml:"-"`
	Name        string `yaml:"-"` // as built
	Description string `yaml:"description"`
	Plain       bool   `yaml:"-"` // all its keys pass through, not just SkillKeys
}

// A Phase is one step of the pack's method.
type Phase struct {
	Skill  `yaml:",inline"`
	Order  int      `yaml:"order"`
	Reads  []string `yaml:"reads"`
	Writes []string `yaml:"writes"`
	Role   string   `yaml:"role"`
}

// A Language is one row of the matrix.
type Language struct {
	Skill       `yaml:",inline"`
	Title       string              `yaml:"title"`
	Detect      []string            `yaml:"detect"`
	Frameworks  map[string][]string `yaml:"frameworks"`
	Hazards     map[string]string   `yaml:"hazards"`
	EntryPoints []EntryPoint        `yaml:"entry-points"`
	Scanners    []Scanner           `yaml:"scanners"`
	Proof       *Proof              `yaml:"proof"`
	Pairs       []*Pair             `yaml:"-"`
}

// A Class is one column of the matrix: a kind of vulnerability.
type Class struct {
	Document    `yaml:"-"`
	Title       string   `yaml:"title"`
	CWE         []int    `yaml:"cwe"`
	Applies     string   `yaml:"applies"`
	Signals     []string `yaml:"signals"` // with none, the class always applies
	Cluster     string   `yaml:"cluster"`
	HumanReview bool     `yaml:"human-review"`
}

// A Pair is a flaw and its fix, in one language and class.
type Pair struct {
	Document `yaml:"-"`
	Title    string           `yaml:"title"`
	CWE      int              `yaml:"cwe"`
	Library  string           `yaml:"library"`
	Class    string           `yaml:"-"`
	Fences   map[string]Fence `yaml:"-"` // by tag: bad, good, lookalike, setup, works, safe
}

// A Fence is one tagged code block of a pair.
type Fence struct {
	Language   string
	Code       string
	Start, End int // byte offsets in the pair's text, fence lines included
}

// A Standard is a table of facts that leads to classes.
type Standard struct {
	Document `yaml:"-"`
	Title    string  `yaml:"title"`
	Complete bool    `yaml:"complete"` // every entry must lead to a class
	Entries  []Entry `yaml:"entries"`
}

// An Entry is one row of a standard.
type Entry struct {
	ID      string   `yaml:"id"`
	Title   string   `yaml:"title"`
	CWE     []int    `yaml:"cwe"`
	Classes []string `yaml:"classes"` // once loaded, also those that share a CWE
}

// An Agent is a role, built as a subagent.
type Agent struct {
	Document    `yaml:"-"`
	Name        string   `yaml:"name"` // by default, the prefix and the role
	Description string   `yaml:"description"`
	Tools       []string `yaml:"tools"`
	Model       string   `yaml:"model"`  // a tier: small, medium or large
	Skills      []string `yaml:"skills"` // once loaded, their built names
}
