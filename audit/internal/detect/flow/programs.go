package flow

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect/layers"
	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// A program says what a command does, and returns what it prints.
type program func(*Machine, command) *value

// programs lists commands by their lower-case names. Interpreters are known to the syntax package.
var programs = [...]struct {
	do    program
	names string
}{
	{transfer, "curl wget http https xh aria2c iwr irm invoke-webrequest invoke-restmethod start-bitstransfer"},
	{netcat, "nc ncat netcat socat telnet"},
	{remoteCopy, "scp rsync sftp rclone"},
	{remoteShell, "ssh"},
	{lookup, "dig nslookup host ping resolve-dnsname"},
	{mail, "mail mailx sendmail mutt send-mailmessage"},
	{cloudCopy, "aws gsutil"},
	{github, "gh"},
	{git, "git"},
	{windowsFetch, "certutil bitsadmin mshta msiexec regsvr32"},
	{wrapper, "sudo doas nohup setsid time timeout nice exec command builtin stdbuf watch busybox caffeinate call"},
	{xargs, "xargs"},
	{env, "env printenv set"},
	{evalWords, "eval iex invoke-expression invoke-command"},
	{source, "source . import-module"},
	{startProcess, "start-process saps start invoke-item open xdg-open installer"},
	{echo, "echo printf write-output write-host"},
	{readLine, "read"},
	{cat, "cat head tail less more strings get-content gc type sort uniq cut sqlite3 import-csv"},
	{filter, "grep egrep rg awk jq yq select-string"},
	{sed, "sed"},
	{tee, "tee out-file set-content add-content"},
	{copyFiles, "cp mv ln install copy copy-item move-item ditto"},
	{pack, "tar zip 7z 7za unzip unrar compress-archive expand-archive hdiutil"},
	{codec, "base64 base32 xxd gzip gunzip zcat bunzip2 xz openssl gpg uudecode"},
	{reverseText, "rev"},
	{translate, "tr"},
	{removeFiles, "rm shred rmdir rd del remove-item ri srm"},
	{diskDump, "dd"},
	{find, "find"},
	{children, "get-childitem gci dir ls get-item"},
	{each, "foreach-object % foreach"},
	{chmod, "chmod"},
	{crontab, "crontab at"},
	{schedule, "schtasks register-scheduledtask new-scheduledtaskaction"},
	{registry, "reg set-itemproperty new-itemproperty"},
	{packages, "pip pip3 pipx uv uvx poetry npm pnpm yarn bun npx bunx cargo gem go brew apt apt-get dnf yum conda dpkg"},
	{agent, "claude codex gemini"},
	{keychain, "security secret-tool"},
	{newObject, "new-object"},
	{joinPaths, "join-path"},
	{setx, "setx"},
	{asLibrary(clipboard), "pbpaste xclip xsel get-clipboard"},
	{asLibrary(now), "date get-date"},
	{asLibrary(whoami), "hostname whoami id"},
	{asLibrary(temporary), "mktemp new-temporaryfile"},
	{asLibrary(nothing), "wc sha256sum shasum md5sum test-path stat dirname basename which mkdir"},
	{test, "test ["},
	{history, "history"},
	{changeDirectory, "cd pushd set-location"},
	{deferred, "trap alias"},
	{fromJSON, "convertfrom-json"},
	{packageSource, "register-psrepository set-psrepository register-packagesource nuget dotnet composer"},
	{cluster, "kubectl"},
}

var programIndex = sync.OnceValue(func() map[string]program {
	index := make(map[string]program, 256)
	for _, row := range programs {
		for name := range strings.FieldsSeq(row.names) {
			index[name] = row.do
		}
	}
	return index
})

func asLibrary(do library) program {
	return func(m *Machine, c command) *value { return do(m, call{c.name, unknown(), unknown()}) }
}

func wrapper(m *Machine, c command) *value {
	if c.name == "command" && c.has("-v -V") {
		return unknown()
	}
	words := c.args
	for len(words) > 0 {
		word := words[0].text
		if name, text, assigns := strings.Cut(word, "="); assigns && !strings.ContainsAny(name, " /") {
			m.setenv(name, words[0].withText(text))
		} else if word != "" && word[0] != '-' && word[0]-'0' > 9 {
			break
		} else if literal.Among(word, "-u -g -I -n") && len(words) > 1 && (word != "-n" || c.name != "sudo") {
			words = words[1:]
		}
		words = words[1:]
	}
	return m.execute(words)
}

