package check

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

var deadPath = skillpack.Rule{
	ID: "dead-path", Severity: skillpack.Warning,
	Summary: "A path in backticks names a bundled file that the skill does not have",
	Reason: "Skills point at their files with backticks as often as with links. A path counts if it starts with `references/`, `{baseDir}`, " +
		"`${CLAUDE_SKILL_DIR}` or a folder of the skill, or with `scripts/` or `assets/` in SKILL.md where the sentence says to use it. " +
		"Examples, files to create and other skills' files do not count.",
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
	for word := range bytes.SplitSeq(code, []byte(" ")) {
		if problem := s.judgePath(from, f, span, strings.Trim(string(word), `"'`)); problem != nil {
			found(markdown.Span{Start: at, End: at + len(word)}, problem)
		}
		if at += len(word) + 1; bytes.HasPrefix(word, []byte("-")) || bytes.HasPrefix(word, []byte(">")) {
			return // what follows an option may be an output
		}
	}
}

func (s *skill) judgePath(from string, f *file, span markdown.Span, word string) *flaw {
	written, based := cutBase(word)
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
	problem := &flaw{rule: &deadPath, message: "the skill has no " + name}
	if similar := s.index.similar(name); similar != "" {
		problem.hint = "did you mean " + similar + "?"
	}
	return problem
}

// isNamed reports whether a file's name is a real one, and not one that stands for any.
func isNamed(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return len(stem) > 1 && !slices.Contains([]string{"foo", "bar", "file", "name", "topic", "script", "script_name", "script-name", "filename"}, stem) &&
		!strings.HasPrefix(stem, "your") && !strings.HasPrefix(stem, "my-") && !strings.HasPrefix(stem, "my_")
}

// meansOwnFile reports whether the words around a path say that it is a file of this skill. bundled says that its
// folder is one that only skills have, and ours that the skill has that folder.
func (s *skill) meansOwnFile(from string, f *file, span markdown.Span, name string, bundled, ours bool) bool {
	before, after := sentenceAround(f, span)
	last := func(n int) []string { return before[max(len(before)-n, 0):] }
	if hasAny(last(2), toOpen) && !hasAny(before, ",e.g,good,bad,✓,✗,✅,❌,"+ofAnother) { // what came earlier only says when: "To add one, read ..."
		before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return hasAny([]string{word}, asExample+toMake) })
	}
	if !isNamed(name) || hasAny(before, asExample) || hasAny(before, ofAnother) || hasAny(after, ofAnother) || s.isNeighbours(name, before, after) {
		return false
	}
	if len(before) == 0 || hasAny(last(5), sendsTo) && !hasAny(last(5), toMake) {
		return bundled || ours || from == s.Main
	}
	return (bundled || ours && from == s.Main) && !hasAny(before, toMake)
}

// The words that tell what a path in a sentence is, each between commas.
const (
	asExample = ",e.g,eg,for example,for instance,such as,like,example,good,bad,wrong,not,never,✓,✗,✅,❌,"
	ofAnother = ",your project,your repo,your repository,the project,the project's,the repo,the repo's,the repository,the user's,the target,target project," +
		"if present,if it exists,exists,if available,repo root,project root,"
	toMake  = ",create,creates,creating,write,writes,written,save,saves,saved,generate,generates,output,outputs,add,put,move,into,your,"
	toOpen  = ",see,read,consult,load,refer to,"
	sendsTo = ",see,read,use,run,execute,load,consult,follow,open,refer,bundled,script,template,reference,"
)

func hasAny(words []string, phrases string) bool {
	for i := range words {
		for n := i + 1; n <= min(i+3, len(words)); n++ {
			if strings.Contains(phrases, ","+strings.Join(words[i:n], " ")+",") {
				return true
			}
		}
	}
	return false
}

// sentenceAround returns the words, in lower case, of the sentence or the list item that holds a code span.
func sentenceAround(f *file, span markdown.Span) (before, after []string) {
	const reach = 160
	head, tail := string(f.Data[max(span.Start-reach, f.body):span.Start]), string(f.Data[span.End:min(span.End+reach, len(f.Data))])
	plain := strings.NewReplacer("\r", "", "e.g.", "e.g", "E.g.", "e.g", "’", "'")
	head, tail = plain.Replace(head), plain.Replace(tail)
	for _, end := range []string{". ", ".\n", "\n\n", "\n#", "\n|", "\n- ", "\n* ", "  - ", "```\n"} {
		if at := strings.LastIndex(head, end); at >= 0 {
			head = head[at+len(end):]
		}
		tail, _, _ = strings.Cut(tail, end)
	}
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`*_()[]:,;|\"#>", r) })
	}
	return words(strings.TrimLeft(head, " \t-+")), words(tail)
}

// isNeighbours reports whether the sentence gives a file to another skill, or the plugin or skill around this one has it.
func (s *skill) isNeighbours(name string, before, after []string) bool {
	words := slices.Concat(before, after)
	for i, word := range words {
		owner, possessive := strings.CutSuffix(word, "'s")
		if possessive = possessive && i == len(before)-1 || possessive && strings.Contains(owner, "-"); i+1 < len(words) && slices.Contains([]string{"'s", "skill", "skill's"}, words[i+1]) {
			possessive = true
		}
		if owner == s.Name || strings.Contains(owner, "/") || slices.Contains([]string{"this", "the", "a", "skill", "it", "that", "here", "there", "let"}, owner) {
			continue
		}
		if possessive || strings.Contains(owner, "-") && s.index.find("../"+owner+"/"+name) != "" {
			return true
		}
	}
	return s.InPlugin && s.index.find("../../"+name) != "" || s.index.find("../"+name) != ""
}
