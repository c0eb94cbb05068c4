package markdown

import (
	"bytes"
	"html"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"
)

// html records the comments, links and ids of a stretch of raw HTML.
func (b *builder) html(start, end int) {
	// The lexer lowers letters in place, and the source is not ours to change.
	input := parse.NewInputBytes(bytes.Clone(b.source[start:end]))
	tokens := lexer.NewLexer(input)
	for {
		kind, token := tokens.Next()
		after := start + input.Offset()
		switch kind {
		case lexer.ErrorToken:
			return
		case lexer.CommentToken:
			if bytes.HasPrefix(token, []byte("<!--")) {
				b.outline.Comments = append(b.outline.Comments, b.span(after-len(token), after))
			}
		case lexer.AttributeToken:
			b.attribute(string(tokens.AttrKey()), tokens.AttrVal(), after)
		}
	}
}

func (b *builder) attribute(key string, value []byte, end int) {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') {
		value, end = value[1:len(value)-1], end-1
	}
	if len(value) == 0 {
		return
	}
	switch key {
	case "id", "name":
		b.outline.IDs = append(b.outline.IDs, html.UnescapeString(string(value)))
	case "href", "src":
		at := b.span(end-len(value), end)
		b.outline.Links = append(b.outline.Links, Link{Span: at, Kind: Attribute, Target: html.UnescapeString(string(value)), Destination: at})
	}
}
