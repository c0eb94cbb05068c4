package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/skillpack"
)

// maxText bounds one string of a record.
const maxText = 8 << 10

// An Input is one record as it was sent. Record is nil if it has problems.
type Input struct {
	Line     int
	Label    string // kind and id, as far as they could be read
	Record   Record
	Problems []string
}

// Parse reads records given one after another, in an array or in a code fence, with prose around them.
// A broken record costs only itself: reading goes on with the next one.
func Parse(text []byte) []Input {
	var inputs []Input
	line := 1
	advance := func(n int) {
		line += bytes.Count(text[:n], []byte("\n"))
		text = text[n:]
	}
	for {
		advance(len(filler().Find(text)))
		if len(text) == 0 {
			return inputs
		}
		var object map[string]any
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&object); err != nil {
			end := nextRecord(text)
			if recordLike().Match(text[:end]) {
				inputs = append(inputs, Input{Line: line, Label: "record", Problems: []string{syntaxProblem(text, err)}})
			}
			advance(end)
			continue
		}
		for _, one := range unwrap(object) {
			input := build(one)
			input.Line = line
			inputs = append(inputs, input)
		}
		advance(int(decoder.InputOffset()))
	}
}

var (
	filler      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(?:[\\s,\\[\\]]|```\\w*)*") })
	recordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n\{|\{\s*"(?i:kind)"`) })
	recordLike  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[{}]|"\s*:|\bkind\s*[:=]`) })
	validID     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(IDPattern) })
)

// ValidID reports whether s can name a record or a reviewer.
func ValidID(s string) bool { return validID().MatchString(s) }

func nextRecord(text []byte) int {
	if at := recordStart().FindIndex(text[1:]); at != nil {
		return at[0] + 1
	}
	return len(text)
}

// unwrap opens an object that only holds a list of records, such as {"records": [...]}.
func unwrap(object map[string]any) []map[string]any {
	var records []map[string]any
	for _, value := range object {
		list, _ := value.([]any)
		for _, item := range list {
			if one, ok := item.(map[string]any); ok {
				records = append(records, one)
			}
		}
		if len(object) == 1 && len(list) > 0 && len(records) == len(list) {
			return records
		}
	}
	return []map[string]any{object}
}

// respell gives a key that differs from a field's name only in style, such as restsOn or Kind, that name.
func respell(object map[string]any, name string) {
	for key, value := range object {
		if _, taken := object[name]; !taken && strings.EqualFold(strings.ReplaceAll(key, "_", ""), strings.ReplaceAll(name, "_", "")) {
			object[name] = value
			delete(object, key)
		}
	}
}

func syntaxProblem(text []byte, err error) string {
	const cure = `send one JSON object per record, with \" for a quotation mark, \\ for a backslash and \t for a tab inside strings`
	if bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0 {
		return "it looks like UTF-16 with no byte order mark: send UTF-8"
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		end := min(int(syntax.Offset), len(text))
		return fmt.Sprintf("not JSON (%v) at the end of %q: %s", err, text[max(0, end-40):end], cure)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "the JSON stops short of its closing brace: send the whole record"
	}
	return "not a JSON object: " + cure
}

func build(object map[string]any) Input {
	respell(object, "kind")
	kind, _ := object["kind"].(string)
	kind = strings.ToLower(strings.TrimSpace(kind))
	r := New(kind)
	if r == nil {
		return Input{Label: "record", Problems: []string{fmt.Sprintf(`"kind" is %.40q: send one of %s`, kind, strings.Join(Kinds(), ", "))}}
	}
	object["kind"] = kind
	input := Input{Label: kind}
	for _, key := range []string{"hypothesis", "id"} {
		if name, ok := object[key].(string); ok && ValidID(name) {
			input.Label = kind + " " + name
		}
	}
	var c checker
	c.object("", reflect.TypeOf(r).Elem(), object)
	if input.Problems = c.problems; len(c.problems) > 0 {
		return input
	}
	data, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(data, r)
	}
	if err != nil {
		input.Problems = []string{err.Error()}
		return input
	}
	input.Record = r
	return input
}

