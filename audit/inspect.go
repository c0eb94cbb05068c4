package audit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect"
	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/skillpack"
)

// inspect searches what the reader has collected. It returns every text that was searched,
// decoded layers included. Paths stay relative to the entry.
func (s *scanner) inspect(e *Entry, reader *unpack.Reader) []unpack.Text {
	var active, inert []detect.File
	views := map[string]*unpack.Text{}
	for i, text := range reader.Texts {
		if file := (detect.File{Path: text.Path, Text: text.Body, Hidden: text.Hidden}); text.Inert {
			inert = append(inert, file)
		} else {
			active = append(active, file)
		}
		if text.ViewOf != "" {
			views[text.Path] = &reader.Texts[i]
		}
	}
	relocate := func(at *skillpack.Location) {
		if view := views[at.File]; view != nil {
			view.Relocate(at)
		}
	}
	options := detect.Options{TrustedHosts: s.options.Policy.trustedHosts}
	result := detect.Scan(active, options)
	if len(inert) > 0 {
		// An address in a font's licence is no host that the skill contacts.
		result.Findings = append(result.Findings, detect.Scan(inert, options).Findings...)
	}
	for i := range result.Findings {
		eachLocation(&result.Findings[i], relocate)
	}
	for i := range reader.Findings {
		reader.Findings[i].OWASP = tricks.OWASP
	}
	texts := slices.Clip(reader.Texts)
	for _, layer := range result.Layers {
		at := skillpack.Location{File: layer.File, Line: layer.Line}
		relocate(&at)
		text := unpack.Text{Path: fmt.Sprintf("%s, line %d, decoded from %s", at.File, at.Line, layer.Encoding), Body: []byte(layer.Text), ViewOf: at.File, Lines: []int{at.Line}}
		if layer.SameLines && at.File == layer.File {
			text.Lines = nil
		}
		texts = append(texts, text)
	}
	e.Unread = append(e.Unread, reader.Unread...)
	for _, unread := range result.Unread {
		at := skillpack.Location{File: unread.File, Line: unread.Line}
		relocate(&at)
		e.Unread = append(e.Unread, Unread{File: at.File, Reason: fmt.Sprintf("line %d: %s", at.Line, unread.Reason)})
	}
	e.Findings = slices.Concat(e.Findings, reader.Findings, worstPerLine(append(result.Findings, s.options.Policy.match(texts)...)))
	e.Capabilities = newCapabilities(result.Capabilities, reader.Programs)
	return texts
}

// worstPerLine keeps one finding of a rule on a line: a file and its views show the same thing.
func worstPerLine(findings skillpack.Findings) skillpack.Findings {
	samePlace := func(a, b skillpack.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule))
	}
	slices.SortStableFunc(findings, func(a, b skillpack.Finding) int {
		return cmp.Or(samePlace(a, b), cmp.Compare(rank(a.Severity), rank(b.Severity)))
	})
	return slices.CompactFunc(findings, func(a, b skillpack.Finding) bool { return samePlace(a, b) == 0 })
}

func eachLocation(f *skillpack.Finding, visit func(*skillpack.Location)) {
	visit(&f.Location)
	for i := range f.Steps {
		visit(&f.Steps[i].Location)
	}
	for i := range f.Also {
		visit(&f.Also[i])
	}
}

// present gives the entry's paths as reports show them, and redacts whatever it quotes.
func (g *group) present(e *Entry) {
	for _, findings := range []skillpack.Findings{e.Findings, e.Accepted} {
		for i := range findings {
			f := &findings[i]
			f.Message, f.Decoded = redact(f.Message), redact(f.Decoded)
			for j := range f.Steps {
				f.Steps[j].Message, f.Steps[j].Text = redact(f.Steps[j].Message), redact(f.Steps[j].Text)
			}
			eachLocation(f, func(at *skillpack.Location) {
				at.File, at.Excerpt = g.shown(at.File), redactExcerpt(at.Excerpt)
			})
		}
	}
	for i := range e.Unread {
		e.Unread[i].File = g.shown(e.Unread[i].File)
	}
}

// redact also copies, so that a result does not keep a whole file in memory.
func redact(text string) string {
	if text = secrets.Redact(text); strings.Contains(text, "…") {
		text = cutWord().ReplaceAllStringFunc(text, func(word string) string {
			if strings.ContainsAny(word, "0123456789") {
				return "…"
			}
			return word
		})
	}
	return strings.Clone(text)
}

// cutWord is what is left of a word where a quotation was cut short. Part of a secret no longer has its shape.
var cutWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+-]{8,}…|…[\w+-]{8,}`) })

func redactExcerpt(excerpt skillpack.Excerpt) skillpack.Excerpt {
	whole := excerpt.String()
	if redacted := redact(whole); redacted != whole {
		return skillpack.Excerpt{Marked: redacted}
	}
	return excerpt
}
