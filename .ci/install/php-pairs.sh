#!/usr/bin/env bash
# Installs PHP, the libraries that its pairs use, and its scanner.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

apt_install php-cli php-mbstring php-sqlite3 php-xml php-laravel-framework php-codesniffer
