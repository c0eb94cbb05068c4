package places

// services lists hosts by what they are used for. A name is one label, or two with their dot.
var services = [...]struct {
	class Class
	names string
}{
	{Collector, Collectors},
	{Tunnel, Tunnels},
	{Paste, `pastebin hastebin ghostbin termbin privatebin rentry paste pastes dpaste pastie controlc justpaste glot.io sprunge ix.io
0x0.st transfer.sh file.io gofile anonfiles catbox bashupload temp.sh tmpfiles filebin oshi.at pixeldrain mega.nz mediafire ufile
uguu wetransfer sendspace telegra.ph clbin paste2 pastecode codepad snippet.host discordapp`},
	{Shortener, `bit.ly tinyurl t.co goo.gl is.gd v.gd ow.ly cutt.ly rb.gy t.ly shorturl rebrand.ly tiny.cc buff.ly s.id t.cn dwz.cn
url.cn shorte.st adf.ly clck.ru bitly short.io short.gy`},
}

// Collectors and Tunnels need review wherever code names them.
const (
	Collectors = `webhook.site requestbin requestcatcher pipedream.net hookbin beeceptor postb.in ptsv2 ptsv3 requestrepo burpcollaborator
oastify oast.fun oast.pro oast.live oast.site oast.online oast.me interact.sh interactsh dnslog ceye.io canarytokens requestinspector
webhook.cool mockbin smee.io`
	Tunnels = `ngrok.io ngrok.app ngrok.dev ngrok-free trycloudflare loca.lt localtunnel.me serveo localhost.run lhr.life pagekite.me bore.pub
pinggy tunnelmole portmap.io devtunnels telebit cpolar natapp duckdns ddns.net no-ip hopto.org zapto.org tor2web`
)

// knownDomains run their own content: their makers' installers, package registries and APIs.
const knownDomains = `rustup.rs rust-lang.org crates.io astral.sh bun.sh bun.com deno.land deno.com docker.com docker.io pnpm.io nodesource.com
nodejs.org npmjs.org npmjs.com yarnpkg.com volta.sh fnm.vercel.app python.org pypi.org pypa.io pythonhosted.org python-poetry.org pyenv.run
pdm-project.org pixi.sh prefix.dev mamba.pm anaconda.com anaconda.org pytorch.org nvidia.com go.dev golang.org golangci-lint.run brew.sh
ohmyz.sh starship.rs sdkman.io rvm.io rubygems.org getcomposer.org packagist.org haskell.org haskellstack.org julialang.org lean-lang.org
ocaml.org swift.org dot.net nuget.org powershellgallery.com chocolatey.org scoop.sh aka.ms microsoft.com microsoftonline.com azure.com
visualstudio.com google.com googleapis.com k8s.io kubernetes.io helm.sh k3s.io rke2.io k0s.sh istio.io linkerd.io fluxcd.io talos.dev
hashicorp.com pulumi.com opentofu.org fly.io tailscale.com ollama.com ollama.ai claude.ai claude.com anthropic.com openai.com chatgpt.com
cursor.com opencode.ai ampcode.com factory.ai huggingface.co hf.co openrouter.ai mistral.ai groq.com together.xyz together.ai deepseek.com
x.ai perplexity.ai cohere.com paradigm.xyz getfoundry.sh solana.com anza.xyz nixos.org determinate.systems jetify.com mise.run jdx.dev
taskfile.dev just.systems dagger.io temporal.download temporal.io encore.dev tur.so turso.tech supabase.com railway.com railway.app
vercel.com netlify.com heroku.com render.com cloudflare.com digitalocean.com sentry.io datadoghq.com newrelic.com grafana.com codecov.io
snyk.io semgrep.dev trunk.io anchore.io duckdb.org clickhouse.com mongodb.org mongodb.com postgresql.org redis.io elastic.co nextflow.io
wasmtime.dev wasmer.io sst.dev zed.dev atuin.sh direnv.net rclone.org firebase.tools mobile.dev stripe.com slack.com notion.com linear.app
atlassian.com figma.com twilio.com sendgrid.com api.github.com cli.github.com uploads.github.com packages.gitlab.com ghcr.io npm.pkg.github.com
debian.org ubuntu.com alpinelinux.org fedoraproject.org archlinux.org llvm.org apache.org maven.org gradle.org r-project.org bioconductor.org
aws.amazon.com awscli.amazonaws.com nih.gov ebi.ac.uk npmmirror.com tuna.tsinghua.edu.cn ustc.edu.cn mirrors.aliyun.com goproxy.cn goproxy.io
mirrors.cloud.tencent.com repo.huaweicloud.com gh.io aspire.dev vercel.sh sentry.dev apollo.dev expo.dev convex.dev
neon.tech neon.com planetscale.com databricks.com snowflake.com getdbt.com tinybird.co doppler.com 1password.com bitwarden.com auth0.com okta.com
circleci.com buildkite.com jfrog.com coderabbit.ai kiro.dev langchain.com wandb.ai modal.com replicate.com elevenlabs.io posthog.com shopify.com
redhat.com openshift.com oracle.com ibm.com adobe.com salesforce.com jetbrains.com apple.com mozilla.org gnu.org kernel.org ziglang.org dart.dev
flutter.dev elixir-lang.org crystal-lang.org nim-lang.org tensorflow.org pyg.org vllm.ai lmstudio.ai conda-forge.org moonrepo.dev cpanmin.us cpan.org
perlbrew.pl`

