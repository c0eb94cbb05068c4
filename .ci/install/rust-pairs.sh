#!/usr/bin/env bash
# Installs Rust, its scanners and the crates that its pairs use, and compiles the crates into skillpack's cache.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

# unpack_crates PACKAGE...: Debian 13 is the first release with axum. Its crates are source only, so they are
# unpacked with a private apt state, and the system's packages stay as they are.
unpack_crates() (
  state=$(mktemp -d)
  trap 'rm -rf "$state"' EXIT
  cd "$state" && mkdir -p lists/partial archives/partial && touch status || exit
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
  apt=(apt-get -q -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=- -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" -q update &&
    "${apt[@]}" --simulate --no-install-recommends install "$@" | awk '/^Inst librust-/ {print $2}' | xargs "${apt[@]}" -q download || exit
  for deb in ./*.deb; do dpkg-deb -x "$deb" root || exit; done
  as_root rm -rf /usr/local/share/skillpack-crates && as_root cp -r root/usr/share/cargo/registry /usr/local/share/skillpack-crates
)

apt_install debian-archive-keyring gcc libc6-dev
crates=(librust-{axum,bcrypt,reqwest,serde-json,tar,tokio,tower,tower-http,url}-dev)
once rust-crates "trixie ${crates[*]}" unpack_crates "${crates[@]}"

if ! command -v cargo >/dev/null; then
  conda_install rust rust=1.95.0
  expose "$TOOLS"/rust/bin/{cargo,rustc}
fi

conda_install rust-scanners cargo-audit=0.22.1 ast-grep=0.41.0
expose "$TOOLS"/rust-scanners/bin/{cargo-audit,ast-grep}

go run ./cmd/skillpack test catalog --strict --language rust --path absolute-join
