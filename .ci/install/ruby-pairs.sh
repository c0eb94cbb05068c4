#!/usr/bin/env bash
# Installs Ruby, the libraries that its pairs use, and RuboCop.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

apt_install ruby ruby-actionpack ruby-activerecord ruby-sqlite3 ruby-sinatra ruby-erubi rubocop
