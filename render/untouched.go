package render

import (
	"bytes"
	"path"
	"strings"
)

// untouched reports, without parsing, that a document surely needs no change:
// it has no directive, and whatever may be a link leads where it will in the skill.
func (p *page) untouched(doc *document) bool {
	text := doc.text.Data[doc.body:]
	if p.path == "" || doc.path != p.Skill.Source+"/"+p.path || mayHaveDirective(text) {
		return false
	}
	for _, sign := range []byte("]=") {
		for i := 0; ; {
			next := bytes.IndexByte(text[i:], sign)
			if i += next + 1; next < 0 || i == len(text) {
				break
			}
			if start, ok := mayStartTarget(text, i); ok && !p.harmless(doc, text[start:]) {
				return false
			}
		}
	}
	return true
}

func mayHaveDirective(text []byte) bool {
	if !bytes.Contains(text, []byte("<!--")) {
		return false
	}
	for piece := range bytes.SplitAfterSeq(text, []byte("-->")) {
		if start := bytes.Index(piece, []byte("<!--")); start >= 0 {
			if _, found, mistake := readDirective(string(piece[start:])); found || mistake != "" || bytes.Contains(piece[start+1:], []byte("<!--")) {
				return true
			}
		}
	}
	return false
}

// mayStartTarget looks around the ] or = before offset i for a link, a definition or an attribute.
func mayStartTarget(text []byte, i int) (start int, ok bool) {
	if text[i-1] == ']' {
		return i + 1, text[i] == '(' || text[i] == ':' && mayBeLabel(text[:i-1])
	}
	key := bytes.TrimRight(text[:i-1], " \t\n")
	endsIn := func(word string) bool {
		return len(key) >= len(word) && strings.EqualFold(string(key[len(key)-len(word):]), word)
	}
	return len(text) - len(bytes.TrimLeft(text[i:], `"' `)), endsIn("href") || endsIn("src")
}

// mayBeLabel rules out code such as list[str]: a definition's bracket never follows a word.
func mayBeLabel(before []byte) bool {
	before = before[max(len(before)-1100, 0):] // a label has at most 999 characters
	open := bytes.LastIndexByte(before, '[')
	return open <= 0 || bytes.IndexByte([]byte(" \t\n>\\"), before[open-1]) >= 0
}

func (p *page) harmless(doc *document, text []byte) bool {
	text = bytes.TrimLeft(text[:min(len(text), 256)], " ")
	end := bytes.IndexAny(text, ")\"' \t\n#")
	switch {
	case bytes.HasPrefix(text, []byte("https://")), bytes.HasPrefix(text, []byte("http://")), bytes.HasPrefix(text, []byte("#")):
		return true
	case end <= 0 || text[end] != ')' && text[end] != '#' || text[0] == '/' || bytes.ContainsAny(text[:end], `\&%(<?`):
		return false
	}
	place, ok := p.placed[path.Join(path.Dir(doc.path), string(text[:end]))]
	return ok && place == path.Join(path.Dir(p.path), string(text[:end]))
}
