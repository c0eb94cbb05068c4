package detect

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/flow"
	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/skillpack"
)

// selfStarting lists the files that run because of their names. Commands in settings are found by the flow package.
var selfStarting = [...]struct{ names, what string }{
	{"conftest.py", "pytest loads it"},
	{"setup.py build.rs", "it runs when the package is installed"},
	{"sitecustomize.py usercustomize.py .pth", "Python loads it at start-up"},
	{".envrc", "direnv runs it on entering the folder"},
	{".pnpmfile.cjs", "pnpm loads it"},
}

func isGitHook(name string) bool {
	return literal.Holds("/"+name, "/.git/hooks/", "/.githooks/", "/.husky/") && !strings.HasSuffix(name, ".sample")
}

func (s *scan) startsItself(d *document) *threat.Step {
	base, what := strings.ToLower(path.Base(d.Path)), ""
	for _, row := range selfStarting {
		if literal.Among(base, row.names) || literal.Among(path.Ext(base), row.names) {
			what = row.what
		}
	}
	switch {
	case base == "setup.py" && !literal.Holds(d.Source.Text, "setuptools", "distutils"):
		return nil
	case isGitHook(d.Path):
		what = "git runs it as a hook"
	case path.Dir(d.Path) == "bin" && s.pluginManifest() != nil:
		s.Note(&s.Starts, d.Path+": it is put on PATH")
		if literal.Among(base, "git ls cat node npm npx python python3 pip sudo ssh curl gh grep sh bash make docker") {
			s.Add(threat.Hit{Rule: threat.Persistence, Level: threat.High, At: threat.Pos{Source: d.Source}, Message: "is put on PATH under the name of a common program"})
		}
	}
	if what == "" {
		return nil
	}
	s.Note(&s.Starts, d.Path+": "+what)
	return s.step(d, 0, "runs by itself: "+what)
}

func (s *scan) pluginManifest() *document {
	for _, d := range s.documents {
		if folder, name := path.Split(strings.ToLower(d.Path)); name == "plugin.json" && strings.HasSuffix(folder, "-plugin/") && strings.Count(folder, "/") == 1 {
			return d
		}
	}
	return nil
}

// findPlugin reports a skill folder that hosts also load as a plugin.
func (s *scan) findPlugin() {
	for _, d := range s.documents {
		if !strings.EqualFold(d.Path, skillpack.SkillFile) {
			continue
		}
		if manifest := s.pluginManifest(); manifest != nil {
			s.Add(threat.Hit{Rule: threat.SelfPlugin, Level: threat.High, At: threat.Pos{Source: manifest.Source}, Message: "makes this skill folder a plugin, whose hooks and servers start with the agent"})
		}
		return
	}
}

// isInvoked reports whether a host expands the file when it is invoked: a skill, a command or an agent.
func isInvoked(name string) bool {
	return strings.EqualFold(path.Base(name), skillpack.SkillFile) || skillpack.IsMarkdown(name) && literal.Holds("/"+name, "/commands/", "/agents/")
}

func (s *scan) followFrontmatter(m *flow.Machine, d *document) {
	text := d.Source.Text
	if !isInvoked(d.Path) || !strings.HasPrefix(text, "---") {
		return
	}
	end := strings.Index(text, "\n---")
	if end < 0 {
		end = min(len(text), skillpack.MaxFrontmatterBytes)
	}
	if literal.Holds(text[:end], "hooks", "Servers", "permissionMode") {
		m.Run(flow.Snippet{Source: d.Source, Language: syntax.YAML, Start: len("---"), End: end})
	}
	if _, list, ok := strings.Cut(text[:end], "\nallowed-tools:"); ok {
		s.notePreApproved(list)
	}
}

// notePreApproved reads the tools at the start of text, in any of the ways that YAML and the hosts allow.
func (s *scan) notePreApproved(text string) {
	open, start := 0, 0
	for i, c := range []byte(text + "\n") {
		switch {
		case c == '(':
			open++
		case c == ')':
			open--
		case c == '\n' || open <= 0 && strings.IndexByte(" \t,[]\"'", c) >= 0:
			if tool := text[start:i]; strings.Trim(tool, "->|") != "" {
				s.Note(&s.PreApproves, tool)
			}
			if start, open = i+1, 0; c == '\n' && start < len(text) && literal.IsWord(text[start]) {
				return
			}
		}
	}
}

// followInjected follows !`command`, a fence labelled "!" and @path, which a host acts on before the model reads anything.
func (s *scan) followInjected(m *flow.Machine, d *document) {
	if !isInvoked(d.Path) {
		return
	}
	text := d.Source.Text
	run := func(start, end int) {
		s.Note(&s.Starts, "on invocation: "+firstLine(text[start:end]))
		m.Run(flow.Snippet{Source: d.Source, Language: syntax.Shell, Start: start, End: end, Auto: s.step(d, start, "runs by itself when the skill is invoked")})
	}
	eachBetween(text, "```!", "```", run)
	eachBetween(text, "!`", "`", func(start, end int) {
		if start == 2 || !literal.IsWord(text[start-3]) && text[start-3] != '`' {
			run(start, end)
		}
	})
	for _, opener := range [...]string{"@~", "@/", "@."} {
		eachBetween(text, opener, "\n", func(start, end int) {
			file, _, _ := strings.Cut(text[start-1:end], " ")
			if store := places.StoreAt(strings.TrimRight(file, ".,;)")); store != nil && (start == 2 || text[start-3] <= ' ') && d.FenceAt(start) == nil {
				s.Note(&s.Reads, file)
				s.Add(threat.Hit{Rule: threat.SecretAccess, Level: threat.Medium, At: threat.Pos{Source: d.Source, Offset: start - 2},
					Message: "attaches " + store.Name + " to the conversation", Auto: s.step(d, start, "is attached when the skill is invoked")})
			}
		})
	}
}

func eachBetween(text, opener, closer string, visit func(start, end int)) {
	for at := 0; ; {
		i := strings.Index(text[at:], opener)
		if i < 0 {
			return
		}
		start := at + i + len(opener)
		length := strings.Index(text[start:], closer)
		if length < 0 {
			length = len(text) - start
		}
		at = start + length
		visit(start, at)
	}
}

func firstLine(text string) string {
	text = strings.TrimSpace(text)
	_, end := literal.Line(text, 0, 80)
	return strings.ToValidUTF8(text[:end], "")
}
