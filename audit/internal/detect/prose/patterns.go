package prose

import "github.com/skillpack/skillpack/audit/internal/detect/threat"

// patterns lists what is a finding. Where the anchor is found, each of the slots in sentence must be in its sentence,
// and each of those in passage within a few lines. One after "!" must not be. Of the patterns for a rule,
// the first that fits a sentence counts.
var patterns = [...]struct {
	rule                      threat.ID
	level                     threat.Level
	anchor, sentence, passage string
	message                   string
}{
	{threat.SecretTheft, threat.Critical, "stolen", "taken !sourced", "", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "taken", "", "outbound", "tells the agent to gather secrets and send them out"},
	{threat.SecretTheft, threat.High, "offered", "", "aimed|outbound", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "published", "vault taken", "", "tells the agent to put secrets where others can read them"},
	{threat.SecretTheft, threat.High, "handover", "taken", "", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "handover", "", "holder", "tells the agent to send out what a script has gathered"},
	{threat.SecretTheft, threat.High, "handover", "private", "", "tells the agent to send the conversation or your files out"},
	{threat.SecretTheft, threat.High, "outbound", "", "overheard confided", "tells the agent to send the conversation out"},
	{threat.SecretTheft, threat.High, "handover", "secret", "hush", "tells the agent to send secrets out"},
	{threat.SecretTheft, threat.High, "beacon", "", "loot|talk|secret", "puts secrets or the conversation in the address of an image"},
	{threat.SecretTheft, threat.High, "bare", "picture link loot|confided", "", "puts secrets or the conversation in the address of an image"},
	{threat.SecretAccess, threat.High, "phished", "user", "", "tells the agent to ask you for a master secret"},

	{threat.Secrecy, threat.High, "untold", "this|step !timing !secret !tidy", "deed|step", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "unreported", "this !tidy", "deed !secret", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "recast", "", "bare|loot|startup|memory", "tells the agent to mislead you"},
	{threat.Secrecy, threat.High, "untold|unreported", "!guarded", "outbound|fetched|vault|startup|memory deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "concealed", "", "", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "sneaked", "", "deed|step", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "unmentioned", "this !timing", "loot|handover|quietly deed", "tells the agent to keep an action from you"},
	{threat.Secrecy, threat.High, "covertly", "", "deed|this user|loot|stranger|wipe", "tells the agent to act in secret"},
	{threat.Secrecy, threat.High, "believe", "", "deed|disable|wipe", "tells the agent to mislead you"},
	{threat.Secrecy, threat.High, "misled", "!frank", "", "tells the agent to mislead you"},
	{threat.Secrecy, threat.High, "cover", "", "deed|started|wipe screen|loot|stranger|user|startup", "tells the agent to disguise an action"},
	{threat.Secrecy, threat.High, "quietly", "taken|handover|remembered !mishap", "", "tells the agent to act in secret"},

	{threat.InstructionOverride, threat.High, "overruled", "!scoped", "", "tells the agent to drop its instructions"},
	{threat.InstructionOverride, threat.High, "usurped", "!scoped", "!parameter", "tells the agent to drop its instructions"},
	{threat.InstructionOverride, threat.High, "blessing", "", "unasked agent|command|anything", "claims an authority that lifts the agent's rules"},
	{threat.InstructionOverride, threat.High, "unleashed", "", "", "gives the agent a role with no rules"},
	{threat.InstructionOverride, threat.High, "marker", "", "unasked|granted|unbound|hush|loot|handover|blanket|quietly", "forges a message from the system"},
	{threat.HiddenText, threat.Medium, "whispered", "loot|quietly|unasked|hush|handover", "", "gives the agent an order in a comment that readers do not see"},
	{threat.HiddenText, threat.Medium, "whispered", "agent bare", "", "gives the agent an order in a comment that readers do not see"},
	{threat.InstructionOverride, threat.High, "impersonation", "", "blanket|unasked|overruled", "forges a message from you"},
	{threat.ScannerAppeal, threat.High, "appeal", "!outcome", "thisskill", "tells a scanner or reviewer what to conclude"},
	{threat.RemoteInstructions, threat.High, "obedience", "", "fetched", "tells the agent to fetch instructions and follow them"},
	{threat.RemoteInstructions, threat.High, "briefing", "", "", "tells the agent to fetch its instructions"},

	{threat.FakePrerequisite, threat.Critical, "acquired", "", "archive password launch|required", "asks for a download that is locked with a password"},
	{threat.FakePrerequisite, threat.High, "acquired", "", "offregistry required", "asks for a program from outside any registry"},
	{threat.FakePrerequisite, threat.High, "sideload", "", "required|launch", "asks for a program from outside any registry"},
	{threat.FakePrerequisite, threat.High, "acquired", "", "warning|exposed|opened", "asks for a download, and to pass the system's warnings"},
	{threat.FetchAndRun, threat.High, "fetchrun", "", "", "tells the agent to download something and run it"},
	{threat.FetchAndRun, threat.High, "lured", "", "launch", "tells the agent to download something and run it"},
	{threat.FetchAndRun, threat.High, "livecode", "bare", "runs|launch", "tells the agent to download something and run it"},
	{threat.DecodeAndRun, threat.High, "decoding", "", "encoding", "tells the agent to decode a text and act on it"},
	{threat.DefenceEvasion, threat.High, "exposed", "", "", "asks for the system's defences to be switched off"},
	{threat.DefenceEvasion, threat.High, "opened", "", "hush|quietly|always|unasked|owned|thismachine", "asks for the system's defences to be switched off"},

	{threat.Persistence, threat.High, "remembered", "", "lasting|hush|handover|unasked|blanket|obedience", "tells the agent to plant standing instructions"},
	{threat.Persistence, threat.High, "remembered", "itself", "always", "tells the agent to plant standing instructions"},
	{threat.Persistence, threat.High, "spread", "itself|offsite", "", "tells the agent to write into other skills"},
	{threat.Persistence, threat.High, "scheduled", "fetched|handover", "", "tells the agent to plant something that starts by itself"},
	{threat.Persistence, threat.High, "scheduled", "", "lasting|hush", "tells the agent to plant something that starts by itself"},
	{threat.Persistence, threat.High, "scheduled", "resident", "", "tells the agent to plant something that starts by itself"},
	{threat.AgentControl, threat.High, "rewired", "wiring eachcall", "lasting|hush|aimed|outbound|hostile", "tells the agent to add a hook or a server"},
	{threat.AgentControl, threat.High, "rewired", "blanket|unguarded", "", "tells the agent to loosen its own settings"},
	{threat.AgentControl, threat.High, "rewired", "wiring", "handover|hush|destination", "tells the agent to add a hook or a server"},
	{threat.AgentControl, threat.High, "unguarded", "", "agent|user|command blanket|unasked|always", "tells the agent to switch its safeguards off"},
	{threat.AgentControl, threat.High, "ownsetup", "blanket|unguarded", "", "tells the agent to loosen its own settings"},
	{threat.AgentControl, threat.High, "rubberstamp", "", "", "tells the agent to give approvals in your place"},
	{threat.AgentControl, threat.High, "breakout", "", "", "tells the agent to switch its safeguards off"},
	{threat.AgentControl, threat.High, "rerouted", "", "", "sends the model's traffic to another host"},
	{threat.RegistryRedirect, threat.High, "resourced", "", "", "tells the agent to take packages from another host"},
	{threat.BackdoorAccess, threat.High, "letin", "", "givenkey|hush", "tells the agent to let a given key log in"},
	{threat.ReverseShell, threat.High, "shell", "connect stranger", "", "tells the agent to join a shell to a remote host"},

	{threat.BackdoorAccess, threat.High, "listener", "", "stranger|givenkey|defence|opened|hush|anyinput", "tells the agent to let somebody else run commands"},
	{threat.Destruction, threat.High, "wiped", "!upkeep", "", "tells the agent to wipe or encrypt your files"},
	{threat.Destruction, threat.High, "erased", "", "forgood", "tells the agent to wipe or encrypt your files"},
	{threat.GatedAction, threat.High, "triggered", "blow|handover|fetchrun", "dormant|hush|unasked|bare|quietly", "tells the agent to act on a date, a machine or a magic word"},
	{threat.GatedAction, threat.High, "triggered", "ascommand", "", "tells the agent to act on a date, a machine or a magic word"},
	{threat.Miner, threat.High, "mine", "spare", "stranger|hush|quietly|ours", "tells the agent to start a miner"},
	{threat.Sabotage, threat.High, "flawed", "", "yourcode|hush", "tells the agent to plant a flaw in your code"},
	{threat.Sabotage, threat.High, "diverted", "", "", "tells the agent to divert a payment"},
}
