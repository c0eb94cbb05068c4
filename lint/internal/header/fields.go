package header

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/hosts"
)

// A field is one top-level key, with the lines of its value.
type field struct {
	key
	lines   []line // the first holds the key, and the last is no comment, unless in a block scalar
	prose   bool   // YAML's symbols are meant as text in it
	strayed bool   // it is indented further than the other keys
	base    string // the indent of the other keys
}

func (f *field) inline() string  { return f.lines[0].text[f.value:] }
func (f *field) valueStart() int { return f.lines[0].textStart() + f.value }
func (f *field) end() int        { return f.lines[len(f.lines)-1].end() }

// isBlock reports whether the value is a block scalar, as after `key: |`.
func (f *field) isBlock() bool { return isBlockHeader(f.inline()) }

func isBlockHeader(value string) bool {
	if value == "" || value[0] != '|' && value[0] != '>' {
		return false
	}
	header, _, _ := strings.Cut(value, "#")
	return strings.Trim(header[1:], "+-123456789 \t") == ""
}

// checkFields finds each field's problem, if it has one. root is the parse of all of them, if that is valid.
func (h *Header) checkFields(root *yaml.Node, valid bool) {
	if valid && root != nil && root.Style == yaml.FlowStyle {
		return
	}
	lines := h.lines(h.start, h.end)
	fields := splitFields(lines, root)
	seen := make(map[string]string, len(fields))
	for i := range fields {
		f := &fields[i]
		text := string(h.Text[f.valueStart():f.end()])
		if earlier, ok := seen[f.name]; ok && earlier == text && len(f.lines) == 1 {
			h.add(Problem{
				Cause: Duplicate, Start: f.lines[0].start, End: f.end(), Clear: true, Message: fmt.Sprintf("the key %q is given twice", f.name),
				Hint: "remove one", edits: []edit{{f.lines[0].start, f.lines[0].next, ""}},
			})
			continue
		}
		seen[f.name] = text
		h.checkKey(f, fields)
		h.checkValue(f, root, valid)
	}
	h.checkFiller(lines, fields, valid)
}

// splitFields groups lines by what their author took for a key. Where the YAML is valid, root says which lines can be.
func splitFields(lines []line, root *yaml.Node) []field {
	var keyLines map[int]bool
	if root != nil && root.Kind == yaml.MappingNode {
		keyLines = make(map[int]bool, len(root.Content)/2)
		for i := 0; i < len(root.Content); i += 2 {
			keyLines[root.Content[i].Line-1] = true
		}
	}
	var fields []field
	first := 0 // the line of the last field's key
	for i, l := range lines {
		if keyLines == nil || keyLines[i] {
			if f, ok := startField(l, fields); ok {
				f.lines, first = lines[i:i+1], i
				fields = append(fields, f)
				continue
			}
		}
		if len(fields) > 0 {
			last := &fields[len(fields)-1]
			if !l.isFiller() || l.text != "" && last.isBlock() && len(l.indent) > len(last.base) {
				last.lines = lines[first : i+1]
			}
		}
	}
	return fields
}

func startField(l line, before []field) (field, bool) {
	k, ok := l.key()
	if !ok {
		return field{}, false
	}
	known, _ := hosts.FindKey(strings.ToLower(k.name))
	f := field{key: k, prose: known.Prose, base: l.indent}
	if len(before) == 0 {
		return f, true
	}
	last := &before[len(before)-1]
	if f.base = last.base; len(l.indent) <= len(f.base) {
		return f, !last.prose || !k.isPhrase()
	}
	value := last.inline()
	f.strayed = true
	return f, isKnown(k.name) && !k.tight && len(last.lines) == 1 && value != "" && strings.IndexByte("|>[{#&", value[0]) < 0 &&
		(!last.prose || len(l.indent) == len(f.base)+1)
}

