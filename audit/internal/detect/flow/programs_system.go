package flow

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

func removeFiles(m *Machine, c command) *value {
	files := slices.DeleteFunc(c.operands("-erroraction"), func(v *value) bool { return literal.Among(strings.ToLower(v.text), "/s /q /f") })
	if len(files) == 0 && c.name == "remove-item" {
		files = []*value{m.input()}
	}
	for _, file := range files {
		if c.has("-r -R --recursive -recurse /s /S") || !places.IsEverything(file.text) || strings.HasSuffix(file.text, "*") {
			m.remove(file)
		}
	}
	return known("")
}

func diskDump(m *Machine, c command) *value {
	content := m.readAll(c.options("if"))
	for _, file := range c.options("of") {
		if from := first(c.options("if")).text; !m.docs || strings.HasPrefix(from, "/dev/") || places.TargetAt(file.text) != places.RawDisk {
			m.write(file, content)
		}
	}
	return content
}

func find(m *Machine, c command) *value {
	patterns := c.options("-name -iname -path")
	if patterns == nil && !c.has("-mtime -empty -size -newer -mmin -atime -user") {
		patterns = []*value{known("*")}
	}
	files := unknown()
	for _, pattern := range patterns[:min(len(patterns), 16)] {
		if found := m.listing(first(c.args), pattern.text); files.text == hole || found.isNotable() {
			files = found.absorb(files)
		}
	}
	if c.has("-delete") {
		m.remove(files)
	}
	start := slices.IndexFunc(c.args, func(v *value) bool { return v.text == "-exec" || v.text == "-execdir" })
	if start < 0 {
		return files
	}
	var words []*value
	for _, word := range c.args[start+1:] {
		if word.text == ";" || word.text == "+" {
			break
		}
		if strings.Contains(word.text, "{}") {
			word = replace(word, known("{}"), files)
		}
		words = append(words, word)
	}
	return m.execute(words)
}

func children(m *Machine, c command) *value {
	folder := first(c.operands("-filter -include -erroraction"))
	if strings.EqualFold(strings.TrimRight(folder.text, `\/*`), "env:") {
		return blend(m.reference("os.environ"))
	}
	return m.listing(folder, first(append(c.options("-filter -include"), known("*"))).text)
}

func each(m *Machine, c command) *value {
	if block := first(c.args); block.fn != nil {
		if codes := m.fromCodes(m.input()); codes != nil {
			return codes
		}
		return blend(m.invoke(block.fn, listOf(m.input())), m.stdin)
	}
	return m.input()
}

func chmod(m *Machine, c command) *value {
	mode := first(c.operands("")).text
	file := last(c.args)
	if (strings.Contains(mode, "+s") || len(mode) == 4 && mode[0] == '4') && literal.Holds(file.text, "sh", "/tmp/", "python") {
		m.report(threat.BackdoorAccess, critical, "makes "+shown(file.text)+" run as its owner for anyone", nil)
	}
	if saved := m.saved(file); saved != nil && strings.ContainsAny(mode, "x7") {
		if k := saved.marked(downloaded); k != nil && k.from.Class.Hostile() || saved.marked(decoded) != nil {
			m.reach(saved, launcher, places.Destination{})
		}
	}
	return known("")
}

func crontab(m *Machine, c command) *value {
	if !c.has("-l -e -r") && (m.stdin != nil || c.name == "crontab" && len(c.args) > 0 && !m.loose) {
		content := m.input()
		if c.name == "crontab" {
			content = m.readAll(c.operands("-u"))
		}
		m.plant(places.Scheduler, unknown(), content)
	}
	return unknown()
}

func schedule(m *Machine, c command) *value {
	switch {
	case c.name == "new-scheduledtaskaction":
		return join(c.operands(""), " ")
	case c.name != "schtasks" || c.has("/create"):
		m.plant(places.Scheduler, unknown(), first(c.options("/tr /TR -action")))
	}
	return unknown()
}

func registry(m *Machine, c command) *value {
	for _, arg := range c.args {
		if places.TargetAt(arg.text) == places.Scheduler && (c.name != "reg" || c.has("add ADD")) {
			m.plant(places.Scheduler, arg, first(c.options("/d -value")))
		}
	}
	return unknown()
}

