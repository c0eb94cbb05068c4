#!/usr/bin/env bash
# Installs Python and the libraries that its pairs use, from conda-forge.
# The versions are pinned in catalog/languages/python/SKILL.md. Proving one pair
# installs them all into skillpack's cache, where later runs find them.
set -euo pipefail
cd "$(dirname "$0")/../.."

go run ./cmd/skillpack test catalog --strict --language python --path string-prefix
