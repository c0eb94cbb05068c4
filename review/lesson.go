package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/review/internal/lesson"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

const (
	lessonsDir     = "lessons"
	maxLessonBytes = 8 << 10
)

// LessonOptions are the choices of `review lesson`.
type LessonOptions struct {
	Class, Language string   // where in a pack it belongs, if that is known
	Private         []string // more names to refuse
	Allow           []string // names and domains that are public
}

// A Lesson is the outcome of one `review lesson`.
type Lesson struct {
	details     []lesson.Detail
	file, place string
}

// Refused reports whether the lesson held a private detail, and so was not saved.
func (l *Lesson) Refused() bool { return len(l.details) > 0 }

// Lesson saves a general lesson, given as Markdown, for a person to approve.
func (w *Workspace) Lesson(ctx context.Context, input io.Reader, options LessonOptions) (*Lesson, error) {
	text, err := readLesson(input)
	if err != nil {
		return nil, err
	}
	plan, err := w.plan()
	if err != nil {
		return nil, err
	}
	l := &Lesson{}
	if l.place, err = options.place(plan.Pack); err != nil {
		return nil, err
	}
	public, err := publicVocabulary()
	if err != nil {
		return nil, err
	}
	var manifests, sources []string
	for _, language := range plan.Languages {
		manifests = append(manifests, language.Manifests...)
	}
	for _, source := range plan.Sources {
		sources = append(sources, source.Path)
	}
	checker := lesson.Checker{Public: public, Names: lesson.Names(ctx, w.Root, manifests, sources), Private: options.Private, Allowed: options.Allow}
	if l.details = checker.Check(text); l.Refused() {
		return l, nil
	}
	text = strings.TrimSpace(text) + "\n"
	sum := sha256.Sum256([]byte(text))
	l.file = fmt.Sprintf("%s/%s-%x.md", lessonsDir, cmp.Or(options.Class, "lesson"), sum[:3])
	if err := w.makeFolder(lessonsDir); err != nil {
		return nil, err
	}
	return l, w.write(l.file, []byte(text))
}

func readLesson(input io.Reader) (string, error) {
	const widestEncoding = 4
	data, err := io.ReadAll(io.LimitReader(input, widestEncoding*maxLessonBytes))
	text := string(skillpack.Normalize(data))
	switch {
	case err != nil:
		return "", err
	case len(text) > maxLessonBytes:
		return "", errors.New("the lesson is over the limit of 8 KiB: keep to one point, since a pack loads it into every review")
	case strings.TrimSpace(text) == "":
		return "", errors.New("no lesson arrived: send Markdown on standard input, or name a file")
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return "", errors.New("the lesson is not UTF-8 text, so it cannot be checked: save it as UTF-8")
	}
	return text, nil
}

// place returns the file of a source in which the lesson belongs.
func (o LessonOptions) place(packName string) (string, error) {
	pack, err := loadPack(packName)
	if err != nil {
		return "", err
	}
	var classes, languages []string
	for _, class := range pack.Classes {
		classes = append(classes, class.ID)
	}
	for _, language := range pack.Languages {
		languages = append(languages, language.ID)
	}
	switch {
	case o.Class != "" && !slices.Contains(classes, o.Class):
		return "", fmt.Errorf("the pack has no class %q: %s", o.Class, skillpack.ChoiceHint(o.Class, classes))
	case o.Language != "" && !slices.Contains(languages, o.Language):
		return "", fmt.Errorf("the pack has no language %q: %s", o.Language, skillpack.ChoiceHint(o.Language, languages))
	case o.Language != "" && o.Class != "":
		return path.Join("languages", o.Language, "references", o.Class+".md"), nil
	case o.Language != "":
		return path.Join("languages", o.Language, "SKILL.md"), nil
	case o.Class != "":
		return path.Join("vuln-classes", o.Class+".md"), nil
	}
	return "a class or a language", nil
}

// publicVocabulary comes from the built-in pack alone: a team's own pack may name the team.
func publicVocabulary() (lesson.Vocabulary, error) {
	pack, err := matrix.Open(matrix.Builtin)
	if err != nil {
		return lesson.Vocabulary{}, err
	}
	defer pack.Close()
	var pages []string
	nodes, _ := pack.Files.Walk(".") // Opening it has found no problem.
	for _, node := range nodes {
		if path.Ext(node.Path) == ".md" {
			text, _ := pack.Files.Text(node)
			pages = append(pages, string(text.Data))
		}
	}
	return lesson.NewVocabulary(pages), nil
}

// Print lists what must be taken out, or says where the lesson waits.
func (l *Lesson) Print(w io.Writer) error {
	out := newLines(w)
	for _, d := range l.details {
		out.linef("line %d: %s: %s", d.Line, d.Kind, d.Text)
	}
	if !l.Refused() {
		out.linef("Saved as %s/%s, and sent nowhere.", repo.Workspace, l.file)
		out.linef("A person must read it, since no check finds every private detail, and then add it to %s in the pack's source.", l.place)
		return out.Flush()
	}
	out.linef("Not saved: say it without these, with placeholders such as example.com, HOST and \"the service\".")
	if slices.ContainsFunc(l.details, func(d lesson.Detail) bool { return d.Guess }) {
		out.linef("Put code in backticks. If a name or a domain is a public product's, pass it to --allow.")
	}
	return out.Flush()
}