// A checker holds decoded JSON to a struct's tags, and reports every fault at once.
type checker struct{ problems []string }

func (c *checker) failf(format string, args ...any) {
	c.problems = append(c.problems, fmt.Sprintf(format, args...))
}

func (c *checker) object(prefix string, t reflect.Type, object map[string]any) {
	var names []string
	for _, f := range Fields(t) {
		names = append(names, f.Name)
		respell(object, f.Name)
		if !blank(object[f.Name]) {
			object[f.Name] = c.value(prefix+f.Name, f, f.Type, object[f.Name])
			continue
		}
		delete(object, f.Name)
		if f.Required {
			c.failf("%q is missing: send %s", prefix+f.Name, f.describe())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(names, key) {
			c.failf("%.60q is not a field: %s", prefix+key, unknownKeyCure(key, names))
		}
	}
}

func unknownKeyCure(key string, names []string) string {
	if slices.Contains([]string{"severity", "confidence", "owasp", "score", "votes", "human_review"}, key) {
		return "leave it out, since the program computes it"
	}
	if near := skillpack.Suggest(key, names); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "the fields are " + strings.Join(names, ", ")
}

func blank(v any) bool {
	switch v := v.(type) {
	case string:
		return strings.TrimSpace(v) == ""
	case []any:
		return len(v) == 0
	}
	return v == nil
}

// value returns v in its canonical spelling.
func (c *checker) value(path string, f Field, t reflect.Type, v any) any {
	ok := false
	switch t.Kind() {
	case reflect.Pointer:
		return c.value(path, f, t.Elem(), v)
	case reflect.Slice:
		list, isList := v.([]any)
		if !isList {
			list = []any{v}
		}
		for i := range list {
			list[i] = c.value(fmt.Sprintf("%s[%d]", path, i), f, t.Elem(), list[i])
		}
		return list
	case reflect.Struct:
		var object map[string]any
		if object, ok = v.(map[string]any); ok {
			c.object(path+".", t, object)
		}
	case reflect.Int:
		v, ok = number(f, v)
	case reflect.Bool:
		_, ok = v.(bool)
	default:
		if s, isString := v.(string); isString {
			return c.text(path, f, strings.TrimSpace(s))
		}
	}
	if !ok {
		sent, _ := json.Marshal(v)
		c.failf("%q cannot be %.60s: send %s", path, sent, f.describe())
	}
	return v
}

func number(f Field, v any) (any, bool) {
	digits := strings.TrimSpace(fmt.Sprint(v))
	if f.Form == "cwe" {
		digits = strings.TrimPrefix(strings.ToUpper(digits), "CWE-")
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(digits, ".0"), 10, 32)
	if err != nil || n < 0 || f.Max > 0 && (n < 1 || n > int64(f.Max)) {
		return v, false
	}
	return n, true
}

func (c *checker) text(path string, f Field, s string) string {
	switch {
	case len(s) > maxText:
		c.failf("%q has %d bytes: send at most %d", path, len(s), maxText)
	case f.Form == "id" && !ValidID(s):
		c.failf("%q cannot be %.70q: send up to 64 letters, digits, dots and hyphens", path, s)
	case len(f.Enum) > 0:
		spelled := strings.NewReplacer(" ", "-", "_", "-").Replace(s)
		if i := slices.IndexFunc(f.Enum, func(e string) bool { return strings.EqualFold(e, spelled) }); i >= 0 {
			return f.Enum[i]
		}
		c.failf("%q cannot be %.40q: send %s", path, s, f.describe())
	}
	return s
}

// Rewrite replaces every string that pointer leads to by what change makes of it.
func Rewrite(pointer any, change func(string) string) { rewrite(reflect.ValueOf(pointer), change) }

func rewrite(v reflect.Value, change func(string) string) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		rewrite(v.Elem(), change)
	case reflect.Struct:
		for i := range v.NumField() {
			rewrite(v.Field(i), change)
		}
	case reflect.Slice:
		for i := range v.Len() {
			rewrite(v.Index(i), change)
		}
	case reflect.String:
		if v.CanSet() {
			v.SetString(change(v.String()))
		}
	default:
	}
}
