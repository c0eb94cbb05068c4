package check

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

func exampleRules() []skillpack.Rule { return []skillpack.Rule{argumentInExample, commandInExample} }

var argumentInExample = skillpack.Rule{
	ID: "argument-in-example", Severity: skillpack.Warning,
	Summary: "Claude Code replaces `$1` in a code example",
	Reason: "When a skill is given arguments, Claude Code puts them in place of `$0` to `$9` all through SKILL.md, code included. " +
		"In a skill with `argument-hint` or `arguments`, that is taken as meant, except in awk, sed, perl and shell functions.",
	Example: "---\nname: notify\ndescription: Posts reports.\n---\n```sh\necho \"$1\"\n```",
	Fix:     "Move the example into a reference, where nothing is replaced, or write `\\$1`, which other hosts show with its backslash.",
}

var commandInExample = skillpack.Rule{
	ID: "command-in-example", Severity: skillpack.Warning,
	Summary: "Claude Code runs a command that is shown as an example",
	Reason:  "Claude Code runs `` !`command` `` as it loads a skill, even inside a code fence or an HTML comment. Outside them, or alone in a fence, it is taken as meant.",
	Example: "---\nname: notify\ndescription: Posts reports.\n---\n```markdown\nStatus: !`git status`\n```",
	Fix:     "Move the example into a reference, where nothing is run.",
}

var ownParameters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b([gmn]?awk|sed|perl|local) `) })

func (s *skill) checkExamples() {
	if !s.targets(hosts.Claude) || !s.readBy(hosts.Claude) {
		return
	}
	d := s.main
	arguments, commands := hosts.ClaudeArguments(d.Data[d.body:]), hosts.ClaudeCommands(d.Data[d.body:])
	if arguments == nil && commands == nil {
		return
	}
	fences, spans := codeOf(d.outline())
	hint, _ := hosts.Field(d.Fields, "argument-hint")
	named, _ := hosts.Field(d.Fields, "arguments")
	for _, at := range arguments {
		start, end := d.body+at.Start, d.body+at.End
		if (covers(fences, start) || covers(spans, start)) && (hint == nil && named == nil || ownParameters().Match(d.lineBefore(start))) {
			d.report(argumentInExample, start, end, "given arguments, Claude Code replaces %s in this example", d.Data[start:end]).cause("argument")
		}
	}
	for _, at := range commands {
		start, end := d.body+at.Start, d.body+at.End
		if covers(spans, start) || covers(d.outline().Comments, start) || covers(fences, start) && !d.fillsFence(start, end) {
			d.report(commandInExample, start, end, "Claude Code runs this command whenever it loads the skill").cause("command")
		}
	}
}

func codeOf(outline *markdown.Outline) (fences, spans []markdown.Span) {
	for _, fence := range outline.Fences {
		fences = append(fences, fence.Span)
	}
	for _, span := range outline.CodeSpans {
		spans = append(spans, span.Span)
	}
	return fences, spans
}

// fillsFence reports whether a command is a fence of its own, or is fenced so that its output shows as code.
func (f *file) fillsFence(start, end int) bool {
	fences := f.outline().Fences
	i, _ := slices.BinarySearchFunc(fences, start, func(fence markdown.Fence, offset int) int { return fence.End - offset - 1 })
	fence := fences[i]
	return fence.Start == start || fence.Info != "markdown" && fence.Info != "md" && fence.End-fence.Start < end-start+100 &&
		bytes.Equal(bytes.TrimSpace(fence.Code(f.Data)), f.Data[start:end])
}
