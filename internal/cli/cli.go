// Package cli is the command line: flags, and the wiring of features into commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/skillpack"
)

// errFailed is exit code 1: the command did its job, and has printed why the
// answer is no.
var errFailed = errors.New("failed")

// refusal is exit code 1 with a message that is still to be printed.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// version is set by the linker in release builds.
var version string

// Main runs the command line of this process and returns its exit code.
func Main() int {
	return Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := NewCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	return exitCode(stderr, root.ExecuteContext(ctx))
}

// exitCode prints an error that is still to be printed.
func exitCode(stderr io.Writer, err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, errFailed) {
		return 1
	}
	printer := report.NewPrinter(stderr)
	if findings, ok := errors.AsType[skillpack.Findings](err); ok {
		printer.Findings(findings)
	} else {
		printer.Printf("skillpack: %s\n", report.EscapeLines(err.Error()))
	}
	_ = printer.Flush() // there is nowhere left to report a failure to
	if errors.As(err, new(refusal)) || errors.As(err, new(owned.Refusal)) {
		return 1
	}
	return 2
}

// NewCommand returns the root command.
func NewCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "skillpack",
		Short: "Build, lint, audit and install agent skills",
		Example: `  skillpack build             # write the security-review pack into this project
  skillpack lint skills/      # what will each host do with these skills?
  skillpack audit owner/repo  # read a stranger's skill before installing it`,
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newInitCommand(), newBuildCommand(), newTestCommand(), newLintCommand(), newBudgetCommand(),
		newAuditCommand(), newInstallCommand(), newUninstallCommand(), newReviewCommand(), newExplainCommand())
	return root
}

// currentVersion returns the release's version, or the module's for other builds.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// choiceFlag adds a flag whose default is the first allowed word.
func choiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	c := &choice{value: allowed[0], allowed: allowed}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	// This fails only for a flag that is missing or already has a completion.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, strings.ToLower(word)) {
		return errors.New(skillpack.ChoiceHint(word, c.allowed))
	}
	c.value = strings.ToLower(word)
	return nil
}
