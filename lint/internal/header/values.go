package header

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/hosts"
)

var errWrapped = errors.New("a line that goes on with the value reads as a key")

// checkValue finds the problem of one field's value: it does not parse, or it parses as something else than was meant.
func (h *Header) checkValue(f *field, root *yaml.Node, valid bool) {
	raw := h.Text[f.valueStart():f.end()]
	if valid && len(f.lines) == 1 && isHarmless(raw) && f.name != "metadata" {
		return
	}
	node, err := h.parse(f, nil)
	var tabs []edit
	if !valid && (err != nil || strings.Contains(f.lines[0].indent, "\t")) {
		node, tabs, err = h.parseUntabbed(f)
	}
	switch {
	case err == nil:
		if tabs != nil {
			h.addTabs(tabs)
		}
		h.checkMeaning(f, node)
	case h.usesAnchor(err) || valid && !errors.Is(err, errWrapped) && root != nil:
	case f.isBlock():
		h.mendBlock(f)
	case f.prose || f.inline() != "" && f.inline()[0] != '#' && f.name != "metadata" && f.name != "hooks":
		h.mendScalar(f, err)
	default:
		h.mendNested(f, err)
	}
}

// isHarmless reports whether a valid one-line value cannot be other than what it seems.
func isHarmless(value []byte) bool {
	return len(value) > 0 && bytes.IndexByte([]byte("[{&!"), value[0]) < 0 && bytes.IndexByte(value, '#') < 0 && !bytes.Contains(value, []byte("---"))
}

func (h *Header) parseUntabbed(f *field) (node *yaml.Node, tabs []edit, err error) {
	for _, width := range []int{2, 4, 8} {
		tabs = h.untab(f.lines, width)
		if node, err = h.parse(f, tabs); err == nil || tabs == nil {
			break
		}
	}
	return node, tabs, err
}

// usesAnchor reports whether a field fails alone only because its alias names an anchor in another field.
func (h *Header) usesAnchor(err error) bool {
	_, rest, ok := strings.Cut(err.Error(), "unknown anchor '")
	name, _, _ := strings.Cut(rest, "'")
	return ok && bytes.Contains(h.Text[h.start:h.end], []byte(" &"+name))
}

// checkMeaning looks at a value that parses.
func (h *Header) checkMeaning(f *field, node *yaml.Node) {
	inline := f.inline()
	switch {
	case f.prose && h.isMistaken(f, node):
		h.mendScalar(f, nil)
	case f.prose && node.Kind == yaml.ScalarNode && node.Style == 0 && h.checkHash(f):
	case f.name == "metadata" && len(f.lines) == 1 && slices.Contains([]string{"[]", `""`, "''", "~", "null", "Null", "NULL"}, inline):
		h.add(Problem{
			Cause: Invalid, Start: f.valueStart(), End: f.end(), Clear: true, Message: "metadata is " + inline + ", and must be a mapping",
			Hint: "leave it empty, or remove it", edits: []edit{{f.valueStart(), f.valueStart(), "# "}},
		})
	case !bytes.Contains(h.Text[f.valueStart():f.end()], []byte("---")):
	case node.Kind == yaml.ScalarNode && strings.Contains(node.Value, "---"):
		at := f.valueStart() + bytes.Index(h.Text[f.valueStart():f.end()], []byte("---"))
		p := Problem{Cause: Dashes, Start: at, End: at + 3, Clear: true, Message: dashesMessage, Hint: dashesHint}
		h.rewrite(f, p, node.Value, h.trailingComment(f, node))
	default:
		h.checkNestedDashes(f)
	}
}

const dashesHint = `use other punctuation, or write it as -\u002d- in double quotes`

// isMistaken reports whether YAML takes a phrase for a list, a mapping, a tag or an anchor.
func (h *Header) isMistaken(f *field, node *yaml.Node) bool {
	inline := f.inline()
	switch {
	case node.Anchor != "":
		return !bytes.Contains(h.Text[h.start:h.end], []byte("*"+node.Anchor))
	case strings.HasPrefix(inline, "!"):
		return !strings.HasPrefix(inline, "!!str ")
	case node.Kind == yaml.SequenceNode:
		return f.name == "description" && node.Style == yaml.FlowStyle && len(node.Content) > 0 && node.Content[0].Style&^yaml.FlowStyle == 0
	}
	return node.Kind == yaml.MappingNode && (f.name == "description" || f.name == "when_to_use") && len(node.Content) > 0
}

// trailingComment returns the comment on the line of a scalar that parses.
func (h *Header) trailingComment(f *field, node *yaml.Node) string {
	if f.isBlock() {
		_, comment, ok := strings.Cut(f.inline(), "#")
		if ok {
			return "#" + comment
		}
	}
	return node.LineComment
}

// rewrite adds a problem whose cure is to write a field's value in double quotes.
func (h *Header) rewrite(f *field, p Problem, text, comment string) {
	mended := quote(text, h.newline+f.base+"  ")
	if f.inline() == "" && !strings.HasSuffix(f.lines[0].text[:f.value], " ") {
		mended = " " + mended
	}
	if comment != "" {
		mended += " " + spaceDashes(comment)
	}
	p.edits = []edit{{f.valueStart(), f.end(), mended}}
	h.add(p)
}