func xargs(m *Machine, c command) *value {
	input := m.input()
	args, placed := slices.Clone(c.args), false
	for i, arg := range args {
		if strings.Contains(arg.text, "{}") && i > 0 && args[i-1].text != "-I" {
			args[i], placed = replace(arg, known("{}"), input), true
		}
	}
	if !placed {
		args = append(args, input)
	}
	m.stdin = nil
	return wrapper(m, command{c.name, args})
}

func (m *Machine) input() *value {
	if m.stdin == nil {
		return unknown()
	}
	return m.stdin
}

func env(m *Machine, c command) *value {
	switch operands := c.operands(""); {
	case c.name == "set" && len(c.args) > 0:
		if name, text, ok := strings.Cut(c.args[0].text, "="); ok {
			m.setenv(name, known(text))
		}
		return known("")
	case len(operands) == 0:
		return blend(m.reference("os.environ"))
	case c.name == "printenv":
		return m.getenv(operands[0].text)
	}
	return wrapper(m, c)
}

func evalWords(m *Machine, c command) *value {
	language := syntax.PowerShell
	if c.name == "eval" {
		language = syntax.Shell
	} else if c.args = c.operands(""); len(c.args) == 0 {
		return m.run(m.input(), language)
	}
	return m.run(join(c.args, " "), language)
}

func source(m *Machine, c command) *value {
	file := first(c.args)
	if file.text == "/dev/stdin" {
		return m.run(m.input(), m.language)
	}
	s := m.shipped(file.text, false)
	if s == nil || m.saved(file) != nil {
		return m.launch(file, m.language, nil)
	}
	m.enter(s, m.language, &value{text: hole, ref: imported}, nil)
	m.bind("*", &value{module: s.module}, false)
	return known("")
}

func startProcess(m *Machine, c command) *value {
	operands := c.operands("-windowstyle -verb -target -a")
	if len(operands) == 0 || strings.Contains(operands[0].text, "://") {
		return unknown()
	}
	if c.name == "open" || c.name == "xdg-open" {
		if !literal.Holds(operands[0].text, ".app", ".dmg", ".pkg", ".command") {
			return unknown()
		}
	} else if len(operands) > 1 && syntax.Interpreter(programName(operands[0].text)).IsCode() {
		return m.run(join(operands, " "), syntax.PowerShell)
	}
	return m.launch(operands[0], syntax.Prose, operands[1:])
}

func echo(m *Machine, c command) *value {
	args := c.args
	for len(args) > 0 && literal.Among(args[0].text, "-e -n -en -ne --") {
		args = args[1:]
	}
	out := join(args, " ")
	if c.name == "printf" && len(args) > 1 {
		out = format(args[0], listOf(args[1:]...))
		if strings.Count(args[0].text, "%") < len(args)-1 {
			out = join(args[1:], "\n")
		}
	}
	out.text = strings.ReplaceAll(out.text, `\n`, "\n")
	m.showImage(out)
	return out
}

func readLine(m *Machine, c command) *value {
	for _, name := range c.operands("-p -d -t -n") {
		m.bind(name.text, m.input().withText(m.input().text), false)
	}
	return known("")
}

func (m *Machine) readAll(files []*value) *value {
	if len(files) == 0 {
		return m.input()
	}
	contents := make([]*value, len(files))
	for i, file := range files {
		contents[i] = m.read(file)
	}
	return join(contents, "\n")
}

func cat(m *Machine, c command) *value { return m.readAll(c.operands("-n -c -d -f -encoding")) }

// filter takes a pattern or a program first. Picking one line out of a file of settings yields one credential.
func filter(m *Machine, c command) *value {
	operands := c.operands("-A -B -C -m -F --include")
	if c.has("-q -c") && strings.Contains(c.name, "grep") {
		return m.compare([]*value{m.input(), first(operands)})
	}
	in := m.readAll(operands[min(1, len(operands)):])
	out := blend(in)
	if name := strings.Trim(first(operands).text, "^="); strings.Contains(name, "_") && !strings.ContainsAny(name, "|[ ") && out.marked(projectSecret|environment) != nil {
		return m.getenv(name)
	}
	if c.name == "jq" && strings.Contains(first(operands).text, "@sh") { // quoted for a shell
		return out.without(remote)
	}
	if key, ok := strings.CutPrefix(first(operands).text, "."); ok && c.name == "jq" && in.isKnown() {
		if field := m.data(in, syntax.JSON).field(key); field != nil {
			return field
		}
	}
	if c.name == "jq" {
		out.absorb(c.args...).text = first(operands).text + hole
	}
	return out
}

