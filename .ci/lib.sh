# shellcheck shell=bash
# Helpers for the scripts in .ci/install. Each does nothing if its work is done.

TOOLS=${SKILLPACK_TOOLS:-$HOME/.cache/skillpack-tools}
BIN=${SKILLPACK_BIN:-/usr/local/bin}
mkdir -p "$TOOLS"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# apt_install PACKAGE...: Debian pins versions by its release.
apt_install() {
  if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ]; then return; fi
  as_root apt-get -o DPkg::Lock::Timeout=600 update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "$@"
}

# once NAME PINS COMMAND...: runs COMMAND unless it has succeeded with these pins.
once() {
  local stamp=$TOOLS/$1.pins pins=$2
  shift 2
  if [ "$(cat "$stamp" 2>/dev/null)" = "$pins" ]; then return; fi
  "$@" && echo "$pins" >"$stamp"
}

# conda_install NAME PACKAGE=VERSION...: installs into $TOOLS/NAME.
conda_install() {
  local name=$1
  shift
  once "$name" "$*" micromamba create -q -y -p "$TOOLS/$name" --override-channels -c conda-forge "$@"
}

# npm_install NAME PACKAGE@VERSION...: installs into $TOOLS/NAME/node_modules.
npm_install() {
  local name=$1
  shift
  once "$name" "$*" npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$TOOLS/$name" "$@"
}

# go_install NAME PACKAGE@VERSION: builds the program NAME and puts it on the PATH.
go_install() {
  once "$1" "$2" env GOBIN="$TOOLS/go" go install "$2"
  expose "$TOOLS/go/$1"
}

# expose PATH...: puts programs on the PATH.
expose() {
  as_root ln -sf -t "$BIN" "$@"
}
