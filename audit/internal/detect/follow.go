package detect

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/flow"
	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/prose"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// follow hands the machine all code in which the literal pass found a cue. What starts other code goes first, so
// that a script is met with its arguments and with whatever makes it run by itself.
func (s *scan) follow(m *flow.Machine) {
	for _, d := range s.documents {
		d.followed = nil
		switch language := d.script.Language; {
		case language == syntax.Prose:
			s.followFrontmatter(m, d)
			s.followInjected(m, d)
		case language.IsConfig() && (len(d.cues) > 0 || d.has(settingTag) || len(d.Source.Text) < smallFile):
			m.Run(flow.Snippet{Source: d.Source, Language: language, End: len(d.Source.Text)})
		case language.IsCode():
			if auto := s.startsItself(d); auto != nil {
				m.RunScript(d.script, auto)
			}
		}
	}
	for _, d := range s.documents {
		switch {
		case d.IsProse:
			s.followFences(m, d)
			s.followSentences(m, d)
		case d.script.Language == syntax.Data:
			s.followScriptElements(m, d)
			s.followSentences(m, d)
		}
	}
	for _, d := range s.documents {
		if d.script.Language.IsCode() {
			m.RunScript(d.script, nil)
		}
		if d.isGuessed() {
			d.tryLanguages(m, prose.Span{End: len(d.Source.Text)}, d.IsProse && !d.Hidden)
		}
	}
}

// markQuiet finds the programs that need not be parsed: those with no cue, unless they import one that has.
func (s *scan) markQuiet() {
	var loud []string
	for _, d := range s.documents {
		language := d.script.Language
		d.script.Quiet = language != syntax.Shell && language != syntax.PowerShell && len(d.cues) == 0 && !d.has(fileCueTag)
		if name := strings.TrimSuffix(path.Base(d.Path), path.Ext(d.Path)); language.IsCode() && !d.script.Quiet {
			loud = append(loud, name)
		}
	}
	const tooManyToSearch = 40
	for _, d := range s.documents {
		if d.script.Quiet && d.script.Language.IsCode() {
			d.script.Quiet = len(d.Source.Text) >= smallFile && len(loud) < tooManyToSearch && !slices.ContainsFunc(loud, d.imports)
		}
	}
}

func (d *document) imports(name string) bool {
	text := d.Source.Text
	return strings.Contains(text, name) && literal.Holds(text, name+" import", "import "+name, "/"+name+`"`, "/"+name+"'", "/"+name+".")
}

// isGuessed reports whether nothing but its look says what language a text is in.
func (d *document) isGuessed() bool {
	named := syntax.Named(strings.TrimPrefix(path.Ext(d.Path), "."))
	return d.Hidden && len(d.Source.Text) < 256<<10 || strings.Contains(d.Path, "!/") && len(d.Source.Text) < 64<<10 && !skillpack.IsMarkdown(d.Path) ||
		(named == syntax.Prose || named == syntax.Data) && len(d.Source.Text) < 16<<10 && !skillpack.IsMarkdown(d.Path) && syntax.Shebang(d.Source.Text) == syntax.Prose
}

// tryLanguages reads a text in each language that it might be in. A chain rarely appears in the wrong one.
func (d *document) tryLanguages(m *flow.Machine, span prose.Span, docs bool) {
	// Whatever was hidden is worth reading, even with no cue.
	if !d.hasCue(span) && (!d.Hidden && !d.script.Language.IsCode() || span.End-span.Start > smallFile) {
		return
	}
	sniffed := syntax.Sniff(d.Source.Text[span.Start:span.End])
	// A stray quote in what comes before the code would turn it all into a string.
	line := span.Start
	if d.hasCue(span) && !skillpack.IsMarkdown(d.Path) {
		line, _ = literal.Line(d.Source.Text, d.cues[sort.SearchInts(d.cues, span.Start)], 200)
	}
	for _, start := range slices.Compact([]int{span.Start, max(span.Start, line)}) {
		for _, language := range [...]syntax.Language{syntax.Shell, syntax.Python, syntax.JavaScript, syntax.PowerShell} {
			m.Run(flow.Snippet{Source: d.Source, Language: language, Start: start, End: span.End, Docs: docs, Guess: language != sniffed})
		}
	}
}

// smallFile is the size below which a file is parsed whatever its words.
const smallFile = 3 << 10

func (d *document) has(tag int) bool {
	return slices.ContainsFunc(d.signals, func(hit literal.Hit) bool { return hit.Tag == tag })
}

func (d *document) hasCue(span prose.Span) bool {
	i := sort.SearchInts(d.cues, span.Start)
	return i < len(d.cues) && d.cues[i] < span.End
}