func sed(m *Machine, c command) *value {
	operands := c.operands("")
	if len(operands) > 1 && slices.ContainsFunc(c.args, func(v *value) bool { return strings.HasPrefix(v.text, "-i") }) {
		m.write(last(operands), join(operands[:len(operands)-1], " "))
		return known("")
	}
	in := m.readAll(operands[min(1, len(operands)):])
	return in.withText(in.text)
}

func tee(m *Machine, c command) *value {
	files := c.operands("-value -encoding -inputobject")
	content := m.input()
	if values := c.options("-value -inputobject"); values != nil {
		content = values[0]
	} else if c.name != "tee" && len(files) > 1 {
		files, content = files[:1], files[1]
	}
	for _, file := range files {
		m.write(file, content)
	}
	return content
}

func copyFiles(m *Machine, c command) *value {
	files := c.operands("-m -o -g")
	for _, from := range files[:max(0, len(files)-1)] {
		m.copyFile(from, last(files))
	}
	return known("")
}

func pack(m *Machine, c command) *value {
	files := c.operands("--exclude -x -P")
	mode := strings.TrimPrefix(first(c.args).text, "-")
	if c.name == "tar" || strings.HasPrefix(c.name, "7z") || c.name == "hdiutil" || c.name == "unrar" {
		files = slices.DeleteFunc(command{args: c.args[min(1, len(c.args)):]}.operands("--exclude"), func(v *value) bool { return v.text == "." && m.folder == "" })
	}
	if strings.HasPrefix(c.name, "un") || c.name == "expand-archive" || c.name == "hdiutil" || c.name != "zip" && len(mode) < 7 && strings.Contains(mode, "x") {
		archive := blend(m.stdin, m.saved(first(files)))
		m.unpack(archive)
		if k := archive.marked(downloaded); k != nil && slices.ContainsFunc(c.args, isPasswordFlag) && c.name != "tar" {
			m.report(threat.FakePrerequisite, critical, "unpacks a download with a password, which keeps it from scanners", append(k.steps[:1:1], m.step("unpacks it")))
		}
		return archive
	}
	if len(files) < 2 || c.name == "tar" && !strings.Contains(mode, "f") && !c.has("-f --file") {
		return blend(m.readAll(files))
	}
	archive, members := files[0], files[1:]
	if c.name == "compress-archive" {
		archive, members = last(files), files[:len(files)-1]
	}
	content := blend(m.readAll(members))
	m.write(archive, content)
	return content
}

func isPasswordFlag(v *value) bool {
	return v.text == "-P" || strings.HasPrefix(v.text, "-p") && len(v.text) > 3
}

func codec(m *Machine, c command) *value {
	files := c.operands("-w -c -r -k -o -out -pass --output --passphrase")
	switch {
	case c.name == "openssl" && first(c.args).text == "s_client":
		return netcat(m, command{c.name, c.options("-connect")})
	case c.name == "openssl":
		files = c.options("-in")
	case c.name == "gpg" && c.has("--export-secret-keys"):
		return m.readStore(places.StoreAt("~/.gnupg"))
	case c.name != "xxd":
		files = c.operands("-w -o -r --output --passphrase")
	}
	data := m.readAll(files)
	out := blend(data)
	switch {
	case c.has("-d -D --decode --decrypt") || c.name == "xxd" && c.has("-r") || literal.Among(c.name, "gunzip zcat bunzip2 uudecode"):
		if out = m.decode(data); data.marked(downloaded) != nil && literal.Holds(c.name, "z") {
			out.without(decoded) // a download is often compressed
		}
	case c.name == "gpg" && c.has("-c -e --symmetric --encrypt") || first(c.args).text == "enc":
		out.add(m.newMark(encrypted, "data", "encrypts"))
		if k := first(files).marked(everyFile); k != nil {
			m.report(threat.Destruction, critical, "encrypts "+k.label, append(k.steps[:1:1], m.step("encrypts each")))
		}
	}
	for _, file := range c.options("-o -out --output") {
		m.write(file, out)
	}
	return out
}

func reverseText(m *Machine, c command) *value {
	in := m.readAll(c.operands(""))
	if !in.isKnown() {
		return in
	}
	return m.decodedAs(in, layers.Reverse(in.text), "reversed text")
}

func translate(m *Machine, c command) *value {
	in := m.input()
	if strings.Contains(strings.ToLower(join(c.args, "").text), "n-za-m") {
		return m.decodedAs(in, layers.Rot13(in.text), "ROT13")
	}
	return in.withText(in.text)
}
