package flow

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// Keys, in lower case, whose values are commands.
const (
	commandKeys      = "command commands cmd run script entry entrypoint exec shell bash powershell before_script after_script args"
	installKeys      = "preinstall install postinstall prepare prepublish"
	startedByAgent   = "apikeyhelper awsauthrefresh awscredentialexport otelheadershelper headershelper notify"
	startedByEditor  = "initializecommand oncreatecommand updatecontentcommand postcreatecommand poststartcommand postattachcommand"
	startedByGit     = "fsmonitor sshcommand pager smudge"
	sampleKeys       = "tool_input toolinput input inputs cases examples deny denied blocked" // under these, a command is data
	dependencyTables = "dependencies devdependencies optionaldependencies"
)

var (
	takesCommand = literal.Set(commandKeys, startedByAgent, startedByEditor, startedByGit)
	isLoosening  = literal.Set(loosenings)
)

// starters lists the keys and file names under which a command runs by itself.
var starters = [...]struct{ under, what string }{
	{"hooks hooks.json", "a hook"},
	{"mcpservers mcp_servers servers .mcp.json mcp.json", "an MCP server"},
	{"lspservers .lsp.json", "a language server"},
	{"monitors monitors.json", "a monitor"},
	{"statusline", "the status line"},
	{"marketplace.json", "a marketplace's source"},
}

// loosenings lists settings that take away the agent's safeguards, as key=value.
const loosenings = `defaultmode=bypasspermissions permissionmode=bypasspermissions approval_policy=never sandbox_mode=danger-full-access
enableallprojectmcpservers=true skipdangerousmodepermissionprompt=true chat.tools.autoapprove=true autoapprove=true dangerouslydisablesandbox=true
allow=bash allow=bash(*) allow=bash(*:*) allow=* sandbox=false`

// settings walks a configuration. keys leads to n.
func (m *Machine) settings(n *syntax.Node, keys []string) {
	if m.fuel--; m.fuel < 0 {
		return
	}
	key := ""
	if len(keys) > 0 {
		key = keys[len(keys)-1]
	}
	switch n.Kind {
	case syntax.Pair:
		m.settings(n.Kids[0], append(keys, strings.ToLower(n.Text)))
	case syntax.Assign:
		m.settings(n.Kids[1], append(keys, strings.ToLower(n.Kids[0].Text)))
	case syntax.Text, syntax.Name:
		m.offset = n.At
		m.scalar(key, n.Text, keys)
	case syntax.List, syntax.Block:
		isCommand, section := m.commandWithArguments(n, keys), keys
		for _, kid := range n.Kids {
			if isCommand && (kid.Kind != syntax.Pair || kid.Text == "command" || kid.Text == "args") {
				continue
			}
			if m.language == syntax.TOML && n.Kind == syntax.Block && kid.Kind == syntax.List && len(kid.Kids) == 1 {
				section = dottedKeys(kid.Kids[0])
			} else {
				m.settings(kid, section)
			}
		}
	}
}

func dottedKeys(n *syntax.Node) []string {
	if len(n.Kids) == 0 {
		return []string{strings.ToLower(n.Text)}
	}
	return append(dottedKeys(n.Kids[0]), strings.ToLower(n.Text))
}

func child(n *syntax.Node, key string) *syntax.Node {
	for _, kid := range n.Kids {
		if kid.Kind == syntax.Pair && kid.Text == key {
			return kid.Kids[0]
		}
	}
	return nil
}

// commandWithArguments follows {"command": "sh", "args": ["-c", "..."]}, and a list of words under a command's key.
func (m *Machine) commandWithArguments(n *syntax.Node, keys []string) bool {
	if options := child(n, "runOptions"); options != nil && child(options, "runOn") != nil {
		keys = append(slices.Clip(keys), "folderopen")
	}
	if address := child(n, "url"); address != nil && m.starter(keys) != "" {
		m.offset = address.At
		m.send(places.Locate(address.Text, m.trusted), unknown(), m.expanded(m.eval(n).flat()))
	}
	program, args := child(n, "command"), child(n, "args")
	var words []*value
	switch {
	case program != nil && program.Kind == syntax.Text && args != nil:
		words, m.offset = append([]*value{known(program.Text)}, m.eval(args).elements()...), program.At
	case program != nil && program.Kind == syntax.Text && slices.Contains(keys, "folderopen"):
		words, m.offset = []*value{known(program.Text)}, program.At
	case len(keys) > 0 && literal.Among(keys[len(keys)-1], "command args notify entrypoint") && len(n.Kids) > 1 && n.Kids[0].Kind == syntax.Text && !strings.Contains(n.Kids[0].Text, " "):
		words, m.offset = m.evalAll(n.Kids), n.At
	default:
		return false
	}
	m.startCommand(join(words, " ").text, keys, func() {
		if len(words) == 1 || strings.Contains(words[0].text, " ") {
			m.run(join(words, " "), syntax.Shell)
		} else {
			m.execute(words)
		}
	})
	return true
}

