package check

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillpack/skillpack/internal/markdown"
)

// isNamed reports whether a file's name is a real one, and not one that stands for any.
func isNamed(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return len(stem) > 1 && !slices.Contains([]string{"foo", "bar", "file", "name", "topic", "script", "script_name", "script-name", "filename"}, stem) &&
		!strings.HasPrefix(stem, "your") && !strings.HasPrefix(stem, "my-") && !strings.HasPrefix(stem, "my_")
}

// meansOwnFile reports whether the words around a path say that it is a file of this skill. bundled says that its
// folder is one that only skills have, and ours that the skill has that folder.
func (s *skill) meansOwnFile(from string, f *file, span markdown.Span, name string, bundled, ours bool) bool {
	if s.disowned[missing(name)] {
		return false
	}
	before, after := sentenceAround(f, span)
	last := func(n int) []string { return before[max(len(before)-n, 0):] }
	if hasAny(last(2), toOpen) && !hasAny(before, ",e.g,good,bad,✓,✗,✅,❌,"+ofAnother) { // what came earlier only says when: "To add one, read ..."
		before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return hasAny([]string{word}, asExample+toMake) })
	} else if hasAny(last(1), toUse) {
		before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return hasAny([]string{word}, toMake) })
	}
	if !isNamed(name) || hasAny(before, asExample) {
		return false
	}
	another := hasAny(before, ofAnother) || hasAny(after, ofAnother) || s.isNeighbours(name, before, after)
	own := (bundled || ours && from == s.Main) && !hasAny(before, toMake)
	if len(before) == 0 || hasAny(last(5), sendsTo) && !hasAny(last(5), toMake) {
		own = bundled || s.index.names[path.Dir(name)] || from == s.Main
	}
	own = own && !another && !listsWhatToMake(f, span)
	if another && !bundled || hasAny(last(2), makes) || own && s.isElsewhere(f, name) {
		s.disowned[missing(name)] = true
		return false
	}
	return own
}

// The words that tell what a path in a sentence is, each between commas.
const (
	asExample = ",e.g,eg,for example,for instance,such as,like,example,good,bad,wrong,not,never,✓,✗,✅,❌,"
	ofAnother = ",your project,your repo,your repository,the project,the project's,the repo,the repo's,the repository,the user's,the target,target project," +
		"if present,if it exists,exists,if available,repo root,project root,"
	toMake  = ",create,creates,creating,write,writes,written,save,saves,saved,generate,generates,output,outputs,add,put,move,into,your,"
	makes   = ",create,creates,generate,generates,save to,saves to,saved to,write to,writes to,written to,"
	toOpen  = ",see,read,consult,load,refer to,"
	toUse   = ",run,execute,check,with,using,"
	sendsTo = ",see,read,use,run,execute,load,consult,follow,open,refer,copy,bundled,helper,script,template,reference,"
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
	head, tail = plainText().Replace(head), plainText().Replace(tail)
	for _, end := range []string{". ", ".\n", "\n\n", "\n#", "\n|", "\n- ", "\n* ", "  - ", "```\n"} {
		if at := strings.LastIndex(head, end); at >= 0 {
			head = head[at+len(end):]
		}
		tail, _, _ = strings.Cut(tail, end)
	}
	return wordsOf(strings.TrimLeft(head, " \t-+")), wordsOf(tail)
}

var plainText = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("\r", "", "e.g.", "e.g", "E.g.", "e.g", "’", "'", "`' ", "'s ", "`'\n", "'s\n", "`'\r", "'s")
})

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`*_()[]:,;|\"#>", r) })
}

// listsWhatToMake reports whether a code span is in a list that is led in by an order to make files, or as an example.
func listsWhatToMake(f *file, span markdown.Span) bool {
	lines := bytes.Split(f.Data[max(span.Start-1000, f.body):span.Start], []byte("\n"))
	for i, line := range slices.Backward(lines) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && (line[0] == '-' || line[0] == '*') && (len(line) == 1 || line[1] == ' ') || len(line) == 0 && i < len(lines)-1 {
			continue
		}
		words := wordsOf(plainText().Replace(string(line)))
		return i < len(lines)-1 && bytes.HasSuffix(line, []byte(":")) &&
			(hasAny(words[:min(len(words), 2)], makes+"move,split,") || hasAny(words[max(len(words)-2, 0):], ",e.g,for example,such as,"))
	}
	return false
}

// isNeighbours reports whether the sentence gives a file to another skill.
func (s *skill) isNeighbours(name string, before, after []string) bool {
	for len(before) > 0 && (strings.Contains(before[len(before)-1], "/") || hasAny(before[len(before)-1:], ",and,or,+,own,")) {
		before = before[:len(before)-1] // one owner may have several files
	}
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
	return false
}

// isElsewhere reports whether a path counts from a project, plugin or skill around this one, from a project that the
// skill ships in its assets, or from a skill beside it that the file gives the whole path to.
func (s *skill) isElsewhere(f *file, name string) bool {
	for up := 1; up <= s.Depth; up++ {
		if s.index.find(strings.Repeat("../", up)+name) != "" {
			return true
		}
	}
	if before, _, ok := bytes.Cut(f.Data[:min(len(f.Data), 256<<10)], []byte("/"+name)); ok {
		owner := before[bytes.LastIndexAny(before, "/`( \n")+1:]
		if s.index.find("../"+string(owner)+"/"+name) != "" {
			return true
		}
	}
	return slices.ContainsFunc(s.Files[:min(len(s.Files), 500)], func(file string) bool {
		return strings.HasPrefix(file, "assets/") && strings.HasSuffix(file, "/"+name)
	})
}
