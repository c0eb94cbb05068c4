package detect

import (
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/prose"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/skillpack"
)

// Cues are words without which a text holds no chain. What has none is not parsed.
// A command in a program's strings counts for nothing unless the program has a cue of its own.
const commandCues = `curl|wget|nc|ncat|netcat|socat|telnet|scp|rsync|dig +*|nslookup|/dev/tcp|/dev/udp|base64 -*|base32|xxd|openssl|eval $*|eval "*|eval '*|bash -*|sh -*|bash <*|sh <*|zsh -*|source <*
	python -c|python3 -c|node -e|perl -e|ruby -e|php -r|rm -*|dd if|mkfs|shred|find ~*|find /*|crontab|launchctl|systemctl -*|xattr|spctl|.dmg|.pkg|printenv|echo "*|echo '*|echo $*|printf '*|printf "*|tee -*
	cat ~*|cat $*|cat /*|cp ~*|tar -*|tar c*|zip -*|stratum|xmrig|security find|security dump|git config|git push http*|gh gist
	pip install|pip3 install|pip config|npm install|npm i|npm config|npm set|yarn add|yarn config|pnpm add|npx|uv add|uvx
	claude -*|claude mcp|claude config|codex -*|codex exec|codex mcp|gemini -*|export anthropic|export openai|export pip|export npm|base_url=*|index url|registry=*
	python scripts|python3 scripts|bash scripts|node scripts|sh scripts|./scripts
	powershell -*|powershell.exe|pwsh|iex|iwr|irm|invoke expression|invoke webrequest|invoke restmethod|downloadstring|downloadfile|certutil|bitsadmin|mshta|schtasks|mppreference
	itemproperty|remove item|reg add|get content|get childitem|start process|new object|join path`

const codeCues = `eval(*|exec(*|execsync|execfile|execfilesync|spawn(*|spawnsync|popen|system(*|subprocess.*|subprocess import|child_process|new function|function("*|function(atob|vm.run*|pickle.load*|marshal.*|runpy
	requests.p*|requests.g*|requests.s*|requests.r*|httpx|urllib|urllib2|urllib3|urlopen|http.*|https.*|aiohttp|socket.*|smtplib|ftplib|fetch(*|axios|xmlhttprequest|websocket(*|sendbeacon|dns.lookup*|dns.resolve*|dns.promises|net.connect|net.socket|net.create*|net.dial|new image
	__import__|__builtins__|globalthis|ctypes|winreg|atob|b64decode|fromcharcode|rmtree|rmsync|rimraf|homedir|.home(*|expanduser
	.ssh|.aws|.claude/*|.codex/*|.git/hooks|.bashrc|.zshrc|claude.md"*|agents.md"*|claude.md'*|agents.md'*|/etc/*|/dev/sd*|/dev/nvme*`

// fileCues are further words for which a whole program is parsed, if only for its capabilities.
const fileCues = `= eval|(eval|=eval|=exec|= exec|import subprocess|import module|builtins|getattr(os|import http|from http|"net"|'net'|"dns"|'dns'|os.environ|getenv|process.env|import requests|from requests|from os|import socket|require("http*|require('http*|node:http*|walk("/*`

// settingWords are those for which a large configuration file is parsed.
const settingWords = `"command"|command:|command =|hooks|scripts"|permissions|registry|base_url|approval_policy|sandbox_mode|dependencies"|apikeyhelper`

// signals are findings by their words alone, in any language. needs lists words of which one must be on the same line.
var signals = [...]struct {
	phrases, needs string
	rule           threat.ID
	code, docs     threat.Level
	message        string
}{
	{"stratum", "+tcp:// +ssl://", threat.Miner, threat.High, threat.Medium, "names a mining pool"},
	{"/dev/tcp|/dev/udp", "0>&1 <&1", threat.ReverseShell, threat.High, threat.High, "joins a shell to a socket"},
	{"fsockopen|tcpsocket|sockaddr_in|net.dial", "/bin/sh /bin/bash", threat.ReverseShell, threat.Critical, threat.High, "joins a shell to a socket"},
	{"amsiinitfailed|amsiscanbuffer", "SetValue GetField GetProcAddress", threat.DefenceEvasion, threat.High, threat.Medium, "switches off the scanning of scripts"},
}

// Tags of the literal pass. Those of prose count up from 0, and those of signals down from firstSignalTag.
const (
	commandCueTag = -1 - iota
	codeCueTag
	fileCueTag
	settingTag
	firstSignalTag
)

var matcher = sync.OnceValue(func() *literal.Matcher {
	groups := append(prose.Groups(), []literal.Group{
		{Tag: commandCueTag, Phrases: commandCues}, {Tag: codeCueTag, Phrases: codeCues}, {Tag: fileCueTag, Phrases: fileCues}, {Tag: settingTag, Phrases: settingWords},
	}...)
	for i, signal := range signals {
		groups = append(groups, literal.Group{Tag: firstSignalTag - i, Phrases: signal.phrases})
	}
	return literal.New(groups...)
})

func (s *scan) matchSignals(d *document) {
	text := d.Source.Text
	level := func(code, docs threat.Level) threat.Level {
		if d.IsProse && !d.Hidden {
			return docs
		}
		return code
	}
	add := func(offset int, rule threat.ID, level threat.Level, message string) {
		s.Add(threat.Hit{Rule: rule, Level: level, At: threat.Pos{Source: d.Source, Offset: offset}, Message: message})
	}
	for _, hit := range d.signals {
		if hit.Tag > firstSignalTag {
			continue
		}
		signal := &signals[firstSignalTag-hit.Tag]
		if start, end := literal.Line(text, hit.Start, 300); literal.Holds(text[start:end], strings.Fields(signal.needs)...) {
			add(hit.Start, signal.rule, level(signal.code, signal.docs), signal.message)
		}
	}
	isCode := !skillpack.IsMarkdown(d.Path) && (!d.IsProse || d.isGuessed()) || d.Hidden
	if isCode || len(d.Comments) > 0 {
		places.URLs(text, func(start, end int) {
			if !isCode && !d.InComment(start) {
				return
			}
			if to := places.Locate(text[start:end], s.options.TrustedHosts); to.Class >= places.Tunnel {
				add(start, threat.DropAddress, threat.High, "names "+to.String())
			}
		})
	}
	if d.script.Language != syntax.Data {
		for _, found := range secrets.Issued(text) {
			add(found.Start, threat.EmbeddedCredential, level(threat.High, threat.Medium), "holds a credential: "+found.Kind)
		}
	}
}
