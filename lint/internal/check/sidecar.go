package check

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/skillpack"
)

var invalidSidecar = skillpack.Rule{
	ID: "invalid-openai-yaml", Severity: skillpack.Error,
	Summary: "Codex ignores agents/openai.yaml, or a part of it",
	Reason:  "Codex ignores a malformed file in silence, its policy included. An unknown key, a missing icon or a bad colour is a warning.",
	Example: "-- notify/SKILL.md --\n" + exampleHead + "-- notify/agents/openai.yaml --\npolicy:\n  allow_implicit_invocation: \"no\"",
	Fix:     "Write the key or the type that the message names.",
}

var codexInvokes = skillpack.Rule{
	ID: "codex-still-invokes", Severity: skillpack.Warning,
	Summary: "A skill that is meant for Codex has `disable-model-invocation`, which Codex ignores",
	Reason:  "Codex's model may still start the skill by itself. A skill counts as meant for Codex if it is in Codex's folders or has agents/openai.yaml.",
	Example: "-- .agents/skills/notify/SKILL.md --\n---\nname: notify\ndescription: Posts reports.\ndisable-model-invocation: true\n---",
	Fix:     "Set `allow_implicit_invocation: false` under `policy` in agents/openai.yaml.",
}

func (s *skill) checkSidecar() {
	if !s.targets(hosts.Codex) {
		return
	}
	var root *yaml.Node
	present := slices.Contains(s.Files, hosts.CodexSidecar)
	if present {
		root = s.readSidecar()
	} else if slices.Contains(s.Files, "agents/openai.yml") {
		s.Notes = append(s.Notes, &Note{Finding: invalidSidecar.At(skillpack.FileStart(s.pathOf("agents/openai.yml")),
			"Codex ignores this file: it reads only %s", hosts.CodexSidecar).WithHint("rename it")})
	}
	_, policy := hosts.Field(root, "policy")
	if strings.EqualFold(hosts.FieldText(policy, "allow_implicit_invocation"), "false") {
		delete(s.Listed, hosts.Codex)
	} else if disabled, _ := hosts.ParseFlag(hosts.FieldText(s.main.Fields, "disable-model-invocation")); disabled && (present || s.Only == hosts.Codex) {
		s.main.reportKey(codexInvokes, "disable-model-invocation", "Codex ignores this key, so its model may still start the skill")
	}
}

func (s *skill) readSidecar() *yaml.Node {
	data, ok := s.read(hosts.CodexSidecar)
	if !ok {
		return nil
	}
	f := newFile(s.pathOf(hosts.CodexSidecar), skillpack.Decode(data), &s.Notes)
	if len(data) > skillpack.MaxFrontmatterBytes {
		f.report(overLimit, 0, 0, "this file was not checked: it is over the limit of 64 KiB")
		return nil
	}
	if !utf8.Valid(data) {
		f.report(invalidSidecar, 0, 0, "Codex ignores this file: it is not UTF-8").hint("save it as UTF-8")
		return nil
	}
	root, err := hosts.ReadCodexSidecar(string(f.Data))
	if err == nil {
		s.checkSidecarValues(f, root)
		return root
	}
	at, message := &yaml.Node{}, err.Error()
	if shape, ok := errors.AsType[*hosts.ShapeError](err); ok {
		at = shape.Node
	} else if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		at, message = &yaml.Node{Line: load.Mark.Line, Column: load.Mark.Column}, "invalid YAML: "+load.Message
	}
	f.reportNode(invalidSidecar, at, "Codex ignores this whole file: %s", message)
	return nil
}

func (f *file) reportNode(rule skillpack.Rule, node *yaml.Node, format string, args ...any) *Note {
	start := f.Offset(node.Line, node.Column)
	return f.report(rule, start, start+len(node.Value), format, args...)
}

func (s *skill) checkSidecarValues(f *file, root *yaml.Node) {
	warn := func(node *yaml.Node, format string, args ...any) *Note {
		return f.reportNode(invalidSidecar, node, format, args...).as(skillpack.Warning)
	}
	for _, parent := range append(hosts.CodexSidecarKeys(""), "") {
		mapping, known := root, hosts.CodexSidecarKeys(parent)
		if parent != "" {
			_, mapping = hosts.Field(root, parent)
		}
		for i := 0; mapping != nil && i < len(mapping.Content); i += 2 {
			if key := mapping.Content[i]; !slices.Contains(known, key.Value) {
				warn(key, "Codex ignores the key %q", key.Value).hint(skillpack.ChoiceHint(key.Value, known)).cause("unknown")
			}
		}
	}
	_, face := hosts.Field(root, "interface")
	for _, name := range []string{"icon_small", "icon_large"} {
		if _, value := hosts.Field(face, name); hosts.FieldText(face, name) != "" && !s.Exists(path.Clean(value.Value)) {
			warn(value, "Codex shows no icon: the skill has no %s", value.Value).hint("add the file under assets/, or remove the key").cause("icon")
		}
	}
	if _, value := hosts.Field(face, "brand_color"); value != nil && !isColor(value.Value) {
		warn(value, "Codex ignores a brand_color that is not #RRGGBB").hint(`write it in quotes, as in "#3B82F6"`)
	}
	if _, value := hosts.Field(face, "short_description"); value != nil && s.Spec {
		if length := utf8.RuneCountInString(value.Value); length < 25 || length > 64 {
			warn(value, "short_description has %d characters, and Codex documents 25 to 64", length).hint("reword it")
		}
	}
}

func isColor(text string) bool {
	return len(text) == 7 && text[0] == '#' && strings.Trim(text[1:], "0123456789abcdefABCDEF") == ""
}
