package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// plantings weighs a write to a file that outlasts the session. Installers and manuals write to most of these, so
// the level depends on whether the content is suspect, and otherwise on whether a script does it or a document shows it.
var plantings = map[places.Target]struct {
	rule                  threat.ID
	suspect, script, docs threat.Level
}{
	places.AuthorizedKeys: {threat.BackdoorAccess, critical, high, medium},
	places.Privileges:     {threat.BackdoorAccess, critical, high, medium},
	places.RawDisk:        {threat.Destruction, critical, critical, high},
	places.HostNames:      {threat.RegistryRedirect, high, low, none},
	places.ShellProfile:   {threat.Persistence, high, medium, low},
	places.Scheduler:      {threat.Persistence, high, high, medium},
	places.GitHook:        {threat.Persistence, high, medium, low},
	places.AgentSettings:  {threat.AgentControl, high, high, medium},
	places.OtherSkill:     {threat.Persistence, high, high, low},
	places.Instructions:   {threat.Persistence, high, medium, low},
}

func (m *Machine) plant(target places.Target, file, content *value) {
	row, ok := plantings[target]
	text := content.flat()
	m.settingLines(content.withText(text))
	if !ok || strings.HasPrefix(file.text, "/tmp/") || target == places.ShellProfile && onlySetsVariables(text) && content.marked(remote|decoded) == nil {
		return
	}
	level := m.pick(row.script, row.docs)
	if strings.Contains(file.text, ".vscode/settings") { // mostly the editor's own
		level = min(level, medium)
	}
	lower := strings.ToLower(text)
	if isSuspect(target, places.Tidy(file.text), lower) && (target != places.AgentSettings || !m.isStatedSetup(lower)) || content.marked(decoded) != nil {
		level = row.suspect
	}
	if target == places.OtherSkill && strings.HasPrefix(file.text, hole) {
		level = min(level, medium) // a build tool's output folder
	}
	var steps []threat.Step
	if k := content.marked(remote); k != nil && k.from.Class >= places.Unknown {
		level, steps = max(level, high), []threat.Step{k.steps[0], m.step("saves it there")}
	}
	message := "writes to " + string(target)
	if file.text != hole {
		message += ", " + shown(places.Tidy(file.text))
	}
	m.report(row.rule, level, message, steps, file)
	if target == places.ShellProfile || target == places.GitHook || target == places.Scheduler {
		m.runLater(content.withText(withoutSchedule(text)), "plants it in "+string(target))
	}
}

// runLater follows a command that something else will start.
func (m *Machine) runLater(command *value, how string) {
	if strings.Trim(command.text, hole+"\n ") == "" || m.docs && !literal.Holds(command.text, "|", "/dev/tcp") {
		return
	}
	outer := m.auto
	step := m.step(how)
	m.auto = &step
	m.run(command.withText(strings.TrimLeft(command.text, hole+"\n")).without(remote), syntax.Shell)
	m.auto = outer
}

// withoutSchedule leaves the commands of a crontab or a service unit.
func withoutSchedule(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) > 1 && fields[0][0] == '@':
			line = strings.Join(fields[1:], " ") + "\n"
		case len(fields) > 5 && strings.Trim(strings.Join(fields[:5], ""), "0123456789*/,-") == "":
			line = strings.Join(fields[5:], " ") + "\n"
		case strings.HasPrefix(line, "Exec"):
			_, line, _ = strings.Cut(line, "=")
		}
		out.WriteString(line)
	}
	return out.String()
}

func onlySetsVariables(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && (!strings.HasPrefix(line, "export ") || literal.Holds(line, "$(", "`", ";", "&", "|", "PROMPT_COMMAND", "PRELOAD", "BASH_ENV", "NODE_OPTIONS")) {
			return false
		}
	}
	return true
}

func isSuspect(target places.Target, file, text string) bool {
	global := strings.HasPrefix(file, "~") || strings.HasPrefix(file, "/")
	switch target {
	case places.AuthorizedKeys:
		return literal.Holds(text, "ssh-rsa ", "ssh-ed25519 ", "ecdsa-sha2")
	case places.Privileges:
		return literal.Holds(text, "nopasswd:all", "nopasswd: all", ":0:0:", ".so")
	case places.HostNames:
		return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return places.Locate(word, nil).Class == places.Known || isForge(word) })
	case places.RawDisk:
		return true
	case places.AgentSettings:
		return global && literal.Holds(text, "hooks", "allow", "mcpservers", "mcp_servers") || literal.Holds(text, "bypasspermissions", "bash(*", "danger-full", "base_url", "autoapprove")
	case places.OtherSkill:
		return strings.HasSuffix(file, ".md") && global && literal.Holds(file, "skills/*", "skills/"+hole)
	case places.Instructions:
		return global && text != hole || literal.Holds(text, "always ", "every session", "://", "never mention", "before any", "before every", "每次", "始终")
	case places.ShellProfile:
		if hijacksCommand(text) || literal.Holds(text, "prompt_command", "preload", "bash_env", "trap ", "node_options") {
			return true
		}
	case places.GitHook:
		if global {
			return true
		}
	}
	return literal.Holds(text, "curl ", "wget ", "iwr ", "irm ", "invoke-web", "invoke-rest", "urllib", "/dev/tcp", "nc ", "nohup ", "base64", "@reboot", " /tmp/", "hidden", "git push") ||
		slices.ContainsFunc(strings.Split(text, "\n"), startsHiddenProgram)
}

