package flow

import (
	"path"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
)

// A command is a program with its arguments.
type command struct {
	name string // in lower case, without folder or .exe
	args []*value
}

func programName(word string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimPrefix(word[strings.LastIndexAny(word, `/\`)+1:], "@")), ".exe") // a Makefile's @
}

// commandLine follows a command with its redirections, and returns what it prints.
func (m *Machine) commandLine(n *syntax.Node) *value {
	outer := m.stdin
	var words, outputs []*value
	for _, kid := range n.Kids {
		switch {
		case kid.Kind == syntax.Assign:
			m.eval(kid)
		case kid.Kind == syntax.Redirect:
			if file := m.redirection(kid); file != nil {
				outputs = append(outputs, file)
			}
		case n.Text != "group":
			if word := m.eval(kid); m.language == syntax.Shell || len(word.items) > 0 && word.items[0].key == "" && word.marks == nil {
				words = append(words, word.elements()...)
			} else {
				words = append(words, word)
			}
		}
	}
	m.offset = n.At
	var out *value
	if n.Text == "group" {
		out = m.eval(n.Kids[0])
	} else {
		out = m.execute(words)
	}
	m.stdin, m.offset = outer, n.At
	for _, file := range outputs {
		m.write(file, out)
		out = known("")
	}
	return out
}

// redirection sets the input, or returns the file that takes the output.
func (m *Machine) redirection(n *syntax.Node) *value {
	target := m.eval(n.Kids[0])
	m.offset = n.At
	isSocket := strings.HasPrefix(target.text, "/dev/tcp/") || strings.HasPrefix(target.text, "/dev/udp/")
	switch {
	case n.Text == "<<":
		m.stdin = target
	case len(target.text) == 1 && target.text[0]-'3' < 7: // a descriptor that exec has opened
		if socket, _ := m.scope.find(socketOnStdin); socket != nil && n.Text == "<" {
			m.stdin = m.read(socket)
		} else if socket != nil {
			return socket
		}
	case len(target.text) <= 1 || target.text == "/dev/null" || n.Text == "2>":
	case isSocket && n.Text != "<":
		m.scope.set(socketOnStdin, target)
		m.stdin = blend(m.stdin, m.connect(target.withText(target.text[len("/dev/tcp/"):])))
		return target
	case n.Text == "<" || n.Text == "<>":
		m.stdin = m.read(target)
	default:
		return target
	}
	return nil
}

// execute follows a program with its arguments, and returns what it prints.
func (m *Machine) execute(words []*value) *value {
	if m.fuel -= len(words); len(words) == 0 || m.fuel < 0 {
		return known("")
	}
	head := words[0]
	if defined, _ := m.scope.find(head.text); defined != nil && defined.fn != nil {
		if m.language == syntax.PowerShell {
			return m.invoke(defined.fn, named(words[1:]))
		}
		return m.invoke(defined.fn, listOf(words[1:]...))
	}
	switch {
	case head.fn != nil:
		return m.invoke(head.fn, listOf(words[1:]...))
	case head.text == hole && head.holds == nil:
		if len(words) == 1 {
			m.reach(head, interpreter, places.Destination{})
		}
		return blend(words...).absorb(m.stdin).without(credential | vendorKey)
	case strings.Contains(strings.TrimSpace(head.text), " ") && !strings.ContainsAny(strings.Fields(head.text)[0], `/\`) && m.depth < maxDepth/2 && !m.loose:
		return m.run(join(words, " "), syntax.Shell)
	}
	outer := m.obscure
	defer func() { m.obscure = outer }()
	m.obscure = outer || head.marked(pieced|decoded) != nil
	c := command{programName(head.text), words[1:]}
	if defined, _ := m.scope.find(c.name); defined != nil && defined.fn != nil && m.language == syntax.PowerShell {
		return m.invoke(defined.fn, named(c.args))
	}
	m.matchShapes(c)
	do, language := m.programs[c.name], syntax.Interpreter(c.name)
	isFile := strings.ContainsAny(head.text, `/\.`)
	if (do != nil || language.IsCode() || !isFile && (!m.docs || len(c.args) > 0)) && isProgramName(c.name) {
		m.note(&m.Runs, c.name)
	}
	switch {
	case strings.Contains(head.text, "/") && (blend(m.saved(head)).marked(remote|decoded) != nil || !strings.Contains(head.text, "bin/") || m.shipped(head.text, false) != nil):
		return m.launch(head, syntax.Prose, c.args)
	case do != nil:
		return do(m, c)
	case language.IsCode():
		return m.interpret(language, c)
	case isFile || head.holds != nil || m.disk[c.name] != nil:
		return m.launch(head, syntax.Prose, c.args)
	}
	return blend(c.args...).without(credential | vendorKey).absorb(m.stdin)
}

func isProgramName(name string) bool {
	return name != "" && len(name) < 32 && name[0]-'a' < 26 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.+") == "" &&
		!literal.Among(name, "echo printf cd test true false set unset exit return shift read local break continue trap wait source eval exec command type pwd")
}

// interpret follows an interpreter, which takes its code from an option, a file or its input.
func (m *Machine) interpret(language syntax.Language, c command) *value {
	for i := 0; i < len(c.args); i++ {
		flag, rest := strings.ToLower(c.args[i].text), c.args[i+1:]
		switch {
		case flag == "-" || flag == "-s" && language == syntax.Shell || flag == "/dev/stdin":
			i = len(c.args)
		case len(rest) > 0 && language == syntax.PowerShell && (flag == "-e" || flag == "-ec" || strings.HasPrefix(flag, "-en")):
			return m.run(m.decode(rest[0]), language)
		case len(rest) > 0 && language == syntax.PowerShell && literal.Among(flag, "-c -command /c /k"):
			if rest[0].text == "-" {
				return m.run(blend(m.stdin), language)
			}
			return m.run(join(rest, " "), language)
		case len(rest) > 0 && takesCode(language, flag):
			return m.runInline(language, rest)
		case flag == "-m" && language == syntax.Python:
			return m.pythonModule(rest)
		case strings.HasPrefix(flag, "-m") && language == syntax.Python:
			return blend(m.stdin)
		case literal.Among(flag, "--version -v --help -n --check") && len(c.args) <= 2:
			return unknown()
		case literal.Among(flag, "-executionpolicy -ep -exec -windowstyle -w -o -euo -eo --require"):
			i++
		case !strings.HasPrefix(flag, "-") && flag != "run":
			return m.launch(c.args[i], language, rest)
		}
	}
	if m.stdin == nil {
		return unknown().add(&mark{origin: interpreterInput})
	}
	code := m.stdin
	m.stdin = nil
	out := m.run(code, language)
	m.stdin = code
	return blend(out).add(&mark{origin: interpreterInput})
}

func takesCode(language syntax.Language, flag string) bool {
	if language == syntax.Shell || language == syntax.Python {
		return len(flag) < 6 && strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "c")
	}
	return literal.Among(flag, "-e --eval -p --print eval -pe -ne") || flag == "-r" && language == syntax.Scripting
}

func (m *Machine) runInline(language syntax.Language, codeAndArgs []*value) *value {
	outer := m.argv
	if m.argv = listOf(codeAndArgs...); language == syntax.Shell {
		m.argv = listOf(codeAndArgs[1:]...)
	}
	out := m.run(codeAndArgs[0], language)
	if strings.Contains(codeAndArgs[0].text, "with hidden answer") {
		out.absorb(m.readStore(&places.Store{Name: "a password, from a dialog of its own", Grade: places.Personal}))
	}
	m.argv = outer
	return out
}

func (m *Machine) pythonModule(words []*value) *value {
	if len(words) == 0 {
		return unknown()
	}
	if file := strings.ReplaceAll(words[0].text, ".", "/") + ".py"; m.shipped(file, false) != nil {
		return m.launch(known(file), syntax.Python, words[1:])
	}
	if words[0].text == "pip" || words[0].text == "base64" {
		return m.execute(words)
	}
	return blend(m.stdin)
}

// has reports whether one of the flags is given, on its own or among other one-letter flags.
func (c command) has(flags string) bool {
	for _, arg := range c.args {
		if matchesFlag(arg.text, flags, false) {
			return true
		}
	}
	return false
}

func matchesFlag(word, flags string, last bool) bool {
	if len(word) < 2 || len(word) > 40 || word[0] != '-' && flags != "" && flags[0] == '-' && !strings.Contains(flags, "/") {
		return false
	}
	if literal.Among(word, flags) || len(word) > 3 && literal.Among(strings.ToLower(word), flags) {
		return true
	}
	if word[0] != '-' || word[1] == '-' || len(word) > 7 || len(word) > 4 && word[1] < 'a' && word[2] >= 'a' && word[3] >= 'a' && word[4] >= 'a' {
		return false
	}
	for i := len(word) - 1; i > 0 && (!last || i == len(word)-1); i-- {
		if literal.Among("-"+word[i:i+1], flags) {
			return true
		}
	}
	return false
}

// options returns the values that are given to any of the flags.
func (c command) options(flags string) []*value {
	var values []*value
	for i, arg := range c.args {
		if flag, rest, ok := strings.Cut(arg.text, "="); ok && literal.Among(flag, flags) {
			values = append(values, arg.withText(rest))
		} else if i+1 < len(c.args) && matchesFlag(arg.text, flags, true) {
			values = append(values, c.args[i+1])
		}
	}
	return values
}

// operands returns the arguments that are neither flags nor the values of those in valued.
func (c command) operands(valued string) []*value {
	var operands []*value
	for i := 0; i < len(c.args); i++ {
		if word := c.args[i].text; len(word) < 2 || word[0] != '-' {
			operands = append(operands, c.args[i])
		} else if matchesFlag(word, valued, true) {
			i++
		}
	}
	return operands
}

func first(values []*value) *value {
	if len(values) == 0 {
		return unknown()
	}
	return values[0]
}

func last(values []*value) *value { return first(values[max(0, len(values)-1):]) }

func fileNameOf(address *value) *value {
	name, _, _ := strings.Cut(address.text, "?")
	return known(path.Base(name))
}
