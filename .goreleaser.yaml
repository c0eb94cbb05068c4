version: 2
project_name: skillpack

before:
  hooks:
    - go run ./internal/release -date {{ .CommitTimestamp }} bin/release

builds:
  - main: ./cmd/skillpack
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/skillpack/skillpack/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    # Neither the builder's name nor the hour of the build gets into an archive.
    builds_info: &info {owner: root, group: root, mtime: "{{ .CommitDate }}"}
    files:
      - {src: "{LICENSE,NOTICE,README.md,CHANGELOG.md,CONTRIBUTING.md,SECURITY.md}", info: *info}
      - {src: "docs/*.{md,svg}", info: *info}
      - {src: schemas/*.json, info: *info}
      - {src: bin/release/completions/*, dst: completions, info: *info}
      - {src: bin/release/man/*, dst: man, info: *info}
      - {src: bin/release/THIRD-PARTY-LICENSES, strip_parent: true, info: *info}

checksum:
  name_template: checksums.txt

changelog:
  disable: true # CHANGELOG.md is written for users; commit subjects are not

release:
  draft: true