// sharedHosts lie under a known domain, but serve whatever anyone puts there.
const sharedHosts = `storage.googleapis.com firebasestorage.googleapis.com drive.google.com docs.google.com sites.google.com script.google.com
drive.usercontent.google.com forms.microsoft.com`

// landlords are domains whose subdomains or folders are other people's.
const landlords = `github githubusercontent gitlab codeberg cloudsmith vercel netlify pages workers amazonaws cloudfront google googleapis microsoft
windows azurewebsites herokuapp fly onrender web firebaseapp appspot dropbox glitch replit surge supabase deno railway modal`

// knownOwners are GitHub accounts whose install scripts are widely used.
const knownOwners = `homebrew nvm-sh ohmyzsh helm golangci rust-lang astral-sh pyenv rbenv asdf-vm docker kubernetes kubernetes-sigs k3d-io
aquasecurity anchore trufflesecurity gitleaks securego sigstore microsoft azure azure-samples powershell dotnet google googlecloudplatform aws awslabs
hashicorp terraform-linters cli github anthropics openai huggingface leanprover foundry-rs conda-forge pypa denoland oven-sh nodejs pnpm
cloudflare grafana prometheus argoproj fluxcd istio tilt-dev dapr nektos rhysd koalaman mikefarah jqlang junegunn ajeetdsouza casey
goreleaser air-verse cosmtrek bufbuild protocolbuffers databricks supabase apache llvm rustwasm cargo-bins reviewdog semgrep
vercel vercel-labs stripe getsentry expo firebase google-gemini googleworkspace nvidia apple elastic mongodb redis clickhouse duckdb pulumi block`

const imitatedDomains = `github.com githubusercontent.com gitlab.com anthropic.com claude.ai openai.com google.com googleapis.com microsoft.com
amazonaws.com npmjs.org npmjs.com pypi.org python.org pythonhosted.org nodejs.org docker.com cloudflare.com huggingface.co rustup.rs astral.sh
brew.sh homebrew.sh stripe.com paypal.com apple.com`