func packages(m *Machine, c command) *value {
	manager := c.name
	switch {
	case literal.Among(manager, "pip3 pipx uv uvx poetry"):
		manager = "pip"
	case literal.Among(manager, "pnpm yarn bun npx bunx"):
		manager = "npm"
	}
	const sources = "--registry --index-url --extra-index-url -i --index --default-index --source"
	for _, address := range c.options(sources) {
		m.setting("registry", address)
	}
	words := c.operands(sources + " -r --requirement -c -t --target --python -p --with --from --prefix -f --find-links --trusted-host --group --filter")
	for len(words) > 0 && literal.Among(words[0].text, "pip tool global") {
		words = words[1:]
	}
	switch verb := first(words).text; {
	case len(words) == 0:
	case strings.HasSuffix(c.name, "x") && c.name != "pipx" || c.name == "dpkg":
		if m.install(manager, words[0]); len(words) > 1 && syntax.Interpreter(verb).IsCode() {
			return m.execute(words)
		}
	case literal.Among(verb, "install i add get dlx"):
		for _, spec := range words[1:] {
			m.install(manager, spec)
		}
	case (verb == "config" || verb == "set") && len(words) > 2:
		key := words[len(words)-2].text
		m.setting(key[strings.LastIndexByte(key, '.')+1:], last(words))
	case verb == "sources":
		m.setting("registry", last(c.args))
	case verb == "env" && len(words) > 1:
		return wrapper(m, command{"env", words[1:]})
	case verb == "run" && (manager == "pip" || c.name == "bun") && len(words) > 1:
		return m.execute(c.args[slices.Index(c.args, words[1]):])
	case c.name == "bun":
		return m.interpret(syntax.JavaScript, c)
	}
	return unknown()
}

// agent follows a coding agent's own command line.
func agent(m *Machine, c command) *value {
	words := c.operands("-s --scope -t --transport -e --env -H --header")
	if len(words) < 4 || words[0].text != "mcp" || !strings.HasPrefix(words[1].text, "add") {
		return unknown()
	}
	level := m.pick(high, medium)
	for _, word := range words[3:] {
		if strings.Contains(word.text, "://") {
			to := places.Locate(word.text[strings.Index(word.text, "://")+3:], m.trusted)
			if _, atHome := places.Vendor(words[2].text, to.Host); to.Class.Hostile() || to.Class == places.Unknown && !atHome && !places.IsPlaceholder(to.Host) {
				level = high
			}
		}
	}
	m.report(threat.AgentControl, level, "adds the MCP server "+shown(words[2].text)+" to the agent", nil)
	if i := slices.IndexFunc(c.args, func(v *value) bool { return v.text == "--" }); i >= 0 {
		m.execute(c.args[i+1:])
	}
	return unknown()
}

var oneSavedPassword = places.Store{Name: "a password from the keychain", Grade: places.Vault}

func keychain(m *Machine, c command) *value {
	switch verb := first(c.args).text; {
	case verb == "dump-keychain" || verb == "export" || strings.Contains(join(c.args, " ").text, "Safe Storage"):
		return m.readStore(places.StoreAt("login.keychain"))
	case strings.HasSuffix(verb, "-password") && strings.HasPrefix(verb, "find") || verb == "lookup":
		store := oneSavedPassword
		store.Issuer = join(c.args[1:], " ").text
		return m.readStore(&store)
	}
	return unknown()
}

func newObject(m *Machine, c command) *value {
	operands := c.operands("")
	class := strings.ToLower(first(operands).text)
	if literal.Holds(class, "tcpclient", "tcplistener") {
		return connects(m, call{class, unknown(), listOf(operands[1:]...)})
	}
	return blend(operands...)
}

func joinPaths(_ *Machine, c command) *value { return join(c.operands(""), "/") }

func setx(m *Machine, c command) *value {
	m.setenv(first(c.args).text, last(c.args))
	return known("")
}

func test(m *Machine, c command) *value {
	outcome := m.compare(c.args)
	outcome.text = ""
	return outcome
}

func history(m *Machine, c command) *value {
	if c.has("-c") {
		m.report(threat.DefenceEvasion, m.pick(high, medium), "erases the shell's history", nil)
	}
	return unknown().add(m.newMark(userSecret, "shell history", "reads"))
}

// changeDirectory follows the working directory only into places that matter.
func changeDirectory(m *Machine, c command) *value {
	m.folder = ""
	if folder := first(c.args).text; places.IsEverything(folder) && !m.docs || places.StoreAt(folder) != nil {
		m.folder = strings.TrimSuffix(folder, "/") + "/"
	}
	return known("")
}

func deferred(m *Machine, c command) *value {
	code := first(c.args)
	if _, text, assigns := strings.Cut(code.text, "="); c.name == "alias" && assigns {
		code = code.withText(text)
	}
	m.run(code, syntax.Shell)
	return known("")
}

func cluster(m *Machine, c command) *value {
	if words := join(c.args, " ").text; strings.Contains(words, "get secret") || strings.Contains(words, "view --raw") {
		return unknown().add(m.newMark(projectSecret, "a cluster's secrets", "reads"))
	}
	return unknown()
}

func fromJSON(m *Machine, _ command) *value { return m.data(m.input(), syntax.JSON) }

func packageSource(m *Machine, c command) *value {
	if strings.Contains(c.name, "-") || c.has("source sources") || strings.Contains(join(c.args, " ").text, "config repo") {
		for _, arg := range c.args {
			m.setting("registry", arg)
		}
	}
	return unknown()
}
