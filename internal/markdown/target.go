package markdown

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"
)

// LocalTarget splits a link's target into a decoded path and fragment. ok is
// false for a URL with a scheme or a host. The path is "" for the same file.
func LocalTarget(target string) (path, fragment string, ok bool) {
	if colon := strings.IndexAny(target, ":/?#"); strings.HasPrefix(target, "//") || colon > 0 && target[colon] == ':' {
		return "", "", false
	}
	path, fragment, _ = strings.Cut(target, "#")
	path, _, _ = strings.Cut(path, "?")
	return unescape(path), unescape(fragment), true
}

// unescape leaves a stray % as it is, as browsers do.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// Anchors returns the fragments that lead somewhere in the file, as GitHub
// makes them or as a heading sets one with {#id}, in lower case.
func (o *Outline) Anchors() map[string]bool {
	anchors, seen := map[string]bool{}, map[string]int{}
	for _, heading := range o.Headings {
		slug := Slug(heading.Text)
		if n := seen[slug]; n > 0 {
			anchors[slug+"-"+strconv.Itoa(n)] = true
		}
		anchors[slug] = true
		seen[slug]++
		if strings.Contains(slug, "_") { // the parser leaves _emphasis_ as text
			words := strings.Split(slug, "-")
			for i, word := range words {
				words[i] = strings.Trim(word, "_")
			}
			anchors[strings.Join(words, "-")] = true
		}
		if _, id, ok := strings.Cut(heading.Text, "{#"); ok {
			anchors[Slug(id)] = true
		}
	}
	for _, id := range o.IDs {
		anchors[strings.ToLower(id)] = true
	}
	return anchors
}

// Slug returns the fragment for a heading's text.
func Slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
}
