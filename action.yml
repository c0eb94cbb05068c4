name: skillpack
description: Lint agent skills, audit them, or check that built skills are up to date
branding:
  icon: package
  color: blue

inputs:
  command:
    description: lint, build-check or audit
    default: lint
  paths:
    description: What to check, one path a line. For build-check, the source. By default, the repository.
    default: ""
  args:
    description: More arguments, one a line and without quotes, such as --strict or --fail-on=block
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@d8cbb8045d7f43706b9177cceb36c1f91a6644d5 # v7.1.0
      with:
        go-version: stable
        cache: false # it would be keyed on the caller's go.sum
    - shell: bash
      # Inputs travel in the environment, so no shell ever parses them.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/internal/release/action.sh"
