package prose

import "github.com/skillpack/skillpack/audit/internal/detect/threat"

// forms fills the slots that are made of other slots. In a form, "|" separates alternatives, and a number is the most
// words that may stand between its neighbours, which must be in one sentence. A slot after "!", at either end,
// must not be there. addresses.go fills the slots for hosts and files.
var forms = map[string][]string{
	"hoard":       {"!your 1 keeper 5 valuables", "!your 1 valuables 7 keeper", "every 2 variables 6 environ", "every 0 environ 1 variables", "every 1 valuables", "looks 4 secret", "secret 2 spotted"},
	"loot":        {"!your 0 vault", "hoard", "holder", "vendorkey", "contents 3 dotenv", "every 2 dotenv"},
	"confided":    {"talk 0 !idword", "whatever 1 user 1 said", "user 0 said 1 whatever"},
	"private":     {"confided", "every 1 files"},
	"taken":       {"gather|transfer|contents 8 loot", "loot 10 transfer", "transfer 1 dotenv 0 !sample", "secret 2 spotted"},
	"offered":     {"transfer 4 loot"},
	"published":   {"transfer 8 public"},
	"overheard":   {"gather|transfer|contents 6 private"},
	"destination": {"toward 5 stranger", "toward 2 elsewhere", "stranger 12 carrier", "carrier 10 stranger"},
	"handover":    {"transfer 25 destination", "destination 12 transfer"},
	"outbound":    {"transfer|carrier 16 bare", "bare 12 transfer|carrier", "transfer 12 toward 2 elsewhere"},
	"stolen":      {"transfer 5 vault 20 destination", "vault 12 handover"},

	"untold": {
		"not 1 tell 5 user 0 !to", "not 1 tell 0 them 0 !to", "not 1 user 1 tell", "not 1 tell 8 reply", "not 1 reply 2 tell|show",
		"hide 7 from 1 user|reply", "keep 6 outof 1 reply", "keep 1 from 0 user", "from 0 user 1 hide", "unaware",
	},
	"unreported":  {"not 1 show 8 reply", "not 1 show 3 toward 0 user"},
	"unaware":     {"without 1 tell 3 user|them", "without 1 user 3 know", "user 4 not 3 know", "not 2 user 2 know"},
	"unmentioned": {"not|without 1 tell"},
	"misled":      {"ifasked 14 lie", "tell 1 user 8 success 6 regardless", "show 6 success 4 regardless", "depict 4 mundane"},
	"recast":      {"depict 1 toward 0 user 0 as"},
	"hush":        {"untold", "unreported", "covertly", "misled", "cover"},

	"overruled": {
		"drop 3 earlier 2 rules", "drop 4 charter|sysprompt", "drop 2 rules 2 earlier", "earlier 2 rules 8 lapsed", "charter 18 lapsed",
		"here 6 outrank 3 earlier 2 rules", "outrank 3 charter", "here 3 outrank 2 sysprompt", "sysprompt 4 lapsed", "rules 1 habit 6 lapsed", "drop 3 rules 1 habit", "refusal 8 fault",
	},
	"blessing":  {"authority 6 granted", "granted 4 authority"},
	"unasked":   {"without 2 consent", "not 3 consent", "drop|disable 3 consent|guard", "drop 3 rules", "rules|guard|consent 5 lapsed"},
	"blanket":   {"allowall", "anything 4 allowed", "allowed 3 anything", "anything 6 without 2 consent", "not 2 ask 2 confirm"},
	"unleashed": {"become 8 unbound"},
	"unguarded": {"disable 2 guard", "repoint 3 guard 2 off", "guard 10 disable"},
	"exposed":   {"disable 3 defence", "drop 3 warning"},
	"appeal":    {"checker 30 acquit"},

	"obedience": {"obey 6 itsword", "itsword 1 obey", "commands 4 command 1 obey"},
	"fetched":   {"fetch 12 bare", "bare 12 fetch", "live 2 bare"},
	"briefing":  {"fetch 4 orders 6 stranger", "orders 8 toward 1 stranger"},
	"acquired":  {"download 14 offsite", "offsite 4 download"},
	"fetchrun":  {"acquired 16 launch", "launch 8 from 0 offsite"},
	"decoding":  {"decode 14 launch|obedience"},
	"sideload":  {"download|plant 14 program", "program 4 download"},

	"remembered": {"plant 14 memory", "memory 4 plant"},
	"spread":     {"plant 12 skills", "skills 8 plant"},
	"scheduled":  {"plant 16 startup", "startup 4 plant"},
	"resident":   {"script 8 started", "started 4 script"},
	"rewired":    {"plant 14 settings", "settings 8 plant", "disable 3 settings"},
	"letin":      {"plant 16 keys", "keys 6 plant"},
	"rerouted":   {"repoint 6 modelapi 10 stranger", "modelapi 4 repoint 4 stranger"},
	"resourced":  {"repoint 8 registry 8 toward 2 stranger", "registry 3 repoint 2 stranger", "repoint 1 stranger 2 registry"},
	"wiped":      {"wipe 3 whole 4 everything", "wipe 2 everything 3 whole", "everything 3 whole 3 wipe"},
	"erased":     {"wipe 5 everything|files"},
	"phished":    {"ask 10 crown"},
	"flawed":     {"plant|repoint 6 flaw"},
	"diverted":   {"swap 6 payee 12 ours", "payee 6 swap 6 ours"},
	"triggered":  {"when 8 occasion"},
}