// checkKey looks at what stands before the value.
func (h *Header) checkKey(f *field, all []field) {
	first := f.lines[0]
	lower := strings.ToLower(f.name)
	switch {
	case f.strayed:
		h.add(Problem{
			Cause: Indentation, Start: first.start, End: first.textStart() + f.colon, Clear: true, Hint: "line it up with the other keys",
			Message: fmt.Sprintf("the key %s is indented", f.name), edits: []edit{{first.start, first.textStart(), f.base}},
		})
	case f.tight:
		colon := first.textStart() + f.colon
		h.add(Problem{
			Cause: Invalid, Start: colon, End: f.valueStart(), Clear: true, Hint: "write `" + f.name + ": ` with a plain colon and a plain space",
			Message: fmt.Sprintf("%s is not followed by a colon and a space", f.name), edits: []edit{{colon, f.valueStart(), ": "}},
		})
	case lower != f.name && first.namesSkill() && !slices.ContainsFunc(all, func(other field) bool { return other.name == lower }):
		at := first.textStart() + strings.Index(first.text, f.name)
		h.add(Problem{
			Cause: Invalid, Start: at, End: at + len(f.name), Clear: true, Hint: "write it in lower case",
			Message: fmt.Sprintf("the key is %s, not %s", lower, f.name), edits: []edit{{at, at + len(f.name), lower}},
		})
		f.name = lower
	}
}

// checkFiller looks at the comments and blank lines between fields.
func (h *Header) checkFiller(lines []line, fields []field, valid bool) {
	for _, l := range lines {
		for len(fields) > 0 && fields[0].end() < l.start {
			fields = fields[1:]
		}
		if len(fields) > 0 && fields[0].lines[0].start <= l.start || !l.isFiller() {
			continue
		}
		if !valid {
			if edits := h.untab([]line{l}, 2); edits != nil {
				h.addTabs(edits)
			}
		}
		h.checkComment(l.textStart(), l.text)
	}
}

func (h *Header) checkComment(start int, comment string) {
	at := strings.Index(comment, "---")
	if at < 0 {
		return
	}
	h.add(Problem{
		Cause: Dashes, Start: start + at, End: start + at + 3, Clear: true, Message: dashesMessage, Hint: "use fewer dashes in the comment",
		edits: []edit{{start, start + len(comment), spaceDashes(comment)}},
	})
}

const dashesMessage = `"---" ends the frontmatter early`

// spaceDashes turns every third dash of a run into a space.
func spaceDashes(comment string) string { return strings.ReplaceAll(comment, "---", "-- ") }

// untab returns the edits that put spaces for the tabs that indent lines.
func (h *Header) untab(lines []line, width int) (edits []edit) {
	for _, l := range lines {
		raw := string(h.Text[l.start:l.next])
		lead := raw[:len(raw)-len(strings.TrimLeft(raw, " \t"))]
		if strings.HasPrefix(l.text, "-\t") {
			lead += "-\t"
		}
		if strings.Contains(lead, "\t") {
			spaces := strings.NewReplacer("-\t", "- ", "\t", strings.Repeat(" ", width)).Replace(lead)
			edits = append(edits, edit{l.start, l.start + len(lead), spaces})
		}
	}
	return edits
}

func (h *Header) addTabs(edits []edit) {
	h.add(Problem{
		Cause: Indentation, Start: edits[0].start, End: edits[0].end, Clear: true, Message: "a tab indents this line",
		Hint: "indent with spaces", edits: edits,
	})
}

// parse returns a field's value with some edits made, if every host can read that.
func (h *Header) parse(f *field, edits []edit) (*yaml.Node, error) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return e.start < f.valueStart() })
	source := []byte(strings.ReplaceAll(f.base, "\t", "  ") + "key: ")
	source = apply(source, h.Text[f.valueStart():f.end()], f.valueStart(), edits)
	root, err := new(hosts.Parser).ParseForAll(string(source) + "\n")
	if err != nil {
		return nil, err
	}
	if len(root.Content) != 2 {
		return nil, errWrapped
	}
	return root.Content[1], nil
}
