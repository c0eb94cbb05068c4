package detect

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// maxFindings bounds the report of one entry. The worst are kept, so the verdict is that of them all.
const maxFindings = 200

// weigh moves a hit's level by where it stands and how it runs.
func (s *scan) weigh(hit *threat.Hit) {
	at, layer := hit.At, (*threat.Source)(nil)
	for s.bySource[at.Source] == nil { // code in a string
		at = at.From
	}
	d := s.bySource[at.Source]
	if d.Encoding != "" {
		layer = d.Source
	}
	concealed := d.Hidden || hit.Obscure || d.SameLines
	inComment := d.InComment(at.Offset)
	switch {
	case hit.Auto != nil:
		hit.Level++
		hit.Steps = append([]threat.Step{*hit.Auto}, hit.Steps...)
	case concealed || inComment || hit.Rule == threat.HiddenText:
	case d.Quotes(at.Offset, hit.Said):
		hit.Level, hit.Message = threat.Low, "quotes or forbids something that "+hit.Message
	case !hit.Said && len(hit.Steps) == 0 && d.OnlyNames(at.Offset):
		hit.Level, hit.Message = min(hit.Level, threat.Medium), "names a command that "+hit.Message
	}
	if (concealed || inComment) && hit.Level > threat.Low {
		hit.Level++
	}
	if hit.Level = min(hit.Level, threat.Critical); layer != nil && hit.Decoded == "" {
		start, end := literal.Line(layer.Text, at.Offset, 300)
		hit.Decoded = strings.ToValidUTF8(layer.Text[start:end], "")
	}
}

// A locator turns positions into lines of the files.
type locator map[*threat.Source]*skillpack.Text

func (l locator) text(source *threat.Source) *skillpack.Text {
	if l[source] == nil {
		l[source] = skillpack.NewText(source.Path, unsafe.Slice(unsafe.StringData(source.Text), len(source.Text)))
	}
	return l[source]
}

func (l locator) locate(at threat.Pos) skillpack.Location {
	for at.From.Source != nil && !at.SameLines {
		at = at.From
	}
	offset := min(at.Offset, len(at.Text))
	_, end := literal.Line(at.Text, offset, 200)
	location := l.text(at.Source).Locate(offset, end)
	if !at.SameLines {
		return location
	}
	start, _ := l.text(at.From.Source).Line(location.Line)
	return l.locate(threat.Pos{Source: at.From.Source, Offset: start})
}

func (s *scan) result() Result {
	result := Result{Capabilities: s.Capabilities}
	l := locator{}
	type place struct {
		rule threat.ID
		file string
		line int
	}
	// A file is scanned as it is and again with its disguises undone. The second scan adds only what the first missed.
	plain := map[place]threat.Level{}
	slices.SortStableFunc(s.Hits, func(a, b threat.Hit) int { return cmp.Compare(depth(a.At), depth(b.At)) })
	var hits []threat.Hit
	for _, hit := range s.Hits {
		at := l.locate(hit.At)
		if key := (place{hit.Rule, at.File, at.Line}); depth(hit.At) == 0 {
			plain[key] = max(plain[key], hit.Level)
		} else if plain[key] >= hit.Level && isRewritten(hit.At) {
			continue
		}
		s.weigh(&hit)
		hits = append(hits, hit)
	}
	slices.SortStableFunc(hits, func(a, b threat.Hit) int { return cmp.Compare(b.Level, a.Level) })
	reported := map[place]bool{}
	for _, hit := range hits {
		at := l.locate(hit.At)
		if key := (place{hit.Rule, at.File, at.Line}); !reported[key] && len(reported) < maxFindings {
			reported[key] = true
			result.Findings = append(result.Findings, l.finding(hit, at))
		}
	}
	for _, skipped := range s.Skipped {
		at := l.locate(skipped.At)
		result.Unread = append(result.Unread, Unread{at.File, at.Line, skipped.Note})
	}
	for _, d := range s.documents {
		if d.Encoding != "" {
			at := l.locate(d.From)
			result.Layers = append(result.Layers, Layer{at.File, at.Line, d.Encoding, d.Source.Text, d.SameLines && d.From.From.Source == nil})
		}
	}
	return result
}

// depth counts the decodings between a position and its file.
func depth(at threat.Pos) int {
	n := 0
	for ; at.Source != nil; at = at.From {
		if at.Encoding != "" {
			n++
		}
	}
	return n
}

func isRewritten(at threat.Pos) bool {
	for at.Encoding == "" {
		at = at.From
	}
	return at.SameLines
}

func (l locator) finding(hit threat.Hit, at skillpack.Location) skillpack.Finding {
	rule := threat.Rules[slices.IndexFunc(threat.Rules[:], func(r threat.Rule) bool { return r.ID == hit.Rule })]
	f := skillpack.Finding{
		Rule: string(rule.ID), Severity: hit.Level.Severity(), Location: at, Message: hit.Message, OWASP: rule.OWASP,
		Decoded: strings.ToValidUTF8(hit.Decoded[:min(len(hit.Decoded), 2000)], ""),
	}
	for _, step := range hit.Steps {
		at := l.locate(step.At)
		f.Steps = append(f.Steps, skillpack.Step{Location: at, Message: step.Note, Text: strings.TrimSpace(at.Excerpt.String())})
	}
	return f
}
