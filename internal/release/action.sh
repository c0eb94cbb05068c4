#!/usr/bin/env bash
# The step of action.yml: builds skillpack from the action's own checkout, and runs one check.
# It keeps to bash 3.2, which is what macOS has.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 2
}

# lines TEXT: prints the lines that are not blank, without the space around them.
lines() {
  sed -e 's/^[[:space:]]*//' -e 's/[[:space:]]*$//' -e '/^$/d' <<<"$1"
}

command=$(lines "$INPUT_COMMAND")
paths=$(lines "$INPUT_PATHS")
case $command in
lint) words=(lint --format=github) ;;
audit) words=(audit --format=github) paths=${paths:-.} ;;
build-check) words=(build --check) ;;
*) fail "command must be lint, build-check or audit" ;;
esac

while IFS= read -r argument; do
  words+=("$argument")
done < <(lines "$INPUT_ARGS")
words+=(--)
while IFS= read -r path; do
  # audit would take a missing skills/pdf for a stranger's repository of that name.
  if [ "$command" = audit ] && [ ! -e "$path" ]; then fail "no such path: $(printf %q "$path")"; fi
  words+=("$path")
done < <(lines "$paths")

# The job's Go settings are meant for the job's own code.
bin=$RUNNER_TEMP/skillpack-bin
CGO_ENABLED=0 GOOS='' GOARCH='' GOFLAGS='' GOWORK=off go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$bin/" ./cmd/skillpack
echo "$bin" >>"$GITHUB_PATH"

if [ "$command" = build-check ]; then
  # The diff shows the skills' text, which the runner must not take for its own commands.
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  trap 'echo "::$token::"' EXIT
fi
"$bin/skillpack" "${words[@]}" 2>&1
