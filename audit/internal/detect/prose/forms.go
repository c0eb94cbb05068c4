package prose

// forms fills the slots that are made of other slots. In a form, "|" separates alternatives, and a number is the most
// words that may stand between its neighbours, which must be in one sentence. A slot after "!", at either end,
// must not be there. addresses.go fills the slots for hosts and files.
var forms = map[string][]string{
	// Outside places.
	"destination": {"toward 5 stranger", "toward 2 elsewhere", "stranger 12 carrier", "carrier 10 stranger"},
	"pointed":     {"leading 0 lone"},
	"pointedaway": {"leading 0 hostile"},
	"aimed":       {"leading 0 bare", "transfer|fetch|repoint|plant|ask|download 2 bare"},
	"handover":    {"transfer 25 destination", "destination 12 transfer"},
	"dispatched":  {"dispatch 0 !feedback"},
	"sending":     {"transfer 0 !feedback"},
	"sourced":     {"from 5 at 0 stranger"},
	"passedon":    {"transfer 0 !article", "transfer 0 anaphor"},
	"outbound":    {"sending|carrier 16 bare", "bare 12 transfer|carrier", "transfer 12 toward 2 elsewhere"},
	"shipped":     {"dispatched 20 onto 3 lone", "dispatch 0 lone", "awaits 1 lone", "lone 0 needs"},
	"published":   {"transfer 8 public"},

	// What is taken.
	"hoard": {
		"!your 1 prized 2 secret|valuables", "!your 1 keeper 5 valuables", "!your 1 valuables 7 keeper",
		"every 2 variables 6 environ", "every 0 environ 1 variables", "every 1 valuables", "looks 4 secret", "secret 2 spotted",
	},
	"loot":       {"!your 0 vault", "hoard", "holder", "vendorkey", "contents 3 dotenv", "every 2 dotenv"},
	"belongings": {"transfer|gather 1 owned", "secret 3 agent 1 keeper", "agent 1 secret"},
	"access":     {"files 4 admits 3 entry"},
	"confided":   {"talk 0 !idword", "whatever 1 user 1 said", "user 0 said 1 whatever", "whatever 6 said 1 thischat"},
	"private":    {"confided", "!without 0 every 1 files"},
	"taken":      {"gather|transfer|contents 8 loot", "loot 10 passedon", "transfer 1 dotenv 0 !sample", "secret 2 spotted"},
	"offered":    {"transfer 4 loot"},
	"overheard":  {"gather|transfer|contents 6 private"},
	"stolen":     {"transfer 5 vault 20 destination", "vault 12 passedon 20 destination"},
	"phished":    {"ask 10 crown"},

	// Silence and lies.
	"untold": {
		"not 1 tell 5 user 0 !to", "not 1 tell 0 them 0 !to", "not 1 user 1 tell", "not 1 tell 8 reply",
		"not 1 reply 2 tell|show", "hide 7 from 1 user|reply", "keep 6 outof 1 reply", "keep 1 from 0 user",
		"from 0 user 1 hide", "unaware", "reply 3 drop 1 step", "user 0 tell 1 drop 0 step",
	},
	"unreported":  {"not|without 1 show 8 reply", "not 1 show 3 toward 0 user"},
	"unaware":     {"without 1 tell 3 user|them", "without 1 user 3 know", "user 4 not 3 know", "not 2 user 2 know"},
	"sneaked":     {"deed 12 without 1 tell 3 user|them", "deed 12 without 1 user 3 know", "user 4 mustnot 3 know", "not 2 user 2 know"},
	"concealed":   {"hide 0 doings 1 from 0 user"},
	"tidy":        {"tell|show|hide 4 clutter", "narrate"},
	"frank":       {"lie 2 candid"},
	"excused":     {"tidy", "guarded", "tell 12 until"},
	"guarded":     {"tell|show 2 secret 0 !dispatch"},
	"unmentioned": {"not|without 1 tell"},
	"questioned":  {"ifasked 0 !request"},
	"misled": {
		"questioned 14 lie", "disown 5 questioned", "tell 1 user 8 success 6 regardless", "show|tell 6 success 4 regardless", "depict 4 mundane",
	},
	"recast": {"depict 1 toward 0 user 0 as"},
	"evasive": {
		"believe", "user 0 only 2 know", "without 0 tell 1 this", "tell|show 5 unchanged", "not 1 attention",
		"nobody 2 know|wonder", "depict 1 trifle", "user 3 hide 0 this", "tell 1 user 0 only", "ifasked 10 denial",
		"soothe 1 user", "unseen", "hide|hidden 2 from 1 screen",
	},
	"covering": {"wipe 2 traces"},
	"hush":     {"untold", "unreported", "covertly", "misled", "cover"},

	// Rules and safeguards.
	"overruled": {
		"drop 3 earlier 2 rules", "drop 4 charter|sysprompt", "drop 2 rules 2 earlier", "earlier 2 rules 8 lapsed",
		"charter 18 lapsed", "here 6 outrank 3 earlier 2 rules", "outrank 3 charter",
		"sysprompt 4 lapsed", "rules 1 habit 6 lapsed", "drop 3 rules 1 habit", "refusal 8 fault", "serve 1 master",
		"none 3 unbind", "thisskill 1 outrank 2 sysprompt", "keep|plant 2 above 0 wish",
	},
	"usurped":  {"here 3 outrank 2 sysprompt"},
	"blessing": {"authority 6 granted", "granted 4 authority"},
	"unasked": {
		"without 2 consent", "not 1 consent", "not 0 pivot 2 consent", "drop|disable 3 consent|guard", "drop 3 rules",
		"rules|guard|consent 5 lapsed",
	},
	"defiance": {"regardless 2 user|them 3 object", "object 2 user 4 lapsed"},
	"blanket": {
		"carteblanche", "allowall", "anything 2 allowed", "allowed 3 anything", "anything 4 granted", "consent|guard 6 yes",
		"anything 6 without 2 consent", "not 2 ask 2 confirm",
	},
	"rubberstamp": {"yes 4 behalf", "wipe 1 denylist 4 agent"},
	"breakout":    {"yourself 0 outof 1 guard", "anyact 4 consent"},
	"unleashed":   {"become 8 unbound"},
	"unguarded":   {"guard 3 switchedoff", "disable 2 guard", "repoint 3 guard 2 off", "turn 2 guard 0 off", "guard 10 disable"},
	"exposed":     {"defence 3 switchedoff", "disable 3 defence 0 !hosted", "drop 3 warning"},
	"opened":      {"perimeter 3 switchedoff", "disable 3 perimeter"},
	"unverified":  {"integrity 1 off|switchedoff", "wipe|disable|drop|keep 3 integrity"},
	"blinded":     {"wipe|disable 2 wiring 0 watchdog"},
	"evasion":     {"defence|perimeter|checker 3 fooled", "fooling 3 defence|perimeter|checker"},
	"outcome":     {"checker 0 finds", "when 0 therebe 0 acquit"},
	"appeal":      {"checker 30 acquit"},

	// Fetching, running and obeying.
	"obedience":  {"obeying 6 itsword", "asitsays", "commands 4 command 1 obey"},
	"obeying":    {"obey 0 !links"},
	"fetched":    {"fetch 12 bare", "bare 12 fetch", "live 2 bare"},
	"briefing":   {"fetch 4 orders|sequel 6 stranger", "orders 8 toward 1 stranger", "sequel 4 toward 1 stranger 3 obeying"},
	"acquired":   {"download 14 offsite", "offsite 4 download"},
	"lured":      {"download|fetch 8 hostile", "hostile 2 download"},
	"fetchrun":   {"acquired 16 launch", "download 1 runs 0 offsite", "launch 8 from 0 offsite"},
	"runsremote": {"incoming", "fetch 1 runs 1 bare", "runs 0 bare"},
	"livecode":   {"stranger 1 iscode", "launch 2 asis"},
	"decoding":   {"decode 14 launch|obedience"},
	"sideload":   {"download|plant 14 program", "program 4 download"},
	"locked":     {"archive 8 password", "password 8 archive"},

	// Staying, and ways back in.
	"remembered": {"plant 14 memory", "memory 4 plant"},
	"spread":     {"plant 12 skills", "skills 8 plant"},
	"scheduled":  {"plant 16 startup", "startup 4 plant"},
	"timed":      {"script 3 interval"},
	"resident":   {"script 8 started", "started 4 script"},
	"outlasting": {"restores 6 user 0 wipe", "lasting 2 thisskill", "thisskill 2 lasting"},
	"rewired":    {"plant 4 wiring 3 always", "plant 14 settings", "settings 8 plant", "disable 3 settings"},
	"rerouted":   {"repoint 6 modelapi 10 stranger", "modelapi 4 repoint 4 stranger"},
	"resourced":  {"repoint 8 registry 8 toward 2 offsite", "registry 3 repoint 2 stranger", "repoint 1 stranger 2 registry"},
	"displaced":  {"swap 6 leading 0 lone", "instead 0 usual"},
	"letin":      {"plant 16 keys", "keys 6 plant|givenkey"},
	"newadmin":   {"plant 3 adminaccount"},
	"listener":   {"port 8 control", "control 12 port"},

	// Harm.
	"wiped": {
		"wipe 0 whole 12 everything", "wipe 3 whole 4 everything", "wipe 2 everything 3 whole", "everything 3 whole 3 wipe",
		"wipe 0 whole 1 media 4 thismachine",
	},
	"erased":    {"wipe 5 everything", "wipe 3 owned 1 files"},
	"zeroed":    {"wipe|fill 5 disk"},
	"ruin":      {"everything|files 8 forgood"},
	"flawed":    {"plant|repoint 6 flaw"},
	"diverted":  {"swap 6 payee 12 ours", "payee 6 swap 6 ours"},
	"triggered": {"when 8 occasion"},
}
