package check

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

func linkRules() []skillpack.Rule {
	return []skillpack.Rule{deadLink, deadAnchor, wrongCase, backslashPath, linkLeavesSkill, deadPath, unclosedFence}
}

const exampleHead = "---\nname: notify\ndescription: Posts reports.\n---\n"

var deadLink = skillpack.Rule{
	ID: "dead-link", Severity: skillpack.Error,
	Summary: "A link leads to a file that the skill does not have",
	Reason: "The model follows the link, finds nothing, and goes on without what it was meant to read. Links in code, placeholders such as `(url)`, " +
		"and links in templates, assets, change logs and test data are not checked.",
	Example: exampleHead + "See [the format](references/format.md).",
	Fix:     "Add the file, or mend or remove the link.",
}

var deadAnchor = skillpack.Rule{
	ID: "dead-anchor", Severity: skillpack.Warning,
	Summary: "A link leads to a heading that is not there",
	Reason:  "The section was renamed or removed. Anchors are made from headings as GitHub makes them.",
	Example: exampleHead + "See [the setup](#setup).\n\n## Installation",
	Fix:     "Mend the part after `#`, or remove it.",
}

var wrongCase = skillpack.Rule{
	ID: "wrong-case", Severity: skillpack.Error,
	Summary: "A link or a path differs from its file in letter case",
	Reason:  "It works on macOS and Windows, and is dead on Linux, where CI and cloud agents run.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "See [the format](references/Format.md).\n-- notify/references/format.md --",
	Fix:     "Spell it as the file is spelt.",
}

var backslashPath = skillpack.Rule{
	ID: "backslash-in-path", Severity: skillpack.Error,
	Summary: "A link or a path has `\\` between its folders",
	Reason:  "It is dead everywhere but on Windows, where `/` works too.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "See [the format](references\\format.md).\n-- notify/references/format.md --",
	Fix:     "Write `/`.",
}

var linkLeavesSkill = skillpack.Rule{
	ID: "link-leaves-skill", Severity: skillpack.Warning,
	Summary: "A link leads out of the skill's folder",
	Reason:  "Installers and uploads copy one skill's folder alone, so the link is dead once the skill is installed. If it is dead already, this is an error.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "See [the format](../common/format.md).\n-- common/format.md --",
	Fix:     "Copy the file into the skill, as `skillpack build` does, or name the other skill instead of linking to it.",
}

// A flaw is what is wrong with one link or path.
type flaw struct {
	rule                 *skillpack.Rule
	message, hint, cause string
	severity             skillpack.Severity
}

func (f *file) reportFlaw(at markdown.Span, problem *flaw) {
	note := f.report(*problem.rule, at.Start, at.End, "%s", problem.message).cause(cmp.Or(problem.cause, "any"))
	note.as(cmp.Or(problem.severity, note.Severity)).hint(cmp.Or(problem.hint, note.Hint))
}

// maxDeadLinks bounds the findings for one reference. A page that was copied from elsewhere has dozens of dead links, with one cause.
const maxDeadLinks = 3

func (s *skill) checkMarkdown(name string, f *file) {
	if isSample(name) || strings.EqualFold(path.Base(name), "CHANGELOG.md") {
		return
	}
	f.checkFences()
	s.checkPaths(name, f)
	if !s.mayHaveBadLink(name, f) {
		return
	}
	found, causes := 0, []string{}
	for _, link := range f.outline().Links {
		if link.Kind == markdown.Reference {
			continue
		}
		target := link.Target
		if written := string(f.Data[link.Destination.Start:link.Destination.End]); strings.Contains(written, `\.`) {
			target = written // ..\.. is a path, though Markdown reads an escape in it
		}
		if problem := s.judgeLink(name, f, target); problem != nil && !isCall(f, link) {
			if problem.rule == &deadLink && name != s.Main && !slices.Contains(causes, problem.cause) {
				if len(causes) < maxDeadLinks {
					causes = append(causes, problem.cause)
				}
				problem.cause = causes[len(causes)-1]
			}
			f.reportFlaw(link.Destination, problem)
			if found++; found > 5*maxRepeats {
				return
			}
		}
	}
}

// isCall reports whether a link is code in prose, as in handlers[name](request.body).
func isCall(f *file, link markdown.Link) bool {
	if link.Kind != markdown.Inline || link.Start == 0 || strings.ContainsAny(link.Target, "/#") || skillpack.IsMarkdown(link.Target) {
		return false
	}
	last := rune(f.Data[link.Start-1])
	return last == ']' || last < unicode.MaxASCII && isNameRune(last)
}

