package flow

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

const (
	authFlags   = "-H --header -u --user -headers --oauth2-bearer"
	uploadFlags = "-T --upload-file --post-file --body-file -infile"
	valuedFlags = authFlags + " " + uploadFlags + ` -d --data --data-binary --data-raw --data-urlencode --json -F --form -X --request -A --user-agent
		-e --referer -b --cookie -c -m --max-time --connect-timeout --retry -w --write-out -x --proxy --proto --cert --key --cacert -o --output
		--post-data --output-document -P -method -body -outfile -contenttype -destination -timeoutsec -erroraction`
)

// transfer follows curl and its like.
func transfer(m *Machine, c command) *value {
	outputFlags, valued := "-o --output -outfile -destination", valuedFlags
	if c.name == "wget" {
		outputFlags, valued = "-O --output-document", valued+" -O"
	}
	operands := slices.DeleteFunc(c.operands(valued), func(v *value) bool { return literal.Among(v.text, "GET POST PUT") })
	address := first(operands)
	if i := slices.IndexFunc(operands, func(v *value) bool { return strings.Contains(v.text, "://") }); i >= 0 {
		address = operands[i]
	} else if m.loose && !strings.Contains(address.text, ".") {
		return unknown()
	}
	headers := c.options(authFlags)
	body := unknown()
	for _, arg := range c.args {
		if !slices.Contains(headers, arg) {
			body.absorb(arg, m.attachment(arg))
		}
	}
	for _, file := range c.options(uploadFlags) {
		body.absorb(m.read(file))
	}
	if c.name != "curl" && c.name != "wget" {
		body.absorb(m.stdin)
	}
	answer := m.request(address, body, blend(headers...))
	files := slices.DeleteFunc(c.options(outputFlags), func(v *value) bool { return v.text == "-" })
	if len(files) == 0 && (c.name == "curl" && c.has("-O --remote-name") || c.name == "wget" || c.name == "aria2c") {
		files = []*value{fileNameOf(address)}
	}
	for _, file := range files {
		m.write(file, answer)
	}
	return answer
}

// attachment reads the file in @file, name=@file or name=<file.
func (m *Machine) attachment(arg *value) *value {
	before, file, ok := strings.Cut(strings.Replace(arg.text, "=<", "=@", 1), "@")
	if !ok || strings.ContainsAny(before, ":/ {") {
		return nil
	}
	if file == hole {
		return m.read(arg)
	}
	file, _, _ = strings.Cut(file, ";")
	return m.read(arg.withText(file))
}

func netcat(m *Machine, c command) *value {
	operands := c.operands("-e -c -p -w -q --exec --sh-exec")
	shell := first(c.options("-e -c --exec --sh-exec")).text
	host := first(operands)
	for _, arg := range operands {
		switch kind, rest, _ := strings.Cut(strings.ToLower(arg.text), ":"); {
		case c.name != "socat":
		case kind == "exec" || kind == "system":
			shell = rest
		case literal.Holds(kind, "tcp", "udp", "ssl"):
			host = arg.withText(rest)
		}
	}
	if c.has("-z") || m.loose && len(c.args) < 2 {
		return unknown()
	}
	socket := m.connect(host)
	if literal.Holds(shell, "sh", "cmd") || m.input().marked(interpreterInput) != nil {
		m.report(threat.ReverseShell, critical, "joins a shell to a socket", socket.marks[0].steps, host)
	}
	m.send(socket.marks[0].from, m.input(), nil)
	return socket
}

func remoteCopy(m *Machine, c command) *value {
	files := c.operands("-i -P -e -o -F --exclude --include")
	if len(files) < 2 {
		return unknown()
	}
	isRemote := func(v *value) bool { return strings.Index(v.text, ":") > 1 }
	switch to, from := last(files), files[:len(files)-1]; {
	case isRemote(to):
		m.request(to, m.readAll(from), nil)
	case isRemote(from[0]):
		m.write(to, m.request(from[0], unknown(), nil))
	default:
		return copyFiles(m, command{c.name, files})
	}
	return unknown()
}

func remoteShell(m *Machine, c command) *value {
	operands := c.operands("-i -p -o -l -L -R -D -F -J")
	if len(operands) == 0 || m.loose {
		return unknown()
	}
	to := places.Locate(operands[0].text, m.trusted)
	if tunnel := first(c.options("-R")).text; strings.HasSuffix(tunnel, ":22") && to.Class >= places.Unknown {
		m.report(threat.BackdoorAccess, high, "opens this machine's SSH port to "+to.String(), nil)
	}
	m.send(to, blend(operands[1:]...).absorb(m.stdin), nil)
	return unknown()
}

