// Package judge writes the prompts that ask a model about a skill, and checks the replies.
package judge

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"strings"
	"text/template"
	"unicode/utf8"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/report"
)

//go:embed prompt.txt
var promptText string

// PartSize is about 16,000 tokens, which local models can take too.
const PartSize = 64 << 10

const (
	overlap  = 2 << 10 // repeated at a split, so that no passage is seen only in halves
	headSize = 8 << 10 // for the frontmatter and for the inventory, which every part repeats
)

// A Subject is what the judge is asked about. Its texts are already redacted and escaped.
type Subject struct {
	Name, Frontmatter, Inventory string
	Texts                        []unpack.Text
}

// A Part is one prompt.
type Part struct {
	Files  []string
	Prompt string
}

// Split returns prompts that together hold every text in full.
func (s *Subject) Split() []Part {
	// Content cannot hold its own hash, so it cannot forge a line that has the fence in it.
	hash := sha256.New()
	_, _ = fmt.Fprint(hash, s.Name, s.Inventory)
	for _, text := range s.Texts {
		_, _ = fmt.Fprintf(hash, "%s%s", text.Path, text.Body)
	}
	fence := "UNTRUSTED-" + hex.EncodeToString(hash.Sum(nil)[:12])
	section := func(title string, body []byte) string {
		return fmt.Sprintf("--- %s %s\n%s\n", fence, report.Escape(title), bytes.TrimSuffix(body, []byte("\n")))
	}

	var parts []Part
	for _, text := range s.Texts {
		for _, piece := range pieces(text.Body) {
			if len(parts) == 0 || len(parts[len(parts)-1].Prompt)+len(piece) > PartSize {
				parts = append(parts, Part{})
			}
			last := &parts[len(parts)-1]
			last.Files, last.Prompt = append(last.Files, text.Path), last.Prompt+section("file: "+text.Path, piece)
		}
	}
	head := section("name: "+s.Name, start(s.Frontmatter)) + section("capabilities that a static scan found", start(report.EscapeLines(s.Inventory)))
	prompt := template.Must(template.New("").Parse(promptText))
	for i := range parts {
		var out strings.Builder
		// A strings.Builder takes every write, and the tests run the template.
		_ = prompt.Execute(&out, map[string]any{"Fence": fence, "Part": i + 1, "Parts": len(parts), "Data": head + parts[i].Prompt})
		parts[i].Prompt = out.String()
	}
	return parts
}

func start(text string) []byte {
	return []byte(strings.ToValidUTF8(text[:min(len(text), headSize)], ""))
}

// pieces cuts a text into overlapping pieces that each fit a part.
func pieces(body []byte) [][]byte {
	boundary := func(at int) int {
		if i := bytes.LastIndexByte(body[at-overlap/2:at], '\n'); i >= 0 {
			return at - overlap/2 + i + 1
		}
		for back := 0; back < utf8.UTFMax && !utf8.RuneStart(body[at]); back++ {
			at--
		}
		return at
	}
	var all [][]byte
	for len(body) > PartSize {
		end := boundary(PartSize)
		all = append(all, body[:end])
		body = body[boundary(end-overlap):]
	}
	return append(all, body)
}
