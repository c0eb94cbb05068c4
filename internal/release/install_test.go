package main

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

// tryOut uses an installed program far from the checkout, with nothing on the PATH.
func tryOut(t *testing.T, program, version string) {
	t.Helper()
	f, home := newFolder(t), t.TempDir()
	f.env = []string{"PATH=", "HOME=" + home, "USERPROFILE=" + home, "XDG_CONFIG_HOME="}
	f.wants(f.exits(0, program, "--version"), "skillpack version "+version+"\n")

	f.exits(0, program, "build")
	f.wants(read(t, f.dir, ".agents/skills/security-review-router/SKILL.md"), "skillpack review start")
	f.exits(0, program, "build", "--check")
	f.wants(f.exits(0, program, "lint", "--strict", ".claude"), "no findings")
	f.wants(f.exits(0, program, "audit", ".claude"), "security-review-router")

	f.write(skillFile, cutSkill)
	f.wants(f.exits(1, program, "lint", "skills"), "[unquoted-hash]")
	f.write(skillFile, hostileSkill)
	f.wants(f.exits(1, program, "audit", "./skills"), "block  ")
}

func TestInstallFromAGitURL(t *testing.T) {
	url, tag := newRepository(t)
	clone, bin := newFolder(t), t.TempDir()
	clone.env = append(clone.env, "GOBIN="+bin, "GOFLAGS=-buildvcs=auto")
	clone.exits(0, "git", "clone", "--quiet", url, ".")
	clone.exits(0, "go", "install", "./cmd/skillpack")
	if err := os.RemoveAll(clone.dir); err != nil {
		t.Fatal(err)
	}
	tryOut(t, filepath.Join(bin, "skillpack"), tag)
}

func TestArchives(t *testing.T) {
	dist := os.Getenv("SKILLPACK_DIST")
	if dist == "" {
		testenv.Missing(t, "SKILLPACK_DIST does not name GoReleaser's output; .ci/run builds it")
	}
	var release struct{ Version string }
	if err := json.Unmarshal([]byte(read(t, dist, "metadata.json")), &release); err != nil {
		t.Fatal(err)
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			t.Run(system+"_"+processor, func(t *testing.T) {
				name := fmt.Sprintf("skillpack_%s_%s_%s", release.Version, system, processor)
				archive, program := name+".tar.gz", "skillpack"
				if system == "windows" {
					archive, program = name+".zip", "skillpack.exe"
				}
				f := newFolder(t)
				f.wants(read(t, dist, "checksums.txt"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, dist, archive))), archive))
				f.unpack(filepath.Join(dist, archive))
				f.dir = filepath.Join(f.dir, name)
				f.holdsTheExtras()

				program = filepath.Join(f.dir, program)
				info, err := buildinfo.ReadFile(program)
				if err != nil {
					t.Fatal(err)
				}
				f.wants(info.String(), "GOOS="+system+"\n", "GOARCH="+processor+"\n", "CGO_ENABLED=0\n", "-trimpath=true\n")
				if strings.Contains(info.String(), "md2man") {
					t.Error("the program links the man-page generator")
				}
				for _, module := range info.Deps {
					f.wants(read(t, f.dir, "THIRD-PARTY-LICENSES"), "== "+module.Path+": ")
				}
				if system == runtime.GOOS && processor == runtime.GOARCH {
					tryOut(t, program, "v"+release.Version)
				}
			})
		}
	}
}

func (f folder) unpack(archive string) {
	f.Helper()
	if filepath.Ext(archive) != ".zip" {
		f.exits(0, testenv.Need(f, "tar"), "-xzf", archive)
		return
	}
	files, err := zip.OpenReader(archive)
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = files.Close() }() // only read
	if err := os.CopyFS(f.dir, files); err != nil {
		f.Fatal(err)
	}
}

func (f folder) holdsTheExtras() {
	f.Helper()
	for file, text := range map[string]string{
		"LICENSE":                       "Apache License",
		"NOTICE":                        "MITRE",
		"README.md":                     "# skillpack",
		"docs/ci.md":                    "## Install",
		"schemas/skillpack.schema.json": "$schema",
		"man/skillpack.1":               ".TH",
		"man/skillpack-review-start.1":  ".TH",
		"completions/skillpack.bash":    "__start_skillpack",
		"completions/_skillpack":        "#compdef skillpack",
		"completions/skillpack.fish":    "complete -c skillpack",
		"completions/skillpack.ps1":     "Register-ArgumentCompleter",
	} {
		f.wants(read(f.T, f.dir, file), text)
	}
}
