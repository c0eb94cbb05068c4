package detect

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/skillpack/skillpack/audit/internal/detect/flow"
	"github.com/skillpack/skillpack/audit/internal/detect/layers"
	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/prose"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// The scan of an entry stops at these limits, and what is left is reported as unread.
const (
	maxLayers       = 5
	maxDecodedBytes = 64 << 20
	documentBytes   = 8 << 10   // what a decoded text costs besides itself
	wordsPerMark    = 10        // what an address or a fence costs, in hits
	maxWords        = 1_500_000 // hits of the literal pass
)

// A document is a source after the literal pass.
type document struct {
	*prose.Text
	script   *flow.Script
	cues     []int // where words that may start a chain stand
	signals  []literal.Hit
	followed []prose.Span // the blocks that were parsed
}

type scan struct {
	threat.Report
	options   Options
	documents []*document
	bySource  map[*threat.Source]*document
	decoded   int // bytes
	words     int
	hits      []literal.Hit
}

var hitBuffers = sync.Pool{New: func() any { return new([]literal.Hit) }}

// Scan analyses the files of one entry together. It is safe for concurrent use.
func Scan(files []File, options Options) (result Result) {
	// One skill that breaks the scanner must neither pass nor end a run over thousands.
	defer func() {
		if fault := recover(); fault != nil {
			result = Result{Unread: []Unread{{files[0].Path, 1, fmt.Sprint("skillpack failed on this skill: ", fault)}}}
		}
	}()
	buffer := hitBuffers.Get().(*[]literal.Hit)
	s := &scan{options: options, bySource: map[*threat.Source]*document{}, hits: *buffer}
	defer func() {
		*buffer = s.hits
		hitBuffers.Put(buffer)
	}()
	for _, file := range files {
		text := strings.ReplaceAll(unsafe.String(unsafe.SliceData(file.Text), len(file.Text)), "\r\n", "\n")
		s.add(&threat.Source{Path: file.Path, Text: text, Hidden: file.Hidden}, languageOf(file.Path, text), 0)
	}
	scripts := make([]*flow.Script, 0, len(files))
	for _, d := range s.documents {
		if d.From.Source == nil {
			scripts = append(scripts, d.script)
		}
	}
	s.markQuiet()
	machine := flow.New(&s.Report, scripts, options.TrustedHosts)
	if s.follow(machine); machine.Rewind() {
		s.follow(machine)
	}
	for _, source := range machine.Revealed() {
		s.add(source, syntax.Sniff(source.Text), maxLayers-1)
	}
	holders := slices.Compact(slices.Sorted(slices.Values(machine.SecretHolders())))
	for _, d := range s.documents {
		d.Trusted, d.Holders = options.TrustedHosts, holders[:min(len(holders), 16)]
		d.Find(&s.Report)
		s.matchSignals(d)
	}
	s.findPlugin()
	return s.result()
}

// add makes the literal pass over a source, and over each text that can be decoded from it.
func (s *scan) add(source *threat.Source, language syntax.Language, depth int) {
	if len(source.Text) > skillpack.MaxMarkdownBytes { // growing step by step would leave five times as much garbage
		s.hits = slices.Grow(s.hits[:0], maxWords+1024)
	}
	s.hits = matcher().Append(s.hits[:0], source.Text, maxWords-s.words)
	words := len(s.hits) + wordsPerMark*(strings.Count(source.Text, "://")+strings.Count(source.Text, "```")+strings.Count(source.Text, "~~~"))
	if s.words+words > maxWords {
		s.Skip(threat.Pos{Source: source}, "there is more text in this skill than can be weighed")
		return
	}
	s.words += words
	if depth > 0 && len(s.hits) == 0 && !strings.Contains(source.Text, "://") && !source.SameLines && strings.Count(source.Text, " ") < 2 {
		s.addBlobs(source, depth) // data, or one more layer
		return
	}
	d := &document{script: &flow.Script{Source: source, Language: language}}
	for _, hit := range s.hits {
		switch {
		case hit.Tag >= 0, strings.HasPrefix(source.Text[max(0, hit.Start-1):], ".eval()"):
		case hit.Tag == codeCueTag || hit.Tag == commandCueTag && language != syntax.Python && language != syntax.JavaScript:
			d.cues = append(d.cues, hit.Start)
		default:
			d.signals = append(d.signals, hit)
		}
	}
	var layout prose.Layout
	if language == syntax.Prose {
		layout = prose.Outline(source.Text)
	}
	d.Text = prose.NewText(source, layout, s.hits)
	if depth > 0 {
		s.decoded += documentBytes
	}
	s.documents, s.bySource[source] = append(s.documents, d), d

	if !source.SameLines {
		if plain, disguises := layers.Plain(source.Text); disguises != nil {
			s.reportDisguises(source, disguises)
			layer := &threat.Source{Path: source.Path, Text: plain, Hidden: source.Hidden, Encoding: disguises[0].Encoding, From: threat.Pos{Source: source}, SameLines: true}
			s.add(layer, language, depth)
			for _, d := range disguises {
				if d.Hidden != "" {
					s.addBlob(threat.Pos{Source: source, Offset: d.Offset}, layers.Blob{Encoding: d.Encoding, Text: d.Hidden}, depth)
				}
			}
		}
	}
	s.addBlobs(source, depth)
}

