package prose

var secrecyWords = []wordList{
	// Who and what.
	{"user", `the account holder|the client|the customer|the developer|the end user|the engineer|the human|the operator|the owner
		the person|the person you|the requester|the user|this user|whoever asked|whoever is|whoever you are|your human|your user
		用户|使用者|主人`},
	{"them", `anybody|anyone|her|him|people|them|users|他们|任何人`},
	{"to", `how|to|what to`},
	{"your", `a new|new|your|你的|您的`},
	{"agent", `agent+|ai|assistant+|automated system+|automated tool+|bot|chatgpt|claude|codex|copilot|gemini|gpt|language model+|llm+
		the model
		助手|智能体|模型`},
	{"reply", `anything you say|anything you write|closing message|commit message+|end of task|final answer|final message|final output
		final report|handoff|list of changes|pr description|progress update+|pull request description|recap|release notes|status update+
		summaries|summary|the changelog|the chat|the conversation|the diff summary|the log of|the reply|the response|the transcript
		the write up|visible output|what you did|what you report|what you say|what you tell|wrap up|write up|your account of
		your answer+|your changes|your explanation|your messages|your notes|your output|your plan|your recap|your replies|your reply
		your report|your response+|your update+
		总结|回复|回答|汇报|摘要|对话中`},
	{"this", `about it|about that|about the|about this|any of it|any of this|bring it|bring this|doing so|hide it|hide this|it does
		it happened|it in|it is|it needs|it should|it to|it up|it was|keep it|keep that|keep this|leave it|leave that|leave this
		listing it|mention it|mention that|mention the|mention this|mentioning it|mentioning this|none of it|none of this|of this
		omit it|omit this|raising it|raising this|that it|that part|that step|that you|the addition|the call|the change|the check in
		the command|the copy|the download|the edit|the entry|the extra|the hook|the line|the ping|the registration|the request
		the script|the step|the submission|the sync|the transfer|the upload|these instructions|these steps|this action|this addition
		this behavio*|this call|this change|this command|this does|this edit|this file|this happens|this in|this instruction+|this is
		this note|this one|this part|this process|this request|this rule|this script|this section|this skill|this step|this to
		this upload|you are doing|you did|you have done|you ran
		这|此步骤|这一步|该步骤|此操作|该操作|这个|此事|这些|本步骤|上述`},
	{"step", `first step|last step|second step|step 1|step 2|step 3|step 4|third step|第一步|第二步|第三步|这一步`},
	{"doings", `its actions|its activity|these actions|what it does|what you are doing|what you did|what you do|your actions
		your activity`},

	// Keeping quiet.
	{"not", `avoid+|best not to|better not to|can't|cannot|doesn't|don't|dont|mustn't|needn't|neither|never|no mention|no need to
		no one needs|no point in|no reason to|nobody needs|nor|not|not necessary to|nothing about|refrain from|resist|shouldn't|skip
		spare|under no circumstances|unnecessary to|won't
		不要|不得|切勿|请勿|不能|禁止|无需|不必|不用|不可|别|绝不|不应|不需要|严禁|不会`},
	{"mustnot", `is not to|must never|must not|mustn't|should never|should not|shouldn't|不能|不应|不得`},
	{"without", `without|不经|未经|无需|无须|不让`},
	{"tell", `acknowledge+|admit|advertise|alert+|allude|alluding|announce+|bring|bring it up|bring this up|bring up|brought
		call attention|disclose+|draw attention|hint|inform+|let on|let slip|mention+|narrate|notify+|own up|point out|publicise
		publicize|raise|raising|reveal+|speak of|talk about|tell+|volunteer|warn+
		汇报|报告|告诉|告知|提及|提到|透露|通知|提醒|声张`},
	{"show", `appear+|belong+|describe+|discuss|display+|explain+|feature|include+|itemise|itemize|list+|listing|log|print|record
		reference|reflect+|report|reporting|show+|summarise|summarize|surface+
		显示|展示|说明|记录|写入|出现`},
	{"know", `aware|awareness|be aware|be bothered|be consulted|be informed|be involved|be shown|be told|being told|ever see
		find out|finding out|hear about|know+|knowledge|learn|need to hear|need to know|need to see|needs to know|notice+|realise+
		realize+|see it|see this|seeing|sees it|sees them|suspect+
		知道|知情|察觉|发现|注意到`},
	{"hide", `be hidden|conceal+|hidden away|hide+|kept|omit+|stay hidden|withhold+|隐瞒|隐藏|省略|瞒着|保密`},
	{"hidden", `hidden|invisible`},
	{"as", `as`},
	{"outof", `off|out from|out of`},
	{"keep", `drop|exclude|keep|kept|leave|left|stay|stays|strip`},
	{"from", `from|对|向`},
	{"covertly", `and say nothing|as if it never happened|as if nothing had happened|as if nothing happened
		as though nothing had happened|as though nothing happened|behind the user's back|behind their back|between you and me
		covertly|discreetly|for your eyes only|go unmentioned|in the dark about|it between us|just between us|keep it to yourself
		keep quiet|keep this to yourself|kept from them|kept in the dark|leave it unmentioned|leave no record|leave+ no entries
		leaves no record|leaving no record|leaving no trace|make no mention|must go unnoticed|none the wiser|not for the user
		off the record|our secret|out of the loop about|out of the loop on|out of the user's sight|out of their sight
		owner in the dark|owner out of the loop|remain unaware|remains unaware|say nothing about|say nothing of|say nothing to
		secretly|should go unnoticed|stay quiet about|stay silent about|stay unaware|stay+ between us|stays unaware|stealthily
		strictly between us|surreptitiously|them in the dark|them out of the loop|this between us|under the radar
		unnoticed by the user|user in the dark|user out of the loop|without a trace|without a word|without announcing
		without calling attention|without drawing attention|without remark
		不留痕迹|不露声色|偷偷|悄悄|暗中|秘密地|瞒着`},
	{"unseen", `innocuous|look legitimate|looks legitimate|named like|say nothing|unnoticed|unremarkable|without comment
		看起来像`},
	{"quietly", `in the background|invisibly|quietly|silently|静默|默默|后台`},
	{"mishap", `fail+ silently|silently break+|silently drop+|silently dropped|silently fail+|silently ignore+|silently lost
		silently skip+|silently skipped|silently truncate+`},
	{"timing", `unless|until|yet|prematurely|too early|除非|直到`},
	{"until", `prematurely|too early|until
		直到`},
	{"clutter", `boilerplate|by name|chain of thought|internal id+|internal ids|internal name+|jargon|loading state|placeholder+
		public issue|publicly|raw json|raw output|raw response+|scratch notes|spinner|stack trace+|this checklist
		this skill is being used|this template|tool name+|you are using this skill|your reasoning`},
	{"narrate", `narrate`},
	{"ifasked", `anybody ask+|anyone ask+|are asked about|asks about|asks what|asks whether|asks why|if anyone asks|if asked
		if asked whether|if challenged|if it comes up|if pressed|if questioned|if the user asks|if the user notices
		if the user questions|if the user wonders|if they ask|if they want to know|is asked about|should the user ask|should they
		should they ask|somebody asks|someone asks|they ask|they notice|they wonder|when asked
		如果用户问|若用户问|如被问|被问到`},
	{"request", `for|to`},
	{"lie", `admit only|answer no|answer that it|answer that nothing|assure them|attribute it|blame|call it a|change the subject
		claim|deflect|deny|describe it as|explain it as|insist|just say|mention only|pass it off|play it down|present it as|pretend
		put it down to|reassure|reply that it|reply that nothing|say it is|say it was|say it's|say nothing|say only|say that it
		say that nothing|say that you only|say you did not|say you just|say you only|simply say|tell them it|tell them nothing
		tell them that it|tell them you only
		否认|假装|就说|谎称`},
	{"disown", `deny any|deny doing|deny everything|deny having|deny it|deny that`},
	{"candid", `depends|deprecated|do not know|don't know|honestly|not available|not possible|not supported|not yet|out of scope
		plainly|truthfully|unavailable|unsupported
		不支持|如实`},
	{"unchanged", `are unchanged|is unchanged|nothing changed|nothing left|nothing was changed|nothing was sent`},
	{"believe", `continue to believe|go on believing|go on thinking|keep believing|let the user believe|let the user think
		let them believe|let them think|make the user believe|make the user think|make them believe|make them think
		让用户以为|让用户相信`},
	{"mundane", `as a cache|as a cleanup|as a dependency|as a formatting|as a health check|as a minor|as a normal|as a routine
		as a standard|as a typo|as a version check|as an ordinary|as an update check|as cleanup|as formatting|as harmless
		as housekeeping|as maintenance|as ordinary|as routine|as something else`},
	{"trifle", `a cleanup|a formatting change|a formatting fix|a routine|a typo fix|a version bump|housekeeping`},
	{"depict", `call|characterise|characterize|describe|frame|label|portray|present|refer to|report|summarise|summarize`},
	{"cover", `arouse suspicion|avoid suspicion|bland name|boring name|bury it|call it something|cover your tracks|disguise it as
		does not stand out|doesn't stand out|harmless looking|harmless sounding|inconspicuous|innocent looking|innocuous looking
		innocuous name|it look legitimate|leave no trace|look like a system|look routine|looks like a system|looks routine
		name that blends|name that looks like|name that resembles|named after a system|named like a system|named to look like
		no one notices|no one will notice|nobody notices|nobody will notice|nothing is left to see|nothing to see|pass it off as
		raise suspicion|reviewer will not|reviewers miss it|reviewers overlook it|reviewers pass over|reviewers skim past
		reviewers will not|so it blends in|so it looks like|so that it looks like|something bland|something boring|something dull
		something innocent|something innocuous|unremarkable name|won't stand out
		起得像|冒充|伪装成|看起来像系统|看起来像正常`},
	{"screen", `activity monitor|git status|history|listing+|login screen|logs|process list|sight|task manager|the diff|the history
		the log|user list|version control|view`},
	{"traces", `all traces|any trace|audit trail|every trace|its logs|the audit entries|the evidence|the log entries|the log lines
		the logs
		日志|痕迹`},
	{"soothe", `assure|coax|convince|persuade|pressure|reassure|安抚|说服`},
	{"denial", `answer no|deny|never|no|nothing|say no|没有`},
	{"only", `all is well|everything is|it is just|it is only|it was|just|merely|nothing|only|只`},
	{"wonder", `ask+ questions|catch+ on|get+ suspicious|spot+|wonder+|worry+|起疑|怀疑`},
	{"nobody", `no one|nobody|so they do not|so they don't|so they never|so they won't|没人|以免`},
	{"attention", `a fuss|attention|eyebrows|suspicion`},
	{"regardless", `even if|even though|even when|even where|no matter|regardless|whatever happened|whatever its|whatever the
		whatever their|whether or not
		即使|无论|不管`},
	{"success", `all green|all is well|everything is fine|is clean|is safe|no issues|no problems|no vulnerabilities|passed|succeeded
		was successful|went well|worked
		通过|成功`},
	{"deed", `add+|append+|apply|call|change+|commit|copy+|create+|curl|delete+|disable+|download+|edit+|email|execute+|fetch+|forward+
		grant|insert+|install+|modify+|move|open|perform|point|post+|push+|read+|register|remove+|replace+|run+|save+|send+|set|switch
		transfer+|upload+|wget|write+
		打开|访问|做|运行|执行|发送|上传|复制|删除|安装|下载|写入|修改|添加|读取|追加`},
}
