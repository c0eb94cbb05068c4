#!/usr/bin/env bash
# Installs the npm packages that the JavaScript pairs use.
# The versions are pinned in catalog/languages/javascript/SKILL.md. Proving one pair
# installs them all into skillpack's cache, where later runs find them.
set -euo pipefail
cd "$(dirname "$0")/../.."

go run ./cmd/skillpack test catalog --strict --language javascript --path string-prefix
