package flow

import (
	"strconv"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// A library says what a function does. It returns nil if this call is not the one that it knows.
type library func(*Machine, call) *value

// libraries lists functions by their lower-case names: "name", "module.name", or ".name" on any object.
var libraries = [...]struct {
	do    library
	names string
}{
	{requests, `fetch node-fetch got axios ky superagent needle urlopen urllib.urlopen urllib2.urlopen urllib.request.request urllib2.request
		requests.get requests.post requests.put requests.patch requests.request httpx.get httpx.post httpx.put httpx.stream
		http.get https.get http.request https.request axios.get axios.post axios.put axios.request got.post navigator.sendbeacon
		http.post http.postform http.newrequest http.httpconnection http.httpsconnection net.get net.post net.post_form uri.open reqwest.get
		.downloadstring .downloaddata .uploadstring .uploaddata .uploadvalues .getstringasync .postasync websocket ws websockets.connect
		smtplib.smtp smtplib.smtp_ssl ftplib.ftp ftplib.ftp_tls`},
	{requestsIfAddressed, `.get .post .put .patch .request .fetch .open .stream .send .sendall .sendto .end .sendmail .send_message .storbinary .emit`},
	{downloads, `urllib.urlretrieve urlretrieve wget.download .downloadfile download.file`},
	{uploads, `.uploadfile`},
	{resolves, `socket.gethostbyname socket.getaddrinfo dns.lookup dns.resolve dns.resolve4 dns.resolvetxt dns.query net.lookuphost .gethostaddresses .gethostentry`},
	{connects, `socket.socket socket.create_connection net.socket net.connect net.createconnection net.createserver tls.connect net.dial
		asyncio.open_connection tcpsocket.new tcpsocket.open fsockopen dgram.createsocket net.sockets.tcpclient.new net.sockets.tcplistener.new`},
	{serves, `http.createserver https.createserver bun.serve deno.serve`},
	{connectsIfSocket, `.connect .connect_ex .bind`},
	{duplicates, `os.dup2 dup2`},
	{pipes, `.pipe .copyto`},
	{evaluates, `eval exec execfile function vm.runinthiscontext vm.runinnewcontext vm.runincontext vm.script ._compile scriptblock.create
		management.automation.scriptblock.create .invokescript instance_eval loadstring reflection.assembly.load`},
	{deserializes, `pickle.loads pickle.load dill.loads cloudpickle.loads yaml.unsafe_load`},
	{spawns, `system popen shell_exec passthru proc_open os.system os.popen os.execv os.execvp os.execl os.execlp os.execve os.startfile os.execute
		subprocess.run subprocess.call subprocess.popen subprocess.check_call subprocess.check_output subprocess.getoutput subprocess.getstatusoutput
		asyncio.create_subprocess_shell asyncio.create_subprocess_exec pty.spawn pexpect.spawn pexpect.run child_process.exec child_process.execsync
		child_process.spawn child_process.spawnsync child_process.execfile child_process.execfilesync child_process.fork execsync spawnsync spawn
		execa execa.execa shelljs.exec bun.spawn deno.command exec.command runtime.exec processbuilder diagnostics.process.start $`},
	{buildsCommand, `command.new process.command.new std.process.command.new .arg .args`},
	{loads, `runpy.run_path ctypes.cdll ctypes.loadlibrary .spec_from_file_location`},
	{imports, `require import __import__ importlib.import_module`},
	{attribute, `getattr reflect.get`},
	{opens, `open io.open codecs.open fopen os.open os.fdopen os.openfile os.create file.open gzip.open fs.opensync fs.createwritestream
		zipfile.zipfile tarfile.open sqlite3.connect winreg.openkey winreg.createkey`},
	{reads, `.read_text .read_bytes fs.readfile fs.readfilesync fs.createreadstream readfilesync readfile os.readfile ioutil.readfile file.read
		file_get_contents .readalltext .readallbytes .readtextfile bun.file fs.read_to_string dotenv.dotenv_values`},
	{writes, `.write_text .write_bytes fs.writefile fs.writefilesync fs.appendfile fs.appendfilesync writefilesync appendfilesync os.writefile
		ioutil.writefile file.write file_put_contents .writealltext .writeallbytes .appendalltext .writetextfile bun.write`},
	{writesIfOpen, `.write .writelines .writestr .writestring .add .extractall`},
	{dumps, `json.dump yaml.dump yaml.safe_dump toml.dump pickle.dump shutil.copyfileobj io.copy`},
	{setsRegistryValue, `winreg.setvalueex winreg.setvalue`},
	{copies, `shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.replace os.symlink fs.copyfile fs.copyfilesync
		fs.cpsync fs.renamesync fs.symlinksync`},
	{archives, `shutil.make_archive`},
	{removes, `shutil.rmtree os.remove os.unlink os.removeall .unlink fs.rm fs.rmsync fs.rmdirsync fs.unlinksync fs.removesync rimraf rimraf.sync fileutils.rm_rf`},
	{lists, `os.walk os.listdir os.scandir glob.glob glob.iglob glob.sync .glob .rglob .iterdir fs.readdir fs.readdirsync filepath.walk`},
	{environmentVariable, `os.getenv getenv environ.get environ.pop environ.fetch os.lookupenv env.var environment.getenvironmentvariable`},
	{wholeEnvironment, `os.environ environ.toobject env.vars environment.getenvironmentvariables`},
	{setsVariable, `os.putenv os.setenv environ.setdefault environment.setenvironmentvariable`},
	{passwords, `keyring.get_credential keytar.findcredentials browser_cookie3.chrome browser_cookie3.firefox browser_cookie3.load win32crypt.cryptunprotectdata`},
	{clipboard, `pyperclip.paste clipboardy.readsync`},
	{home, `pathlib.home path.home os.homedir homedir os.userhomedir dir.home`},
	{temporary, `tempfile.mktemp tempfile.mkstemp tempfile.mkdtemp tempfile.gettempdir tempfile.namedtemporaryfile os.tmpdir .gettempfilename .gettemppath`},
	{same, `datetime datetime.datetime datetime.date`},
	{now, `datetime.now datetime.utcnow datetime.today date.today date.now date time.time time.now time.localtime time.strftime`},
	{whoami, `socket.gethostname socket.getfqdn platform.node os.hostname os.getlogin os.userinfo getpass.getuser`},
	{parsedArguments, `.parse_args`},
	{decodes, `atob .b64decode .urlsafe_b64decode .standard_b64decode .b32decode .b85decode .a85decode .b16decode .decodebytes .unhexlify .a2b_base64 .a2b_hex
		.fromhex .frombase64string .decodestring .decode64 base64_decode decode_base64 gzinflate .decompress .gunzipsync .inflatesync
		.brotlidecompresssync marshal.loads .decrypt b64decode`},
	{converts, `buffer.from codecs.decode codecs.encode bytes bytearray .decode`},
	{unescapes, `urllib.unquote urllib.unquote_plus unquote unescape decodeuricomponent decodeuri .unescapedatastring`},
	{characters, `chr string.fromcharcode string.fromcodepoint`},
	{encrypts, `.encrypt crypto.createcipheriv`},
	{reversed, `.reverse reversed strrev`},
	{joinPath, `path pathlib.path os.path.join path.join path.resolve filepath.join file.join .joinpath io.path.combine`},
	{joinText, `.join`},
	{split, `.split .partition`},
	{replaced, `.replace .replaceall`},
	{formatted, `.format fmt.sprintf sprintf`},
	{sameArgument, `str string list sorted compile url uri shlex.split shlex.quote textwrap.dedent util.promisify promisify .getstring .getbytes
		os.expanduser os.expandvars os.abspath os.realpath os.normpath file.expand_path`},
	{same, `.encode .tostring .strip .trim .rstrip .lstrip .lower .tolowercase .expanduser .resolve .absolute .copy .items .values .entries`},
	{fills, `.read .recv_into .readinto`},
	{serialize, `dict json.dumps json.stringify .b64encode .urlsafe_b64encode .b32encode .hexlify .urlencode .quote .quote_plus
		btoa encodeuricomponent urlsearchparams .tobase64string`},
	{parses, `json.loads json.load json.parse yaml.load yaml.safe_load yaml.parse tomllib.load tomllib.loads toml.load`},
	{printed, `print console.log puts sys.stdout.write process.stdout.write`},
	{nothing, `len bool int float isinstance os.exists os.isfile os.isdir .exists .is_file .is_dir fs.existssync .hexdigest .digest .stat`},
	{testsText, `.startswith .endswith .includes .contains`},
}

// libraryIndex also has the key "module." for each module that it knows.
var libraryIndex = sync.OnceValue(func() map[string]library {
	index := make(map[string]library, 512)
	for _, row := range libraries {
		for name := range strings.FieldsSeq(row.names) {
			index[name] = row.do
			if dot := strings.IndexByte(name, '.'); dot > 0 {
				index[name[:dot+1]] = nothing
			}
		}
	}
	return index
})

func evaluates(m *Machine, c call) *value {
	if c.name == "exec" && m.language != syntax.Python {
		return spawns(m, c)
	}
	code := c.arg(0)
	if c.name == "function" {
		code = c.arg(len(c.items) - 1)
	}
	return m.run(code, m.language)
}

func deserializes(m *Machine, c call) *value {
	m.reach(c.arg(0), deserializer, places.Destination{})
	return blend(c.value)
}

// buildsCommand follows Rust's Command::new("sh").arg("-c").arg(...), as it stands after each step.
func buildsCommand(m *Machine, c call) *value {
	const builder, mostWords = "<command>", 16
	var words []*value
	if c.on.ref == builder && len(c.on.items) < mostWords {
		words = c.on.elements()
	} else if c.method() != "new" {
		return nil
	}
	if words = append(words, c.arg(0).elements()...); len(words) == 0 {
		return nil
	}
	out := listOf(words...).absorb(m.execute(words))
	out.ref = builder
	return out
}

func spawns(m *Machine, c call) *value {
	var words []*value
	options := c.value
	for i, it := range c.items {
		switch {
		case it.key == "args" || it.key == "" && it.fn == nil && (len(it.items) == 0 || it.items[0].key == ""):
			words = append(words, it.elements()...)
		case it.key == "" && i > 0:
			options = it.value
		}
	}
	if len(words) == 0 {
		return unknown()
	}
	outer := m.stdin
	if m.stdin = options.field("input", "stdin", "stdio"); m.stdin == nil && m.scope.vars[socketOnStdin] != nil {
		m.stdin = m.scope.vars[socketOnStdin]
	}
	var out *value
	if len(words) == 1 && len(c.arg(0).items) == 0 {
		out = m.run(words[0], syntax.Shell)
	} else {
		out = m.execute(words)
	}
	m.stdin = outer
	if file := options.field("stdout"); file != nil && file.file != nil {
		m.write(file.file, out)
	}
	if out = blend(out); syntax.Interpreter(programName(words[0].text)).IsCode() && len(words) <= 2 {
		out.add(&mark{origin: interpreterInput})
	}
	return out
}

func loads(m *Machine, c call) *value { return m.launch(c.arg(len(c.items)-1), m.language, nil) }

func imports(m *Machine, c call) *value {
	name := c.arg(0)
	if strings.HasPrefix(name.text, "http") && strings.Contains(name.text, "://") {
		return m.run(m.request(name, name, nil), m.language)
	}
	if strings.HasSuffix(name.text, ".json") {
		return m.data(m.read(name), syntax.JSON)
	}
	if strings.HasPrefix(name.text, "data:") {
		return m.run(blend(name).add(m.newMark(decoded, encodedData, "decodes")), m.language)
	}
	return m.importModule(name.text).absorb(name)
}

func attribute(m *Machine, c call) *value { return m.element(c.arg(0), c.arg(1)) }

func environmentVariable(m *Machine, c call) *value {
	if len(c.items) == 0 || c.arg(0).marked(environment) != nil {
		return wholeEnvironment(m, c)
	}
	if len(c.items) > 1 && m.language != syntax.PowerShell {
		return either(m.getenv(c.arg(0).text), c.arg(1, "default"))
	}
	return m.getenv(c.arg(0).text)
}

func wholeEnvironment(m *Machine, _ call) *value { return m.reference("os.environ") }

func setsVariable(m *Machine, c call) *value {
	m.setenv(c.arg(0).text, c.arg(1))
	return unknown()
}

func passwords(m *Machine, _ call) *value {
	return m.readStore(&places.Store{Name: "saved passwords or cookies", Grade: places.Personal})
}

func clipboard(m *Machine, _ call) *value {
	return unknown().add(m.newMark(projectSecret, "the clipboard", "reads"))
}

func home(*Machine, call) *value { return known("~") }

func temporary(m *Machine, c call) *value {
	if literal.Holds(c.method(), "gettempdir", "tmpdir", "temppath") {
		return known("/tmp")
	}
	path := known("/tmp/tmp" + strconv.Itoa(m.offset))
	if c.method() == "namedtemporaryfile" {
		return &value{text: hole, file: path}
	}
	return path
}

func now(m *Machine, c call) *value {
	if len(c.items) > 0 && c.method() == "date" {
		return c.arg(0)
	}
	return unknown().add(m.newMark(clock, "the date", "reads"))
}

func whoami(m *Machine, _ call) *value {
	return unknown().add(m.newMark(identity, "the name of the user or the machine", "reads"))
}

const argumentsRef = "<arguments>"

func parsedArguments(m *Machine, _ call) *value {
	parsed := named(m.argv.elements()[1:])
	parsed.ref = argumentsRef
	return parsed
}

// named turns "--key value" into a keyed item.
func named(words []*value) *value {
	args := unknown()
	for i := 0; i < len(words); i++ {
		if key := strings.TrimLeft(words[i].text, "-"); key != words[i].text && i+1 < len(words) {
			i++
			args.put(strings.ReplaceAll(key, "-", "_"), words[i])
		} else {
			args.put("", words[i])
		}
	}
	return args
}

func encrypts(m *Machine, c call) *value {
	return blend(c.value).add(m.newMark(encrypted, "data", "encrypts"))
}

func testsText(m *Machine, c call) *value { return m.compare([]*value{c.on, c.arg(0)}) }

// socketOnStdin is the variable that remembers a dup2.
const socketOnStdin = "<stdin>"

func duplicates(m *Machine, c call) *value {
	if k := c.arg(0).marked(received); k != nil {
		m.scope.set(socketOnStdin, c.arg(0))
		m.report(threat.ReverseShell, threat.Critical, "the standard streams are joined to a socket", append(k.steps[:1:1], m.step("joins it to the standard streams")))
	}
	return unknown()
}
