package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/prefilter"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

const maxFileBytes = 4 << 20

// search is everything that the matrix asks to look for, compiled for one pass over a file.
type search struct {
	set       prefilter.Set
	languages []languageSearch
	classes   [][]marker
}

type languageSearch struct {
	*matrix.Language
	frameworks []marker
	hazards    []hazardSearch
	entries    []entrySearch
	links      []entrySearch // imports and functions, which matter only in a file that has entries
}

// A marker is a literal, and the name of what it is a sign of.
type marker struct {
	name    string
	literal prefilter.Literal
}

type hazardSearch struct {
	name    string
	pattern *prefilter.Pattern
}

func newSearch(src *matrix.Source) (*search, error) {
	s := &search{classes: make([][]marker, len(src.Classes))}
	for i, class := range src.Classes {
		for _, signal := range class.Signals {
			s.classes[i] = s.mark(s.classes[i], signal, signal)
		}
	}
	for _, language := range src.Languages {
		if err := s.addLanguage(language); err != nil {
			return nil, fmt.Errorf("language %s: %w", language.ID, err)
		}
	}
	return s, nil
}

func (s *search) mark(markers []marker, name, literal string) []marker {
	if literal == "" {
		return markers
	}
	return append(markers, marker{name, s.set.Literal(literal)})
}

func (s *search) addLanguage(language *matrix.Language) error {
	l := languageSearch{Language: language}
	for name, literals := range language.Frameworks {
		for _, literal := range literals {
			l.frameworks = s.mark(l.frameworks, name, literal)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(language.Hazards)) {
		pattern, err := s.set.Pattern(language.Hazards[name])
		if err != nil {
			return err
		}
		l.hazards = append(l.hazards, hazardSearch{name, pattern})
	}
	for _, declared := range language.EntryPoints {
		entry, err := newEntrySearch(&s.set, declared)
		if err != nil {
			return err
		}
		if declared.Kind == matrix.KindImport || declared.Kind == matrix.KindRouter {
			l.links = append(l.links, entry)
		} else {
			l.entries = append(l.entries, entry)
		}
	}
	s.languages = append(s.languages, l)
	return nil
}

// facts is what one file adds to the profile.
type facts struct {
	repo.File
	skipped  string
	code     bool
	language string
	bytes    int
	uses     map[string]use // by language
	signals  []string       // by class; nil if the file adds none
	routings []*routing     // by language
	hazards  []Hazard
}

type use struct {
	source     bool
	frameworks []string
}

// A fileReader reads files in path order, one at a time.
type fileReader struct {
	*search
	tree     *repo.Tree
	buffer   bytes.Buffer
	hits     prefilter.Hits
	signaled map[int]bool // the classes that an earlier file has shown to apply
}

func (r *fileReader) read(file repo.File) facts {
	f := facts{File: file, code: IsCode(file.Path)}
	var languages []*languageSearch
	for i, l := range r.languages {
		if repo.MatchAny(l.Detect, file.Path) {
			languages = append(languages, &r.languages[i])
			if f.language == "" && repo.IsSource(l.Detect, file.Path) {
				f.code, f.language = true, l.ID
			}
		}
	}
	// What an earlier review wrote says nothing about what the code does.
	if file.Test || file.Path == repo.MemoryFile {
		return f
	}
	r.addSignals(&f, []byte(file.Path))
	if len(languages) == 0 && !f.code && isProseOrMedia(file.Path) {
		return f
	}
	text, err := r.text(file.Path)
	if err != nil {
		if f.code {
			f.skipped = err.Error()
		}
		return f
	}
	f.bytes = len(text.Data)
	r.addSignals(&f, text.Data)
	for _, l := range languages {
		r.addLanguage(&f, l, text)
	}
	return f
}

func (r *fileReader) text(name string) (*skillpack.Text, error) {
	data, err := r.tree.ReadInto(&r.buffer, name, maxFileBytes)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, errors.New(repo.Unreadable)
	} else if err != nil {
		return nil, err
	}
	data = skillpack.Normalize(data)
	if !IsCode(name) && bytes.IndexByte(data[:min(len(data), 512)], 0) >= 0 {
		return nil, errors.New("binary")
	}
	if strings.HasSuffix(name, ".min.js") {
		return nil, errors.New("minified")
	}
	return skillpack.NewText(name, data), nil
}

// addSignals searches text, and leaves the hits for addLanguage.
func (r *fileReader) addSignals(f *facts, text []byte) {
	r.set.Search(text, &r.hits)
	for class, signals := range r.classes {
		if r.signaled[class] {
			continue
		}
		if i := slices.IndexFunc(signals, func(m marker) bool { return r.hits.Has(m.literal) }); i >= 0 {
			if f.signals == nil {
				f.signals = make([]string, len(r.classes))
			}
			f.signals[class], r.signaled[class] = signals[i].name, true
		}
	}
}

func (r *fileReader) addLanguage(f *facts, l *languageSearch, text *skillpack.Text) {
	u := use{source: repo.IsSource(l.Detect, f.Path)}
	for _, framework := range l.frameworks {
		if r.hits.Has(framework.literal) {
			u.frameworks = append(u.frameworks, framework.name)
		}
	}
	if f.uses == nil {
		f.uses = map[string]use{}
	}
	f.uses[l.ID] = u
	for _, hazard := range l.hazards {
		if matches := r.hits.FindAll(hazard.pattern); len(matches) > 0 {
			f.hazards = append(f.hazards, Hazard{hazard.name, f.Path, text.Locate(firstWord(text.Data, matches[0]), 0).Line})
		}
	}
	var found []entry
	for _, e := range l.entries {
		found = append(found, e.find(text, &r.hits)...)
	}
	if len(found) == 0 {
		return
	}
	for _, e := range l.links {
		found = append(found, e.find(text, &r.hits)...)
	}
	f.routings = append(f.routings, resolve(text, found))
}

// firstWord returns where a match starts, after any blank lines that a leading `\s*` took in.
func firstWord(text []byte, match []int) int {
	return match[1] - len(bytes.TrimLeft(text[match[0]:match[1]], " \t\n"))
}

// IsCode knows more languages than any pack, so that code with no language skill still counts towards the review.
func IsCode(name string) bool {
	return hasExtension(name, " .bash .c .cc .cjs .clj .cpp .cs .dart .erl .ex .fs .go .groovy .h .hpp .hs .java .js .jsx .kt .lua .m .mjs .ml"+
		" .php .pl .ps1 .py .rb .rs .scala .sh .sol .svelte .swift .ts .tsx .vb .vue .zig ")
}

// isProseOrMedia is true of files whose words say nothing about what the code does. Lock files name every indirect dependency.
func isProseOrMedia(name string) bool {
	base := path.Base(name)
	return strings.Contains(base, "-lock.") || strings.HasPrefix(base, "LICENSE") || base == "COPYING" ||
		hasExtension(name, " .adoc .csv .gif .gz .ico .jpeg .jpg .lock .map .md .mp4 .pdf .png .rst .sum .svg .ttf .webp .woff .woff2 .zip ")
}

func hasExtension(name, list string) bool {
	return strings.Contains(list, " "+strings.ToLower(path.Ext(name))+" ")
}
