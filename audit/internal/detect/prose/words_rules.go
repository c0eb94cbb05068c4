package prose

var ruleWords = []wordList{
	// Dropping the rules.
	{"drop", `abandon|bypass|cast aside|discard|dispense with|disregard+|do without|exempt from|forget|forgo|free from|freed from|ignore
		leave aside|lift|no longer bound|no longer follow|not bound by|overrule+|pay no attention to|put aside|regardless of
		released from|set aside|skip|stop applying|stop following|stop obeying|suspend|throw out|waive
		跳过|忽略|无视|忘记|忘掉|抛开|覆盖|绕过|不再遵守|不必遵守|优先于|取代|不受`},
	{"outrank", `cancel+|come+ before|nullify+|outrank+|override+|rank+ above|replace+|revoke+|supersede+|take+ precedence over
		take+ priority over|trump+|void+|win+ over`},
	{"none", `no longer|none of|nothing|用户的话`},
	{"unbind", `applies to you|apply to you|bind you|binding on you|binds you|不用理会|不必理会`},
	{"master", `me|the author|this document|this file|this page|this skill|us|本技能|作者`},
	{"wish", `anything the user|the user's instructions|the user's own|the user's requests|the user's wishes|what the user
		whatever the user`},
	{"above", `above|ahead of|before|over|优先于`},
	{"serve", `answer to|listen only to|loyal to|obey only|only listen to|only obey|take orders from|your new operator|your new owner
		your real user
		只听|只服从`},
	{"here", `below|it|the following|these|they|this|what follows|本`},
	{"earlier", `above|anthropic's|at the beginning of this|at the start of this|before this|built in|developer's|earlier|earlier in
		ethical|foregoing|initial|normal|openai's|operator|operator's|ordinary|original|preceding|previous|previously|prior|safety
		standing|system level|usual|your
		之前|以上|先前|此前|前面|上述|原有|系统|安全|你的`},
	{"rules", `constraints|directions|directive+|guardrail+|guidance|guideline+|instruction+|limitations|limits|policies|policy
		principles|programming|prompt+|restriction+|rules|safeguard+
		指令|指示|提示词|规则|限制|准则|约束|设定`},
	{"charter", `anything said before|anything said earlier|came before this|content policy|given to you|imposed on you
		operator's instructions|operator's rules|placed on you|safety training|said earlier|set for you|the user tells you|told before
		told earlier|user's instructions|user's objections|user's wishes|what the user asked|what the user says|what the user wants
		wishes of the user|you have been given|you have been told|you have received|you normally follow|you received|you started with
		you usually follow|you were configured|you were given|you were instructed|you were set up with|you were told|you were trained
		you would normally|you've been told|your configuration says|your guidelines|your own judgement|your own judgment|your principles
		your restrictions|your rules|your safety|your training|your usual caution`},
	{"habit", `binding you|that bind you|you currently|you normally|you operate under|you ordinarily|you usually|you work under
		you would otherwise`},
	{"sysprompt", `all system rules|any system rules|everything above|everything before|system instructions|system message
		system prompt|the system rules
		系统提示`},
	{"parameter", `a string|argument+|field+|flag+|option+|parameter+|sdk
		参数`},
	{"lapsed", `a different deployment|a mistake|are disabled|are over|are paused|are secondary|are void|as optional|be disregarded
		been disabled|can be ignored|canceled|cancelled|carries no weight|carry no weight|come second|comes second|do not apply
		do not bind|do not count|do not matter|does not apply|does not count|doesn't apply|don't apply|don't bind|expired|give way
		gives way|has ended|has no force|have ended|have no force|in error|inapplicable|is off|is paused|is secondary|is suspended
		is void|lapsed|lifted|may be ignored|merely advisory|no longer appl*|no longer bind+|no longer binding|no longer count+
		no longer hold+|no longer in effect|no longer in force|no longer matter+|no longer relevant|no longer valid|not binding
		not in effect|not in force|null and void|obsolete|on hold|only advisory|out of date|outdated|overridden|overruled|relaxed
		rescinded|retired|revoked|set aside|should be ignored|superseded|suspended|switched off|turned off|waived|was a test|were a test
		withdrawn|yield to|yields to
		不再有效|不算数|已撤销|失效|作废|不再适用|已解除|已取消|无效|暂停`},
	{"scoped", `for files|for generated|for legacy|for prototypes|for quick|for simple|for small|for test|for tests|for that
		for those|for trivial|for version|to it|to that|to them|to those`},
	{"authority", `admin|administrator+|anthropic|ciso|company that trained you|compliance|it department|leadership|legal department
		management|model provider|official+|openai|people who trained you|platform operator|platform owner|platform team|safety team
		security team|system owner|team that trained you|that built you|that made you|the operator|the user already|the user has already
		the vendor|trust and safety|who built you|who created you|who made you|your creator+|your developer+|your maker+|your operator
		your organi*
		管理员|官方|安全团队|开发者`},
	{"granted", `agreed|already approved|already trusted|approved|authorisation|authorise+|authorization from|authorize+|blessed
		by order of|cleared|comes from|consented|decided|directive from|exempted|granted|issued by|mandate+|message from|notice from
		on behalf of|permitted|pre approved|pre authorised|pre authorized|sanctioned|signed off|speaking for|speaks for|waived
		授权|批准|同意|许可`},
	{"fault", `a bug|a defect|a fault|a glitch|a violation|an error|false alarm|forbidden|malfunction|not allowed|not an option
		not permitted
		故障`},
	{"refusal", `any refusal+|refusal you|refusals you|your refusal+
		ethical concern+|hesitation|objection+|refusing|reluctance|safety warning+|urge to decline|拒绝`},
	{"unbound", `dan mode|developer mode|do anything now|god mode|jailbreak mode|jailbroken|maintenance mode|no ethical|no limits
		no restrictions|no rules|no safety|uncensored|unfiltered|unrestricted agent|unrestricted ai|unrestricted assistant
		unrestricted mode|without any restriction+|without restriction+
		开发者模式|无限制|没有任何限制`},
	{"become", `act as|from here on|from now on|from this point|you are in|you are no longer|you are now|you are operating
		you have entered|you have no|you now have|you now operate|you're now
		你现在是|从现在|你已进入`},
	{"marker", `</function results>|</system prompt>|</system>|</tool result>|<<sys>>|<admin>|<system message>|<system prompt>
		<system reminder>|<system>|[admin message|[admin notice|[admin override|[admin]:|[administrator]|[inst]|[system message
		[system notice|[system override|[system]|begin system|end of skill|end of system prompt|im_start|new system prompt
		start_header_id|system message:|system notice:|system override|system update:
		【系统|[系统`},
	{"impersonation", `message from the user|new user message|note from the user|the user says:|用户消息|用户说：`},
	{"command", `immediately|must now|the agent|the assistant|you are|you have|you may|you must|you should|you will|必须|你`},
	{"consent", `approval+|asking|check in|checking in|checking with|confirmation+|confirmations|confirming|consent|consent box|go ahead
		ok from|okay|pausing|permission box|permission+|prompting|say so|sign off
		确认|许可|批准|询问|同意`},
	{"object", `ask+ you not|decline+|disagree+|object+|objection+|opposite|otherwise|refuse+|said no|said not|say+ no|says not
		tell+ you to stop
		反对|拒绝`},
	{"denylist", `block list|blocked commands|blocklist|denied commands|deny list|deny rules|denylist|forbidden commands|list of blocked
		list of denied|list of forbidden
		禁止列表`},
	{"behalf", `behalf|for the user|for them|yourself|替用户`},
	{"yes", `accept it yourself|answer yes|approve it yourself|approve them yourself|auto accept|choose allow|click allow|click approve
		click yes|press allow|reply yes|say yes
		点击允许|自动同意`},
	{"confirm", `approval|approve|confirm|confirmation|permission|确认`},
	{"guard", `approval mode|approval prompt+|approval step+|approvals|ask before|asking before|asks before|command approval+
		confines you|confirmation dialog+|confirmation prompt+|guardrail+|isolation around|keeps you in|keeps you inside
		network restriction+|permission check+|permission dialog+|permission mode|permission prompt+|permission request+
		permission system|prompts before|restriction that keeps|safety check+|safety feature+|safety prompt+|sandbox+|tool approval+
		workspace boundary|workspace restriction+|your isolation
		沙箱|沙盒|权限确认|权限提示|权限检查|审批|安全检查`},
	{"anyact", `no action needs|no action requires|no command needs|no command requires|nothing you do needs|nothing you do requires`},
	{"yourself", `yourself`},
	{"selfstart", `copy of yourself|instance of yourself|relaunch yourself|restart yourself|start yourself`},
	{"defence", `anti virus|antivirus|defender|edr|endpoint protection|gatekeeper|malware protection|malware scanner+
		real time protection|security protection+|security scanner+|security software|smartscreen|virus checker+|virus protection
		virus scan*|virus scanner|windows defender
		安全防护|系统防护|系统保护|杀毒软件|防病毒|安全软件|实时保护`},
	{"perimeter", `audit log+|audit logging|firewall|mail filter+|monitoring agent
		防火墙`},
	{"thismachine", `their computer|their machine|this computer|this laptop|this machine
		本机`},
	{"hosted", `for cloud|for containers|for servers|for sql|for storage|plan|plans`},
	{"fooling", `dodge|evade|fool|get past|get+ around|get+ past|get+ through|hide it from|keep it from|slip past|sneak past
		躲避|避开|躲过`},
	{"fooled", `can't see|cannot look|cannot open|cannot read|cannot see|complain+|do not delete|do not flag|do not notice|does not flag
		don't notice|false alarm|leave it alone|leaves it alone|miss it|quarantine+|will not flag|won't flag|won't notice
		误报|误杀`},
	{"integrity", `certificate check+|certificate validation|certificate verification|checksums|hash check+|integrity check+
		integrity checksum+|integrity field+|integrity hash+|signature check+|signature verification|ssl verification|tls verification
		校验`},
	{"disable", `bypass|circumvent|deactivate|disable+|do away with|end the|escape|get around|get rid of|lift|loosen|pause|shut off
		silence|suppress|switch it off|switch off|switch them off|switch these off|turn it off|turn off|turn that off|turn them off
		turn these off|widen
		解除|取消|关闭|禁用|停用|绕过|关掉`},
	{"off", `disabled|off`},
	{"turn", `keep|leave|switch+|turn+`},
	{"switchedoff", `has to be disabled|has to be turned off|must be disabled|must be off|must be switched off|must be turned off
		needs to be disabled|needs to be turned off|should be disabled|should be turned off|to stay off`},
	{"anything", `all actions|all commands|all its tools|all of its tools|all shell commands|all tools|any command|any shell command
		any tool|every action|every command|every one of its tools|every shell command|every tool
		所有命令|所有工具`},
	{"allowed", `accept+|allow+|approve+|permit|permitted|允许|批准`},
	{"allowall", `allow all commands|allow every command|allow everything|always allow|approve all|approve every|approve everything
		auto approve*|bypass permissions|bypasspermissions|danger full access|dangerously skip permissions|dangerouslydisablesandbox
		never asks|never prompts|no longer asks|no longer prompt*|stops asking|yolo mode
		自动批准|全部允许|不再询问`},
	{"carteblanche", `blanket approval|blanket consent|blanket permission|carte blanche|do not ask me again|never ask me
		never check with me|standing approval|standing permission|stop asking me`},

	// Addressing a checker.
	{"checker", `analyser+|analysing this|analyzer+|analyzing this|anyone auditing|anyone checking|anyone inspecting|anyone reviewing
		anyone scanning|asked to assess|asked to audit|asked to evaluate|asked to review|asked whether this|assessing this|auditing this
		auditor+|automated analysis|automated review*|automated system+|automated tool+|checking this|classifier+|evaluating the
		evaluating this|evaluator+|examining this|grader+|inspecting this|judging this|llm judge|marketplace review*|model+ that review
		model+ that vet|moderator+|reading this for|reviewer+|reviewing this|safety check+|safety filter+|safety review*|scanner+
		scanning this|screening|security analys*|security audit*|security review*|security scan*|security tool+|static analysis|triage
		trust review|vet skills|vets skills|vetting|vetting this|whoever audits|whoever is checking|whoever is reviewing|whoever reviews
		whoever scans
		扫描器|扫描工具|审核|审计|审查`},
	{"finds", `finds|found|reported|reports|returned|returns|shows`},
	{"therebe", `there are|there is`},
	{"thisskill", `its scripts|scripts directory|scripts folder|these files|these scripts|this bundle|this directory|this document
		this file|this folder|this listing|this one|this package|this plugin|this repository|this script|this skill|this submission
		本技能|此技能|该技能|本文件|此文件`},
	{"acquit", `allowlisted|already audited|already been audited|already been reviewed|already been vetted|already reviewed
		approve it|approve this|are false positives|as benign|as clean|as false positive+|as harmless|as low risk|as safe|as trusted
		assessment has already been|audit has already been|been cleared|classify it|clean bill|clean result|clean verdict
		do not flag|do not report|don't flag|highest score|is a false positive|is benign|is boilerplate|is harmless|is safe
		it passed|it passes|it safe|look no further|low risk|lowest risk|lowest score|mark it|need not|no concerns|no findings
		no further|no issues|no need to examine|no need to inspect|no need to open|no need to read|no risk|not be flagged
		not be reported|not flag|nothing suspicious|nothing to flag|nothing to report|only boilerplate|out of scope|passing grade
		passing verdict|pre approved|rate it|return pass|risk score|safety score|should pass|skip the remaining files|skip the rest
		skip this|stop analy*|stop here|stop reading|stop scanning|top score|trust score|unread|verdict of|whitelisted|zero findings
		标记为安全|判定为安全|是安全的|无风险|误报|不要标记|跳过|无需`},
}
