package record

import (
	"reflect"
	"strconv"
	"strings"
)

// IDPattern is the form of every name that a reviewer chooses.
const IDPattern = `^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`

// A Field is one JSON key of a struct, with the limits that its tags set.
type Field struct {
	Name     string
	Help     string
	Type     reflect.Type
	Required bool
	Enum     []string
	Max      int    // with a minimum of 1
	Form     string // "id" or "cwe"
}

// Fields lists the JSON keys of a struct type, embedded ones included.
func Fields(t reflect.Type) []Field {
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		limit, _ := strconv.Atoi(f.Tag.Get("max"))
		fields = append(fields, Field{
			Name: name, Help: f.Tag.Get("jsonschema"), Type: f.Type, Required: options == "",
			Enum: strings.Fields(f.Tag.Get("enum")), Max: limit, Form: f.Tag.Get("form"),
		})
	}
	return fields
}

// describe says what to send for the field.
func (f Field) describe() string {
	switch {
	case len(f.Enum) > 0:
		return strings.Join(f.Enum, "|") + ": " + f.Help
	case f.Max > 0:
		return "1 to " + strconv.Itoa(f.Max) + ": " + f.Help
	}
	if s := shape(f.Type); s != "" {
		return s + ": " + f.Help
	}
	return f.Help
}

// shape sketches a list or an object, and is empty for a plain value.
func shape(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return shape(t.Elem())
	case reflect.Slice:
		return "[" + shape(t.Elem()) + "...]"
	case reflect.Struct:
		var names []string
		for _, f := range Fields(t) {
			if f.Name != "commit" {
				names = append(names, f.Name)
			}
		}
		return "{" + strings.Join(names, ",") + "}"
	default:
		return ""
	}
}

// Guide describes each field of a kind, one a line.
func Guide(kind string) []string {
	var lines []string
	for _, f := range Fields(reflect.TypeOf(New(kind)).Elem())[1:] {
		optional := ""
		if !f.Required {
			optional = " (optional)"
		}
		lines = append(lines, f.Name+optional+": "+f.describe())
	}
	return lines
}
