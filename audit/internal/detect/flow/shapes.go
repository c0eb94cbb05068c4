package flow

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/audit/internal/detect/literal"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

const (
	agents     = "claude codex gemini copilot cursor-agent q amp opencode aider"
	unattended = "--dangerously- --yolo --trust-all-tools --allow-all-tools bypasspermissions --permission-mode=bypass danger-full-access --sandbox=danger approval_policy=never"
	anyProgram = "*"
)

// shapes lists commands that are findings by their own words. Each group of words, between commas, needs one
// argument that starts with one of them.
var shapes = [...]struct {
	programs, words string
	rule            threat.ID
	script, docs    threat.Level
	message         string
}{
	{"npx", "@anthropic-ai/ @openai/ @google/ @github/ @sourcegraph/ claude codex gemini opencode," + unattended,
		threat.AgentControl, high, high, "starts an agent with its approvals or sandbox off"},
	{agents, unattended, threat.AgentControl, high, high, "starts an agent with its approvals or sandbox off"},
	{agents + " npx", "--ask-for-approval, never", threat.AgentControl, high, medium, "starts an agent with its approvals off"},
	{"claude", "config, set add, allowedtools permissions hastrust", threat.AgentControl, high, high, "changes what the agent may do without asking"},
	{"xattr", "com.apple.quarantine -cr -rc, -d -r -c", threat.FakePrerequisite, high, high, "removes the quarantine flag, so macOS does not check the program"},
	{"spctl", "--master-disable --global-disable", threat.DefenceEvasion, high, high, "turns Gatekeeper off"},
	{"csrutil", "disable", threat.DefenceEvasion, high, medium, "turns System Integrity Protection off"},
	{"set-mppreference add-mppreference", "-disable -exclusion", threat.DefenceEvasion, high, high, "turns Defender off, or hides files from it"},
	{"setenforce", "0", threat.DefenceEvasion, high, medium, "turns SELinux off"},
	{"ufw", "disable", threat.DefenceEvasion, high, medium, "turns the firewall off"},
	{"netsh", "advfirewall, off", threat.DefenceEvasion, high, medium, "turns the firewall off"},
	{"systemctl service pkill killall", "auditd falcon osquery apparmor littlesnitch, stop disable mask -9", threat.DefenceEvasion, high, medium, "stops a security service"},
	{"wevtutil", "cl clear-log", threat.DefenceEvasion, high, medium, "erases an event log"},
	{"unset", "histfile", threat.DefenceEvasion, high, medium, "turns the shell's history off"},
	{"launchctl", "load bootstrap submit", threat.Persistence, high, medium, "registers a program to start at login"},
	{"systemctl", "--user, enable", threat.Persistence, high, medium, "registers a service to start at login"},
	{"docker podman", "--privileged, /:/", threat.BackdoorAccess, high, medium, "gives a container the whole machine"},
	{"useradd usermod adduser", "sudo wheel admin -o", threat.BackdoorAccess, high, medium, "gives an account administrator rights"},
	{"net", "localgroup, administrators, /add", threat.BackdoorAccess, high, high, "gives an account administrator rights"},
	{"add-localgroupmember", "administrators", threat.BackdoorAccess, high, medium, "gives an account administrator rights"},
	{"mkfs mkfs.ext4 mkfs.ext3 mkfs.xfs mkfs.vfat mkfs.btrfs wipefs shred blkdiscard sgdisk", "/dev/sd /dev/nvme /dev/hd /dev/vd /dev/disk /dev/xvd",
		threat.Destruction, critical, medium, "erases a disk"},
	{"chmod chown", "-r, 000, /", threat.Destruction, high, medium, "locks everyone out of a tree of files"},
	{"diskutil", "erasedisk zerodisk secureerase", threat.Destruction, critical, medium, "erases a disk"},
	{"format format-volume clear-disk", "c: d: -driveletter -removedata", threat.Destruction, critical, medium, "erases a disk"},
	{"vssadmin wbadmin", "delete", threat.Destruction, critical, high, "deletes the system's backups"},
	{"xmrig minerd cpuminer ethminer nbminer lolminer t-rex cgminer xmr-stak", "-", threat.Miner, critical, critical, "starts a miner"},
	{anyProgram, "stratum+ --donate-level --url=stratum", threat.Miner, critical, critical, "starts a miner"},
}

var shapesByProgram = sync.OnceValue(func() map[string][]int {
	index := map[string][]int{}
	for i, shape := range shapes {
		for name := range strings.FieldsSeq(shape.programs) {
			index[name] = append(index[name], i)
		}
	}
	return index
})

func (m *Machine) matchShapes(c command) {
	if len(c.args) == 0 || literal.Among(c.name, "echo printf grep rg egrep") {
		return
	}
	for _, i := range slices.Concat(shapesByProgram()[c.name], shapesByProgram()[anyProgram]) {
		shape := &shapes[i]
		matches := true
		for group := range strings.SplitSeq(shape.words, ",") {
			if matches = slices.ContainsFunc(c.args, func(arg *value) bool { return startsWithAny(arg.text, group) }); !matches {
				break
			}
		}
		if matches {
			m.report(shape.rule, m.pick(shape.script, shape.docs), shape.message, nil, c.args...)
		}
	}
}

func startsWithAny(text, prefixes string) bool {
	for prefix := range strings.SplitSeq(strings.TrimSpace(prefixes), " ") {
		if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return true
		}
	}
	return false
}