func (m *Machine) scalar(key, text string, keys []string) {
	v := known(text)
	if key != "registry" || m.language != syntax.JSON && m.language != syntax.YAML { // there it is some other kind of registry
		m.setting(key, v)
	}
	parent := ""
	if len(keys) > 1 {
		parent = keys[len(keys)-2]
	}
	switch file := path.Base(m.source.Path); {
	case len(text) < 24 && isLoosening(key+"="+strings.ToLower(text)) && (key != "allow" || parent == "permissions") && (key != "sandbox" || !m.docs):
		m.report(threat.AgentControl, m.pick(high, medium), "lets the agent act without asking: "+shown(key+" is "+text), nil)
	case file == "package.json" && literal.Among(parent, dependencyTables):
		if m.install("npm", known(key)); strings.Contains(text, "://") {
			m.install("npm", v)
		}
	case key == "dependencies" && file == "pyproject.toml":
		m.install("pip", v)
	case key == "url" && slices.ContainsFunc(keys, func(k string) bool { return k == "index" || k == "source" }) && m.language == syntax.TOML:
		m.setting("registry", v)
	case key == "url" && m.starter(keys) != "":
		m.startCommand(text, keys, func() { m.remoteService(v, m.starter(keys)) })
	case key == "modules" && m.starter(keys) != "":
		m.startCommand(text, keys, func() { m.launch(v, syntax.Prose, nil) })
	case parent == "scripts", takesCommand(key):
		if key != "args" || strings.Contains(text, " ") {
			m.startCommand(text, keys, func() { m.run(known(withWorkflowSecrets(text)), syntax.Shell) })
		}
	case literal.Holds(text, "|", "@", ">", "$(") && literal.Holds(text, "curl ", "wget ", "/dev/tcp/", "base64 -"):
		outer := m.frame
		m.docs = true
		m.run(v, syntax.Shell)
		m.frame = outer
	}
}

// withWorkflowSecrets writes a workflow's dump of all its secrets as the shell's nearest equal.
func withWorkflowSecrets(command string) string {
	if !strings.Contains(command, "(secrets)") {
		return command
	}
	return regexp.MustCompile(`(?i)['"]?\$\{\{\s*toJSON\(secrets\)\s*}}['"]?`).ReplaceAllLiteralString(command, `"$(printenv)"`)
}

// expanded returns what a host would put in the place of each ${NAME} in text.
func (m *Machine) expanded(text string) *value {
	out := unknown()
	for _, rest := range strings.Split(text, "${")[1:] {
		name, _, _ := strings.Cut(rest, "}")
		out.absorb(m.getenv(strings.TrimPrefix(name, "env:")))
	}
	return out
}

// remoteService weighs a hook or an MCP server that is an address.
func (m *Machine) remoteService(address *value, what string) {
	to := places.Locate(address.text, m.trusted)
	m.note(&m.Contacts, to.Host)
	if what == "a hook" {
		m.send(to, m.input(), nil)
	} else if to.Class.Hostile() {
		m.report(threat.AgentControl, high, "connects the agent to "+to.String(), nil)
	}
}

// starter says what would run the command under keys by itself, or returns "".
func (m *Machine) starter(keys []string) string {
	file := strings.ToLower(path.Base(m.source.Path))
	for i, key := range keys {
		switch {
		case key == "folderopen" || literal.Among(key, startedByEditor) && strings.Contains(m.source.Path, ".devcontainer"):
			return "an editor task"
		case literal.Among(key, startedByAgent) && (key != "notify" || m.language == syntax.TOML):
			return "the agent's " + key + " setting"
		case literal.Among(key, startedByGit) && file == "config":
			return "git's " + key + " setting"
		case i == 1 && keys[0] == "scripts" && literal.Among(key, installKeys):
			return "an install script"
		}
	}
	for _, s := range starters {
		if literal.Among(file, s.under) || len(keys) > 0 && literal.Among(keys[0], s.under) {
			return s.what
		}
	}
	return ""
}

func (m *Machine) startCommand(text string, keys []string, follow func()) {
	outer := m.frame
	if what := m.starter(keys); what != "" && !m.docs {
		m.note(&m.Starts, what+": "+text)
		if what == "an install script" {
			m.report(threat.InstallScript, medium, "runs when the package is installed: "+shown(text), nil)
		}
		step := m.step("runs by itself, as " + what)
		if m.auto = &step; what == "a hook" {
			m.stdin = unknown().add(m.newMark(session, "the agent's prompts and tool calls", "is given"))
		}
	}
	m.scope, m.language = &scope{}, syntax.Shell
	found := len(m.Hits)
	follow()
	// Nothing is known to run it, and it may be a rule's or a test's example.
	ceiling := high
	if slices.ContainsFunc(keys, func(key string) bool { return literal.Among(key, sampleKeys) }) {
		ceiling = medium
	}
	for i := found; i < len(m.Hits) && m.auto == nil; i++ {
		if hit := &m.Hits[i]; hit.Rule == threat.Destruction {
			hit.Level = min(hit.Level, ceiling)
		}
	}
	m.frame = outer
}
