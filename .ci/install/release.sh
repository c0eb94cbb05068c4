#!/usr/bin/env bash
# What the release archives, the GitHub Action and the pre-commit hooks are checked with.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

conda_install release goreleaser=2.11.2 actionlint=1.7.12 pre-commit=4.7.0
expose "$TOOLS"/release/bin/{goreleaser,actionlint,pre-commit}