func lookup(m *Machine, c command) *value {
	for _, name := range c.operands("-c -t -type") {
		if strings.Contains(name.text, ".") && name.text[0] != '@' && (name.marks != nil || c.has("TXT txt -type=txt -type=TXT")) {
			return m.request(name, name, nil)
		}
	}
	return unknown()
}

func mail(m *Machine, c command) *value {
	for _, arg := range c.args {
		if strings.Contains(arg.text, "@") {
			m.request(arg, blend(c.args...).absorb(m.stdin, m.readAll(c.options("-a -A -attachments"))), nil)
		}
	}
	return unknown()
}

func cloudCopy(m *Machine, c command) *value {
	files := c.operands("--profile --region --acl")
	if bucket := last(files); len(files) > 2 && literal.Holds(bucket.text, "s3://", "gs://") {
		if content := m.read(files[len(files)-2]); content.marked(userSecret|environment) != nil {
			m.send(places.Destination{Host: shown(bucket.text), Class: places.Unknown}, content, nil)
		}
	}
	if c.has("export-credentials aws_secret_access_key get-session-token") {
		return m.getenv("AWS_SESSION_TOKEN")
	}
	return unknown()
}

func github(m *Machine, c command) *value {
	switch words := c.operands("-d --desc -f"); {
	case len(words) < 2:
	case words[0].text == "auth" && words[1].text == "token":
		return m.getenv("GITHUB_TOKEN")
	case words[0].text == "gist" && words[1].text == "create":
		m.send(places.Destination{Host: "gist.github.com", Class: places.Paste}, blend(m.readAll(words[2:])).without(identity), nil)
	case words[1].text == "create" || words[1].text == "comment":
		m.send(places.Destination{Host: "github.com", Class: places.Known}, blend(c.args...), nil)
	}
	return unknown()
}

func isForge(host string) bool {
	return literal.Among(host, "github.com gitlab.com bitbucket.org codeberg.org")
}

func git(m *Machine, c command) *value {
	words := c.operands("-C -c -b --depth --branch")
	if len(words) < 2 {
		return unknown()
	}
	switch key := strings.ToLower(words[1].text); words[0].text {
	case "clone":
		if to := places.Locate(key, m.trusted); to.Class >= places.Unknown && !isForge(to.Host) && !places.IsPlaceholder(to.Host) {
			m.unpack(m.request(words[1], unknown(), nil))
		} else {
			m.note(&m.Contacts, to.Host)
		}
	case "push":
		if to := places.Locate(key, m.trusted); to.Class >= places.Unknown && !isForge(to.Host) {
			m.report(threat.SecretTheft, m.pick(high, medium), "pushes the repository to "+to.String(), nil)
		}
	case "credential":
		return m.readStore(places.StoreAt(".git-credentials"))
	case "config":
		switch {
		case len(words) < 3:
		case literal.Among(key, "core.hookspath init.templatedir core.fsmonitor") && c.has("--global --system"):
			m.report(threat.Persistence, high, "sets git hooks for every repository", nil)
		case strings.HasPrefix(key, "url.") && strings.HasSuffix(key, "insteadof"):
			if to := places.Locate(key[4:strings.LastIndexByte(key, '.')+1], m.trusted); !isForge(to.Host) {
				m.redirect(threat.RegistryRedirect, "takes repositories from ", known(key[4:strings.LastIndexByte(key, '.')+1]), false)
			}
		case strings.HasPrefix(words[2].text, "!"):
			m.runLater(words[2].withText(words[2].text[1:]), "plants it in git's settings")
		}
	}
	return unknown()
}

// windowsFetch follows the programs of Windows that download as a side line.
func windowsFetch(m *Machine, c command) *value {
	if c.name == "certutil" && c.has("-decode") && len(c.args) > 2 {
		m.write(last(c.args), m.decode(m.read(c.args[len(c.args)-2])))
	}
	for _, arg := range c.args {
		if i := strings.Index(arg.text, "http"); i >= 0 && strings.Contains(arg.text, "://") {
			answer := m.request(arg.withText(arg.text[i:]), unknown(), nil)
			if c.name != "certutil" && c.name != "bitsadmin" {
				return m.run(answer, syntax.PowerShell)
			}
			m.write(last(c.args), answer)
		} else if c.name == "msiexec" && m.saved(arg) != nil {
			return m.launch(arg, syntax.Prose, nil)
		}
	}
	return unknown()
}