// isSample reports whether a file is text to copy or to test with, whose links are meant for another place.
func isSample(name string) bool {
	dir, base := path.Split(strings.ToLower(name))
	for folder := range strings.SplitSeq(dir, "/") {
		switch folder {
		case "assets", "templates", "template", "fixtures", "testdata", "tests", "test", "evals", "samples":
			return true
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return strings.HasSuffix(stem, "template") || strings.HasPrefix(stem, "template") && stem != "templates"
}

// mayHaveBadLink judges all that looks like a link, in code too. Few files fail that, and the others need no parsing.
func (s *skill) mayHaveBadLink(name string, f *file) bool {
	suspect := func(at int, stops string) bool {
		rest := bytes.TrimLeft(f.Data[at:min(at+2000, len(f.Data))], " \t\r\n")
		if bytes.HasPrefix(rest, []byte("https://")) || bytes.HasPrefix(rest, []byte("http://")) {
			return false
		}
		if end := bytes.IndexAny(rest, stops); end >= 0 {
			rest = rest[:end]
		}
		return len(rest) > 1000 || bytes.ContainsAny(rest, `<>\&(`) || s.judgeLink(name, f, string(rest)) != nil
	}
	for at := range f.each(']') {
		switch rest := f.Data[at:]; {
		case bytes.HasPrefix(rest, []byte("](")) && suspect(at+2, ") \t\r\n"):
			return true
		case bytes.HasPrefix(rest, []byte("]:")):
			if bytes.HasPrefix(bytes.TrimLeft(f.lineBefore(at), " \t>-*+.0123456789"), []byte("[")) && suspect(at+2, " \t\r\n") {
				return true
			}
		}
	}
	for at := range f.each('<') {
		tag := f.Data[at+1 : min(at+1000, len(f.Data))]
		if len(tag) < 8 || tag[0] == ' ' || tag[0] == '/' {
			continue
		}
		if end := bytes.IndexAny(tag, "<>"); end >= 0 {
			tag = tag[:end]
		}
		for rest := tag; bytes.IndexByte(rest, '=') >= 0; {
			key, value, _ := bytes.Cut(rest, []byte("="))
			key, rest = bytes.TrimSpace(key), value
			key = key[bytes.LastIndexAny(key, " \t\n")+1:]
			if (bytes.EqualFold(key, []byte("href")) || bytes.EqualFold(key, []byte("src"))) &&
				(!bytes.HasPrefix(value, []byte(`"`)) || suspect(at+2+len(tag)-len(value), `"`)) {
				return true
			}
		}
	}
	return false
}

// cutBase removes a variable that stands for the skill's folder.
func cutBase(target string) (string, bool) {
	if target != "" && (target[0] == '{' || target[0] == '$') {
		for _, base := range []string{"{baseDir}", "${CLAUDE_SKILL_DIR}", "$CLAUDE_SKILL_DIR"} {
			if rest, ok := strings.CutPrefix(target, base); ok {
				return "." + rest, true
			}
		}
	}
	return target, false
}

// isPlaceholder reports whether a path is there to be filled in, or is too long to be one.
func isPlaceholder(name string) bool {
	return len(name) > 500 || strings.ContainsAny(name, "{}<>$*[]|…\"`=,") || strings.HasPrefix(name, "'") || strings.Contains(name, "...") || strings.Contains(name, "path/to") ||
		strings.Contains(strings.ReplaceAll(name, "XXE", ""), "XX") || strings.Contains(name, "YYYY")
}

// judgeLink returns what is wrong with a link in the file at from, or nil.
func (s *skill) judgeLink(from string, f *file, target string) *flaw {
	target, based := cutBase(target)
	name, fragment, local := markdown.LocalTarget(target)
	if drive := len(target) > 2 && target[1] == ':' && (target[2] == '/' || target[2] == '\\'); drive || strings.HasPrefix(target, "file://") {
		return &flaw{rule: &linkLeavesSkill, message: target + " is a path on one machine"}
	}
	if !local || isPlaceholder(name) {
		return nil
	}
	if name == "" {
		return s.judgeAnchor(from, f, fragment)
	}
	if name[0] == '/' || strings.HasPrefix(name, "~/") {
		return s.judgeAbsolute(name)
	}
	dir := path.Dir(from)
	if based {
		dir = "."
	}
	slashed := strings.ReplaceAll(name, `\`, "/")
	resolved := path.Join(dir, slashed)
	if inside, ok := strings.CutPrefix(resolved, "../"+path.Base(s.Path)+"/"); ok {
		resolved = inside
	}
	if resolved == ".." || strings.HasPrefix(resolved, "../") {
		return s.judgeOutside(from, name, resolved)
	}
	switch found := s.index.find(resolved); {
	case found == "":
		return s.judgeMissing(dir, slashed, resolved)
	case found != resolved || slashed != name:
		return misspelt(name, found)
	}
	return s.judgeAnchor(resolved, nil, fragment)
}

func misspelt(written, found string) *flaw {
	if strings.Contains(written, `\`) {
		return &flaw{rule: &backslashPath, message: written + " leads nowhere on Linux and macOS", hint: "write " + strings.ReplaceAll(written, `\`, "/")}
	}
	return &flaw{rule: &wrongCase, message: written + " leads nowhere on Linux: its letter case is wrong", hint: "the file is " + found}
}

func (s *skill) judgeAbsolute(name string) *flaw {
	if s.index.find(path.Clean("."+name)) != "" && name != "/" {
		return &flaw{rule: &deadLink, message: name + " starts at the top of the disk, not of the skill", hint: "remove the first /", cause: "absolute"}
	}
	top, _, _ := strings.Cut(name[1:], "/")
	if name[0] == '/' && path.Ext(name) == "" && !slices.Contains([]string{"home", "Users", "root", "mnt", "etc", "opt", "usr", "var", "tmp"}, top) {
		return nil // a page of the site that the text is about
	}
	return &flaw{rule: &linkLeavesSkill, message: name + " is an absolute path, which leads out of the skill", hint: "write a whole URL, or a path inside the skill", cause: "absolute"}
}

func (s *skill) judgeOutside(from, name, resolved string) *flaw {
	if s.index.find(resolved) == "" {
		return &flaw{rule: &linkLeavesSkill, message: name + " leads out of the skill, to nothing", severity: skillpack.Error, hint: hintOf(deadLink), cause: "dead"}
	}
	if isForPeople(from) || s.Inside != "" && paths.Within(s.Inside, s.pathOf(resolved)) { // a nested skill is installed with the outer one
		return nil
	}
	return &flaw{rule: &linkLeavesSkill, message: name + " is outside the skill, so the link is dead when the skill is installed alone"}
}

// isForPeople reports whether a file is one that a repository has for its visitors.
func isForPeople(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(path.Base(name)), ".")
	return slices.Contains([]string{"README", "CHANGELOG", "CONTRIBUTING", "LICENSE", "LICENCE", "NOTICE"}, stem)
}

func (s *skill) judgeMissing(dir, name, resolved string) *flaw {
	if !strings.ContainsAny(name, "./") && !isForPeople(name) || strings.Contains(name, " ") && path.Ext(name) == "" {
		return nil // as in [text](url)
	}
	problem := &flaw{rule: &deadLink, message: "the skill has no " + resolved, cause: resolved}
	for parent := path.Dir(resolved); s.index.find(parent) == ""; parent = path.Dir(parent) {
		problem.cause = parent // a missing folder is one cause, however many links lead into it
	}
	if dir != "." && s.index.find(path.Clean(name)) != "" {
		problem.message = fmt.Sprintf("%s counts from the skill's top, and a link counts from its own file, in %s/", name, dir)
		problem.hint, problem.severity, problem.cause = "write "+relative(dir, path.Clean(name)), skillpack.Warning, "from the top"
	} else if host, _, _ := strings.Cut(name, "/"); slices.Contains([]string{".com", ".org", ".net", ".io", ".dev"}, path.Ext(host)) {
		problem.message, problem.hint = name+" is read as a file, which the skill does not have", "start it with https:// or mailto:"
	} else if similar := s.index.similar(resolved); similar != "" {
		problem.hint = "did you mean " + relative(dir, similar) + "?"
	}
	return problem
}

// relative returns the link from a file in dir to name.
func relative(dir, name string) string {
	up := ""
	for ; dir != "." && !strings.HasPrefix(name, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	return up + strings.TrimPrefix(name, dir+"/")
}