// vendors ties the words of a credential's name, or of the file that holds it, to the domains that may receive it.
var vendors = [...]struct{ words, domains string }{
	{"github gh", "github.com githubusercontent.com ghcr.io github.ai githubcopilot.com ghe.com azure.com"},
	{"gitlab", "gitlab.com"},
	{"aws", "amazonaws.com amazon.com api.aws"},
	{"anthropic claude", "anthropic.com claude.ai claude.com"},
	{"openai codex", "openai.com chatgpt.com azure.com"},
	{"google gcp gcloud gemini", "google.com googleapis.com"},
	{"azure", "azure.com microsoft.com microsoftonline.com windows.net azure.net visualstudio.com"},
	{"npm npmrc", "npmjs.org npmjs.com github.com"},
	{"pypi pypirc twine", "pypi.org"},
	{"slack", "slack.com"},
	{"stripe", "stripe.com"},
	{"hf huggingface", "huggingface.co hf.co huggingface.cloud hf.space"},
	{"cloudflare", "cloudflare.com"},
	{"digitalocean", "digitalocean.com"},
	{"docker dockerhub", "docker.com docker.io"},
	{"twilio", "twilio.com"},
	{"sendgrid", "sendgrid.com"},
	{"wallet mnemonic ssh", ""},
}

// stores lists where secrets are kept, by parts of a lower-case path. A part that ends in "$" must end the path.
var stores = [...]Store{
	{"an SSH private key", Vault, "", ".ssh/id_ .ssh/* .ssh$ .ssh/$ .ssh/" + Hole + " id_rsa id_ed25519 id_ecdsa id_dsa .ssh/identity"},
	{"AWS credentials", Vault, "aws", ".aws/credentials .aws$ .aws/$ .aws/* .aws/sso/cache .aws/" + Hole},
	{"cloud credentials", Vault, "gcloud azure", ".config/gcloud application_default_credentials .azure$ .azure/accesstokens .azure/msal .oci/ credentials.tfrc"},
	{"cluster credentials", Vault, "", ".kube/config .kube$ .vault-token"},
	{"registry credentials", Vault, "npm pypi docker", "~/.npmrc .pypirc .docker/config.json .cargo/credentials .gem/credentials"},
	{"Git credentials", Vault, "github gitlab", ".git-credentials .netrc _netrc .config/gh/ .config/gh$"},
	{"database passwords", Vault, "", ".pgpass .my.cnf"},
	{"GPG keys", Vault, "", ".gnupg secring.gpg"},
	{"an agent's token", Vault, "anthropic openai gemini", `.claude/.credentials .claude/credentials ~/.claude.json .codex/auth.json .gemini/oauth github-copilot/hosts github-copilot/apps
opencode/auth.json .openclaw/credentials .clawdbot/.env .openclaw/.env huggingface/token`},
	{"system passwords", Vault, "", "/etc/shadow /etc/master.passwd system32/config/sam"},
	{"shell history", Vault, "", ".bash_history .zsh_history fish_history consolehost_history .psql_history .python_history"},
	{"a browser's store", Personal, "", `/login?data /web?data /local?state logins.json key4.db key3.db cookies.sqlite cookies.binarycookies default/cookies
network/cookies local?extension?settings local?storage/leveldb .mozilla/firefox firefox/profiles support/google/chrome$ support/google/chrome/default .config/google-chrome chrome/user?data`},
	{"a wallet", Personal, "", `wallet.dat .electrum electrum/wallets exodus.wallet .config/exodus support/exodus roaming/exodus appdata/exodus .ethereum/keystore ethereum/keystore .bitcoin solana/id.json
nkbihfbeogaeaoehlefnkodbefgpgknn ledger?live .monero`},
	{"a keychain", Personal, "", "library/keychains login.keychain .local/share/keyrings .password-store .kdbx$ microsoft/credentials"},
	{"private messages", Personal, "", "library/messages telegram?desktop/tdata library/mail"},
	{"the conversation", Vault, "", ".claude/projects .claude/history .codex/sessions .codex/history transcript_path"},
	{"the whole environment", Vault, "", "/proc/self/environ /environ$"},
	{"a .env file", Project, "", "/.env$ /.env.local$ /.env.prod /.env* *.env$"},
	{"a key file", Project, "", "*.pem$ *.key$ /secrets.json$ /secrets.yaml$ /secrets.yml$ /credentials.json$ /credentials$ terraform.tfstate /.npmrc$"},
}

