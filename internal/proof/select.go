package proof

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// A Case is a pair, with the language that says how to run it.
type Case struct {
	Language *matrix.Language
	Pair     *matrix.Pair
}

// A Filter narrows a run. A pair must match one entry of each list that is not empty.
type Filter struct {
	Languages, Classes, Paths []string
}

// Select returns the pairs that pass the filter. An entry that matches no pair is an error, so that a
// misspelling cannot pass for a proof.
func (f Filter) Select(languages []*matrix.Language) ([]Case, error) {
	var cases []Case
	for _, language := range languages {
		for _, pair := range language.Pairs {
			cases = append(cases, Case{language, pair})
		}
	}
	if len(cases) == 0 {
		return nil, errors.New("the source has no pairs; they go in languages/LANGUAGE/pairs/CLASS/")
	}
	selected := slices.Clone(cases)
	for _, by := range []criterion{
		byID("language", f.Languages, func(c Case) string { return c.Language.ID }),
		byID("class", f.Classes, func(c Case) string { return c.Pair.Class }),
		{flag: "path", wanted: f.Paths, matches: Case.hasPath},
	} {
		if err := by.check(cases); err != nil {
			return nil, err
		}
		selected = slices.DeleteFunc(selected, by.rejects)
	}
	if len(selected) == 0 {
		return nil, errors.New("no pair matches all the filters")
	}
	return selected, nil
}

type criterion struct {
	flag    string
	wanted  []string
	matches func(Case, string) bool
	id      func(Case) string // if set, the source of suggestions
}

func byID(flag string, wanted []string, id func(Case) string) criterion {
	return criterion{flag, wanted, func(c Case, word string) bool { return strings.EqualFold(id(c), word) }, id}
}

func (by criterion) rejects(c Case) bool {
	return len(by.wanted) > 0 && !slices.ContainsFunc(by.wanted, func(word string) bool { return by.matches(c, word) })
}

func (by criterion) check(cases []Case) error {
	for _, word := range by.wanted {
		if slices.ContainsFunc(cases, func(c Case) bool { return by.matches(c, word) }) {
			continue
		}
		if by.id == nil {
			return fmt.Errorf("no pair has the %s %q", by.flag, word)
		}
		var ids []string
		for _, c := range cases {
			ids = append(ids, by.id(c))
		}
		slices.Sort(ids)
		return fmt.Errorf("no pair has the %s %q; %s", by.flag, word, skillpack.ChoiceHint(word, slices.Compact(ids)))
	}
	return nil
}

// hasPath also tries the path as messages print it, so that one can be pasted back.
func (c Case) hasPath(text string) bool {
	text = path.Clean(filepath.ToSlash(text))
	return slices.ContainsFunc([]string{c.Pair.Path, c.Pair.Text.Path}, func(name string) bool {
		return strings.Contains(name, text) || doublestar.MatchUnvalidated("**/"+text, name)
	})
}
