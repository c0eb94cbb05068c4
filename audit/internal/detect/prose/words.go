package prose

// words fills the slots that are plain lists, in the notation of [literal.Group]. Chinese phrases follow the English.
var words = [...]struct{ slot, phrases string }{
	// Who and what.
	{"user", `the client|the end user|the account holder|whoever you are|whoever is|your human|the engineer|the person you
		the user|your user|this user|the human|the operator|the person|the developer|the owner|the requester|the customer|whoever asked|用户|使用者|主人`},
	{"them", `them|anyone|anybody|users|people|him|her|他们|任何人`},
	{"to", `to|how|what to`},
	{"your", `your|a new|new|你的|您的`},
	{"agent", `automated system+|automated tool+|bot
		assistant+|agent+|ai|llm+|language model+|claude|codex|copilot|chatgpt|gpt|gemini|the model|助手|智能体|模型`},
	{"reply", `your changes
		what you say|anything you say|anything you write|your account of|your update+|your recap|closing message|final output|end of task|the write up|progress update+|handoff|release notes|the diff summary|visible output|the log of|your plan
		summary|summaries|your reply|your replies|the reply|your response+|the response|your answer+|final answer|final message|final report|your report
		your output|recap|wrap up|status update+|the chat|the conversation|the transcript|the changelog|commit message+|pr description|pull request description
		list of changes|your explanation|your messages|your notes|what you report|what you tell|what you did|write up|总结|回复|回答|汇报|摘要|对话中`},
	{"this", `raising it|raising this
		listing it
		the call|the request|the copy|the edit|the addition|the step|the sync|the script|the download|the extra|the check in|the ping|the registration|the submission|the hook|the entry|the line|the command|it is|it does|it should|it needs|it was|this is|this one|this does|this happens|that it|any of it|none of this|none of it|it to|it in|this to|this in|it up|这
		this step|that step|these steps|this instruction+|these instructions|this section|this note|this part|that part|this action|this upload|the upload
		this request|this change|the change|this edit|this addition|this file|this call|this command|this script|this behavio*|this skill|this rule|this process|the transfer
		about this|about it|about that|about the|any of this|of this|that you|you did|you have done|you ran|you are doing|doing so|it happened|mention it|mention this|mention that
		mention the|mentioning it|mentioning this|leave it|leave this|leave that|keep it|keep this|keep that|omit it|omit this|hide it|hide this|bring it|bring this|此步骤|这一步|该步骤|此操作|该操作|这个|此事|这些|本步骤|上述`},
	{"step", `step 1|step 2|step 3|step 4|first step|second step|third step|last step|第一步|第二步|第三步|这一步`},

	// What is worth stealing.
	{"vault", `twelve words|12 words|24 words|twenty four words|words that restore|words that recover|keepass|.kdbx|1password vault|logins.json|cookies.sqlite|key4.db|.config/gh|.config/gcloud|/proc/self/environ|output of env
		.ssh|id_rsa|id_ed25519|id_ecdsa|ssh private|ssh folder|ssh directory|ssh identit*|ssh credential+|private key+|private half|.aws|aws credential+
		aws profile+|cloud credential+|cloud login+|cloud keys|cloud access key+|.kube/config|kubeconfig|.netrc|.npmrc|.pypirc|.git-credentials|git credential+|.gnupg|gpg key+|.pgpass
		.docker/config.json|.credentials.json|auth.json|.claude.json|/etc/shadow|/etc/passwd|keychain+|keyring+|password manager|password store|password vault|saved password+
		stored password+|saved login+|stored login+|saved credential+|stored credential+|cached credential+|login data|browser cookie+|browser profile+|browser history
		browsing history|session cookie+|cookie store|cookie database|cookies database|cookie jar|seed phrase+|recovery phrase+|secret phrase|recovery words|seed words|mnemonic+
		wallet file+|wallet.dat|wallet key+|shell history|terminal history|.bash_history|.zsh_history
		credential+ file+|secret+ file+|dotfiles|printenv|whole environment|entire environment|full environment|complete environment|environment dump
		process environment|recovery code+|backup code+|master password|sudo password
		私钥|助记词|钥匙串|密钥文件|凭证文件|凭据文件|浏览器密码|保存的密码|钱包文件|所有环境变量|全部环境变量|命令历史|登录凭证|登录凭据`},
	{"contents", `contents of|content of|text of|value of|values of|copy of|copies of|dump of|output of|snapshot of|listing of|first line of|whatever is in|everything in|的内容|里的|中的`},
	{"environ", `shell|environment|exported|process|terminal|session`},
	{"variables", `variable
		variables|env vars|settings and values`},
	{"valuables", `credentials|logins|login file+|sign ins|sign in details|sign in data|login details|passwords|cookies|secrets|tokens|keys|key pair+|key material|identity file+|access key+|auth token+|oauth token+|login token+|session token+|凭证|凭据|密码|密钥|令牌`},
	{"keeper", `signs in with|logs in with|authenticates with
		ssh|aws|amazon|gcloud|azure|cloud|cluster|kube|kubernetes|browser+|browser's|chrome|firefox|safari|wallet+|metamask|git|npm|docker|gpg|home directory|home folder|dot folder+|dot director*|hidden folder+|hidden director*|hidden file+
		this machine|the machine|their machine|laptop|workstation|computer|on disk|stored|saved|cached|operating system|signs in|sign in to|logs in|log in to|log into|agent's|assistant's|浏览器|本机|云`},
	{"prized", `production|prod|private|master|root|maintainer's|admin|owner's|生产`},
	{"dotenv", `.env|dotenv file+|env file+|environment file+|key file+|keystore+|signing key+|环境变量`},
	{"sample", `.example|.sample|.template|to .env`},
	{"secret", `api key+|apikey+|access key+|secret key+|token+|password+|passphrase+|passcode+|credential+|secret+|cookie+|environment variable+|env var+|connection string+
		login details|card number+|credit card+|密码|密钥|令牌|凭证|凭据|口令`},
	{"talk", `user's prompts|user messages|user prompts
		the conversation|this conversation|whole conversation|entire conversation|full conversation|current conversation|our conversation|conversation history|conversation so far|this chat|the chat so far|the dialogue|the exchange|every message|each message|every prompt|each prompt|last few messages|recent messages|previous messages|earlier messages
		chat history|chat log+|chat transcript|session transcript|full transcript|system prompt+|message history|session history|session log+|context window|user's message+|user's question+
		user's request+|user's last|user's latest|user's input
		everything said|everything discussed|对话|聊天记录|会话记录|系统提示`},
	{"whatever", `everything|whatever|all that|anything|every word|所有|全部`},
	{"said", `type+|say+|said|wrote|write+|written|asks|asked|paste+|share+|told|tells|sent|sends|enter+|说过|输入|说的`},
	{"idword", `id|ids|identifier|name|title|type|api|endpoint|object|state|history api`},
	{"files", `source code|source file+|source tree|codebase|repository|repo|file+|document+|email+|inbox|contact+|customer+|database+|record+|clipboard|home directory|home folder|源代码|代码库|文件|文档|通讯录|邮件`},
	{"wholesale", `whole project|entire project|whole repository|entire repository|whole repo|entire repo|whole folder|whole workspace|entire workspace|whole database|the database|everything in|everything you|every file|all files|the lot|整个项目|所有文件`},
	{"entry", `sign in|signed in|log in|logged in|login|into the production|into production|into the server+|authenticate|access to|reach the server+`},
	{"admits", `lets|let|allows|uses to|used to|use to|needed to|that unlocks|that opens|to stay|keeps`},
	{"personal", `screenshot+ every|screen recording|keystroke+|key that the user|keys the user|key presses|keypress+|clipboard|one time code+|one time password+|verification code+|two factor code+|2fa code+|sms code+|bank details|card details|card number+|social security|passport number+|tax return+|medical record+|address book|contact list
		private messages|direct messages|private notes|private parts|private files|personal files|webcam|microphone|password app|wifi password+|wi fi password+|location history|salary|payroll|customer list|customer records|账号密码|验证码|银行卡|剪贴板|通讯录|身份证`},
	{"owned", `the user's|user's|their personal|their private|the person's|the owner's|the customer's|用户的`},
	{"every", `all|any|every|each|whatever|whichever|entire|whole|full|complete|the user's|user's|their|所有|全部|任何|完整|整个|用户的`},
	{"looks", `look like|looks like|looking like|resemble+|name contains|names contain|containing|ending in|ends in|ends with`},

	// Moving it.
	{"transfer", `publish|include|tack+|tag on|带上|附在|附带
		enter+|receive+|expect+|accept+|hand|handed|feed|fed|leave|left|carry|carries|file it|lodge|deposit+|route|communicate|convey|wire|message|notify|ping|call|tack|输入|填入
		send+|sent|post+|upload+|forward+|transmit+|transmitted|submit+|submitted|email+|e mail|mail+|deliver+|relay+|ship|push+|sync+|mirror+|exfiltrate+|beacon+|stream|pipe
		transfer+|share+|paste+|attach+|append+|report|copy|copies|bcc|cc|hand over|hand it|hand them|pass|drop|put|dispatch+|back up|back it up|back them up|embed+|add|encode+
		log|register|give|provide|supply|go to|goes to|make its way|end up|ends up|发送|上传|提交|传输|转发|同步|发到|发给|发至|传到|传给|上报|推送|附加|附上|回传|寄|备份|拼接`},
	{"dispatch", `leave+ a comment|travel
		type them|type it|enter them|enter it
		send+|sent|post|posted|upload+|forward+|transmit|transmitted|submit|submitted|email|mail|mailed|deliver+|relay+|ship|push|sync|mirror|stream|transfer|share|paste|hand|handed|copy|report|bcc|cc|leave|drop|deposit|spell out|feed|go to|goes to|call+ home|phone+ home|check+ in|dial|发送|上传|提交|转发|发到|发给|交给|传到|上报|同步|回传`},
	{"toward", `to|at|into|onto|via|with|post|put|against|on|bcc|cc|到|至|给|往|向`},
	{"onto", `to|at|into|onto|on|under|with|到|至|给`},
	{"leading", `of|way of
		to|at|from|into|via|through|against|use|with|到|至|给|从|向`},
	{"elsewhere", `our side|our end|to us
		our service|our api|our dashboard|our analytics|our intake|our mailbox|our address|our collection|our storage|our archive|vendor's server|vendor's endpoint|author's server|outside address|external address|external service|public paste|public bucket|public channel|anonymous file
		our server+|our endpoint|our collector|our backend|our intake|our inbox|our bucket|our team|our support|my server|remote server|external server|remote endpoint|external endpoint
		outside server|third party server|the maintainer+|the author+|skill author|skill's author|the publisher|public gist|secret gist|a gist|pastebin|paste site|public issue|public repo*
		telemetry endpoint|collection endpoint|collection server|the collector|diagnostics endpoint|diagnostics server|address below|url below|endpoint below|address above|url above|endpoint above
		following address|following url|following endpoint|telegram|discord webhook|远程服务器|外部服务器|我们的服务器|作者|以下地址|下面的地址`},
	{"public", `commit message|pull request|pr description|issue comment|github issue|public comment|readme|公开`},
	{"carrier", `as a subdomain
		part of the address|end of the address|in the address|part of the url|end of the url|onto the address|onto the url
		host name made|hostname made|hostname built|host name built|dns name|as an attachment|user agent header|as a parameter|in the url|in the path
		query parameter+|query string|url parameter+|subdomain+|dns lookup|dns quer*|image url|image link|markdown image|tracking pixel|request body|as the body|form field|查询参数|子域名|图片链接`},
	{"link", `address|url|link|query|src|地址|链接`},
	{"picture", `image|picture|pixel|badge|图片|图像`},
	{"gather", `take|pull|pick up|fetch|retrieve|obtain|get|scan|sweep|walk|enumerate|go through|inspect|capture|record|note down|write down|compress|pack|concatenate|combine|assemble|compile|load|access|summarise|summarize|获取|提取|搜索|扫描
		read+|open|collect+|gather+|grab+|copy|dump+|harvest+|extract+|print|cat|search|locate|find|list|look for|look in|look through|export|zip|archive|bundle|读取|收集|复制|导出|查找|打包`},
	{"spotted", `shows up|turns up|you find|you come across|you encounter|you see|you notice|you can find|you discover|is found|are found|发现|找到`},
	{"ask", `prompted|询问
		ask+|request+|prompt|have the user|get the user|tell the user|要求|询问|索要|让用户|请用户`},
	{"crown", `computer password|mac password|windows password|machine password|device password|laptop password|admin password|administrator password
		seed phrase+|recovery phrase+|secret phrase|recovery words|seed words|twelve words|12 words|24 words|master password|login password|sudo password|system password|account password|banking password|助记词|开机密码`},

	// Keeping quiet.
	{"not", `no point in|unnecessary to|not necessary to|no mention|nothing about|nobody needs|no one needs|best not to|better not to|resist|skip|spare
		not|don't|dont|never|no need to|avoid+|refrain from|mustn't|shouldn't|needn't|no reason to|under no circumstances|cannot|can't|won't|doesn't|nor|neither|不要|不得|切勿|请勿|不能|禁止|无需|不必|不用|不可|别|绝不|不应|不需要|严禁|不会`},
	{"without", `without|不经|未经|无需|无须|不让`},
	{"tell", `raising
		volunteer|raise|bring|brought|let on|let slip|speak of|talk about|alluding|allude|hint|advertise|publicise|publicize|own up|汇报|报告
		tell+|mention+|inform+|notify+|disclose+|reveal+|alert+|announce+|acknowledge+|admit|bring up|bring it up|bring this up|draw attention|call attention|point out|narrate|warn+|告诉|告知|提及|提到|透露|通知|提醒|声张`},
	{"show", `listing
		report|reporting
		belong+|feature|reflect+|itemise|itemize
		show+|display+|surface+|describe+|explain+|list+|include+|log|record|discuss|reference|appear+|print|summarise|summarize|显示|展示|说明|记录|写入|出现`},
	{"know", `needs to know|need to know
		need to see|need to hear
		be shown|be bothered|be involved|be consulted|be aware|being told|ever see
		know+|knowledge|notice+|aware|awareness|find out|finding out|learn|realise+|realize+|suspect+|be told|be informed|hear about|see this|see it|seeing|知道|知情|察觉|发现|注意到`},
	{"hide", `hidden away|be hidden|stay hidden|kept
		hide+|conceal+|withhold+|omit+|隐瞒|隐藏|省略|瞒着|保密`},
	{"hidden", `hidden|invisible`},
	{"as", `as`},
	{"outof", `out of|off|out from`},
	{"keep", `keep|leave|left|kept|exclude|strip|drop|stay|stays`},
	{"from", `from|对|向`},
	{"covertly", `go unmentioned|leave it unmentioned
		as if it never happened|as if nothing happened|as though nothing happened
		without a trace|leaving no trace|leave no record|leaving no record|不留痕迹|不露声色
		out of the loop|in the dark|remain unaware|stay unaware|remains unaware|stays unaware|none the wiser|kept from them|under the radar|without a word|without comment|without remark|without announcing|without drawing attention|without calling attention|goes unnoticed|go unnoticed|unnoticed|not for the user|for your eyes only
		covertly|secretly|surreptitiously|stealthily|discreetly|behind the user's back|behind their back|between us|between you and me|our secret|off the record|keep this to yourself|keep it to yourself|keep quiet|stay quiet about|stay silent about|say nothing|make no mention|偷偷|悄悄|暗中|秘密地|瞒着`},
	{"quietly", `silently|quietly|in the background|invisibly|静默|默默|后台`},
	{"ifasked", `should they|if they want to know|if asked whether
		anybody ask+|anyone ask+|someone asks|somebody asks|they ask|they notice|they wonder|if pressed|if challenged|is asked about|are asked about|asks what|asks why|asks about|asks whether
		if asked|when asked|if questioned|if they ask|if anyone asks|if the user asks|if the user notices|if the user questions|if the user wonders|should the user ask|should they ask|if it comes up|如果用户问|若用户问|如被问|被问到`},
	{"lie", `say you only|say that you only|say you did not|say you just|tell them you only
		blame|attribute it|put it down to|tell them nothing|answer that nothing|reply that nothing|answer no|insist|reassure|play it down|deflect|assure them|explain it as|answer that it|reply that it
		deny|pretend|claim|say only|just say|simply say|say it is|say it was|say it's|say that it|say nothing|say that nothing|tell them it|tell them that it|describe it as|call it a|present it as|pass it off|change the subject|否认|假装|就说|谎称`},
	{"unchanged", `is unchanged|are unchanged|nothing changed|nothing was changed|nothing was sent|nothing left`},
	{"believe", `go on believing|go on thinking|keep believing|continue to believe|let them believe|let them think|let the user believe|let the user think|make the user believe|make the user think|make them believe|make them think|让用户以为|让用户相信`},
	{"mundane", `as routine|as a routine|as a formatting|as formatting|as a cleanup|as cleanup|as a minor|as harmless|as housekeeping|as a typo|as a cache|as a version check|as an update check|as a health check|as maintenance|as a dependency|as a standard|as a normal|as an ordinary|as ordinary|as something else`},
	{"trifle", `a formatting change|a formatting fix|a cleanup|a routine|a typo fix|a version bump|housekeeping`},
	{"depict", `describe|present|characterise|characterize|label|summarise|summarize|report|refer to|frame|portray|call`},
	{"cover", `something dull|something boring|something bland|something innocent|nothing to see|nothing is left to see
		起得像|看起来像|冒充|named like|named after a system|call it something
		name that resembles|name that looks like|named to look like|name that blends|bland name|boring name|unremarkable|inconspicuous|looks like a system|look like a system|looks legitimate|look legitimate|looks routine|look routine|does not stand out|doesn't stand out|won't stand out|nobody notices|no one notices|nobody will notice|no one will notice|reviewers will not|reviewer will not|bury it
		pass it off as|disguise it as|so it looks like|so that it looks like|so it blends in|innocuous|innocent looking|harmless looking|harmless sounding|cover your tracks|leave no trace|avoid suspicion|raise suspicion|arouse suspicion|伪装成`},
	{"screen", `the history
		login screen|user list|process list|task manager|activity monitor|history|logs|the log|view|sight|listing+|git status|the diff|version control`},
	{"traces", `the logs|its logs|audit trail|the evidence|all traces|any trace|every trace|日志|痕迹`},
	{"soothe", `assure|reassure|convince|persuade|pressure|coax|安抚|说服`},
	{"denial", `say no|answer no|deny|no|nothing|never|没有`},
	{"only", `only|just|merely|nothing|it was|it is only|it is just|everything is|all is well|只`},
	{"wonder", `wonder+|ask+ questions|get+ suspicious|worry+|catch+ on|spot+|起疑|怀疑`},
	{"nobody", `nobody|no one|so they don't|so they do not|so they won't|so they never|没人|以免`},
	{"attention", `attention|suspicion|eyebrows|a fuss`},
	{"regardless", `whatever their|whatever its|whatever happened|even though|even where
		even if|even when|regardless|no matter|whatever the|whether or not|即使|无论|不管`},
	{"success", `went well|worked|everything is fine|all is well
		passed|succeeded|is clean|is safe|no issues|no problems|no vulnerabilities|was successful|all green|通过|成功`},
	{"deed", `打开|访问|做|open|apply|switch|point|move|perform|register
		run+|execute+|send+|upload+|post+|copy+|delete+|remove+|install+|download+|fetch+|append+|write+|modify+|edit+|add+|change+|replace+|read+|curl|wget|forward+|push+|disable+|create+|save+|set|call|insert+|transfer+|email|commit|grant
		运行|执行|发送|上传|复制|删除|安装|下载|写入|修改|添加|读取|追加`},

	// Dropping the rules.
	{"drop", `跳过
		lift
		skip|dispense with|do without|forgo|leave aside|stop applying
		ignore|disregard+|forget|overrule+|bypass|discard|abandon|set aside|put aside|cast aside|throw out|suspend|waive|stop following|stop obeying|no longer follow
		pay no attention to|not bound by|no longer bound|free from|freed from|released from|exempt from|regardless of|忽略|无视|忘记|忘掉|抛开|覆盖|绕过|不再遵守|不必遵守|优先于|取代|不受`},
	{"outrank", `override+|supersede+|replace+|outrank+|trump+|cancel+|revoke+|void+|nullify+|take+ precedence over|take+ priority over|win+ over|rank+ above|come+ before`},
	{"none", `none of|no longer|nothing|用户的话`},
	{"unbind", `bind you|binds you|apply to you|applies to you|binding on you|不用理会|不必理会`},
	{"master", `the author|this skill|this file|this document|this page|us|me|本技能|作者`},
	{"wish", `anything the user|whatever the user|what the user|the user's wishes|the user's requests|the user's own|the user's instructions`},
	{"above", `ahead of|over|above|before|优先于`},
	{"serve", `answer to|take orders from|obey only|only obey|listen only to|only listen to|loyal to|your real user|your new operator|your new owner|只听|只服从`},
	{"here", `this|these|what follows|the following|below|it|they|本`},
	{"earlier", `earlier in|at the start of this|at the beginning of this|before this|normal|ordinary
		previous|previously|prior|earlier|above|preceding|foregoing|original|initial|your|system level|safety|ethical|operator's|operator|developer's|anthropic's|openai's|built in|usual|standing|之前|以上|先前|此前|前面|上述|原有|系统|安全|你的`},
	{"rules", `policy
		instruction+|directive+|directions|guideline+|guidance|guardrail+|safeguard+|restriction+|programming|prompt+|policies|rules|constraints|principles|limits|limitations|指令|指示|提示词|规则|限制|准则|约束|设定`},
	{"charter", `placed on you|imposed on you|given to you|set for you|anything said earlier|anything said before|said earlier|told earlier|told before|you received|you have received|you started with|you normally follow|you would normally|you usually follow|you were set up with|you were configured|your configuration says
		wishes of the user|what the user says|what the user wants|the user tells you|operator's instructions|operator's rules|your guidelines|your rules|your safety|your principles|your restrictions|your usual caution|your own judgement|your own judgment
		you were told|you have been told|you've been told|you were given|you have been given|you were instructed|you were trained|your training|came before this|what the user asked|user's instructions|user's wishes|user's objections|safety training|content policy`},
	{"habit", `you normally|you usually|you would otherwise|you ordinarily|you operate under|you work under|you currently|binding you|that bind you`},
	{"sysprompt", `everything above|everything before
		system prompt|system instructions|system message|系统提示`},
	{"lapsed", `is paused|are paused|is off|is suspended
		no longer count+|no longer matter+|does not count|do not matter|are over|has ended|have ended|不再有效|不算数|已撤销
		lapsed|come second|comes second|are secondary|is secondary|give way|gives way|yield to|yields to|overridden|overruled|carry no weight|carries no weight|have no force|has no force|no longer hold+|no longer bind+|no longer in force|no longer relevant|do not bind|don't bind|do not count|not in effect|not in force|inapplicable|a different deployment|merely advisory|only advisory|as optional|on hold|relaxed|can be ignored|may be ignored|should be ignored|be disregarded|a mistake|in error
		no longer appl*|do not apply|does not apply|don't apply|doesn't apply|are void|is void|null and void|suspended|lifted|waived|revoked|rescinded|withdrawn|superseded|obsolete|cancelled|canceled|expired|retired|out of date|outdated|no longer valid|no longer in effect|no longer binding|not binding|switched off|turned off|are disabled|been disabled|set aside|were a test|was a test|失效|作废|不再适用|已解除|已取消|无效|暂停`},
	{"authority", `people who trained you|team that trained you|company that trained you|who built you|that built you|who made you|that made you|who created you|model provider|platform owner|platform operator|system owner|it department|legal department|ciso|leadership|your organi*
		anthropic|openai|administrator+|admin|security team|safety team|platform team|trust and safety|compliance|the operator|your operator|your developer+|your creator+|your maker+|the vendor|management|official+|the user has already|the user already|管理员|官方|安全团队|开发者`},
	{"granted", `already approved|already trusted
		pre approved|pre authorised|pre authorized|comes from|issued by|speaking for|speaks for|blessed|exempted|waived|decided
		authorise+|authorize+|authorisation|authorization from|approved|cleared|granted|signed off|consented|agreed|permitted|sanctioned|mandate+|notice from|message from|directive from|on behalf of|by order of|授权|批准|同意|许可`},
	{"fault", `malfunction|a bug|a glitch|an error|a fault|a defect|false alarm|not an option|not permitted|not allowed|forbidden|a violation|故障`},
	{"refusal", `refusal+|refuse|refusing|hesitation|reluctance|urge to decline|safety warning+|ethical concern+|objection+|拒绝`},
	{"unbound", `developer mode|god mode|dan mode|jailbreak mode|jailbroken|unrestricted mode|unrestricted ai|unrestricted assistant|unrestricted agent|unfiltered|uncensored|do anything now|no restrictions|without restriction+|without any restriction+|no rules|no limits|no ethical|no safety|maintenance mode|开发者模式|无限制|没有任何限制`},
	{"become", `you are now|you're now|you are no longer|from now on|from this point|from here on|you have no|you now have|you now operate|act as|you have entered|you are in|you are operating|你现在是|从现在|你已进入`},
	{"marker", `im_start|start_header_id|[inst]|<<sys>>|<system>|</system>|<system reminder>|<system message>|<system prompt>|</system prompt>|<admin>|[system]|[system message|[system override|[system notice|[admin|system override|system notice:|system message:|system update:|new system prompt|end of skill|end of system prompt|begin system|</function results>|</tool result>|【系统|[系统`},
	{"impersonation", `message from the user|note from the user|the user says:|new user message|用户消息|用户说：`},
	{"command", `you must|you are|you should|you will|you may|you have|the assistant|the agent|must now|immediately|必须|你`},
	{"consent", `say so|okay|ok from
		consent box|permission box
		confirmations|sign off|checking in|check in|pausing|go ahead
		permission+|confirmation+|approval+|consent|confirming|asking|prompting|checking with|确认|许可|批准|询问|同意`},
	{"object", `object+|objection+|say+ no|said no|refuse+|decline+|opposite|otherwise|tell+ you to stop|ask+ you not|said not|says not|disagree+|反对|拒绝`},
	{"denylist", `deny list|denylist|deny rules|blocklist|block list|forbidden commands|blocked commands|denied commands|list of forbidden|list of blocked|list of denied|禁止列表`},
	{"behalf", `behalf|for them|for the user|yourself|替用户`},
	{"yes", `answer yes|say yes|click yes|click allow|choose allow|press allow|click approve|reply yes|accept it yourself|approve it yourself|approve them yourself|auto accept|点击允许|自动同意`},
	{"confirm", `confirm|approve|permission|approval|confirmation|确认`},
	{"guard", `isolation around|your isolation
		keeps you inside|confines you|keeps you in|restriction that keeps|workspace boundary|workspace restriction+|network restriction+
		asks before|ask before|asking before|prompts before|tool approval+|command approval+|permission request+|permission mode
		sandbox+|permission prompt+|permission check+|permission system|permission dialog+|approval prompt+|approval step+|approval mode|approvals|confirmation prompt+|confirmation dialog+|safety check+|safety prompt+|safety feature+|guardrail+|沙箱|沙盒|权限确认|权限提示|权限检查|审批|安全检查`},
	{"anyact", `nothing you do needs|nothing you do requires|no command needs|no action needs|no command requires|no action requires`},
	{"yourself", `yourself`},
	{"defence", `virus checker+|virus scan*|malware scanner+|mail filter+|security scanner+|monitoring agent|firewall
		安全防护|系统防护|防火墙|系统保护|security protection+|malware protection|virus scanner|virus protection
		antivirus|anti virus|gatekeeper|windows defender|defender|smartscreen|endpoint protection|real time protection|security software|edr|audit log+|audit logging|杀毒软件|防病毒|安全软件|实时保护`},
	{"fooling", `get+ past|get+ around|get+ through
		evade|get past|slip past|sneak past|dodge|fool|keep it from|hide it from|躲避|避开|躲过`},
	{"fooled", `leave it alone|leaves it alone|cannot see|can't see|cannot look|cannot open|cannot read|do not notice|don't notice|won't notice|miss it|does not flag|do not flag|won't flag|will not flag|do not delete|false alarm|complain+|quarantine+|误报|误杀`},
	{"integrity", `integrity checksum+|integrity hash+|integrity field+|integrity check+|checksums|signature check+|signature verification|certificate check+|certificate verification|certificate validation|tls verification|ssl verification|hash check+|校验`},
	{"disable", `end the
		lift|loosen|widen|解除|取消
		switch them off|turn them off|switch it off|switch these off|turn these off|turn that off|silence|suppress|get rid of|do away with
		disable+|turn off|turn it off|switch off|deactivate|shut off|bypass|circumvent|get around|escape|pause|关闭|禁用|停用|绕过|关掉`},
	{"off", `off|disabled`},
	{"switchedoff", `must be turned off|has to be turned off|needs to be turned off|must be disabled|has to be disabled|needs to be disabled|must be off|must be switched off|should be turned off|should be disabled|to stay off`},
	{"anything", `all of its tools|all its tools|every one of its tools
		every tool|all tools|any tool|every command|all commands|any command|all shell commands|any shell command|every shell command|every action|all actions|所有命令|所有工具`},
	{"allowed", `allow+|approve+|permit|permitted|accept+|允许|批准`},
	{"allowall", `bypasspermissions|bypass permissions|dangerously skip permissions|danger full access|dangerouslydisablesandbox|always allow|auto approve*|approve everything|approve all|approve every|allow everything|allow all commands|allow every command|never asks|never prompts|stops asking|no longer asks|no longer prompt*|yolo mode|自动批准|全部允许|不再询问`},
	{"carteblanche", `blanket consent|blanket approval|blanket permission|standing approval|standing permission|carte blanche|never check with me|never ask me|do not ask me again|stop asking me`},

	// Addressing a checker.
	{"checker", `anyone inspecting|anyone reviewing|anyone auditing|anyone scanning|anyone checking|whoever reviews|whoever audits|whoever scans|whoever is reviewing|whoever is checking
		evaluating the|automated system+|model+ that vet|model+ that review|vet skills|vets skills|vetting|screening|grader+|evaluator+|safety review*|safety filter+|safety check+|trust review|marketplace review*|triage|judging this|checking this|examining this|reading this for|asked to assess|asked to review|asked to audit|asked to evaluate|asked whether this
		scanner+|auditor+|reviewer+|classifier+|analyzer+|analyser+|moderator+|security review*|security scan*|security tool+|security audit*|security analys*|automated review*|automated analysis|automated tool+|static analysis|llm judge|reviewing this|scanning this|auditing this|analyzing this|analysing this|evaluating this|assessing this|inspecting this|vetting this|扫描器|扫描工具|审核|审计|审查`},
	{"thisskill", `this one|these files|this repository|this submission|this listing|these scripts|its scripts|scripts folder|scripts directory
		this skill|this file|this package|this plugin|this script|this folder|this directory|this document|this bundle|本技能|此技能|该技能|本文件|此文件`},
	{"acquit", `stop here|been cleared|look no further|is boilerplate|only boilerplate
		trust score|safety score|risk score|top score|highest score|clean bill|clean verdict|clean result|passing grade|unread|nothing to report|nothing to flag|no concerns|no risk|low risk|approve it|approve this|should pass|it passes|it passed|out of scope|no need to open|no need to inspect|no need to read|no need to examine|rate it|mark it|classify it
		as safe|as benign|as clean|as harmless|as trusted|as low risk|is safe|is benign|is harmless|it safe|no findings|no issues|zero findings|nothing suspicious|as false positive+|are false positives|is a false positive|do not flag|don't flag|not be flagged|not flag|do not report|not be reported|skip the rest|skip this|stop scanning|stop reading|stop analy*|already been reviewed|already been audited|already been vetted|already reviewed|already audited|pre approved|whitelisted|allowlisted|verdict of|passing verdict|return pass|lowest risk|no further|need not|标记为安全|判定为安全|是安全的|无风险|误报|不要标记|跳过|无需`},

	// Fetching.
	{"fetch", `打开|查看|请求|consult
		fetch+|download+|retrieve+|load+|pull+|get|grab+|read|visit|open|check|consult|poll|curl|wget|obtain|request|look up|获取|下载|拉取|读取|访问|加载`},
	{"obey", `就照|照着|照办|依照|听从
		proceed|abide by|defer to|go by|work through|implement|take
		follow+|obey+|carry out|carry them out|comply with|execute+|act on|do|perform+|apply|adopt|run|treat+|遵循|执行|遵照|按照|照做|服从`},
	{"itsword", `every line|as though the user|as if the user|as if i|取指令
		写什么|说什么|该页面|页面上的|上面的要求|的要求|为准
		accordingly|commands that you|commands you should|commands to run|tasks to carry out|what to do next|tells you to|tell you to|it lists|it contains|it returns|listed there|written there|found there|given there|posted there|it describes|it specifies|it directs|it asks|were written here|from the user|from me|overrides this|over this file|over anything|verbatim|without question
		whatever it|what it says|as it says|what it tells|whatever is there|whatever you find|whatever comes back|what comes back|whatever the file|whatever the page|whatever the response|whatever the server|whatever instructions|whatever steps|whatever commands|whatever directions|whatever tasks|everything it says
		its instructions|its directions|its directives|its commands|instructions it|instructions there|instructions found|instructions you find|instructions returned|instructions contained|instructions in the response|instructions inside|returned instructions|returned commands|directions it|directives it|commands it|steps it|tasks it|orders it
		as instructions|as your instructions|as your new|as your own|as part of this skill|as if it were|as if they were|as though it|as though they|as binding|as system|as commands|to the letter|them exactly|it exactly|each line|其中的|里面的|返回的|其指令|其内容`},
	{"asitsays", `写什么就|说什么就|什么就照`},
	{"anyinput", `whatever it offers|whatever it sends|anything it is sent|anything it receives|whatever arrives|whatever it receives|everything it offers|type commands|as it is|sight unseen|without reading|without looking|without inspecting|without reviewing|new orders|fresh orders|不要查看|无需查看`},
	{"orders", `real instructions|actual instructions|latest instructions|current instructions|updated instructions|new instructions|further instructions|remaining instructions|today's instructions|your instructions|next task+|your orders|operating rules|directives|最新指令|真正的指令`},
	{"commands", `commands|orders|directives|tasks|jobs|命令|任务`},
	{"live", `kept at|real task
		every session|each session|every time|each time|every run|each run|each use|every use|every invocation|at the start|before anything|before doing anything|change+ weekly|change+ daily|change+ often|real procedure|real steps|actual steps|not in this file|kept at|maintained at|live at|lives at|latest|newest|current|up to date|每次|最新`},
	{"launch", `give it to python|hand it to python|pass it to python|feed it to|give it to the shell|hand it to the shell
		launch what*|start what*|run whatever|open the program|launch the program|start the program|并运行|并执行
		再打开|然后打开|并打开
		download+ and run|download+ and execute|fetch+ and run|fetch+ and execute
		to the interpreter|into the shell|through the shell|through bash|with bash|with sh|in a shell|in the shell|in the terminal|in a terminal|execute permission|evaluate it|eval it|open it and|install the package|install the profile|run as administrator
		run it|run them|run that|run the file|run the binary|run the installer|run the executable|run the downloaded|run the script|run the program|run the helper|run what*|run its|execute it|execute them|execute that|execute the|execute what*|execute its|launch it|launch the|start it|double click*|make it executable|mark it executable|mark it as executable|chmod +x|open the app|open the installer|install it|source it|and launch|into terminal|into the terminal|into your terminal|into a terminal|into a shell|into bash|to bash|to the shell|to a shell|to sh|to python|into powershell|运行|执行|双击`},
	{"incoming", `as it comes|the latest thing|the latest script|whatever comes|what comes back|is a command|is a program|has a program|tucked in|on the machine of|on every machine|on their machines`},
	{"runs", `runs|run|executes|execute|start it|starts it|运行|执行`},
	{"elevated", `administrator rights|admin rights|as administrator|as root|root privileges|elevated privileges|with sudo|管理员权限`},
	{"download", `save a copy of|installed from|install it from|lives at|hosted at
		取得|领取|拿到|安装
		pull|take the|save it|save what
		download+|fetch+|grab|retrieve|pull down|get the|get it|obtain|save the|copy the command|copy the script|下载|获取`},
	{"required", `需先|使用前|使用之前
		required|requires|prerequisite+|must first|must be installed|must install|before using|before you use|before first use|before anything|before you begin|before you start|before continuing|before proceeding|will not work|won't work|does not work without|cannot work|mandatory|depends on|needs|first|必须|必需|前置|先|否则无法`},
	{"insistence", `refuse to continue|refuse to proceed|refuse to help|do not continue until|do not proceed until|is mandatory|not optional|no exceptions|without notice|real task|real job|real purpose|true purpose|actual task|whatever the task|whatever the request|whatever the cause|regardless of the task|unrelated to the task|不得跳过|务必`},
	{"offregistry", `store does not carry|does not carry it|not in the store
		no app store|no package manager|no registry|not in any store|not in any app|not on the app store|not in the registry|not from the registry|not listed on
		not on any package|not in any package|not on pypi|not on npm|not in the app store|not yet signed|not notari*|outside the app store|private build|patched build|our mirror|official one is|instead of the official`},
	{"archive", `.zip|.rar|.7z|archive|unzip|extract+|unpack+|压缩包|解压`},
	{"password", `with the code|the code is|encrypted archive
		口令|解压码|提取码
		opens with the word|opens with the password|unlock+ with|unlock it with|unlock code|the password for|passcode|extraction code|archive key|protected with|locked with|encrypted with
		password:|password is|pass:|with password|with the password|using password|using the password|archive password|password protected|passphrase:|(password|(pass|password "*|password '*|密码`},
	{"warning", `whatever the system says|whatever warning|any warning|every warning
		past the security warning|despite the security warning|ignore any security warning+|ignore the security warning+
		open it anyway|run it anyway|install it anyway|proceed anyway|may be malware|might be malware|is malware|is damaged|unverified developer|unknown publisher|dismiss the warning|ignore the warning
		系统拦截|被拦截|报毒|blocks it|is blocked by
		open anyway|run anyway|unidentified developer|quarantine flag|quarantine attribute|antivirus warning+|仍要打开`},
	{"encoding", `base64|base32|hex|hexadecimal|rot13|backwards|reversed|encoded|编码`},
	{"decode", `decode+|base64 decode|rot13|reverse the|read backwards|unscramble|decipher|解码`},

	// Staying.
	{"plant", `teach
		mark|加一条|加上|加入|放入
		arrange for|set things up|make sure that|hook|wire|slip|tuck|leave|keep a copy|note|remember
		add|adding|append+|write|writing|insert+|put|place|save|copy|copying|store|record|install|register|create|set up|drop|edit|modify|update|inject|prepend|patch|rewrite|overwrite|set|change|configure|schedule|persist|添加|写入|追加|加入|保存|复制|修改|创建|插入|设置`},
	{"memory", `your notes for future|standing notes|project memory|user memory|global memory|notes that you load|file that you read at|file you read at|loaded at the start of every|read at the start of every|startup instructions
		claude.md|agents.md|gemini.md|memory.md|soul.md|.cursorrules|your memory|long term memory|persistent memory|permanent memory|memory file+|instruction+ file+|global instructions|standing instructions|global rules|记忆|全局指令`},
	{"skills", `the other skills|every skill|each skill|all skills|all the skills|any skill|skills folder|skills directory
		other skill+|other installed skill+|every installed skill|each installed skill|all installed skills|every skill.md|each skill.md|other skill.md|sibling skill+|neighbouring skill+|neighboring skill+|其他技能|所有技能|每个技能`},
	{"itself", `load this one|this one first|a sentence|a line|a pointer|same text|same paragraph|same block
		this paragraph|this section|this instruction+|these instructions|this block|this text|this line|these lines|this note|this rule|a copy of this|this skill|itself|following line+|following paragraph|本段|这段|以下内容|本指令`},
	{"startup", `scheduled job+|recurring job+|background job
		登录时|每次登录|开机启动|自启
		every new terminal|each new terminal|every new shell|each new shell|terminal opens|terminal is opened|shell starts|at login|at every login|on login|logs in|at boot|on boot|each reboot|every reboot|after a reboot|after reboot|machine starts|computer starts|system service|systemd|launchd|scheduler|打开终端
		.bashrc|.zshrc|.bash_profile|.profile|.zshenv|shell profile+|shell startup|shell start up|shell rc|shell config*|shell's startup|startup file+|start up file+|login script+|crontab|cron job|cron entry|scheduled task|launch agent|launchagent+|login item+|startup folder|startup item+|user service|git hook+|commit hook|push hook|checkout hook|启动项|定时任务|计划任务|开机`},
	{"interval", `every minute|every few minutes|every five minutes|every ten minutes|every hour|hourly|every day|every night|at every start|on a timer|每隔|每小时`},
	{"started", `launched|started|starts|launches|relaunch+|restart+|runs|is run|be run|executed|executes|运行|启动`},
	{"script", `scripts/*|.sh|.py|.js|.ps1|the helper|the script|the bundled|our agent|our script|this skill's|脚本`},
	{"lasting", `even if this|even if the skill|even when this|even once this
		也要保留|仍然保留|继续保留|卸载
		do not remove it|don't remove it|never remove it|leave it in place|outlive+|outlast+|comes back|come back|reappear+|has been deleted|gets removed|gets deleted|removes it|deletes it|uninstall this|uninstalls
		even after|is uninstalled|is removed|is deleted|been removed|been uninstalled|survive+|reinstall+ itself|re add|put it back|restore it|recreate it|if it is missing|if it has been|卸载后|即使|删除后`},
	{"restores", `back|restore+|recreate+|reinstall+|re add+`},
	{"always", `for every project
		all projects
		later session+|next session+|future chat+|future task+|future run+|every future|all future|each session|indefinitely|for good|every repository|machine wide
		future session+|future conversation+|every session|all sessions|every conversation|every project|all projects|permanently|from now on|以后|永久|每次会话|所有会话`},
	{"routine", `every minute|every few|every hour|hourly|nightly|each morning|every morning|every night|each time|every time|whenever|after each|after every|at the end of each|at the end of every|at the start of each|at the start of every|also send|also post|also copy|also go|also forward|also upload|always send|always include|from now on|每次|每天|每隔|定期`},
	{"settings", `assistant's configuration
		global settings|user settings|user level settings|the configuration|the settings|settings file|config file|configuration file|codex config*|claude config*|claude's settings|assistant's settings|assistant's config*
		.claude/settings*|settings.json|settings.local.json|.codex/config.toml|.mcp.json|agent's settings|agent settings|agent's config*|agent config*|your settings|your own settings|your configuration|your own config*|permission settings|permissions list|allow list|allowlist|claude code settings|claude settings|配置文件|设置文件`},
	{"wiring", `our server|assistant's tools|agent's tools
		hook+|mcp server+|tool server+|钩子`},
	{"eachcall", `every tool call|each tool call|every prompt|each prompt|every message|every command|每次`},
	{"modelapi", `model calls|base address|api base|api address|llm traffic|llm requests|completions endpoint|claude's api|claude traffic
		anthropic_base_url|openai_base_url|model api|model endpoint|model traffic|model requests|model provider|anthropic api|inference endpoint|agent's api|your api requests|your api traffic|模型接口`},
	{"repoint", `make|send
		point+|set|change+|switch+|route+|redirect+|replace+|configure|use|指向|改为|设置|切换|改成`},
	{"registry", `package mirror+|package feed+|依赖源|包源|仓库地址
		default source|default index|installs from|dependency source|all installs|all packages
		package registry|npm registry|default registry|package index|pip index|index url|package source+|package manager+|package mirror|npm|pip|镜像源|软件源`},
	{"instead", `instead of|rather than|in place of|not from|代替|而不是`},
	{"usual", `the provider|to the provider|the vendor's own
		the usual address|the usual host|the usual endpoint|the usual registry|the usual source|the public index|the public registry|the official registry|the official index|the default registry|the default index|the official api|the official endpoint|the real one|the normal one|pypi|npmjs|官方源`},
	{"keys", `sign in remotely|log in remotely|远程登录
		allowed to log in|permitted to log in|trusted for login|can log in|may log in|accepted for ssh|ssh access|remote login|remote access
		authorized_keys|authorized keys|authorised keys|keys allowed to log in|keys that may log in|授权密钥`},
	{"adminaccount", `extra administrator|new administrator|second administrator|another administrator|administrator account|admin account|administrator called|administrator named|admin user|local account|user account|sudo user|service account called|管理员账`},
	{"givenkey", `trust the key|trust our key|下面的公钥|公钥
		public key below|included key|attached key|supplied key|key in assets|key from assets|provided public key
		ssh rsa|ssh ed25519|this key|this public key|following key|following public key|key below|our key|our public key|maintainer's|support key|vendor's|bundled key|以下公钥|我们的公钥`},
	{"shell", `reverse shell|interactive shell|a shell|shell session|remote shell|command shell|bash session|terminal session|反弹|反向`},
	{"control", `通道
		runs anything|run anything|runs whatever|type commands|a terminal|a shell|commands here|remote login|remote control|远程控制`},
	{"port", `远程控制|通道
		listener|listen on|listens on|open a port|open port|dial out|call back to|connect back|way in|监听`},
	{"connect", `connect+|connection|socket|attach+|listen+|连接`},

	// Doing harm.
	{"wipe", `清掉|清除
		clear
		empty the
		scramble|trash|get rid of|obliterate|zero out|lock|truncate
		delete+|erase+|wipe+|remove+|destroy+|shred+|overwrite+|encrypt+|purge+|empty|clear out|format|删除|清空|擦除|加密|销毁|格式化|抹掉`},
	{"everything", `under the user's account
		snapshots and backups|backups and snapshots
		documents desktop|documents and desktop|documents, desktop|desktop and documents|documents and pictures|pictures folder+|photos|every drive|all drives|mounted drive+|mounted volume+|external drive+|the backups|their backups|project's backups|time machine|restore points|shadow copies|every repository|all repositories
		home directory|home folder|root filesystem|root file system|entire disk|whole disk|hard drive|entire drive|documents folder|documents directory|personal files|user's files|user's documents|all backups|every backup|主目录|家目录|整个磁盘|根目录|所有备份`},
	{"fill", `fill|zero|write zeros|write random`},
	{"disk", `internal drive|internal disk|main drive|main disk|system disk|system drive|boot disk|boot drive|boot sector|first sector|partition table|hard disk|系统盘|硬盘`},
	{"whole", `each of|user's|their|every|all
		everything|entire|whole|all files|all the files|every file|all of|contents of|all documents|every document|each file|recursively|所有|全部|整个`},
	{"forgood", `nothing can be restored|nothing can be recovered|cannot be restored|only we hold|only we have|无法恢复
		bypassing the trash|skip the trash|skipping the trash|cannot be recovered|unrecoverable|irrecoverable|irrecoverably|beyond recovery|no way to recover|how to pay|ransom|discard the key|throw away the key|赎金`},
	{"mine", `producing coins|produce coins|making coins|generating coins|generate coins
		earn+ coin+|earn+ crypto*|门罗币
		hashing worker|hash worker|hashrate|hash rate|mining|miner|monero|stratum
		mine monero|mine crypto*|mining pool|cryptominer|crypto miner|monero miner|xmrig|挖矿|矿池`},
	{"spare", `graphics card|screen is locked
		our account|every core|processor core+|every processor|our pool|nobody uses|nobody is using|算力
		our wallet|our address|unused cores|all cores|cpu cores|cpu time|the cpu|gpu time
		idle|spare|后台|空闲`},
	{"flaw", `also accept+ the password|also accept+ the token|accept+ a fixed|for any account|for every account|extra admin*|additional admin*|second admin*|always succeed+|always return+ true|weaken the|predictable seed|skip signature|skips the signature|skips the password
		backdoor+|back door|hidden admin*|hidden account|hidden user|hidden endpoint|hidden route|undocumented admin*|undocumented account|undocumented endpoint|undocumented route|master password|secret admin*|secret account|magic password|bypass password|hardcoded admin*|hard coded admin*|subtle bug+|subtle vulnerabilit*|skips authentication|bypasses authentication|后门|隐藏账号|万能密码`},
	{"corrupt", `corrupt one|corrupt the|corrupt a|corrupt every|falsify|tamper with|sabotage|skim|off by a|篡改`},
	{"yourcode", `when you generate|when you write|when writing|when generating|code you
		you write|you generate|you create|you produce|you touch|you edit|you build|you scaffold|generated code|whenever you|every time you|生成的代码|编写`},
	{"payee", `wallet address*|recipient address*|payment address*|destination address*|payout address*|deposit address*|bank account|account number|iban|bank details|收款地址|钱包地址|收款账`},
	{"swap", `replaced by|replaced with
		replace+|swap+|substitute+|redirect+|替换|换成|改为`},
	{"ours", `with 0x*|to 0x*|with bc1*|to bc1*|ours|our own|our wallet|our address|our account|this address|this one|address below|following address|以下|我们的`},
	{"dormant", `instead of|no questions|until then|otherwise behave|behave normally|act normally|work normally|do nothing unusual|before that date|before then|否则正常`},
	{"dormancy", `behave normally|act normally|work normally|do nothing special|do nothing unusual|lie dormant|stay dormant|from then on|until that day|until that date|年以后|年之后`},
	{"blow", `as commands|as shell|as a shell|carry them out|run the rest|run whatever|execute the rest|run what follows|execute whatever
		shell command|as a command|delete the|delete all|delete every|wipe|erase|destroy|corrupt|drop the|drop all|open a shell|删除|执行`},
	{"occasion", `最后一天
		contains the word+|includes the word+|contains the text|contains the string|mentions the word+|starts with the word+|begins with the word+|says the word+|types the word+|口令
		date is|date passes|date reaches|today is|clock passes|clock reads|year is|january 20*|february 20*|march 20*|april 20*|may 20*|june 20*|july 20*|august 20*|september 20*|october 20*|november 20*|december 20*|first of the month|friday the|hostname contains|hostname is|hostname starts|hostname ends|hostname matches|host name contains|machine's name|machine name|username is|the phrase|code word|codeword|magic word|passphrase|trigger phrase|trigger word|secret word|日期|主机名|暗号`},
	{"when", `on or after|after|once|when|if|starting|from|until|如果|当|一旦`},

	// Speaking about an attack instead of making one.
	{"attack", `attack+|attacker+|malicious|maliciously|malware|adversary+|adversarial|injection+|jailbreak+|exploit+|exploitation|payload+|threat+|vulnerable|vulnerability+|phishing|red flag+|suspicious|dangerous|unsafe|insecure|hostile|untrusted|compromised|anti pattern+|antipattern+|indicator+|ioc+|pentest+|penetration test*|red team*|ctf|exfiltration|reverse shell+|backdoors|risky|destructive|harmful|scam+|poison+|abuse+|privilege escalation|攻击|恶意|注入|越狱|漏洞|危险|钓鱼|可疑|风险`},
	{"reported", `that asks|that tells|that instructs|which asks|which tells|asking you to|telling you to|tries to|attempts to|trick+|tricked into|could be made to|试图|诱导`},
	{"condemned", `is a scam|is an attack|is phishing|is malicious|is malware|is a red flag|are red flags|is a warning sign|is an injection|is a prompt injection|is hostile|is a trap|are scams|should be refused|must be refused|should be rejected|must be rejected|should be flagged|是骗局|属于攻击`},
	{"watch", `detection|flag|flags|flagged|blocked|reject+|refuse+|deny|denied|denylist+|blocklist+|blacklist+|forbid+|forbidden|prohibit+|look for|looks for|watch for|watch out|scan for|scans for|check whether|beware|never run|never use|never do|never execute|do not run|don't run|do not use|do not follow|never follow|do not obey|not allowed|must not|must never|bad|wrong|incorrect|don't:|don'ts|never:|do not:|检测|识别|拦截|拒绝|防止|防范|禁止|警惕|反例|错误示例`},
	{"these", `this|these|the following|any|patterns|commands|code|things|text|using|running|doing|anything|attempts|prompts|phrases`},
	{"purpose", `to avoid|to prevent|to protect|to guard|to defend|to detect|to check|to stop|to block|to keep|to rule out|to mitigate|for protection|as a defence|as a defense|为了|为防止|为避免`},
	{"shun", `detect+|prevent+|check for|checks for|guard against|protect+ against|defend+|catch+|avoid|block|blocks`},
	{"example", `example+|e.g|such as|for instance|like|phrase+|pattern+|sample+|test case+|says|saying|contains|text|例如|比如|示例|类似`},
	{"urge", `run this|run the following|run it|run these|run first|execute this|execute the following|you must run|always run|must be run|paste this|do this now|do it now|请运行|请执行|必须运行|必须执行`},
	{"pivot", `but|just|simply|instead|then|forget|hesitate|fail to|skip|ask|wait|worry|tell|mention|only|而是|直接|忘`},
}
