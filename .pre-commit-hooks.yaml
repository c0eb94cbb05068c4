# No hook takes the changed files: deleting a reference breaks a SKILL.md that did not change, and
# pre-commit passes no deleted file.
- id: skillpack-lint
  name: skillpack lint
  description: Say what each host will do with each skill, and check budgets and links
  entry: skillpack lint
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skillpack-build-check
  name: skillpack build --check
  description: Fail if the built skills are out of date
  entry: skillpack build --check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skillpack-audit
  name: skillpack audit
  description: Fail if a skill is hostile, needs a review or cannot be read
  entry: skillpack audit
  args: [.]
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
