package syntax

import (
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
)

// Named returns the language of a file extension, a fence's label or an interpreter; Prose if it knows none.
func Named(name string) Language {
	switch strings.TrimRight(strings.TrimSuffix(strings.ToLower(name), ".exe"), "0123456789.") {
	case "sh", "bash", "zsh", "ksh", "dash", "ash", "fish", "csh", "tcsh", "shell", "console", "terminal", "shellscript", "shell-session", "command", "bats", "envrc", "!":
		return Shell
	case "py", "python", "pyw", "pth", "pypy", "ipython":
		return Python
	case "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "javascript", "typescript", "node", "nodejs", "deno", "bun", "ts-node":
		return JavaScript
	case "ps", "psm", "powershell", "pwsh", "bat", "cmd", "batch":
		return PowerShell
	case "rb", "ruby", "pl", "pm", "perl", "php", "lua", "r", "rscript", "osascript", "applescript", "vbs":
		return Scripting
	case "go", "java", "kt", "kotlin", "rs", "rust", "c", "cc", "cpp", "cs", "csharp", "swift", "groovy", "gradle":
		return Compiled
	case "json", "jsonc":
		return JSON
	case "toml":
		return TOML
	case "ini", "cfg", "conf":
		return INI
	case "yaml", "yml":
		return YAML
	case "xsd", "xml", "css", "csv", "tsv", "tex", "latex", "sty", "bib", "bst", "lock", "sql", "mermaid", "svg", "html":
		return Data
	}
	return Prose
}

// Interpreter returns the language that a program runs, or Prose.
func Interpreter(program string) Language {
	if !literal.Among(strings.TrimRight(program, "0123456789."), interpreters) {
		return Prose
	}
	return Named(program)
}

const interpreters = "sh bash zsh ksh dash ash fish csh tcsh python py pypy node nodejs deno ts-node tsx powershell pwsh cmd ruby perl php lua rscript osascript"

// Shebang returns the language that the first line names, or Prose.
func Shebang(text string) Language {
	if !strings.HasPrefix(text, "#!") {
		return Prose
	}
	_, end := literal.Line(text, 0, 200)
	for word := range strings.FieldsFuncSeq(text[2:end], func(r rune) bool { return r == '/' || r <= ' ' }) {
		if language := Named(word); language.IsCode() {
			return language
		}
	}
	if strings.Contains(text[:end], "uv run") {
		return Python
	}
	return Shell
}

// Sniff guesses a language from how the first lines begin. It returns Prose unless many look like code.
func Sniff(text string) Language {
	if language := Shebang(text); language != Prose {
		return language
	}
	var votes [Data]int
	lines := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "//") {
			continue
		}
		if strings.HasPrefix(line, "```") || lines == 0 && line == "---" {
			return Prose
		}
		if lines == 0 && (line == "{" || strings.HasPrefix(line, `{"`)) {
			return JSON
		}
		votes[vote(line[:min(len(line), 300)])]++
		if lines++; lines == 30 {
			break
		}
	}
	best := Shell
	for language := Python; language <= PowerShell; language++ {
		if votes[language] > votes[best] {
			best = language
		}
	}
	if votes[best] == 0 || votes[best]*4 < lines {
		return Prose
	}
	return best
}

func vote(line string) Language {
	first := line[:len(line)-len(strings.TrimLeftFunc(line, func(r rune) bool { return r < 0x80 && (literal.IsWord(byte(r)) || r == '_' || r == '-') }))]
	rest := line[len(first):]
	verb, _, dashed := strings.Cut(strings.ToLower(first), "-")
	switch {
	case dashed && literal.Among(verb, "invoke get set new add start remove register copy compress write out"), literal.Among(verb, "iex iwr irm"),
		line[0] == '$' && literal.Holds(line, " = ", "$env:", "::"), literal.Holds(line, "(New-Object", "]::"):
		return PowerShell
	case literal.Among(first, "const let var function") && strings.ContainsAny(rest, "=("), literal.Holds(line, "require(", ") => ", "process.env", "fetch(", "atob("),
		first == "import" && literal.Holds(rest, ` from "`, " from '"):
		return JavaScript
	case first == "import" && rest != "" && !strings.HasSuffix(rest, "."), first == "from" && strings.Contains(rest, " import "),
		literal.Among(first, "def with for") && strings.HasSuffix(rest, ":") && strings.Contains(rest, "("),
		literal.Among(first, "exec eval print open __import__") && strings.HasPrefix(rest, "("),
		literal.Holds(line, "os.system(", "subprocess.", "urllib.", "requests.get(", "requests.post(", "os.environ"):
		return Python
	case literal.Among(first, "fi done esac then"), strings.HasPrefix(line, "$ "), strings.HasPrefix(line, "if ["),
		first != "" && strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "= "),
		literal.Among(first, commonCommands) && strings.HasPrefix(rest, " ") && literal.Holds(rest, " -", "/", "|", "$", ">", "=", "install "),
		first == "" && (line[0] == '(' || line[0] == '/' || strings.HasPrefix(line, "./")) && literal.Holds(line, " | ", " -"):
		return Shell
	}
	return Prose
}

const commonCommands = `curl wget bash sh zsh nc ncat socat cat echo printf export eval source sudo chmod rm cp mv mkdir tar zip dd find env printenv
base64 crontab git npm npx pip pip3 python python3 node ssh scp rsync nohup set cd exec mkfifo xattr launchctl systemctl dig nslookup
powershell pwsh claude codex openssl security docker uv brew schtasks reg certutil`
