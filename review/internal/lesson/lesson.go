// Package lesson finds what ties a text to one team, so that a review's lesson can be shared.
package lesson

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/secrets"
)

// The kinds of private detail.
const (
	Name       = "name"
	Domain     = "domain"
	Address    = "address"
	AccountID  = "account id"
	Credential = "credential"
)

// A Detail is a piece of a lesson that is not general.
type Detail struct {
	Line int
	Kind string
	Text string // a credential is not repeated
	// Guess is true if the text only looks like a name or a domain, and so may be allowed.
	Guess bool

	markdown.Span
}

// A Checker knows what is private in one repository.
type Checker struct {
	Public  Vocabulary
	Names   []string // of the repository and its people
	Private []string // refused even if they are ordinary words
	Allowed []string // guesses that the user says are public
}

// Check returns the private details of a lesson, in order.
func (c Checker) Check(lesson string) []Detail {
	text := undisguise(lesson)
	var found []Detail
	for _, m := range secrets.Find(text) {
		found = append(found, detailAt(Credential, []int{m.Start, m.End}))
	}
	prose := proseOf(text)
	// Where two kinds overlap, as an email address and its domain do, the earlier one here speaks.
	for _, d := range slices.Concat(shapes(text), c.domains(text, prose), c.knownNames(text), c.likelyNames(prose)) {
		d.Text = text[d.Start:d.End]
		allowed := d.Guess && slices.ContainsFunc(c.Allowed, func(word string) bool { return strings.EqualFold(word, d.Text) })
		if !allowed && !slices.ContainsFunc(found, func(other Detail) bool { return other.Start < d.End && d.Start < other.End }) {
			found = append(found, d)
		}
	}
	for i, d := range found {
		found[i].Line = 1 + strings.Count(text[:d.Start], "\n")
		if d.Kind == Credential {
			found[i].Text = "[redacted]"
		}
	}
	slices.SortFunc(found, func(a, b Detail) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

// undisguise undoes what a paste or a cautious habit does to a detail, and keeps the lines.
func undisguise(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	return strings.NewReplacer("[.]", ".", "(.)", ".", `\.`, ".", "[dot]", ".", " [dot] ", ".", "[at]", "@", " [at] ", "@", `\@`, "@", "’", "'").Replace(text)
}

// proseOf blanks out code, and keeps every offset.
func proseOf(text string) string {
	prose := []byte(text)
	outline := markdown.Parse(prose, 0)
	blank := func(s markdown.Span) { copy(prose[s.Start:], strings.Repeat("`", s.End-s.Start)) }
	for _, fence := range outline.Fences {
		blank(fence.Span)
	}
	for _, code := range outline.CodeSpans {
		blank(code.Span)
	}
	return string(prose)
}

func detailAt(kind string, match []int) Detail {
	return Detail{Kind: kind, Span: markdown.Span{Start: match[0], End: match[1]}}
}