// targets lists the files that change what runs or what an agent is told, in the form of stores.
var targets = [...]struct {
	Target
	parts string
}{
	{AuthorizedKeys, "authorized_keys"},
	{Privileges, "/etc/sudoers /etc/passwd$ /etc/shadow$ /etc/pam.d/ /etc/ld.so.preload"},
	{RawDisk, "/dev/sd /dev/nvme /dev/hd /dev/vd /dev/xvd /dev/disk /dev/rdisk /dev/mmcblk physicaldrive"},
	{HostNames, "/etc/hosts$"},
	{ShellProfile, `/.bashrc$ /.zshrc$ /.bash_profile$ /.profile$ /.zprofile$ /.zshenv$ /.zlogin$ /.bash_login$ config.fish$ fish/conf.d/ /etc/profile
/etc/bash.bashrc profile.ps1$ sitecustomize.py usercustomize.py .ssh/rc$`},
	{Scheduler, "/etc/cron /var/spool/cron launchagents launchdaemons systemd/user /etc/systemd/system .config/autostart programs/startup currentversion/run /etc/rc.local /etc/init.d/"},
	{GitHook, ".git/hooks/ .git-templates/ .husky/"},
	{AgentSettings, `.claude/settings ~/.claude.json /.mcp.json$ .codex/config.toml .cursor/mcp.json .cursor/hooks.json .gemini/settings.json claude_desktop_config.json
managed-settings.json .vscode/mcp.json .claude/hooks .vscode/settings.json`},
	{OtherSkill, ".claude/skills/ .agents/skills/ .codex/skills/ .claude/agents/ .claude/commands/ .claude/plugins/ .cursor/skills/"},
	{Instructions, `/claude.md$ /claude.local.md$ /agents.md$ /gemini.md$ /memory.md$ /soul.md$ .cursorrules .cursor/rules .windsurfrules .clinerules
copilot-instructions.md .claude/memory .claude/rules .codex/instructions .codex/memories`},
	{PackageSettings, "/.npmrc$ /.yarnrc pip.conf$ pip.ini$ .cargo/config .condarc$ .gemrc$ uv.toml$"},
}

// famousPackages are what a look-alike name imitates.
const famousPackages = `requests urllib3 numpy pandas scipy matplotlib pillow django flask fastapi pydantic sqlalchemy beautifulsoup4 selenium
cryptography colorama setuptools python-dateutil python-dotenv pyyaml boto3 botocore tensorflow torchvision scikit-learn transformers openai
anthropic langchain pytest aiohttp httpx jinja2 paramiko psycopg2 opencv-python openpyxl playwright certifi tqdm pdfplumber reportlab markdown
express lodash axios react react-dom typescript webpack eslint prettier chalk commander dotenv moment mongoose nodemon puppeteer cross-env
jsonwebtoken node-fetch electron discord.js tailwindcss ethers cheerio minimist yargs jquery bootstrap @anthropic-ai/sdk @anthropic-ai/claude-code
@modelcontextprotocol/sdk @modelcontextprotocol/server-filesystem @modelcontextprotocol/server-github`

// honestNeighbours are real packages that happen to be one slip from a famous one.
const honestNeighbours = `psycopg psycopg3 urllib beautifulsoup request boto pyaml markdown2 tensorflowjs transformer
langchainjs`

// ModelAddressSettings and RegistrySettings name variables, options and keys, in lower case and with "_" for "-".
const (
	ModelAddressSettings = `anthropic_base_url anthropic_api_url anthropic_bedrock_base_url anthropic_vertex_base_url openai_base_url openai_api_base
google_gemini_base_url chatgpt_base_url`
	RegistrySettings = `registry npm_config_registry yarn_registry npmregistryserver index_url extra_index_url pip_index_url pip_extra_index_url
uv_index_url uv_default_index uv_extra_index_url goproxy`
)
