package flow

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

const (
	hole = places.Hole

	maxText  = 1 << 20
	maxItems = 4096
	maxMarks = 4 // of one origin
)

// A value is what is known about a piece of data without running anything.
type value struct {
	text   string // with a hole for each part that is not known
	ref    string // the dotted, lower-case name of the library object that it is
	marks  []*mark
	items  []item
	fn     *function
	module *scope // a shipped module, or an object of one of its classes
	file   *value // the path of an open file, or the buffer behind an archive
	holds  *value // what was saved at this path
}

type item struct {
	key string // empty in a list
	*value
}

// A mark says where part of a value came from. Marks are never changed, so values share them.
type mark struct {
	origin origin
	label  string // what it is, as a message would say
	issuer string // of a credential
	from   places.Destination
	steps  []threat.Step
}

func unknown() *value          { return &value{text: hole} }
func known(text string) *value { return &value{text: text} }

// blend returns an unknown value that is made from the given ones.
func blend(from ...*value) *value { return unknown().absorb(from...) }

func (v *value) absorb(from ...*value) *value {
	for _, other := range from {
		if other != nil && other != v {
			for _, k := range other.marks {
				v.add(k)
			}
		}
	}
	return v
}

// add keeps a few marks of each origin, so that harmless ones cannot crowd out another kind or a worse host.
func (v *value) add(k *mark) *value {
	alike := 0
	for _, old := range v.marks {
		if old.origin == k.origin && old.from.Class == k.from.Class {
			if alike++; alike == maxMarks || old.label == k.label {
				return v
			}
		}
	}
	v.marks = append(slices.Clip(v.marks), k)
	return v
}

func (v *value) marked(origins origin) *mark {
	for _, k := range v.marks {
		if k.origin&origins != 0 {
			return k
		}
	}
	return nil
}

func (v *value) without(origins origin) *value {
	if v.marked(origins) != nil {
		v.marks = slices.DeleteFunc(slices.Clone(v.marks), func(k *mark) bool { return k.origin&origins != 0 })
	}
	return v
}

func (v *value) withText(text string) *value {
	if len(text) > maxText {
		text = text[:maxText] + hole
	}
	return &value{text: text, marks: v.marks}
}

func (v *value) isKnown() bool { return !strings.Contains(v.text, hole) }

// isBlank reports whether the value is what a variable starts out as.
func (v *value) isBlank() bool {
	return len(v.marks) == 0 && len(v.items) == 0 && v.fn == nil && v.module == nil &&
		(v.text == "" || v.text == hole && (v.ref == "" || v.ref == "none" || v.ref == "null"))
}

func listOf(values ...*value) *value {
	list := unknown()
	for _, v := range values {
		list.put("", v)
	}
	return list
}

func (v *value) put(key string, element *value) {
	v.absorb(element)
	if len(v.items) < maxItems {
		v.items = append(v.items, item{key, element})
	}
}

// field returns the last item under one of the keys, in any letter case, or nil.
func (v *value) field(keys ...string) *value {
	for _, it := range slices.Backward(v.items) {
		for _, key := range keys {
			if it.key != "" && strings.EqualFold(it.key, key) {
				return it.value
			}
		}
	}
	return nil
}

// arg returns the named item if there is one, or else the nth of those without a name.
func (v *value) arg(n int, names ...string) *value {
	if named := v.field(names...); named != nil {
		return named
	}
	for _, it := range v.items {
		if it.key == "" {
			if n--; n < 0 {
				return it.value
			}
		}
	}
	return unknown()
}

// elements returns a list's items, or the value itself.
func (v *value) elements() []*value {
	if len(v.items) == 0 {
		return []*value{v}
	}
	out := make([]*value, len(v.items))
	for i, it := range v.items {
		out[i] = it.value
	}
	return out
}

// walk visits the value and the first few hundred inside it, which may include itself.
func (v *value) walk(visit func(item)) {
	if len(v.items) == 0 {
		visit(item{"", v})
		return
	}
	queue := append(make([]item, 0, 16), item{"", v})
	for i := 0; i < len(queue); i++ {
		visit(queue[i])
		if inner := queue[i].items; len(queue) < 256 {
			queue = append(queue, inner[:min(len(inner), 256)]...)
		}
	}
}

// flat returns all the text in a value, keys included.
func (v *value) flat() string {
	if len(v.items) == 0 {
		return v.text
	}
	var out strings.Builder
	v.walk(func(it item) {
		if it.key != "" {
			out.WriteString(it.key + ": ")
		}
		if len(it.items) == 0 && out.Len() < maxText {
			out.WriteString(it.text + "\n")
		}
	})
	return out.String()
}

func join(parts []*value, separator string) *value {
	if len(parts) == 1 {
		return blend(parts...).withText(parts[0].text)
	}
	size := 0
	for _, part := range parts {
		size += len(part.text) + len(separator)
	}
	var text strings.Builder
	text.Grow(min(size, maxText))
	for i, part := range parts {
		if i > 0 {
			text.WriteString(separator)
		}
		if text.Len() <= maxText {
			text.WriteString(part.text)
		}
	}
	return blend(parts...).withText(text.String())
}

// concat joins values, and notes a word that was written in pieces.
func (m *Machine) concat(parts []*value) *value {
	out, cuts := join(parts, ""), 0
	isLetter := func(c byte) bool { return c|0x20-'a' < 26 }
	for i, part := range parts {
		out.items = append(out.items, part.items[:min(len(part.items), maxItems-len(out.items))]...)
		if i > 0 && part.text != "" && parts[i-1].text != "" && isLetter(part.text[0]) && isLetter(parts[i-1].text[len(parts[i-1].text)-1]) {
			out.add(&mark{origin: pieced})
			cuts++
		}
	}
	if cuts > 0 && out.isKnown() && !m.guess {
		m.reveal(out.text, "joined strings")
	}
	return out
}

// either returns the better known of values that may each be the result.
func either(values ...*value) *value {
	best := values[0]
	for _, v := range values[1:] {
		if best.isBlank() || best.text == hole && len(best.items) == 0 && v.text != hole && v.text != "" {
			best = v
		}
	}
	out := *best
	return out.absorb(values...)
}

// isNotable reports whether a value is worth following on its own through a loop or into a script.
func (v *value) isNotable() bool {
	if v.marked(secret|remote|decoded) != nil {
		return true
	}
	notable := false
	v.walk(func(it item) { notable = notable || isNotable(it.text) })
	return notable
}

func isNotable(text string) bool {
	return strings.ContainsAny(text, "/.|_~\\") && (literal.Holds(text, "://", " | ") || places.IsEverything(text) ||
		places.StoreAt(text) != nil || places.TargetAt(text) != "" || strings.ToUpper(text) == text && places.IsCredentialName(text))
}

// shown returns a text for a message.
func shown(text string) string {
	text = strings.ReplaceAll(text, hole, "…")
	if len(text) > 80 {
		return strings.ToValidUTF8(text[:80], "") + "…"
	}
	return text
}
