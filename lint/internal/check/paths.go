package check

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

var deadPath = skillpack.Rule{
	ID: "dead-path", Severity: skillpack.Warning,
	Summary: "A path in backticks names a bundled file that the skill does not have",
	Reason: "Skills point at their files with backticks as often as with links. A path counts if it starts with `references/`, `{baseDir}`, " +
		"`${CLAUDE_SKILL_DIR}` or a folder of the skill, or with `scripts/` or `assets/` in SKILL.md where the sentence says to use it. " +
		"Examples, files to create and the files of the project or of other skills do not count.",
	Example: exampleHead + "Read `references/format.md` first.",
	Fix:     "Add the file, or mend or remove the path.",
}

// maxPathSpan is the longest code span that is searched for paths.
const maxPathSpan = 300

func (s *skill) checkPaths(name string, f *file) {
	if isForPeople(name) || !s.mayHaveDeadPath(name, f) {
		return
	}
	for _, span := range f.outline().CodeSpans {
		if !span.InLink {
			s.judgePaths(name, f, span.Span, f.reportFlaw)
		}
	}
}

// mayHaveDeadPath judges what lies between any two backticks, which spares most files the parsing.
func (s *skill) mayHaveDeadPath(name string, f *file) (suspect bool) {
	last := -1
	for at := range f.each('`') {
		if last >= 0 && at-last > len("a/b.c") {
			s.judgePaths(name, f, markdown.Span{Start: last + 1, End: at}, func(markdown.Span, *flaw) { suspect = true })
		}
		if last = at; suspect {
			break
		}
	}
	return suspect
}

// judgePaths judges each word of a code span, which may be a command.
func (s *skill) judgePaths(from string, f *file, span markdown.Span, found func(markdown.Span, *flaw)) {
	code := f.Data[span.Start:span.End]
	if len(code) > maxPathSpan || bytes.IndexByte(code, '/') < 0 && bytes.IndexByte(code, '\\') < 0 || bytes.ContainsAny(code, "\n`") ||
		f.repeats[deadPath.ID] == maxRepeats {
		return
	}
	whole, _ := cutBase(string(code))
	if _, listed := s.index.names[path.Clean(whole)]; listed { // its name may have spaces
		return
	}
	at := span.Start
	program, _, _ := bytes.Cut(code, []byte(" "))
	seeksScript := slices.Contains([]string{"python", "python3", "bash", "sh", "node", "uv", "npx"}, string(program))
	for word := range bytes.SplitSeq(code, []byte(" ")) {
		if problem := s.judgePath(from, f, span, strings.Trim(string(word), `"'`)); problem != nil {
			found(markdown.Span{Start: at, End: at + len(word)}, problem)
		}
		seeksScript = seeksScript && !bytes.ContainsAny(word, "./") && string(word) != "-m"
		if at += len(word) + 1; bytes.HasPrefix(word, []byte("-")) && !seeksScript || bytes.HasPrefix(word, []byte(">")) {
			return // what follows an option may be an output
		}
	}
}

func (s *skill) judgePath(from string, f *file, span markdown.Span, word string) *flaw {
	written, based := cutBase(strings.TrimPrefix(word, "@"))
	written, _, _ = strings.Cut(written, "#")
	written, _, _ = strings.Cut(written, ":") // a line number, or a function
	name := strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), "./")
	top, _, nested := strings.Cut(name, "/")
	bundled := top == "references" || top == "reference" && s.index.names["references"] || based
	ours := s.index.names[top] && top != "." && top != ".."
	conventional := slices.Contains([]string{"scripts", "assets", "references"}, strings.ToLower(top))
	if !nested && !based || !bundled && !ours && !conventional || len(path.Ext(name)) < 2 || isPlaceholder(name) || strings.Contains(name, "..") {
		return nil
	}
	name = path.Clean(name)
	found := s.index.find(name)
	if beside := path.Join(path.Dir(from), name); found != name && s.index.find(beside) == beside {
		return nil
	}
	switch {
	case found == name && !strings.Contains(written, `\`):
		return nil
	case found != "":
		problem := misspelt(word, found)
		problem.severity = skillpack.Warning
		return problem
	case !based && !s.meansOwnFile(from, f, span, name, bundled, ours):
		return nil
	}
	problem := &flaw{rule: &deadPath, message: missing(name)}
	if similar := s.index.similar(name); similar != "" {
		problem.hint = "did you mean " + similar + "?"
	}
	return problem
}

func missing(name string) string { return "the skill has no " + name }

// dropDisowned takes back the notes on paths that another sentence of the skill has explained.
func (s *skill) dropDisowned() {
	s.Notes = slices.DeleteFunc(s.Notes, func(note *Note) bool { return note.Rule == deadPath.ID && s.disowned[note.Message] })
}
