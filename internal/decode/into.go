package decode

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/skillpack"
)

// An Ordered is a mapping that keeps the order in which it was written.
type Ordered[T any] []Keyed[T]

// A Keyed is one entry of an Ordered.
type Keyed[T any] struct {
	Key   string
	Value T
}

func (Ordered[T]) ordered() {}

// Into fills the struct that out points to, by its yaml tags. One value may
// stand for a list of one, and any scalar for a string. Keys in also are left
// to the caller; any other unknown key is a finding.
func (t *Tree) Into(out any, also ...string) skillpack.Findings {
	f := filler{tree: t}
	f.structure(t.Root, reflect.ValueOf(out).Elem(), also)
	return f.problems
}

type filler struct {
	tree     *Tree
	problems skillpack.Findings
}

func (f *filler) value(key string, node *yaml.Node, out reflect.Value) {
	if IsNull(node) {
		return
	}
	_, ordered := out.Interface().(interface{ ordered() })
	switch kind := out.Kind(); {
	case kind == reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		f.value(key, node, out.Elem())
	case ordered || kind == reflect.Map || kind == reflect.Struct:
		f.mapping(key, node, out)
	case kind == reflect.Slice:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
		for i, item := range items {
			f.value(key, item, out.Index(i))
		}
	case kind == reflect.String && node.Kind == yaml.ScalarNode:
		out.SetString(node.Value)
	case kind == reflect.String:
		f.mismatch(key, node, "text; quote it if it starts with a bracket")
	default:
		f.scalar(key, node, out)
	}
}

func (f *filler) scalar(key string, node *yaml.Node, out reflect.Value) {
	if out.CanInt() {
		number, err := strconv.ParseInt(strings.ReplaceAll(node.Value, "_", ""), 10, out.Type().Bits())
		if err != nil {
			f.mismatch(key, node, "a whole number, in digits only")
		}
		out.SetInt(number)
		return
	}
	plain := yaml.Node{Kind: node.Kind, Value: node.Value, Content: node.Content} // "true" is as good as true
	if err := plain.Decode(out.Addr().Interface()); err != nil && out.Kind() == reflect.Bool {
		f.mismatch(key, node, "true or false")
	} else if err != nil {
		f.mismatch(key, node, "a number")
	}
}

func (f *filler) mapping(key string, node *yaml.Node, out reflect.Value) {
	if node.Kind != yaml.MappingNode {
		f.mismatch(key, node, "a mapping, with `key: value` lines indented below it")
		return
	}
	if out.Kind() == reflect.Struct {
		f.structure(node, out, nil)
		return
	}
	if out.Kind() == reflect.Map {
		out.Set(reflect.MakeMap(out.Type()))
	}
	for i := 0; i < len(node.Content); i += 2 {
		name, item := node.Content[i].Value, reflect.New(out.Type().Elem()).Elem()
		if out.Kind() == reflect.Map {
			f.value(name, node.Content[i+1], item)
			out.SetMapIndex(reflect.ValueOf(name).Convert(out.Type().Key()), item)
			continue
		}
		item.FieldByName("Key").SetString(name)
		f.value(name, node.Content[i+1], item.FieldByName("Value"))
		out.Set(reflect.Append(out, item))
	}
}

func (f *filler) structure(node *yaml.Node, out reflect.Value, also []string) {
	fields := map[string]reflect.Value{}
	collectFields(out, fields)
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if field, ok := fields[key.Value]; ok {
			f.value(key.Value, node.Content[i+1], field)
		} else if !slices.Contains(also, key.Value) {
			known := append(slices.Sorted(maps.Keys(fields)), also...)
			f.problems = append(f.problems, Rule.At(f.tree.Locate(key), "unknown key %q", key.Value).
				WithHint("%s", skillpack.ChoiceHint(key.Value, known)))
		}
	}
}

func collectFields(out reflect.Value, fields map[string]reflect.Value) {
	for field, value := range out.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if options == "inline" {
			collectFields(value, fields)
		} else if name != "" && name != "-" {
			fields[name] = value
		}
	}
}

func (f *filler) mismatch(key string, node *yaml.Node, want string) {
	f.problems = append(f.problems, Rule.At(f.tree.Locate(node), "%s must be %s", key, want))
}