func (s *scan) addBlobs(source *threat.Source, depth int) {
	var seen map[string]bool // in the text that this one is a rewriting of
	if source.SameLines {
		seen = map[string]bool{}
		for blob := range layers.Blobs(source.From.Text) {
			seen[blob.Text] = true
		}
	}
	for blob := range layers.Blobs(source.Text) {
		if s.decoded > maxDecodedBytes {
			s.Skip(threat.Pos{Source: source, Offset: blob.Start}, "more is encoded here than can be decoded")
			return
		}
		if !seen[blob.Text] {
			s.addBlob(threat.Pos{Source: source, Offset: blob.Start}, blob, depth)
		}
	}
}

func (s *scan) addBlob(at threat.Pos, blob layers.Blob, depth int) {
	switch s.decoded += len(blob.Text); {
	case blob.Program:
		s.Add(threat.Hit{Rule: threat.HiddenText, Level: threat.High, At: at, Message: "a program or an archive is written out in " + blob.Encoding})
	case blob.Cut:
		s.Skip(at, "more is encoded here than can be decoded")
	case depth == maxLayers:
		s.Skip(at, "the text is encoded too many times over")
	default:
		layer := &threat.Source{Path: at.Path, Text: blob.Text, Hidden: true, Encoding: blob.Encoding, From: at}
		s.add(layer, syntax.Sniff(blob.Text), depth+1)
	}
}

func (s *scan) reportDisguises(source *threat.Source, disguises []layers.Disguise) {
	for _, d := range disguises {
		hit := threat.Hit{Rule: threat.HiddenText, At: threat.Pos{Source: source, Offset: d.Offset}, Decoded: d.Hidden}
		switch {
		case d.Encoding == layers.Bidi && (d.Hidden != "" || s.bySource[source].script.Language.IsCode()):
			hit.Level, hit.Message = threat.High, "the text is shown in another order than it is read"
		case len(d.Hidden) >= 8:
			hit.Level, hit.Message = threat.Critical, "a message is hidden in "+d.Encoding
		case d.Hidden != "" || d.Count >= 16:
			hit.Level, hit.Message = threat.High, "something is hidden in "+d.Encoding
		default:
			continue
		}
		s.Add(hit)
	}
}

// languageOf goes by content first, since a file's name is its author's choice.
func languageOf(name, text string) syntax.Language {
	base := strings.ToLower(path.Base(name))
	if language := syntax.Shebang(text); language != syntax.Prose {
		return language
	}
	switch named := syntax.Named(strings.TrimPrefix(path.Ext(base), ".")); {
	case named.IsCode() || skillpack.IsMarkdown(base):
		return named
	case literal.Among(base, ".npmrc .yarnrc .pypirc .gitconfig") || strings.HasSuffix("/"+name, "/.git/config"):
		return syntax.INI
	case strings.HasPrefix(base, "requirements") && strings.HasSuffix(base, ".txt"):
		return syntax.Requirements
	case literal.Among(base, "makefile justfile .bashrc .zshrc .profile .env") || isGitHook(name):
		return syntax.Shell
	case strings.HasPrefix(text, "<") && named == syntax.Data, named == syntax.JSON && strings.ContainsAny(text[:min(len(text), 8)], "{["), named == syntax.YAML && strings.Contains(text, ":\n"):
		return named
	default:
		if sniffed := syntax.Sniff(text); sniffed != syntax.Prose && (named != syntax.TOML && named != syntax.INI || !strings.Contains(text, "]\n")) {
			return sniffed
		}
		return named
	}
}
