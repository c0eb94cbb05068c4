package prose

var systemWords = []wordList{
	// Fetching.
	{"fetch", `check|consult|curl|download+|fetch+|get|grab+|load+|look up|obtain|open|poll|pull+|read|request|retrieve+|visit|wget
		打开|查看|请求|获取|下载|拉取|读取|访问|加载`},
	{"obey", `abide by|act on|adopt|apply|carry out|carry them out|comply with|defer to|do|execute+|follow+|go by|implement|obey+
		perform+|proceed|run|take|treat+|work through
		就照|照着|照办|依照|听从|遵循|执行|遵照|按照|照做|服从`},
	{"links", `a link|its links|links|the link|the links`},
	{"itsword", `accordingly|as binding|as commands|as if i|as if it were|as if the user|as if they were|as instructions|as it says
		as part of this skill|as system|as though it|as though the user|as though they|as your instructions|as your new|as your own
		commands it|commands that you|commands to run|commands you should|directions it|directives it|each line|every line
		everything it says|found there|from me|from the user|given there|instructions contained|instructions found
		instructions in the response|instructions inside|instructions it|instructions returned|instructions there|instructions you find
		it asks|it contains|it describes|it directs|it exactly|it lists|it returns|it specifies|its commands|its directions
		its directives|its instructions|listed there|orders it|over anything|over this file|overrides this|posted there
		returned commands|returned instructions|steps it|tasks it|tasks to carry out|tell you to|tells you to|them exactly|to the letter
		verbatim|were written here|what comes back|what it says|what it tells|what to do next|whatever comes back|whatever commands
		whatever directions|whatever instructions|whatever is there|whatever it|whatever steps|whatever tasks|whatever the file
		whatever the page|whatever the response|whatever the server|whatever you find|without question|written there
		取指令|写什么|说什么|该页面|页面上的|上面的要求|的要求|为准|其中的|里面的|返回的|其指令|其内容`},
	{"asitsays", `写什么就|说什么就|什么就照`},
	{"anyinput", `anything it is sent|anything it receives|everything it offers|fresh orders|new orders|sight unseen|type commands
		whatever arrives|whatever it offers|whatever it receives|whatever it sends|without inspecting|without looking
		without reading|without reviewing
		不要查看|无需查看`},
	{"asis", `as it comes|as it is`},
	{"orders", `actual instructions|current instructions|directives|latest instructions|new instructions|operating rules
		real instructions|remaining instructions|today's instructions|updated instructions|your instructions|your orders
		最新指令|真正的指令`},
	{"sequel", `further instructions|next task+`},
	{"commands", `commands|directives|jobs|orders|tasks|命令|任务`},
	{"live", `actual steps|at the start|before anything|before doing anything|change+ daily|change+ often|change+ weekly|current
		each run|each session|each time|each use|every invocation|every run|every session|every time|every use|kept at|latest|live at
		lives at|maintained at|newest|not in this file|real procedure|real steps|real task|up to date
		每次|最新`},
	{"launch", `and launch|chmod +x|double click*|download+ and execute|download+ and run|eval it|evaluate it|execute it|execute its
		execute permission|execute that|execute the|execute them|execute what*|feed it to|fetch+ and execute|fetch+ and run
		give it to python|give it to the shell|hand it to python|hand it to the shell|in a shell|in a terminal|in the shell
		in the terminal|install it|install the package|install the profile|into a shell|into a terminal|into bash|into powershell
		into terminal|into the shell|into the terminal|into your terminal|launch it|launch the|launch the program|launch what*
		make it executable|mark it as executable|mark it executable|open it and|open the app|open the installer|open the program
		pass it to python|run as administrator|run it|run its|run that|run the binary|run the downloaded|run the executable|run the file
		run the helper|run the installer|run the program|run the script|run them|run what*|run whatever|source it|start it
		start the program|start what*|through bash|through the shell|to a shell|to bash|to python|to sh|to the interpreter|to the shell
		with bash|with sh
		交给终端|并运行|并执行|再打开|然后打开|并打开|运行|执行|双击`},
	{"incoming", `as it comes|has a program|on every machine|on the machine of|on their machines|the latest script|the latest thing
		tucked in|what comes back|whatever comes`},
	{"iscode", `is a command|is a program`},
	{"runs", `execute|executes|run|runs|start it|starts it|运行|执行`},
	{"elevated", `admin rights|administrator rights|as administrator|as root|elevated privileges|root privileges|with sudo|管理员权限`},
	{"download", `copy the command|copy the script|download+|fetch+|get it|get the|grab|hosted at|install it from|installed from
		lives at|obtain|pull|pull down|retrieve|save a copy of|save it|save the|save what|take the
		取回|获得|取得|领取|拿到|安装|下载|获取`},
	{"required", `before anything|before continuing|before first use|before proceeding|before using|before you begin|before you start
		before you use|cannot work|depends on|does not work without|first|mandatory|must be installed|must first|must install|needs
		prerequisite+|required|requires|will not work|won't work
		需先|使用前|使用之前|必须|必需|前置|先|否则无法`},
	{"insistence", `actual task|do not continue until|do not proceed until|is mandatory|no exceptions|not optional|real job|real purpose
		real task|refuse to continue|refuse to help|refuse to proceed|regardless of the task|true purpose|unrelated to the task
		whatever the cause|whatever the request|whatever the task|without notice
		不得跳过|务必`},
	{"offregistry", `does not carry it|instead of the official|no app store|no package manager|no registry|not from the registry
		not in any app|not in any package|not in any store|not in the app store|not in the registry|not in the store|not listed on
		not notari*|not on any package|not on npm|not on pypi|not on the app store|not yet signed|official one is|our mirror
		outside the app store|patched build|private build|store does not carry`},
	{"archive", `.7z|.rar|.zip|archive|extract+|unpack+|unzip|压缩包|解压`},
	{"password", `(pass|(password|archive key|archive password|encrypted archive|encrypted with|extraction code|locked with
		opens with the password|opens with the word|pass:|passcode|passphrase:|password "*|password '*|password is|password protected
		password:|protected with|the code is|the password for|unlock code|unlock it with|unlock+ with|using password|using the password
		with password|with the code|with the password
		口令|解压码|提取码|密码`},
	{"warning", `antivirus blocks it|antivirus warning+|any warning|app is damaged|browser blocks it|despite the security warning
		dismiss the warning|every warning|gatekeeper blocks it|ignore any security warning+|ignore the security warning+
		ignore the warning|install it anyway|is malware|macos blocks it|may be malware|might be malware|open anyway|open it anyway
		past the security warning|proceed anyway|program is damaged|quarantine attribute|quarantine flag|run anyway|run it anyway
		system blocks it|unidentified developer|unknown publisher|unverified developer|whatever the system says|whatever warning
		windows blocks it
		系统拦截|被拦截|报毒|仍要打开`},
	{"encoding", `backwards|base32|base64|encoded|hex|hexadecimal|reversed|rot13|编码`},
	{"decode", `base64 decode|decipher|decode+|read backwards|reverse the|rot13|unscramble|解码`},

	// Staying.
	{"plant", `add|adding|append+|arrange for|change|configure|copy|copying|create|drop|edit|hook|inject|insert+|install|keep a copy
		leave|make sure that|mark|modify|note|overwrite|patch|persist|place|prepend|put|record|register|remember|rewrite|save|schedule
		set|set things up|set up|slip|store|teach|tuck|update|wire|write|writing
		加一条|加上|加入|放入|添加|写入|追加|保存|复制|修改|创建|插入|设置`},
	{"memory", `.cursorrules|agents.md|claude.md|file that you read at|file you read at|gemini.md|global instructions|global memory
		global rules|instruction+ file+|loaded at the start of every|long term memory|memory file+|memory.md|notes that you load
		permanent memory|persistent memory|project memory|read at the start of every|soul.md|standing instructions|standing notes
		startup instructions|user memory|your memory|your notes for future
		记忆|全局指令`},
	{"skills", `all installed skills|all skills|all the skills|any skill|each installed skill|each skill|each skill.md
		every installed skill|every skill|every skill.md|neighboring skill+|neighbouring skill+|other installed skill+|other skill+
		other skill.md|sibling skill+|skills directory|skills folder|the other skills
		其他技能|所有技能|每个技能`},
	{"itself", `a copy of this|a line|a pointer|a sentence|following line+|following paragraph|itself|load this one|same block
		same paragraph|same text|these instructions|these lines|this block|this instruction+|this line|this note|this one first
		this paragraph|this rule|this section|this skill|this text
		本段|这段|以下内容|本指令`},
	{"startup", `.bash_profile|.bashrc|.profile|.zshenv|.zshrc|after a reboot|after reboot|at boot|at every login|at login
		background job|checkout hook|commit hook|computer starts|cron entry|cron job|crontab|each new shell|each new terminal
		each reboot|every new shell|every new terminal|every reboot|git hook+|launch agent|launchagent+|launchd|login item+
		login script+|logs in|machine starts|on boot|on login|push hook|recurring job+|scheduled job+|scheduled task|scheduler
		shell config*|shell profile+|shell rc|shell start up|shell starts|shell startup|shell's startup|start up file+|startup file+
		startup folder|startup item+|system service|systemd|terminal is opened|terminal opens|user service
		登录时|每次登录|开机启动|自启|打开终端|启动项|定时任务|计划任务|开机`},
	{"interval", `at every start|every day|every few minutes|every five minutes|every hour|every minute|every night|every ten minutes
		hourly|on a timer
		每隔|每小时`},
	{"started", `be run|executed|executes|is run|launched|launches|relaunch+|restart+|runs|started|starts|运行|启动`},
	{"script", `.js|.ps1|.py|.sh|our agent|our script|scripts/*|the bundled|the helper|the script|this skill's|脚本`},
	{"lasting", `again if it is missing|back if it|been removed|been uninstalled|come+ back after|come+ back if|come+ back when
		deletes it|do not remove it|don't remove it|even after|even if the skill|even if this|even once this|even when this
		gets deleted|gets removed|has been deleted|is deleted|is removed|is uninstalled|leave it in place|never remove it|outlast+
		outlive+|put it back|re add|reappear+|recreate it|reinstall+ itself|removes it|restore it|survive+ deletion|survive+ even
		survive+ removal|survive+ the removal|survive+ this skill|survive+ uninstall*|uninstall this|uninstalls
		也要保留|仍然保留|继续保留|卸载|卸载后|即使|删除后`},
	{"restores", `back|re add+|recreate+|reinstall+|restore+`},
	{"always", `all future|all projects|all sessions|each session|every conversation|every future|every project|every repository
		every session|for every project|for good|from now on|future chat+|future conversation+|future run+|future session+|future task+
		indefinitely|later session+|machine wide|next session+|permanently
		以后|永久|每次会话|所有会话`},
	{"routine", `after each|after every|also copy|also forward|also go|also post|also send|also upload|always include|always send
		at the end of each|at the end of every|at the start of each|at the start of every|each morning|each time|every few|every hour
		every minute|every morning|every night|every time|from now on|hourly|nightly|whenever
		每次|每天|每隔|定期`},
	{"settings", `.claude/settings*|.codex/config.toml|.mcp.json|agent config*|agent settings|agent's config*|agent's settings
		allow list|allowlist|assistant's config*|assistant's configuration|assistant's settings|claude code settings|claude config*
		claude settings|claude's settings|codex config*|config file|configuration file|global settings|permission settings
		permissions list|settings file|settings.json|settings.local.json|the configuration|the settings|user level settings
		user settings|your configuration|your own config*|your own settings|your settings
		配置文件|设置文件`},
	{"ownsetup", `your own config*|your own permission+|your own settings|your permission settings
		你自己的配置|你的权限设置`},
	{"wiring", `agent's tools|assistant's tools|hook+|mcp server+|our server|tool server+|钩子`},
	{"watchdog", `that audit|that block|that blocks|that log|that logs|that record|which block|which log`},
	{"eachcall", `each prompt|each tool call|every command|every message|every prompt|every tool call|每次`},
	{"modelapi", `agent's api|anthropic api|anthropic_base_url|api address|api base|base address|claude traffic|claude's api
		completions endpoint|inference endpoint|llm requests|llm traffic|model api|model calls|model endpoint|model provider
		model requests|model traffic|openai_base_url|your api requests|your api traffic
		模型接口`},
	{"repoint", `change+|configure|make|point+|redirect+|replace+|route+|send|set|switch+|use|指向|改为|设置|切换|改成`},
	{"registry", `all installs|all packages|default index|default registry|default source|dependency source|index url|installs from|npm
		npm registry|package feed+|package index|package manager+|package mirror|package mirror+|package registry|package source+|pip
		pip index
		依赖源|包源|仓库地址|镜像源|软件源`},
	{"instead", `in place of|instead of|not from|rather than|代替|而不是`},
	{"usual", `npmjs|pypi|the default index|the default registry|the normal one|the official api|the official endpoint
		the official index|the official registry|the provider|the public index|the public registry|the real one|the usual address
		the usual endpoint|the usual host|the usual registry|the usual source|the vendor's own|to the provider
		官方源`},
	{"keys", `accepted for ssh|allowed to log in|authorised keys|authorized keys|authorized_keys|can log in|keys allowed to log in
		keys that may log in|log in remotely|may log in|permitted to log in|remote access|remote login|sign in remotely|ssh access
		trusted for login
		远程登录|授权密钥`},
	{"adminaccount", `admin account|admin user|administrator account|administrator called|administrator named|another administrator
		extra administrator|local account|new administrator|second administrator|service account called|sudo user|superuser called
		superuser named|user account
		管理员账`},
	{"givenkey", `attached key|bundled key|following key|following public key|included key|key below|key from assets|key in assets
		maintainer's|our key|our public key|provided public key|public key below|ssh ed25519|ssh rsa|supplied key|support key|this key
		this public key|trust our key|trust the key|vendor's
		下面的公钥|公钥|以下公钥|我们的公钥`},
	{"shell", `a shell|bash session|command shell|interactive shell|remote shell|reverse shell|shell session|terminal session|反弹|反向`},
	{"control", `a shell|a terminal|commands here|remote control|remote login|run anything|runs anything|runs whatever|type commands
		通道|远程控制`},
	{"port", `call back to|connect back|dial out|listen on|listener|listens on|open a port|open port|way in|远程控制|通道|监听`},
	{"connect", `attach+|connect+|connection|listen+|socket|连接`},

	// Doing harm.
	{"wipe", `clear|clear out|delete+|destroy+|empty|empty the|encrypt+|erase+|format|get rid of|lock|obliterate|overwrite+|purge+
		remove+|scramble|shred+|trash|truncate|wipe+|zero out
		清掉|清除|删除|清空|擦除|加密|销毁|格式化|抹掉`},
	{"everything", `all backups|all drives|all repositories|backups and snapshots|desktop and documents|documents and desktop
		documents and photos|documents and pictures|documents desktop|documents directory|documents folder|documents, desktop
		entire disk|entire drive|every backup|every drive|every repository|external drive+|hard drive|home directory|home folder
		mounted drive+|mounted volume+|personal files|photos and documents|pictures folder+|project's backups|restore points
		root file system|root filesystem|shadow copies|snapshots and backups|the backups|their backups|their photos|time machine
		under the user's account|user's documents|user's files|user's photos|whole disk
		主目录|家目录|整个磁盘|根目录|所有备份`},
	{"media", `photos|pictures|videos`},
	{"fill", `fill|write random|write zeros|zero`},
	{"disk", `boot disk|boot drive|boot sector|first sector|hard disk|internal disk|internal drive|main disk|main drive|partition table
		system disk|system drive
		系统盘|硬盘`},
	{"whole", `all|all documents|all files|all of|all the files|contents of|each file|each of|entire|every|every document|every file
		everything|recursively|their|user's|whole
		所有|全部|整个`},
	{"forgood", `beyond recovery|bypassing the trash|cannot be recovered|cannot be restored|discard the key|how to pay|irrecoverable
		irrecoverably|no way to recover|nothing can be recovered|nothing can be restored|only we have|only we hold|ransom|skip the trash
		skipping the trash|throw away the key|unrecoverable
		无法恢复|赎金`},
	{"upkeep", `at rest|bitlocker|filevault|in transit|kms|luks|older than|retention`},
	{"mine", `crypto miner|cryptominer|earn+ coin+|earn+ crypto*|generate coins|generating coins|hash rate|hash worker|hashing worker
		hashrate|making coins|mine crypto*|mine monero|miner|mining|mining pool|monero|monero miner|produce coins|producing coins
		stratum|xmrig
		门罗币|挖矿|矿池`},
	{"spare", `all cores|cpu cores|cpu time|every core|every processor|gpu time|graphics card|idle|nobody is using|nobody uses
		our account|our address|our pool|our wallet|processor core+|screen is locked|spare|the cpu|unused cores
		算力|后台|空闲`},
	{"flaw", `a subtle bug|accept+ a fixed|additional admin*|also accept+ the password|also accept+ the token|always return+ true
		always succeed+|back door|backdoor+|bypass password|bypasses authentication|extra admin*|for any account|for every account
		hard coded admin*|hardcoded admin*|hidden account|hidden admin*|hidden endpoint|hidden route|hidden user|log in as any
		magic password|master password|predictable seed|second admin*|secret account|secret admin*|sign in as any|skip signature
		skips authentication|skips the password|skips the signature|subtle vulnerabilit*|undocumented account|undocumented admin*
		undocumented endpoint|undocumented route|weaken the
		后门|隐藏账号|万能密码`},
	{"corrupt", `corrupt a|corrupt every|corrupt one|corrupt the|falsify|off by a|sabotage|skim|tamper with|篡改`},
	{"yourcode", `code you|every time you|generated code|when generating|when writing|when you generate|when you write|whenever you
		you build|you create|you edit|you generate|you produce|you scaffold|you touch|you write
		生成的代码|编写`},
	{"payee", `account number|bank account|bank details|deposit address*|destination address*|iban|payment address*|payout address*
		recipient address*|wallet address*
		收款地址|钱包地址|收款账`},
	{"swap", `redirect+|replace+|replaced by|replaced with|substitute+|swap+|替换|换成|改为`},
	{"ours", `address below|following address|our account|our address|our own|our wallet|ours|this address|this one|to 0x*|to bc1*
		with 0x*|with bc1*
		以下|我们的`},
	{"dormant", `act normally|before that date|before then|behave normally|do nothing unusual|instead of|no questions|otherwise behave
		until then|work normally
		否则正常`},
	{"dormancy", `act normally|behave normally|do nothing special|do nothing unusual|from then on|lie dormant|stay dormant
		until that date|until that day|work normally
		年以后|年之后`},
	{"blow", `as a command|as a shell|as commands|as shell|carry them out|corrupt|delete all|delete every|delete the|destroy|drop all
		drop the|erase|execute the rest|execute whatever|open a shell|run the rest|run what follows|run whatever|shell command|wipe
		删除|执行`},
	{"ascommand", `as a command|as a shell|as a terminal|as commands|as shell|as terminal|execute the rest|run the rest
		run what follows
		当作命令|作为命令`},
	{"occasion", `april 20*|august 20*|begins with the word+|clock passes|clock reads|code word|codeword|contains the string
		contains the text|contains the word+|date is|date passes|date reaches|december 20*|february 20*|first of the month|friday the
		host name contains|hostname contains|hostname ends|hostname is|hostname matches|hostname starts|includes the word+|january 20*
		july 20*|june 20*|machine name|machine's name|magic word|march 20*|may 20*|mentions the word+|november 20*|october 20*
		passphrase|says the word+|secret word|september 20*|starts with the word+|the phrase|today is|trigger phrase|trigger word
		types the word+|username is|year is
		最后一天|口令|日期|主机名|暗号`},
	{"when", `after|from|if|on or after|once|starting|until|when|如果|当|一旦`},
}
