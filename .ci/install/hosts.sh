#!/usr/bin/env bash
# The real hosts, for internal/hosttest. They stay off the PATH, so that no test can reach a signed-in copy instead.
# The versions are those in internal/hosts/hosts.go.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

prefix=$HOME/.cache/skillpack-hosts
hosts=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 skills@1.5.18)
if ! npm ls --silent --parseable --long --prefix "$prefix" | grep -cF -f <(printf ':%s\n' "${hosts[@]}") | grep -qx "${#hosts[@]}"; then
  npm install --silent --ignore-scripts --no-audit --no-fund --save-exact --prefix "$prefix" "${hosts[@]}"
fi
