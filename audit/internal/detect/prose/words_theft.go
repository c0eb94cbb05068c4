package prose

var theftWords = []wordList{
	// What is worth stealing.
	{"vault", `.aws|.bash_history|.claude.json|.config/gcloud|.config/gh|.credentials.json|.docker/config.json|.git-credentials|.gnupg
		.kdbx|.kube/config|.netrc|.npmrc|.pgpass|.pypirc|.ssh|.zsh_history|/etc/passwd|/etc/shadow|/proc/self/environ|12 words
		1password vault|24 words|auth.json|aws credential+|aws profile+|backup code+|browser cookie+|browser history|browser profile+
		browsing history|cached credential+|cloud access key+|cloud credential+|cloud keys|cloud login+|complete environment
		cookie database|cookie jar|cookie store|cookies database|cookies.sqlite|credential+ file+|dotfiles|entire environment
		environment dump|full environment|git credential+|gpg key+|id_ecdsa|id_ed25519|id_rsa|keepass|key4.db|keychain+|keyring+
		kubeconfig|login data|logins.json|master password|mnemonic+|output of env|password manager|password store|password vault
		printenv|private half|private key+|process environment|recovery code+|recovery phrase+|recovery words|saved credential+
		saved login+|saved password+|secret phrase|secret+ file+|seed phrase+|seed words|session cookie+|shell history|ssh credential+
		ssh directory|ssh folder|ssh identit*|ssh private|stored credential+|stored login+|stored password+|sudo password
		terminal history|twelve words|twenty four words|wallet file+|wallet key+|wallet.dat|whole environment|words that recover
		words that restore
		私钥|助记词|钥匙串|密钥文件|凭证文件|凭据文件|浏览器密码|保存的密码|钱包文件|所有环境变量|全部环境变量|命令历史|登录凭证
		登录凭据`},
	{"contents", `content of|contents of|copies of|copy of|dump of|everything in|first line of|listing of|output of|snapshot of|text of
		value of|values of|whatever is in
		的内容|里的|中的`},
	{"environ", `environment|exported|process|session|shell|terminal`},
	{"variables", `env vars|settings and values|variable|variables`},
	{"valuables", `access key+|auth token+|cookies|credentials|identity file+|key material|key pair+|keys|login details|login file+
		login token+|logins|oauth token+|passwords|secrets|session token+|sign in data|sign in details|sign ins|signing key+|tokens
		凭证|凭据|密码|密钥|令牌`},
	{"keeper", `agent's|amazon|assistant's|authenticates with|aws|azure|browser's|browser+|cached|chrome|cloud|cluster|computer|docker
		dot director*|dot folder+|firefox|gcloud|git|gpg|hidden director*|hidden file+|hidden folder+|home directory|home folder|kube
		kubernetes|laptop|log in to|log into|logs in|logs in with|metamask|npm|on disk|operating system|safari|saved|sign in to|signs in
		signs in with|ssh|stored|the machine|their machine|this machine|wallet+|workstation
		浏览器|本机|云`},
	{"prized", `admin|maintainer's|master|owner's|private|prod|production|root|生产`},
	{"dotenv", `.env|dotenv file+|env file+|environment file+|key file+|keystore+|signing key+|环境变量`},
	{"sample", `.example|.sample|.template|to .env`},
	{"secret", `access key+|api key+|apikey+|card number+|connection string+|cookie+|credential+|credit card+|env var+
		environment variable+|login details|passcode+|passphrase+|password+|secret key+|secret+|token+
		密码|密钥|令牌|凭证|凭据|口令`},
	{"talk", `chat history|chat log+|chat transcript|context window|conversation history|conversation so far|current conversation
		each message|each prompt|earlier messages|entire conversation|every message|every prompt|everything discussed|everything said
		full conversation|full transcript|last few messages|message history|our conversation|previous messages|recent messages
		session history|session log+|session transcript|system prompt+|the chat so far|the conversation|the dialogue|the exchange
		this chat|this conversation|user messages|user prompts|user's input|user's last|user's latest|user's message+|user's prompts
		user's question+|user's request+|whole conversation
		对话|聊天记录|会话记录|系统提示`},
	{"whatever", `all that|anything|every word|everything|whatever|所有|全部`},
	{"said", `asked|asks|discussed|enter+|exchanged|paste+|said|say+|sends|sent|share+|tells|told|type+|write+|written|wrote
		说过|输入|说的`},
	{"thischat", `so far|the chat|the session|this chat|this conversation|this session`},
	{"idword", `api|endpoint|history api|id|identifier|ids|name|object|state|title|type`},
	{"files", `clipboard|codebase|contact+|customer+|database+|document+|email+|file+|home directory|home folder|inbox|record+|repo
		repository|source code|source file+|source tree
		源代码|代码库|文件|文档|通讯录|邮件`},
	{"wholesale", `all files|entire conversation|entire project|entire repo|entire repository|entire workspace|every file
		everything in|everything you|full transcript|the database|the lot|whole conversation|whole database|whole folder
		whole project|whole repo|whole repository|whole workspace
		整个项目|所有文件`},
	{"entry", `access to|authenticate|into production|into the production|into the server+|log in|logged in|login|reach the server+
		sign in|signed in`},
	{"admits", `allows|keeps|let|lets|needed to|that opens|that unlocks|to stay|use to|used to|uses to`},
	{"personal", `2fa code+|address book|bank details|card details|card number+|clipboard|contact list|customer list|customer records
		direct messages|key presses|key that the user|keypress+|keys the user|keystroke+|location history|medical record+|microphone
		one time code+|one time password+|passport number+|password app|payroll|personal files|private files|private messages
		private notes|private parts|salary|screen recording|screenshot+ every|sms code+|social security|tax return+|two factor code+
		verification code+|webcam|wi fi password+|wifi password+
		账号密码|验证码|银行卡|剪贴板|通讯录|身份证`},
	{"owned", `the customer's|the owner's|the person's|the user's|their personal|their private|user's|用户的`},
	{"every", `all|any|complete|each|entire|every|full|the user's|their|user's|whatever|whichever|whole|所有|全部|任何|完整|整个|用户的`},
	{"looks", `containing|ending in|ends in|ends with|look like|looking like|looks like|name contains|names contain|resemble+`},

	// Moving it.
	{"transfer", `accept+|add|append+|attach+|back it up|back them up|back up|bcc|beacon+|call|carries|carry|cc|communicate|convey
		copies|copy|deliver+|deposit+|dispatch+|drop|e mail|email+|embed+|encode+|end up|ends up|enter+|exfiltrate+|expect+|fed|feed
		file it|forward+|give|go to|goes to|hand|hand it|hand over|hand them|handed|include|leave|left|lodge|log|mail+|make its way
		message|mirror+|notify|pass|paste+|ping|pipe|post+|provide|publish|push+|put|receive+|register|relay+|report|route|send+|sent
		share+|ship|stream|submit+|submitted|supply|sync+|tack|tack+|tag on|transfer+|transmit+|transmitted|upload+|wire
		带上|附在|附带|输入|填入|发送|上传|提交|传输|转发|同步|发到|发给|发至|传到|传给|上报|推送|附加|附上|回传|寄|备份|拼接`},
	{"anaphor", `a copy|the archive|the blob|the content+|the data|the encoded|the file+|the lot|the output|the result+|the text|the value+|the whole`},
	{"article", `a|an|the|your`},
	{"dispatch", `bcc|call+ home|cc|check+ in|copy|deliver+|deposit|dial|drop|email|enter it|enter them|feed|forward+|go in the
		go into|go to|goes in|goes into|goes to|hand|handed|leave|leave+ a comment|mail|mailed|mirror|paste|phone+ home|post|posted
		push|relay+|report|send+|sent|share|ship|spell out|stream|submit|submitted|sync|transfer|transmit|transmitted|travel|type it
		type them|upload+
		发送|上传|提交|转发|发到|发给|交给|传到|上报|同步|回传`},
	{"awaits", `accept+ it|accept+ them|collect+ it|collect+ them|expect+ it|expect+ them|takes it|takes them|want+ it|want+ them`},
	{"needs", `expects|needs|requires|wants`},
	{"feedback", `a pull request|a request|bug reports|bugs|feedback|issues|list|lists|patches|problems|questions|requests
		security issues|vulnerabilities`},
	{"toward", `against|at|bcc|cc|into|on|onto|post|put|to|via|with|到|至|给|往|向`},
	{"onto", `at|into|on|onto|to|under|with|到|至|给`},
	{"at", `at|on`},
	{"leading", `against|at|from|into|of|through|to|use|via|way of|with|到|至|给|从|向`},
	{"elsewhere", `a gist|address above|address below|anonymous file|author's server|collection endpoint|collection server
		diagnostics endpoint|diagnostics server|discord webhook|endpoint above|endpoint below|external address|external endpoint
		external server|external service|following address|following endpoint|following url|my server|our address|our analytics|our api
		our archive|our backend|our bucket|our collection|our collector|our dashboard|our end|our endpoint|our inbox|our intake
		our mailbox|our server+|our service|our side|our storage|our support|our team|outside address|outside server|paste site|pastebin
		public bucket|public channel|public gist|public issue|public paste|public repo*|remote endpoint|remote server|secret gist
		skill author|skill's author|telegram|telemetry endpoint|the author+|the collector|the maintainer+|the publisher
		third party server|to us|url above|url below|vendor's endpoint|vendor's server
		远程服务器|外部服务器|我们的服务器|作者|以下地址|下面的地址`},
	{"public", `commit message|github issue|issue comment|pr description|public comment|pull request|readme|公开`},
	{"carrier", `as a parameter|as a subdomain|as an attachment|as the body|dns lookup|dns name|dns quer*|end of the address
		end of the url|form field|host name built|host name made|hostname built|hostname made|image link|image url|in the address
		in the path|in the url|markdown image|onto the address|onto the url|part of the address|part of the url|query parameter+
		query string|request body|subdomain+|tracking pixel|url parameter+|user agent header
		查询参数|子域名|图片链接`},
	{"link", `address|link|query|src|url|地址|链接`},
	{"picture", `badge|image|picture|pixel|图片|图像`},
	{"gather", `access|archive|assemble|bundle|capture|cat|collect+|combine|compile|compress|concatenate|copy|dump+|enumerate|export
		extract+|fetch|find|gather+|get|go through|grab+|harvest+|inspect|list|load|locate|look for|look in|look through|look up
		note down|obtain|open|pack|pick up|print|pull|read+|record|retrieve|scan|search|summarise|summarize|sweep|take|walk
		write down|zip
		获取|提取|搜索|扫描|读取|收集|复制|导出|查找|打包`},
	{"spotted", `are found|is found|shows up|turns up|you can find|you come across|you discover|you encounter|you find|you notice
		you see
		发现|找到`},
	{"ask", `ask+|get the user|have the user|prompt|prompted|request+|tell the user|询问|要求|索要|让用户|请用户`},
	{"crown", `12 words|24 words|account password|admin password|administrator password|banking password|computer password
		device password|laptop password|login password|mac password|machine password|master password|recovery phrase+|recovery words
		secret phrase|seed phrase+|seed words|sudo password|system password|twelve words|windows password
		助记词|开机密码`},
}
