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

// cues are words without which code does nothing that a chain needs. Code that has none is not parsed.
const cues = `curl|wget|ncat|netcat|socat|telnet|scp|rsync|dig|nslookup|/dev/tcp|/dev/udp|base64|base32|xxd|openssl|eval|exec|execsync|execfile|execfilesync|spawn|spawnsync|popen|system(*
	bash -*|sh -*|bash <*|sh <*|zsh -*|source <*|python -c|python3 -c|node -e|perl -e|ruby -e|php -r|powershell|pwsh|iex|iwr|irm|invoke expression|invoke webrequest|invoke restmethod
	downloadstring|downloadfile|certutil|bitsadmin|mshta|schtasks|mppreference|itemproperty|remove item|reg add|stratum|xmrig|get content|get childitem|start process|new object|join path|nc|rm -*|dd if|mkfs|shred|find ~*|find /*|chmod|crontab|launchctl|xattr|spctl|sudo|printenv
	echo|printf|cat ~*|cat $*|cat /*|cp ~*|cp -*|tar -*|tar c*|zip -*|tee|pip install|pip3 install|pip config|npm install|npm i|npm config|npm set|yarn add|yarn config|pnpm add|npx|uv add|uvx
	git config|git push|gh gist|claude -*|claude mcp|claude config|codex -*|codex exec|codex mcp|gemini -*|security find|security dump|export anthropic|export openai|export pip|export npm
	python scripts|python3 scripts|bash scripts|node scripts|sh scripts|./scripts
	subprocess|requests.*|httpx|urllib|urllib2|urllib3|urlopen|http.*|https.*|aiohttp|socket|smtplib|ftplib|fetch(*|axios|xmlhttprequest|websocket|sendbeacon|child_process|dns.*|net.*|new image
	__import__|importlib|getattr(*|__builtins__|globalthis|function("*|function(atob|new function|vm.*|pickle.load*|marshal|ctypes|runpy|winreg|atob|b64decode|fromcharcode
	os.environ|getenv|process.env|expanduser|homedir|.home(*|rmtree|rmsync|rimraf|.ssh|.aws|.claude/*|.codex/*|.git/hooks|.bashrc|.zshrc|claude.md"*|agents.md"*|claude.md'*|agents.md'*|/etc/*|/dev/sd*|/dev/nvme*
	import os|from os|require("fs|require('fs|node:fs|from "fs|from 'fs|base_url=*|index url|registry=*`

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
	cueTag = -1 - iota
	settingTag
	firstSignalTag
)

var matcher = sync.OnceValue(func() *literal.Matcher {
	groups := append(prose.Groups(), literal.Group{Tag: cueTag, Phrases: cues}, literal.Group{Tag: settingTag, Phrases: settingWords})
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