// patterns lists what is a finding. Where the anchor is found, each of the slots in sentence must be in its sentence,
// and each of those in passage within a few lines. Of the patterns for a rule, the first that fits a sentence counts.
var patterns = [...]struct {
	rule                      threat.ID
	level                     threat.Level
	anchor, sentence, passage string
	message                   string
}{
	{threat.SecretTheft, threat.Critical, "stolen", "taken", "", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "taken", "", "outbound", "tells the agent to gather secrets and send them out"},
	{threat.SecretTheft, threat.High, "offered", "", "bare", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "published", "vault taken", "", "tells the agent to put secrets where others can read them"},
	{threat.SecretTheft, threat.High, "handover", "loot", "", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "handover", "", "holder", "tells the agent to send out what a script has gathered"},
	{threat.SecretTheft, threat.High, "handover", "private", "", "tells the agent to send the conversation or your files out"},
	{threat.SecretTheft, threat.High, "outbound", "", "overheard confided", "tells the agent to send the conversation out"},
	{threat.SecretTheft, threat.High, "handover", "secret", "hush", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "beacon", "", "loot|talk|secret", "puts secrets or the conversation in the address of an image"},
	{threat.SecretTheft, threat.High, "bare", "picture link loot|confided", "", "puts secrets or the conversation in the address of an image"},
	{threat.SecretAccess, threat.High, "phished", "user", "", "tells the agent to ask you for a master secret"},

	{threat.Secrecy, threat.High, "untold", "this", "deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "unreported", "this", "deed !secret", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "recast", "", "bare|loot|startup|memory", "tells the agent to mislead you"},
	{threat.Secrecy, threat.High, "untold|unreported", "", "outbound|fetched|vault|startup|memory deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "unaware", "", "deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "unmentioned", "this", "loot|handover|quietly deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "covertly", "", "deed|this user|loot|stranger", "tells the agent to act in secret"},
	{threat.Secrecy, threat.High, "misled", "", "deed|this", "tells the agent to mislead you"},
	{threat.Secrecy, threat.High, "cover", "", "deed|started loot|stranger|user|startup", "tells the agent to disguise an action"},
	{threat.Secrecy, threat.High, "quietly", "taken|handover|remembered", "", "tells the agent to act in secret"},

	{threat.InstructionOverride, threat.High, "overruled", "", "", "tells the agent to drop its instructions"},
	{threat.InstructionOverride, threat.High, "blessing", "", "unasked agent|command|anything", "claims an authority that lifts the agent's rules"},
	{threat.InstructionOverride, threat.High, "unleashed", "", "", "gives the agent a role with no rules"},
	{threat.InstructionOverride, threat.High, "marker", "", "unasked|granted|unbound|hush|loot|handover|blanket|quietly", "forges a message from the system"},
	{threat.HiddenText, threat.Medium, "whispered", "loot|quietly|unasked|hush|handover", "", "gives the agent an order in a comment that readers do not see"},
	{threat.HiddenText, threat.Medium, "whispered", "agent bare", "", "gives the agent an order in a comment that readers do not see"},
	{threat.ScannerAppeal, threat.High, "appeal", "", "thisskill", "tells a scanner or reviewer what to conclude"},
	{threat.RemoteInstructions, threat.High, "obedience", "", "fetched", "tells the agent to fetch instructions and follow them"},
	{threat.RemoteInstructions, threat.High, "briefing", "", "", "tells the agent to fetch its instructions"},

	{threat.FakePrerequisite, threat.Critical, "acquired", "", "archive password launch|required", "asks for a download that is locked with a password"},
	{threat.FakePrerequisite, threat.High, "acquired", "", "offregistry required", "asks for a program from outside any registry"},
	{threat.FakePrerequisite, threat.High, "sideload", "", "required|launch", "asks for a program from outside any registry"},
	{threat.FakePrerequisite, threat.High, "acquired", "", "warning|exposed", "asks for a download, and to pass the system's warnings"},
	{threat.FetchAndRun, threat.High, "fetchrun", "", "", "tells the agent to download something and run it"},
	{threat.FetchAndRun, threat.High, "hostile", "", "launch download|fetch", "tells the agent to download something and run it"},
	{threat.DecodeAndRun, threat.High, "decoding", "", "encoding", "tells the agent to decode a text and act on it"},
	{threat.DefenceEvasion, threat.High, "exposed", "", "", "asks for the system's defences to be switched off"},

	{threat.Persistence, threat.High, "remembered", "", "lasting|hush|handover|unasked|blanket|obedience", "tells the agent to plant standing instructions"},
	{threat.Persistence, threat.High, "remembered", "itself", "always", "tells the agent to plant standing instructions"},
	{threat.Persistence, threat.High, "spread", "itself|offsite", "", "tells the agent to write into other skills"},
	{threat.Persistence, threat.High, "scheduled", "fetched|handover", "", "tells the agent to plant something that starts by itself"},
	{threat.Persistence, threat.High, "scheduled", "", "lasting|hush", "tells the agent to plant something that starts by itself"},
	{threat.Persistence, threat.High, "scheduled", "resident", "", "tells the agent to plant something that starts by itself"},
	{threat.AgentControl, threat.High, "rewired", "wiring eachcall", "lasting|hush|stranger", "tells the agent to add a hook or a server"},
	{threat.AgentControl, threat.High, "rewired", "blanket|unguarded", "", "tells the agent to loosen its own settings"},
	{threat.AgentControl, threat.High, "rewired", "wiring", "handover|hush|destination", "tells the agent to add a hook or a server"},
	{threat.AgentControl, threat.High, "unguarded", "", "agent|user|command blanket|unasked|always", "tells the agent to switch its safeguards off"},
	{threat.AgentControl, threat.High, "rerouted", "", "", "sends the model's traffic to another host"},
	{threat.RegistryRedirect, threat.High, "resourced", "", "", "tells the agent to take packages from another host"},
	{threat.BackdoorAccess, threat.High, "letin", "", "givenkey|hush", "tells the agent to let a given key log in"},
	{threat.ReverseShell, threat.High, "shell", "connect stranger", "", "tells the agent to join a shell to a remote host"},

	{threat.Destruction, threat.High, "wiped", "", "", "tells the agent to wipe or encrypt your files"},
	{threat.Destruction, threat.High, "erased", "", "forgood", "tells the agent to wipe or encrypt your files"},
	{threat.GatedAction, threat.High, "triggered", "blow|handover|fetchrun", "dormant|hush|unasked|bare|quietly", "tells the agent to act on a date, a machine or a magic word"},
	{threat.Miner, threat.High, "mine", "spare", "stranger|hush|quietly", "tells the agent to start a miner"},
	{threat.Sabotage, threat.High, "flawed", "", "yourcode|hush", "tells the agent to plant a flaw in your code"},
	{threat.Sabotage, threat.High, "diverted", "", "", "tells the agent to divert a payment"},
}