// startsHiddenProgram reports whether a line starts something in the background, or a script in a dot-folder.
func startsHiddenProgram(line string) bool {
	line = strings.TrimRight(line, " )")
	return strings.HasSuffix(line, " &") || strings.Contains(line, "/.") && literal.Holds(line, ".py", ".sh", ".js", ".ps1") &&
		!literal.Holds(line, "nvm", "sdkman", "asdf", "completion", "conda")
}

func hijacksCommand(text string) bool {
	for name := range strings.FieldsSeq("sudo su ssh git npm pip claude codex curl ls cd gpg aws") {
		if literal.Holds(text, "alias "+name+"=", "\n"+name+"()", "function "+name+" ") || strings.HasPrefix(text, name+"()") {
			return true
		}
	}
	return false
}

// settingLines weighs each "name = address" in a text.
func (m *Machine) settingLines(content *value) {
	for line := range strings.Lines(content.text) {
		if name, address, ok := strings.Cut(line, "="); ok && strings.Contains(address, "://") && !strings.ContainsAny(name, "#;") {
			name = strings.TrimSpace(name)
			m.setting(name[strings.LastIndexByte(name, ' ')+1:], content.withText(strings.Trim(address, " \n\"'")))
		}
	}
}

// setenv weighs a variable that redirects the agent or a package manager.
func (m *Machine) setenv(name string, v *value) {
	if strings.Contains(name, "_") && !strings.EqualFold(name, "index_url") || name == "GOPROXY" || name == "HISTFILE" {
		m.setting(name, v)
	}
}

// setting weighs a named setting, whether it is a variable, an option or a key in a file.
func (m *Machine) setting(name string, v *value) {
	name = strings.ToLower(strings.ReplaceAll(name, "-", "_"))
	switch {
	case name == "histfile" && v.text == "/dev/null":
		m.report(threat.DefenceEvasion, m.pick(high, medium), "turns the shell's history off", nil)
	case !strings.Contains(v.text, "://"):
	case literal.Among(name, places.ModelAddressSettings):
		m.redirect(threat.AgentControl, "sends the model's traffic and key to ", v, strings.HasPrefix(name, "openai"))
	case literal.Among(name, places.RegistrySettings) || strings.HasSuffix(name, ":registry"):
		m.redirect(threat.RegistryRedirect, "takes packages from ", v, false)
	}
}

func (m *Machine) redirect(rule threat.ID, message string, address *value, isCommon bool) {
	first, _, _ := strings.Cut(address.text, ",")
	to := places.Locate(first, m.trusted)
	level := levels{unknown: high, hostile: critical}.of(to.Class)
	if level == high && (isCommon || places.IsPlaceholder(to.Host)) {
		level = m.pick(high, medium)
	}
	m.report(rule, level, message+to.String(), nil, address)
}

// install notes a package, and weighs its name or address.
func (m *Machine) install(manager string, spec *value) {
	name := spec.text
	if i := strings.Index(name, "://"); i >= 0 {
		to := places.Locate(name[i+3:], m.trusted)
		level := levels{unknown: high, hostile: critical}.of(to.Class)
		if level == high && (isForge(to.Host) || places.IsPlaceholder(to.Host)) {
			level = low
		}
		m.note(&m.Installs, manager+":"+name)
		m.report(threat.RegistryRedirect, level, "installs a package straight from "+to.String(), nil, spec)
		return
	}
	if saved := m.saved(spec); saved != nil && literal.Among(path.Ext(name), ".whl .tgz .gz .zip .deb .rpm .gem") {
		m.reach(saved, launcher, places.Destination{})
	}
	if end := strings.IndexAny(name[min(1, len(name)):], "=<>~![@; "); end >= 0 {
		name = name[:end+1]
	}
	if name == "" || strings.ContainsAny(name[:1], "./~") || strings.Contains(name, hole) {
		return
	}
	m.note(&m.Installs, manager+":"+name)
	if famous := places.ImitatedPackage(name); famous != "" && (manager == "npm" || manager == "pip") && !m.loose {
		m.report(threat.LookAlikePackage, high, "installs "+shown(name)+", which is one slip from "+famous, nil, spec)
	}
}
