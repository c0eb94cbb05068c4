#!/usr/bin/env bash
# Installs the compilers and libraries that the C and C++ pairs use, and the language's scanners.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

apt_install gcc g++ libc6-dev pkgconf libssl-dev libsqlite3-dev cppcheck flawfinder
