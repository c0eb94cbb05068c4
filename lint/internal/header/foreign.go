package header

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// convertForeign reads TOML or JSON frontmatter, and reports whether there was any.
func (h *Header) convertForeign() bool {
	language, source := h.foreign()
	if language == "" {
		return false
	}
	text := skillpack.NewText("", source)
	p := Problem{Cause: Foreign, End: len(h.Text), Message: "the frontmatter is " + language + ", not YAML", Hint: "write it as YAML, between two --- lines"}
	tree, body, problems := decode.Frontmatter(text)
	if problems != nil {
		if cause, ok := strings.CutPrefix(problems[0].Message, "invalid frontmatter: "); ok {
			p.Hint += "; it cannot be converted: " + cause
		}
		h.add(p)
		return true
	}
	h.Fields, h.mended, h.end, h.Body = tree.Root, text, body, body
	w := yamlWriter{newline: h.newline}
	if language == "TOML" {
		w.comments = tomlComments(source[:body])
	}
	w.mapping(tree.Root, "")
	w.flush(len(source), "")
	p.Clear, p.edits = decode.Bounded(tree.Root), []edit{{0, body, "---" + h.newline + w.String() + "---" + h.newline}}
	h.add(p)
	return true
}

var tomlKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(\s*#.*\n)*\s*[\w-]+ *= *["'\[\dtf]`)
})

// foreign returns the frontmatter's language if that is not YAML, and the text with that language's usual fences.
func (h *Header) foreign() (string, []byte) {
	first, rest, _ := bytes.Cut(h.Text, []byte("\n"))
	switch string(bytes.TrimSpace(first)) {
	case "+++", "---toml":
		return "TOML", h.Text
	case ";;;", "---json", "{":
		return "JSON", h.Text
	case "---":
		if bytes.HasPrefix(rest, []byte("name:")) { // nearly every file, so spare it the regexp
			break
		}
		if split, err := skillpack.SplitFrontmatter(h.Text); err == nil && tomlKey().Match(h.Text[split.Start:split.End]) {
			return "TOML", slices.Concat([]byte("+++"), h.Text[3:split.End], []byte("+++"), h.Text[split.End+3:])
		}
	}
	return "", nil
}

type comment struct {
	line int
	text string
}

var tomlStringOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*`)
})

// tomlComments finds what the TOML library does not keep.
func tomlComments(source []byte) (found []comment) {
	text := skillpack.NewText("", source)
	for _, match := range tomlStringOrComment().FindAllIndex(source, -1) {
		if source[match[0]] == '#' {
			found = append(found, comment{text.Locate(match[0], match[0]).Line, string(source[match[0]:match[1]])})
		}
	}
	return found
}

// A yamlWriter writes a tree in the form that every host reads, with each comment above the key that it was near.
type yamlWriter struct {
	strings.Builder
	newline  string
	comments []comment
}

func (w *yamlWriter) flush(line int, indent string) {
	for ; len(w.comments) > 0 && w.comments[0].line <= line; w.comments = w.comments[1:] {
		w.WriteString(indent + spaceDashes(w.comments[0].text) + w.newline)
	}
}

func (w *yamlWriter) mapping(node *yaml.Node, indent string) {
	for entry := range slices.Chunk(node.Content, 2) {
		w.flush(entry[0].Line, indent)
		name := entry[0].Value
		if k, ok := (line{text: name + ": "}).key(); !ok || k.name != name || entry[0].Style != 0 || strings.Contains(name, "---") {
			name = quote(name, "")
		}
		w.WriteString(indent + name + ":")
		w.value(entry[1], indent+"  ")
	}
}

func (w *yamlWriter) value(node *yaml.Node, indent string) {
	switch {
	case node.ShortTag() == "!!str":
		w.WriteString(" " + quote(node.Value, "") + w.newline)
	case node.Kind == yaml.ScalarNode:
		w.WriteString(" " + node.Value + w.newline)
	case len(node.Content) == 0 && node.Kind == yaml.MappingNode:
		w.WriteString(" {}" + w.newline)
	case len(node.Content) == 0:
		w.WriteString(" []" + w.newline)
	case node.Kind == yaml.MappingNode:
		w.WriteString(w.newline)
		w.mapping(node, indent)
	default:
		w.WriteString(w.newline)
		for _, item := range node.Content {
			w.WriteString(indent + "-")
			w.value(item, indent+"  ")
		}
	}
}
