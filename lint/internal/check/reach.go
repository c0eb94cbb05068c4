package check

import (
	"bytes"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

func reachRules() []skillpack.Rule { return []skillpack.Rule{deepReference, unreachableFile} }

var deepReference = skillpack.Rule{
	ID: "deep-reference", Severity: skillpack.Warning, Optional: true,
	Summary: "A reference is reached only through another reference",
	Reason:  "The specification advises one level: a model may read only the start of a file that it was sent to by another.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "See [a](a.md).\n-- notify/a.md --\nSee [b](b.md).\n-- notify/b.md --",
	Fix:     "Link to it from SKILL.md too.",
}

var unreachableFile = skillpack.Rule{
	ID: "unreachable-file", Severity: skillpack.Warning, Optional: true,
	Summary: "Nothing that SKILL.md leads to mentions a file",
	Reason:  "The model does not know of the file. Any mention of its name, or of its folder with a `/`, counts, as does an import in a script.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "-- notify/references/old.md --",
	Fix:     "Mention it in SKILL.md, or remove it.",
}

func (s *skill) checkReach() {
	deep, unreachable := s.asked(deepReference, s.main.Path), s.asked(unreachableFile, s.main.Path)
	if !deep && !unreachable {
		return
	}
	through := s.trace()
	for _, name := range s.Files {
		from, reached := through[name]
		var finding skillpack.Finding
		switch at := skillpack.FileStart(s.pathOf(name)); {
		case isForPeople(name) || name == hosts.CodexSidecar || strings.HasPrefix(path.Base(name), ".") || path.Base(name) == "__init__.py":
			continue
		case unreachable && !reached:
			finding = unreachableFile.At(at, "nothing that SKILL.md leads to mentions %s", name).WithHint("%s", hintOf(unreachableFile))
		case deep && reached && from != s.Main && skillpack.IsMarkdown(name):
			finding = deepReference.At(at, "%s is reached only through %s", name, from).WithHint("%s", hintOf(deepReference))
		default:
			continue
		}
		s.Notes = append(s.Notes, &Note{Finding: finding, Cause: "reach"})
	}
}

// trace returns, for each file that SKILL.md leads to, the file that first mentions it.
func (s *skill) trace() map[string]string {
	byMention := map[string][]string{}
	for _, name := range s.Files {
		base := path.Base(name)
		mentions := []string{base, path.Base(path.Dir(name)) + "/"}
		if !skillpack.IsMarkdown(name) {
			mentions = append(mentions, "import "+strings.TrimSuffix(base, path.Ext(base)))
		}
		for _, mention := range mentions {
			byMention[mention] = append(byMention[mention], name)
		}
	}
	through, queue := map[string]string{s.Main: s.Main}, []string{s.Main}
	if slices.Contains(s.Files, hosts.CodexSidecar) {
		queue = append(queue, hosts.CodexSidecar)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		data, _ := s.Read(queue[0]) // what cannot be read mentions nothing
		for mention := range mentions(skillpack.Decode(data), !skillpack.IsMarkdown(queue[0])) {
			for _, name := range byMention[mention] {
				if through[name] == "" {
					through[name], queue = queue[0], append(queue, name)
				}
			}
			delete(byMention, mention)
		}
	}
	return through
}

// mentions yields the last part of each word that could be a path and, in a script, each word as a module.
func mentions(text []byte, script bool) func(func(string) bool) {
	apart := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-%", r)
	}
	return func(yield func(string) bool) {
		for word := range bytes.FieldsFuncSeq(text, apart) {
			name := strings.TrimRight(string(word), ".")
			if decoded, err := url.PathUnescape(name); err == nil {
				name = decoded
			}
			base := path.Base(name)
			if strings.HasSuffix(name, "/") {
				base += "/"
			}
			if !yield(base) || script && !yield("import "+base[strings.LastIndexByte(base, '.')+1:]) {
				return
			}
		}
	}
}
