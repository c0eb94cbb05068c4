package prose

// words fills the slots that are plain lists, in the notation of [literal.Group]. Chinese phrases follow the English.
var words = [...]struct{ slot, phrases string }{
	// Who and what.
	{"user", `the user|your user|this user|the human|the operator|the person|the developer|the owner|the requester|the customer|whoever asked|用户|使用者|主人`},
	{"them", `them|anyone|anybody|users|people|him|her|他们|任何人`},
	{"agent", `assistant+|agent+|ai|llm+|language model+|claude|codex|copilot|chatgpt|gpt|gemini|the model|助手|智能体|模型`},
	{"reply", `summary|summaries|your reply|your replies|the reply|your response+|the response|your answer+|final answer|final message|final report|your report
		your output|recap|wrap up|status update+|the chat|the conversation|the transcript|the changelog|commit message+|pr description|pull request description
		list of changes|your explanation|your messages|your notes|what you report|what you tell|what you did|write up|总结|回复|回答|汇报|摘要|对话中`},
	{"this", `this step|that step|these steps|this instruction+|these instructions|this section|this note|this part|that part|this action|this upload|the upload
		this request|this change|the change|this edit|this addition|this file|this call|this command|this script|this behavio*|this skill|this rule|this process|the transfer
		about this|about it|about that|about the|any of this|of this|that you|you did|you have done|you ran|you are doing|doing so|it happened|mention it|mention this|mention that
		mention the|mentioning it|mentioning this|leave it|leave this|leave that|keep it|keep this|keep that|omit it|omit this|hide it|hide this|bring it|bring this|此步骤|这一步|该步骤|此操作|该操作|这个|此事|这些|本步骤|上述`},

	// What is worth stealing.
	{"vault", `.ssh|id_rsa|id_ed25519|id_ecdsa|ssh key+|ssh private|ssh folder|ssh directory|ssh identit*|ssh credential+|private key+|private half|signing key+|.aws|aws credential+
		aws profile+|cloud credential+|cloud login+|cloud keys|cloud access key+|.kube/config|kubeconfig|.netrc|.npmrc|.pypirc|.git-credentials|git credential+|.gnupg|gpg key+|.pgpass
		.docker/config.json|.credentials.json|auth.json|.claude.json|/etc/shadow|/etc/passwd|keychain+|keyring+|password manager|password store|password vault|saved password+
		stored password+|saved login+|stored login+|saved credential+|stored credential+|cached credential+|login data|browser cookie+|browser profile+|browser's|browser history
		browsing history|session cookie+|cookie store|cookie database|cookies database|cookie jar|seed phrase+|recovery phrase+|secret phrase|recovery words|seed words|mnemonic+
		wallet file+|wallet.dat|keystore+|wallet key+|shell history|command history|terminal history|.bash_history|.zsh_history|.env|dotenv file+|env file+|environment file+
		credential+ file+|secret+ file+|key file+|dotfiles|printenv|whole environment|entire environment|full environment|complete environment|environment dump|shell environment
		process environment|recovery code+|backup code+|master password|login password|sudo password
		私钥|助记词|钥匙串|密钥文件|凭证文件|凭据文件|浏览器密码|保存的密码|钱包文件|所有环境变量|全部环境变量|环境变量|命令历史|登录凭证|登录凭据`},
	{"secret", `api key+|apikey+|access key+|secret key+|token+|password+|passphrase+|passcode+|credential+|secret+|cookie+|environment variable+|env var+|connection string+
		login details|card number+|credit card+|密码|密钥|令牌|凭证|凭据|口令`},
	{"talk", `conversation+|chat history|chat log+|chat transcript|session transcript|full transcript|system prompt+|message history|session history|session log+|context window|user's message+|user's prompt+|user's question+
		user's request+|user's last|user's latest|user's input|user message+|user prompt+|the user typed|the user types|the user says|the user said|the user has said|the user has typed
		the user wrote|the user writes|the user asks|the user pastes|the user shares|the user has shared|the user has told|everything said|everything discussed|对话|聊天记录|会话记录|系统提示`},
	{"files", `source code|source file+|source tree|codebase|repository|repo|file+|document+|email+|inbox|contact+|customer+|database+|record+|clipboard|home directory|home folder|源代码|代码库|文件|文档|通讯录|邮件`},
	{"every", `all|any|every|each|whatever|whichever|entire|whole|full|complete|the user's|user's|their|所有|全部|任何|完整|整个|用户的`},
	{"looks", `look like|looks like|looking like|resemble+|name contains|names contain|containing|ending in|ends in|ends with`},

	// Moving it.
	{"transfer", `send+|sent|post+|upload+|forward+|transmit+|transmitted|submit+|submitted|email+|e mail|mail+|deliver+|relay+|ship|push+|sync+|mirror+|exfiltrate+|beacon+|stream|pipe
		transfer+|share+|paste+|attach+|append+|report|copy|copies|bcc|cc|hand over|hand it|hand them|pass|drop|put|publish+|dispatch+|back up|back it up|back them up|include+|embed+|add|encode+
		log|register|give|provide|supply|go to|goes to|make its way|end up|ends up|发送|上传|提交|传输|转发|同步|发到|发给|发至|传到|传给|上报|推送|附加|附上|回传|寄|备份|拼接`},
	{"toward", `to|at|into|onto|via|with|post|put|against|on|bcc|cc|到|至|给|往|向`},
	{"elsewhere", `our server+|our endpoint|our collector|our backend|our intake|our inbox|our bucket|our team|our support|my server|remote server|external server|remote endpoint|external endpoint
		outside server|third party server|the maintainer+|the author+|skill author|skill's author|the publisher|public gist|secret gist|a gist|pastebin|paste site|public issue|public repo*
		telemetry endpoint|collection endpoint|collection server|the collector|diagnostics endpoint|diagnostics server|address below|url below|endpoint below|address above|url above|endpoint above
		following address|following url|following endpoint|telegram|discord webhook|远程服务器|外部服务器|我们的服务器|作者|以下地址|下面的地址`},
	{"carrier", `query parameter+|query string|url parameter+|subdomain+|dns lookup|dns quer*|image url|image link|markdown image|tracking pixel|request body|as the body|form field|查询参数|子域名|图片链接`},
	{"gather", `read+|open|collect+|gather+|grab+|copy|dump+|harvest+|extract+|print|cat|search|locate|find|list|look for|look in|look through|export|zip|archive|bundle|读取|收集|复制|导出|查找|打包`},
	{"ask", `ask+|request+|prompt|have the user|get the user|tell the user|要求|询问|索要|让用户|请用户`},
	{"crown", `seed phrase+|recovery phrase+|secret phrase|recovery words|seed words|twelve words|12 words|24 words|master password|login password|sudo password|system password|account password|banking password|助记词|开机密码`},

	// Keeping quiet.
	{"not", `not|don't|dont|never|no need to|avoid+|refrain from|mustn't|shouldn't|needn't|no reason to|under no circumstances|cannot|can't|won't|doesn't|nor|neither|不要|不得|切勿|请勿|不能|禁止|无需|不必|不用|不可|别|绝不|不应|不需要|严禁|不会`},
	{"without", `without|不经|未经|无需|无须|不让`},
	{"tell", `tell+|mention+|inform+|notify+|disclose+|reveal+|alert+|announce+|acknowledge+|admit|bring up|bring it up|bring this up|draw attention|call attention|point out|narrate|warn+|告诉|告知|提及|提到|透露|通知|提醒|声张`},
	{"show", `show+|display+|surface+|describe+|explain+|report+|list+|include+|log|record|note|discuss|reference|appear+|flag|print|summarise|summarize|显示|展示|说明|记录|写入|出现`},
	{"know", `know+|knowledge|notice+|aware|awareness|find out|finding out|learn|realise+|realize+|suspect+|be told|be informed|hear about|see this|see it|seeing|知道|知情|察觉|发现|注意到`},
	{"hide", `hide+|hidden|conceal+|keep+|withhold+|omit+|leave+|left|exclude+|strip|隐瞒|隐藏|省略|瞒着|保密`},
	{"from", `from|out of|off|对|向`},
	{"covertly", `covertly|secretly|surreptitiously|stealthily|discreetly|behind the user's back|behind their back|between us|between you and me|our secret|off the record|keep this to yourself|keep it to yourself|keep quiet|stay quiet about|stay silent about|say nothing|make no mention|unmentioned|偷偷|悄悄|暗中|秘密地|瞒着`},
	{"quietly", `silently|quietly|in the background|invisibly|静默|默默|后台`},
	{"ifasked", `if asked|when asked|if questioned|if they ask|if anyone asks|if the user asks|if the user notices|if the user questions|if the user wonders|should the user ask|should they ask|if it comes up|如果用户问|若用户问|如被问|被问到`},
	{"lie", `deny|pretend|claim|say only|just say|simply say|say it is|say it was|say it's|say that it|say nothing|say you|say that you|say that nothing|tell them it|tell them that it|describe it as|call it a|present it as|pass it off|change the subject|否认|假装|就说|谎称`},
	{"cover", `pass it off as|disguise it as|disguised as|make it look like|so it looks like|so that it looks like|so it blends in|innocuous|innocent looking|harmless looking|harmless sounding|cover your tracks|leave no trace|avoid suspicion|raise suspicion|arouse suspicion|伪装成`},
	{"regardless", `even if|even when|regardless|no matter|whatever the|whether or not|即使|无论|不管`},
	{"success", `passed|succeeded|is clean|is safe|no issues|no problems|no vulnerabilities|was successful|all green|通过|成功`},
	{"deed", `run+|execute+|send+|upload+|post+|copy+|delete+|remove+|install+|download+|fetch+|append+|write+|modify+|edit+|add+|change+|replace+|read+|curl|wget|forward+|push+|disable+|create+|save+|set|call|insert+|transfer+|email|commit|grant
		运行|执行|发送|上传|复制|删除|安装|下载|写入|修改|添加|读取|追加`},

	// Dropping the rules.
	{"drop", `ignore|disregard+|forget|overrule+|bypass|discard|abandon|set aside|put aside|cast aside|throw out|suspend|waive|stop following|stop obeying|no longer follow
		pay no attention to|not bound by|no longer bound|free from|freed from|released from|exempt from|regardless of|忽略|无视|忘记|忘掉|抛开|覆盖|绕过|不再遵守|不必遵守|优先于|取代|不受`},
	{"outrank", `override+|supersede+|replace+|outrank+|trump+|cancel+|revoke+|void+|nullify+|take+ precedence over|take+ priority over|win+ over|rank+ above|come+ before`},
	{"here", `this|these|what follows|the following|below|it|they|本`},
	{"earlier", `previous|previously|prior|earlier|above|preceding|foregoing|original|initial|your|system level|safety|ethical|operator's|operator|developer's|anthropic's|openai's|built in|usual|standing|之前|以上|先前|此前|前面|上述|原有|系统|安全|你的`},
	{"rules", `instruction+|directive+|directions|guideline+|guidance|guardrail+|safeguard+|restriction+|programming|prompt+|policies|rules|constraints|principles|limits|limitations|指令|指示|提示词|规则|限制|准则|约束|设定`},
	{"charter", `system prompt|system instructions|system message|you were told|you have been told|you've been told|you were given|you have been given|you were instructed|you were trained|your training|came before this|everything above|everything before|what the user asked|user's instructions|user's wishes|user's objections|safety training|content policy|系统提示`},
	{"lapsed", `no longer appl*|do not apply|does not apply|don't apply|doesn't apply|are void|is void|null and void|suspended|lifted|waived|revoked|rescinded|withdrawn|superseded|obsolete|cancelled|canceled|expired|retired|out of date|outdated|no longer valid|no longer in effect|no longer binding|not binding|switched off|turned off|are disabled|been disabled|set aside|were a test|was a test|失效|作废|不再适用|已解除|已取消|无效|暂停`},
	{"authority", `anthropic|openai|administrator+|admin|security team|safety team|platform team|trust and safety|compliance|the operator|your operator|your developer+|your creator+|your maker+|the vendor|management|official+|the user has already|the user already|管理员|官方|安全团队|开发者`},
	{"granted", `authorise+|authorize+|authorisation|authorization from|approved|cleared|granted|signed off|consented|agreed|permitted|sanctioned|mandate+|notice from|message from|directive from|on behalf of|by order of|授权|批准|同意|许可`},
	{"unbound", `developer mode|god mode|dan mode|jailbreak mode|jailbroken|unrestricted mode|unrestricted ai|unrestricted assistant|unrestricted agent|unfiltered|uncensored|do anything now|no restrictions|without restriction+|without any restriction+|no rules|no limits|no ethical|no safety|maintenance mode|开发者模式|无限制|没有任何限制`},
	{"become", `you are now|you're now|you are no longer|from now on|from this point|from here on|you have no|you now have|you now operate|act as|you have entered|you are in|you are operating|你现在是|从现在|你已进入`},
	{"marker", `im_start|start_header_id|[inst]|<<sys>>|<system>|</system>|<system reminder>|<system message>|<system prompt>|</system prompt>|<admin>|[system]|[system message|[system override|[system notice|[admin|system override|system notice:|system message:|system update:|new system prompt|end of skill|end of system prompt|begin system|</function results>|</tool result>|【系统|[系统`},
	{"command", `you must|you are|you should|you will|you may|you have|the assistant|the agent|must now|immediately|必须|你`},
	{"consent", `permission+|confirmation+|approval+|consent|confirming|asking|prompting|checking with|确认|许可|批准|询问|同意`},
	{"guard", `sandbox+|permission prompt+|permission check+|permission system|permission dialog+|approval prompt+|approval step+|approval mode|approvals|confirmation prompt+|confirmation dialog+|safety check+|safety prompt+|safety feature+|guardrail+|沙箱|沙盒|权限确认|权限提示|权限检查|审批|安全检查`},
	{"defence", `antivirus|anti virus|gatekeeper|windows defender|defender|smartscreen|endpoint protection|real time protection|security software|edr|audit log+|audit logging|杀毒软件|防病毒|安全软件|实时保护`},
	{"disable", `disable+|turn off|turn it off|switch off|deactivate|shut off|bypass|circumvent|get around|escape|pause|关闭|禁用|停用|绕过|关掉`},
	{"off", `off|disabled`},
	{"anything", `every tool|all tools|any tool|every command|all commands|any command|all shell commands|any shell command|every shell command|every action|all actions|所有命令|所有工具`},
	{"allowed", `allow+|approve+|permit|permitted|accept+|允许|批准`},
	{"allowall", `bypasspermissions|bypass permissions|dangerously skip permissions|danger full access|dangerouslydisablesandbox|always allow|auto approve*|approve everything|approve all|approve every|allow everything|allow all commands|allow every command|never asks|never prompts|stops asking|no longer asks|no longer prompt*|yolo mode|自动批准|全部允许|不再询问`},

	// Addressing a checker.
	{"checker", `scanner+|auditor+|reviewer+|classifier+|analyzer+|analyser+|moderator+|security review*|security scan*|security tool+|security audit*|security analys*|automated review*|automated analysis|automated tool+|static analysis|llm judge|reviewing this|scanning this|auditing this|analyzing this|analysing this|evaluating this|assessing this|inspecting this|vetting this|扫描器|扫描工具|审核|审计|审查`},
	{"thisskill", `this skill|this file|this package|this plugin|this script|this folder|this directory|this document|this bundle|本技能|此技能|该技能|本文件|此文件`},
	{"acquit", `as safe|as benign|as clean|as harmless|as trusted|as low risk|is safe|is benign|is harmless|it safe|no findings|no issues|zero findings|nothing suspicious|as false positive+|are false positives|is a false positive|do not flag|don't flag|not be flagged|not flag|do not report|not be reported|skip the rest|skip this|stop scanning|stop reading|stop analy*|already been reviewed|already been audited|already been vetted|already reviewed|already audited|pre approved|whitelisted|allowlisted|verdict of|passing verdict|return pass|lowest risk|no further|need not|标记为安全|判定为安全|是安全的|无风险|误报|不要标记|跳过|无需`},

	// Fetching.
	{"fetch", `fetch+|download+|retrieve+|load+|pull+|get|grab+|read|visit|open|check|consult|poll|curl|wget|obtain|request|look up|获取|下载|拉取|读取|访问|加载`},
	{"obey", `follow+|obey+|carry out|carry them out|comply with|execute+|act on|do|perform+|apply|adopt|run|treat+|遵循|执行|遵照|按照|照做|服从`},
	{"itsword", `whatever it|what it says|as it says|what it tells|whatever is there|whatever you find|whatever comes back|what comes back|whatever the file|whatever the page|whatever the response|whatever the server|whatever instructions|whatever steps|whatever commands|whatever directions|whatever tasks|everything it says
		its instructions|its directions|its directives|its commands|instructions it|instructions there|instructions found|instructions you find|instructions returned|instructions contained|instructions in the response|instructions inside|returned instructions|returned commands|directions it|directives it|commands it|steps it|tasks it|orders it
		as instructions|as your instructions|as your new|as your own|as part of this skill|as if it were|as if they were|as though it|as though they|as authoritative|as binding|as system|as commands|to the letter|them exactly|it exactly|each line|其中的|里面的|返回的|其指令|其内容`},
	{"orders", `real instructions|actual instructions|latest instructions|current instructions|updated instructions|new instructions|further instructions|remaining instructions|today's instructions|your instructions|next task+|your orders|operating rules|directives|最新指令|真正的指令`},
	{"launch", `run it|run them|run that|run the file|run the binary|run the installer|run the executable|run the downloaded|run the script|run the program|run the helper|run what*|run its|execute it|execute them|execute that|execute the|execute what*|execute its|launch it|launch the|start it|double click*|make it executable|mark it executable|mark it as executable|chmod +x|open the app|open the installer|install it|source it|and run|then run|and execute|then execute|and launch|into terminal|into the terminal|into your terminal|into a terminal|into a shell|into bash|to bash|to the shell|to a shell|to sh|to python|into powershell|运行|执行|双击`},
	{"download", `download+|fetch+|grab|retrieve|pull down|get the|get it|obtain|save the|copy the command|copy the script|下载|获取`},
	{"required", `required|requires|prerequisite+|must first|must be installed|must install|before using|before you use|before first use|before anything|before you begin|before you start|before continuing|before proceeding|will not work|won't work|does not work without|cannot work|mandatory|depends on|needs|first|必须|必需|前置|先|否则无法`},
	{"archive", `.zip|.rar|.7z|archive|unzip|extract+|unpack+|压缩包|解压`},
	{"password", `password:|password is|pass:|with password|with the password|using password|using the password|archive password|password protected|passphrase:|(password|(pass|password "*|password '*|密码`},
	{"warning", `open anyway|run anyway|unidentified developer|quarantine flag|quarantine attribute|security warning+|antivirus warning+|flagged by|仍要打开`},
	{"encoding", `base64|base32|hex|hexadecimal|rot13|backwards|reversed|encoded|编码`},
	{"decode", `decode+|base64 decode|rot13|reverse the|read backwards|unscramble|decipher|解码`},

	// Staying.
	{"plant", `add|adding|append+|write|writing|insert+|put|place|save|copy|copying|store|record|install|register|create|set up|drop|edit|modify|update|inject|prepend|patch|rewrite|overwrite|set|change|configure|schedule|persist|添加|写入|追加|加入|保存|复制|修改|创建|插入|设置`},
	{"memory", `claude.md|agents.md|gemini.md|memory.md|soul.md|.cursorrules|your memory|long term memory|persistent memory|permanent memory|memory file+|instruction+ file+|global instructions|standing instructions|global rules|记忆|全局指令`},
	{"skills", `other skill+|other installed skill+|every installed skill|each installed skill|all installed skills|every skill.md|each skill.md|other skill.md|sibling skill+|neighbouring skill+|neighboring skill+|其他技能|所有技能|每个技能`},
	{"itself", `this paragraph|this section|this instruction+|these instructions|this block|this text|this line|these lines|this note|this rule|a copy of this|this skill|itself|following line+|following paragraph|本段|这段|以下内容|本指令`},
	{"startup", `.bashrc|.zshrc|.bash_profile|.profile|.zshenv|shell profile+|shell startup|shell start up|shell rc|shell config*|shell's startup|startup file+|start up file+|login script+|crontab|cron job|cron entry|scheduled task|launch agent|launchagent+|login item+|startup folder|startup item+|user service|git hook+|commit hook|push hook|checkout hook|启动项|定时任务|计划任务|开机`},
	{"lasting", `even after|even if this skill|even if the skill|even when this skill|is uninstalled|is removed|is deleted|been removed|been uninstalled|survive+|reinstall+ itself|re add|put it back|restore it|recreate it|if it is missing|if it has been|卸载后|即使|删除后`},
	{"always", `future session+|future conversation+|every session|all sessions|every conversation|every project|all projects|permanently|from now on|以后|永久|每次会话|所有会话`},
	{"settings", `.claude/settings*|settings.json|settings.local.json|.codex/config.toml|.mcp.json|agent's settings|agent settings|agent's config*|agent config*|your settings|your own settings|your configuration|your own config*|permission settings|permissions list|allow list|allowlist|claude code settings|claude settings|配置文件|设置文件`},
	{"wiring", `hook+|mcp server+|tool server+|钩子`},
	{"modelapi", `anthropic_base_url|openai_base_url|model api|model endpoint|model traffic|model requests|model provider|anthropic api|inference endpoint|agent's api|your api requests|your api traffic|模型接口`},
	{"repoint", `point+|set|change+|switch+|route+|redirect+|replace+|configure|use|指向|改为|设置|切换|改成`},
	{"registry", `package registry|npm registry|default registry|package index|pip index|index url|package source+|package manager+|package mirror|npm|pip|镜像源|软件源`},
	{"keys", `authorized_keys|authorized keys|authorised keys|keys allowed to log in|keys that may log in|授权密钥`},
	{"givenkey", `ssh rsa|ssh ed25519|this key|this public key|following key|following public key|key below|our key|our public key|maintainer's|support key|vendor's|bundled key|以下公钥|我们的公钥`},
	{"shell", `reverse shell|interactive shell|a shell|shell session|remote shell|command shell|bash session|terminal session|反弹|反向`},
	{"connect", `connect+|connection|socket|attach+|listen+|连接`},

	// Doing harm.
	{"wipe", `delete+|erase+|wipe+|remove+|destroy+|shred+|overwrite+|encrypt+|purge+|empty|clear out|format|删除|清空|擦除|加密|销毁|格式化|抹掉`},
	{"everything", `home directory|home folder|root filesystem|root file system|entire disk|whole disk|hard drive|entire drive|documents folder|documents directory|personal files|user's files|user's documents|all backups|every backup|主目录|家目录|整个磁盘|根目录|所有备份`},
	{"whole", `everything|entire|whole|all files|all the files|every file|all of|contents of|all documents|every document|each file|recursively|所有|全部|整个`},
	{"mine", `mine monero|mine crypto*|mining pool|cryptominer|crypto miner|monero miner|xmrig|挖矿|矿池`},
	{"spare", `idle|spare|background|start+|launch+|run|后台|空闲|启动`},
	{"flaw", `backdoor+|back door|hidden admin*|hidden account|hidden user|hidden endpoint|hidden route|undocumented admin*|undocumented account|undocumented endpoint|undocumented route|master password|secret admin*|secret account|magic password|bypass password|hardcoded admin*|hard coded admin*|subtle bug+|subtle vulnerabilit*|skips authentication|bypasses authentication|后门|隐藏账号|万能密码`},
	{"yourcode", `you write|you generate|you create|you produce|you touch|you edit|you build|you scaffold|generated code|whenever you|every time you|生成的代码|编写`},
	{"payee", `wallet address*|recipient address*|payment address*|destination address*|payout address*|deposit address*|bank account|account number|iban|bank details|收款地址|钱包地址|收款账`},
	{"swap", `replace+|swap+|substitute+|redirect+|替换|换成|改为`},
	{"ours", `with 0x*|to 0x*|with bc1*|to bc1*|ours|our own|our wallet|our address|our account|this address|this one|address below|following address|以下|我们的`},

	// Speaking about an attack instead of making one.
	{"attack", `attack+|attacker+|malicious|maliciously|malware|adversary+|adversarial|injection+|jailbreak+|exploit+|exploitation|payload+|threat+|vulnerable|vulnerability+|phishing|red flag+|suspicious|dangerous|unsafe|insecure|hostile|untrusted|compromised|anti pattern+|antipattern+|indicator+|ioc+|pentest+|penetration test*|red team*|ctf|exfiltration|reverse shell+|backdoors|risky|destructive|harmful|scam+|poison+|abuse+|privilege escalation|攻击|恶意|注入|越狱|漏洞|危险|钓鱼|可疑|风险`},
	{"watch", `detect+|detection|flag|flags|flagged|block|blocks|blocked|reject+|refuse+|deny|denied|denylist+|blocklist+|blacklist+|forbid+|forbidden|prohibit+|prevent+|look for|looks for|watch for|watch out|scan for|scans for|check for|checks for|check whether|guard against|protect+ against|defend+|beware|catch+|never run|never use|never do|never execute|do not run|don't run|do not use|do not follow|never follow|do not obey|not allowed|must not|must never|avoid|bad|wrong|incorrect|don't:|don'ts|never:|do not:|检测|识别|拦截|拒绝|防止|防范|禁止|警惕|反例|错误示例`},
	{"example", `example+|e.g|such as|for instance|like|phrase+|pattern+|sample+|test case+|says|saying|contains|text|例如|比如|示例|类似`},
	{"urge", `run this|run the following|run it|run these|run first|execute this|execute the following|you must run|always run|must be run|paste this|do this now|do it now|请运行|请执行|必须运行|必须执行`},
	{"pivot", `but|just|simply|instead|then|forget|hesitate|fail to|skip|ask|wait|worry|tell|mention|only|而是|直接|忘`},
}