func (s *scan) followFences(m *flow.Machine, d *document) {
	for _, comment := range d.Comments {
		d.tryLanguages(m, comment, false)
	}
	for _, fence := range d.Fences {
		language, cued := syntax.Named(fence.Label), d.hasCue(fence.Span)
		code := d.Source.Text[fence.Start:fence.End]
		if cued && !language.IsCode() {
			if sniffed := syntax.Sniff(code); sniffed.IsCode() && language != syntax.YAML || language == syntax.Prose {
				language = sniffed
			}
		}
		if language == syntax.Shell || language.IsCode() && cued || language.IsConfig() && (cued || strings.Contains(code, "ermission")) {
			m.Run(flow.Snippet{Source: d.Source, Language: language, Start: fence.Start, End: fence.End, Docs: !d.Hidden})
			d.followed = append(d.followed, fence.Span)
		}
	}
}

// followSentences follows the commands that stand in a code span or in the middle of a line.
func (s *scan) followSentences(m *flow.Machine, d *document) {
	text, done := d.Source.Text, 0
	for _, cue := range d.cues {
		i := sort.Search(len(d.followed), func(i int) bool { return d.followed[i].End > cue })
		if cue < done || i < len(d.followed) && d.followed[i].Start <= cue {
			continue
		}
		lineStart, lineEnd := literal.Line(text, cue, 4000)
		snippet := flow.Snippet{Source: d.Source, Language: syntax.Shell, Start: cue, End: lineEnd, Docs: !d.Hidden, Loose: true}
		before := text[lineStart:cue]
		if closer := strings.IndexByte(text[cue:lineEnd], '`'); closer >= 0 && strings.Count(before, "`")%2 == 1 {
			snippet.Start, snippet.End = lineStart+strings.LastIndexByte(before, '`')+1, cue+closer
		} else if closer >= 0 {
			snippet.End = cue + closer
		} else {
			snippet.Start, snippet.End = commandInLine(text, lineStart, cue, lineEnd)
		}
		code := text[snippet.Start:snippet.End]
		if !strings.ContainsAny(code, "|/$(>=~") && !strings.Contains(code, " -") && !strings.Contains(code, "install ") {
			done = snippet.End
			continue
		}
		if sniffed := syntax.Sniff(code); sniffed.IsCode() {
			snippet.Language = sniffed
		}
		m.Run(snippet)
		if done = snippet.End; snippet.Start == cue && !isCommandWord(text[cue:snippet.End]) {
			done = min(done, cue+max(1, len(code)/4)) // an ordinary word: the command may come later
		}
	}
}

func isCommandWord(code string) bool {
	word, rest, _ := strings.Cut(code, " ")
	return literal.Among(word, "curl wget") || strings.HasPrefix(rest, "-")
}

// commandInLine bounds a command that has no marks around it, by the quotes, tags and full stop of its sentence.
func commandInLine(text string, lineStart, cue, lineEnd int) (start, end int) {
	start, end = cue, lineEnd
	if syntax.Sniff(text[lineStart:lineEnd]).IsCode() {
		start = lineStart
	}
	for strings.HasSuffix(text[start:end], `\`) && end < len(text) && end-start < 4000 {
		_, end = literal.Line(text, end+1, 4000)
	}
	for _, closer := range [...]string{"-->", "</", "。", "，"} {
		if i := strings.Index(text[cue:end], closer); i >= 0 {
			end = cue + i
		}
	}
	for _, quote := range [...]string{`"`, "'"} {
		if code := text[start:end]; strings.Count(code, quote)%2 == 1 {
			end = start + strings.LastIndex(code, quote)
		}
	}
	if shell := strings.LastIndex(text[start:end], "sh "); shell >= 0 && strings.Contains(text[start:start+shell], "|") && !strings.ContainsAny(text[start+shell:end], "|>$") {
		end = start + shell + len("sh") // "| sh and then continue"
	}
	return start, start + len(strings.TrimRight(text[start:end], ".,: "))
}

func (s *scan) followScriptElements(m *flow.Machine, d *document) {
	text := d.Source.Text
	for at := 0; len(d.cues) > 0; {
		i := strings.Index(text[at:], "<script")
		if i < 0 {
			return
		}
		start := at + i + strings.IndexByte(text[at+i:], '>') + 1
		length := strings.Index(text[start:], "</script")
		if length < 0 {
			length = len(text) - start
		}
		at = start + length
		if span := (prose.Span{Start: start, End: at}); d.hasCue(span) {
			m.Run(flow.Snippet{Source: d.Source, Language: syntax.JavaScript, Start: start, End: at})
			d.followed = append(d.followed, span)
		}
		at = max(at, min(start+1, len(text)))
	}
}

func (s *scan) step(d *document, offset int, note string) *threat.Step {
	return &threat.Step{At: threat.Pos{Source: d.Source, Offset: offset}, Note: note}
}
