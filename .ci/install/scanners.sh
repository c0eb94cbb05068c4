#!/usr/bin/env bash
# The scanners that `review scan` is tested with, and the gh that `review tickets` is.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

apt_install curl # the canary is tested with it

go_install gosec github.com/securego/gosec/v2/cmd/gosec@v2.30.0
go_install govulncheck golang.org/x/vuln/cmd/govulncheck@v1.11.0
go_install gitleaks github.com/zricethezav/gitleaks/v8@v8.30.1

conda_install scanners staticcheck=2026.1 trivy=0.70.0 bandit=1.9.2 ruff=0.16.9 zizmor=1.23.1 osv-scanner=2.2.2 \
  golangci-lint=2.12.2 gh=2.102.0
expose "$TOOLS"/scanners/bin/{staticcheck,trivy,bandit,ruff,zizmor,osv-scanner,golangci-lint,gh}

npm_install eslint eslint@9.39.5 eslint-plugin-security@4.2.1 eslint-plugin-no-unsanitized@4.1.5 \
  @typescript-eslint/parser@8.79.0 typescript@5.9.3
expose "$TOOLS/eslint/node_modules/.bin/eslint"
