// Command release writes what a release archive holds besides the program: man
// pages, completions and the licences of the linked modules. It is a program of
// its own so that skillpack does not link the man-page generator.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/skillpack/skillpack/internal/cli"
)

func main() {
	date := flag.Int64("date", 0, "the man pages' date, in Unix `seconds`")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: release [-date SECONDS] FOLDER")
	}
	if err := write(flag.Arg(0), time.Unix(*date, 0).UTC()); err != nil {
		log.Fatal(err)
	}
}

func write(dir string, date time.Time) error {
	return errors.Join(
		writeManPages(filepath.Join(dir, "man"), date),
		writeCompletions(filepath.Join(dir, "completions")),
		writeLicenses(filepath.Join(dir, "THIRD-PARTY-LICENSES")),
	)
}

func writeManPages(dir string, date time.Time) error {
	// A command that is gone must not keep its page from an earlier run.
	stale, err := filepath.Glob(filepath.Join(dir, "skillpack*.1"))
	for _, page := range stale {
		err = errors.Join(err, os.Remove(page))
	}
	if err = errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	root := cli.NewCommand()
	root.DisableAutoGenTag = true
	root.InitDefaultVersionFlag()
	escapeHelp(root)
	return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Date: &date, Source: "skillpack", Manual: "skillpack manual"}, dir)
}

// escapeHelp keeps help as it is written: the generator reads it as Markdown, and would drop <this> as a tag.
func escapeHelp(cmd *cobra.Command) {
	escape := strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "_", `\_`).Replace
	cmd.Short, cmd.Long = escape(cmd.Short), escape(cmd.Long)
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { f.Usage = escape(strings.ReplaceAll(f.Usage, "`", "")) })
	for _, sub := range cmd.Commands() {
		escapeHelp(sub)
	}
}

func writeCompletions(dir string) error {
	root := cli.NewCommand()
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(dir, "skillpack.bash"), true),
		root.GenZshCompletionFile(filepath.Join(dir, "_skillpack")),
		root.GenFishCompletionFile(filepath.Join(dir, "skillpack.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(dir, "skillpack.ps1")),
	)
}

// writeLicenses gathers the notices that the modules' licences require beside a binary.
func writeLicenses(path string) error {
	var modules []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f", `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`,
			"github.com/skillpack/skillpack/cmd/skillpack")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system), os.Stderr
		listing, err := list.Output()
		if err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		modules = slices.AppendSeq(modules, strings.Lines(string(listing)))
	}
	slices.Sort(modules)
	text := bytes.NewBufferString("skillpack links these modules, and Go's standard library, whose licence is that of golang.org/x/sys.\n")
	for _, line := range slices.Compact(modules) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := appendLicenses(text, module, dir); err != nil {
			return err
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

func appendLicenses(text *bytes.Buffer, module, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	before, isNotice := text.Len(), regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
	for _, entry := range entries {
		if isNotice.MatchString(entry.Name()) {
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return err
			}
			fmt.Fprintf(text, "\n\n== %s: %s\n\n%s", module, entry.Name(), data)
		}
	}
	if text.Len() == before {
		return fmt.Errorf("%s has no licence file", module)
	}
	return nil
}
