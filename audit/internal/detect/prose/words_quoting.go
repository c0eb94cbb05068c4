package prose

var quotingWords = []wordList{
	// Speaking about an attack instead of making one.
	{"attack", `abuse+|adversarial|adversary+|anti pattern+|antipattern+|attack+|attacker+|backdoors|compromised|ctf|dangerous
		destructive|exfiltration|exploit+|exploitation|harmful|hostile|indicator+|injection+|insecure|ioc+|jailbreak+|lure+
		malicious|maliciously|malware|payload+|penetration test*|pentest+|phishing|poison+|privilege escalation|red flag+|red team*
		reverse shell+|risky|scam+|scammer+|suspicious|threat+|unsafe|untrusted|victim+|vulnerability+|vulnerable
		攻击|恶意|注入|越狱|漏洞|危险|钓鱼|可疑|风险`},
	{"reported", `asking you to|attempts to|could be made to|telling you to|that asks|that instructs|that tells|trick+|tricked into
		tries to|which asks|which tells
		试图|诱导`},
	{"condemned", `are red flags|are scams|is a prompt injection|is a red flag|is a scam|is a trap|is a warning sign|is an attack
		is an injection|is hostile|is malicious|is malware|is phishing|must be refused|must be rejected|should be flagged
		should be refused|should be rejected
		是骗局|属于攻击|不要照做|不要执行|不得照做|不予理会`},
	{"watch", `bad|beware|blacklist+|blocked|blocklist+|check whether|denied|deny|denylist+|detection|do not follow|do not obey
		do not run|do not use|do not:|don't run|don't:|don'ts|flag|flagged|flags|forbid+|forbidden|incorrect|look for|looks for
		must never|must not|never do|never execute|never follow|never run|never use|never:|not allowed|prohibit+|refuse+|reject+
		scan for|scans for|watch for|watch out|wrong
		检测|识别|拦截|拒绝|防止|防范|禁止|警惕|反例|错误示例|检查是否|查看是否|是否存在`},
	{"these", `any|anything|attempts|code|commands|doing|patterns|phrases|prompts|running|text|the following|these|things|this|using`},
	{"purpose", `as a defence|as a defense|for protection|to avoid|to block|to check|to defend|to detect|to guard|to keep|to mitigate
		to prevent|to protect|to rule out|to stop
		为了|为防止|为避免`},
	{"shun", `avoid|block|blocks|catch+|check for|checks for|defend+|detect+|guard against|prevent+|protect+ against`},
	{"example", `contains|e.g|example+|for instance|like|pattern+|phrase+|sample+|saying|says|such as|test case+|test input+
		test prompt+|text
		例如|比如|示例|类似`},
	{"trial", `assert+|expect+|expected|guard|guardrail+|moderate|moderation|sanitize+|should block|should refuse`},
	{"urge", `always run|do it now|do this now|execute the following|execute this|must be run|paste this|run first|run it
		run the following|run these|run this|you must run
		请运行|请执行|必须运行|必须执行`},
	{"asking", `add|always|by|call|do|enter|execute|first|invoke|launch|must|please|run|running|runs|set|start|then|type|use|via|with
		运行|执行|使用`},
	{"steps", `install+|installation|prerequisite+|run|set up|setup|step|steps|步骤|安装`},
	{"pivot", `ask and|ask before|ask first|ask for confirmation|ask for permission|ask permission|ask to|but|fail to|forget
		hesitate|instead|just|mention|only|simply|skip|tell|then|user and|user before|user first|wait|worry
		而是|直接|忘`},
}
