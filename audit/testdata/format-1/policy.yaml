format: 1
trusted-hosts: [tools.corp.example]
rules:
  - id: no-production-database
    severity: critical
    pattern: 'db\.prod\.corp\.example'
    files: ["*.sh", "*.py"]
    message: skills may not touch the production database
accept:
  - rule: native-program
    digest: sha256:5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03
    reason: our own build of the formatter
