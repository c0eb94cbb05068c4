#!/usr/bin/env bash
# The peers that internal/benchmark measures beside skillpack. scanners.sh installs the third, gh.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

npm_install peers skill-check@1.2.0 rulesync@17.0.0
expose "$TOOLS"/peers/node_modules/.bin/{skill-check,rulesync}
