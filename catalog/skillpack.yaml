# yaml-language-server: $schema=../schemas/skillpack.schema.json
format: 1
name: security-skills
version: 0.1.0
description: Has an agent review your own repository for security flaws, and prove each finding.
author: The skillpack authors
license: Apache-2.0
prefix: security-review
budgets:
  metadata: 100
  listing: 4000
  paths:
    router: {body: 3000}
    phases/*: {body: 2000}
    phases/code-review: {body: 4000}
    phases/verify: {body: 3000}
    languages/*: {body: 3000, reference: 2500}
