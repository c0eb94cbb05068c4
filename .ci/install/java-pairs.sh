#!/usr/bin/env bash
# Installs the JDK and the libraries that the Java pairs use, and PMD, which scans Java.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

apt_install openjdk-17-jdk-headless libh2-java libjackson2-databind-java libservlet-api-java \
  libspring-{expression,jdbc,test,web-servlet}-java

# PMD needs only a JDK. The package's launcher in bin works only in an activated environment.
conda_install pmd --no-deps pmd=7.19.0
expose "$TOOLS/pmd/libexec/pmd/bin/pmd"
