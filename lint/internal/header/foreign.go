package header

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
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
	w.scan(source[:body])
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

var foreignToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|[\w.:+-]+`)
})

// scan finds what the libraries do not keep: comments, and numbers and dates as they are written.
func (w *yamlWriter) scan(source []byte) {
	text := skillpack.NewText("", source)
	for _, match := range foreignToken().FindAllIndex(source, -1) {
		if token := string(source[match[0]:match[1]]); token[0] == '#' {
			w.comments = append(w.comments, comment{text.Locate(match[0], match[0]).Line, token})
		} else if token[0] >= '0' && token[0] <= '9' && len(w.numbers) < 1000 {
			w.numbers = append(w.numbers, token)
		}
	}
}

// asWritten keeps version 1.10 from becoming 1.1, and a date from gaining a time.
func (w *yamlWriter) asWritten(value string) string {
	number, err := strconv.ParseFloat(value, 64)
	for i, written := range w.numbers {
		if same, failed := strconv.ParseFloat(written, 64); err == nil && failed == nil && same == number || strings.HasPrefix(value, written+"T00:00:00") {
			w.numbers = slices.Delete(w.numbers, i, i+1)
			return written
		}
	}
	return value
}

// A yamlWriter writes a tree in the form that every host reads, with each comment above the key that it was near.
type yamlWriter struct {
	strings.Builder
	newline  string
	comments []comment
	numbers  []string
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
		node.Value = strings.ReplaceAll(node.Value, w.newline, "\n") // a line end is the file's, not the value's
		w.WriteString(" " + quote(node.Value, "") + w.newline)
	case node.Kind == yaml.ScalarNode:
		w.WriteString(" " + w.asWritten(node.Value) + w.newline)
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
