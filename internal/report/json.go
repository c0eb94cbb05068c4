package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillpack/skillpack/skillpack"
)

// Frame writes the JSON document that lint and audit share: a result per
// skill, and the findings that concern the whole set.
func Frame[Skill any](w io.Writer, skills []Skill, findings []skillpack.Finding) error {
	return JSON(w, struct {
		Format   int                 `json:"format"`
		Skills   []Skill             `json:"skills"`
		Findings []skillpack.Finding `json:"findings"`
	}{skillpack.Format, List(skills), List(findings)})
}

// List returns items so that JSON shows none as [] and not as null.
func List[Items ~[]Item, Item any](items Items) Items {
	if items == nil {
		return Items{}
	}
	return items
}

// JSON writes value, indented.
func JSON(w io.Writer, value any) error { return writeJSON(w, value, "  ") }

// JSONLine writes value on one line.
func JSONLine(w io.Writer, value any) error { return writeJSON(w, value, "") }

func writeJSON(w io.Writer, value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(escapeInvisible(encoded.Bytes()))
	return err
}

// escapeInvisible spells out what encoding/json leaves live, such as bidi and
// C1 controls: JSON is read in terminals too. The decoded values do not change.
func escapeInvisible(encoded []byte) []byte {
	var out []byte
	done := 0
	for i := 0; i < len(encoded); {
		if encoded[i] < 0x7f {
			i++
			continue
		}
		r, size := utf8.DecodeRune(encoded[i:])
		if invisible(r) {
			out = append(out, encoded[done:i]...)
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return encoded
	}
	return append(out, encoded[done:]...)
}