// mendBlock indents the lines of a block scalar that fall short of the first.
func (h *Header) mendBlock(f *field) {
	want := strings.ReplaceAll(f.base, "\t", "  ") + "  "
	p := Problem{Cause: Indentation, Clear: true, Message: "the lines of " + f.name + " are not indented alike", Hint: "indent them all with two spaces"}
	if at := strings.IndexByte(f.inline(), '#'); at >= 0 {
		p.edits = append(p.edits, edit{f.valueStart() + at, f.valueStart() + at, " "})
	}
	started := false
	for _, l := range f.lines[1:] {
		indent := strings.ReplaceAll(l.indent, "\t", "  ")
		if l.text == "" {
			p.edits = append(p.edits, edit{l.start, l.next, h.newline})
			continue
		}
		if !started || len(indent) < len(want) {
			indent = want
		}
		if started = true; indent != l.indent {
			p.edits = append(p.edits, edit{l.start, l.textStart(), indent})
			if p.End == 0 {
				p.Start, p.End = l.start, l.end()
			}
		}
	}
	if p.End == 0 {
		p.Start, p.End = f.valueStart(), f.end()
	}
	if _, err := h.parse(f, p.edits); err != nil {
		h.giveUp(f, err)
		return
	}
	h.add(p)
}

// giveUp reports a field that cannot be mended, and empties it so that the others can be read.
func (h *Header) giveUp(f *field, err error) {
	at, message := describe(err)
	l := f.lines[min(max(at.Line, 1), len(f.lines))-1]
	// The parser gives no place for a control character.
	if i := slices.IndexFunc(f.lines, func(l line) bool { return strings.ContainsFunc(l.text, isForbidden) }); i >= 0 {
		l = f.lines[i]
	}
	h.add(Problem{
		Cause: Invalid, Start: l.textStart(), End: l.end(), Message: message, Hint: invalidHint,
		edits: []edit{{f.valueStart(), f.end(), ""}},
	})
}

// An entry is the value on one line of a nested list or mapping.
type entry struct {
	start int
	value string
}

// entries returns the values in a field that stand on one line, outside block scalars.
func entries(lines []line) (found []entry) {
	block := -1
	for _, l := range lines {
		if l.isFiller() || block >= 0 && len(l.indent) > block {
			continue
		}
		block = -1
		rest := l
		for strings.HasPrefix(rest.text, "- ") || strings.HasPrefix(rest.text, "-\t") {
			rest.text = strings.TrimLeft(rest.text[1:], " \t")
		}
		if k, ok := rest.key(); ok && !k.tight {
			rest.text = rest.text[k.value:]
		}
		if isBlockHeader(rest.text) {
			block = len(l.indent)
		} else if rest.text != "" && rest.text != l.text {
			found = append(found, entry{l.end() - len(rest.text), rest.text})
		}
	}
	return found
}

func parseValue(value string) (*yaml.Node, error) {
	root, err := new(hosts.Parser).ParseForAll("key: " + value)
	if err != nil {
		return nil, err
	}
	_, node := hosts.Field(root, "key")
	return node, nil
}

// mendNested quotes the entries of a list or a mapping that do not parse.
func (h *Header) mendNested(f *field, cause error) {
	var found []Problem
	tabs := h.untab(f.lines, 2)
	edits := slices.Clone(tabs)
	for _, e := range entries(f.lines[1:]) {
		if _, err := parseValue(e.value); err == nil || h.usesAnchor(err) || isOpenFlow(e.value) {
			continue
		}
		text, comment, sure := readPhrase(e.value)
		p := unquoted(e.value, e.start)
		p.Clear = sure
		p.edits = []edit{{e.start, e.start + len(e.value), strings.TrimSpace(quoteValue(text, e.value) + " " + comment)}}
		found, edits = append(found, p), append(edits, p.edits...)
	}
	if _, err := h.parse(f, edits); err != nil {
		h.giveUp(f, cause)
		return
	}
	if tabs != nil {
		h.addTabs(tabs)
	}
	h.Problems = append(h.Problems, found...)
}

func isOpenFlow(value string) bool {
	return (value[0] == '[' || value[0] == '{') && strings.Count(value, "[")+strings.Count(value, "{") > strings.Count(value, "]")+strings.Count(value, "}")
}

// checkNestedDashes finds --- in the comments and the one-line entries of a field, and refuses to guess at any other.
func (h *Header) checkNestedDashes(f *field) {
	values := append(entries(f.lines[1:]), entry{f.valueStart(), f.inline()})
	for _, l := range f.lines {
		at := strings.Index(l.text, "---")
		if at < 0 {
			continue
		}
		if l.isComment() {
			h.checkComment(l.textStart(), l.text)
			continue
		}
		at += l.textStart()
		p := Problem{Cause: Dashes, Start: at, End: at + 3, Message: dashesMessage, Hint: dashesHint, edits: []edit{{l.textStart(), l.end(), spaceDashes(l.text)}}}
		if i := slices.IndexFunc(values, func(e entry) bool { return e.start <= at && at < e.start+len(e.value) }); i >= 0 {
			if node, err := parseValue(values[i].value); err == nil && node.Kind == yaml.ScalarNode && !f.isBlock() {
				mended := strings.Replace(values[i].value, node.LineComment, spaceDashes(node.LineComment), 1)
				if strings.Contains(node.Value, "---") {
					mended = strings.TrimSpace(quote(node.Value, "") + " " + spaceDashes(node.LineComment))
				}
				p.Clear, p.edits = true, []edit{{values[i].start, l.end(), mended}}
			}
		}
		h.add(p)
	}
}
