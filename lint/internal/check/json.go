package check

import (
	"bytes"
	"encoding/json"
)

// A value is a piece of JSON with its place. A nil value is one that is missing.
type value struct {
	start, end int
	token      json.Token // the opening json.Delim, for an object or a list
	items      []*value   // for an object, keys and values by turns
}

// parseJSON reads text that json.Valid accepts, so no error can arise.
func parseJSON(text []byte) *value {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var next func() *value
	next = func() *value {
		v := &value{start: len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n,:"))}
		v.token, _ = decoder.Token()
		if _, nested := v.token.(json.Delim); nested {
			for decoder.More() {
				v.items = append(v.items, next())
			}
			_, _ = decoder.Token()
		}
		v.end = int(decoder.InputOffset())
		return v
	}
	return next()
}

func (v *value) isObject() bool { return v != nil && v.token == json.Delim('{') }
func (v *value) isList() bool   { return v != nil && v.token == json.Delim('[') }

func (v *value) isText() bool {
	if v == nil {
		return false
	}
	_, ok := v.token.(string)
	return ok
}

func (v *value) text() string {
	if !v.isText() {
		return ""
	}
	return v.token.(string)
}

func (v *value) get(key string) (found *value) {
	for i := 0; v.isObject() && i < len(v.items); i += 2 {
		if v.items[i].token == key {
			found = v.items[i+1]
		}
	}
	return found
}

// list returns a list's items, or a lone value as a list of one.
func (v *value) list() []*value {
	switch {
	case v == nil:
		return nil
	case v.isList():
		return v.items
	}
	return []*value{v}
}
