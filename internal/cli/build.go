package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

type buildOptions struct {
	out                         string
	targets                     []string
	check, force, strict, watch bool
}

func newBuildCommand() *cobra.Command {
	var options buildOptions
	cmd := &cobra.Command{
		Use:   "build [SOURCE]",
		Short: "Compile a source into skills for each host",
		Long: `Compile a source into skills for each host, lint them, and write them.
SOURCE is . if that is a source, or else builtin: the security-review pack.

A build with an error writes nothing. Files that skillpack did not write, and
those edited since, are left as they are.`,
		Example: `  skillpack build                                # for Claude Code and Codex, into this project
  skillpack build builtin --out ~                # for all your projects
  skillpack build --target plugin --out plugin   # a plugin and its marketplace
  skillpack build --check                        # in CI: fail if the output is out of date`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&options.out, "out", ".", "the folder to write under")
	flags.StringSliceVar(&options.targets, "target", nil, "claude, codex, plugin or zip (default: those in skillpack.yaml, or claude,codex)")
	flags.BoolVar(&options.check, "check", false, "write nothing; show a diff and fail if a build would change a file")
	flags.BoolVar(&options.force, "force", false, "overwrite and delete files that are hand-written or edited")
	flags.BoolVar(&options.strict, "strict", false, "treat warnings as errors")
	flags.BoolVar(&options.watch, "watch", false, "build again after each change to the source")
	cmd.MarkFlagsMutuallyExclusive("check", "force")
	_ = cmd.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(config.Targets, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.targets, err = config.ParseTargets(options.targets); err != nil {
			return err
		}
		if options.watch {
			return watchBuild(cmd, args, options)
		}
		_, err = build(cmd, args, options)
		return err
	}
	return cmd
}

// build returns what it compiled, if it got that far.
func build(cmd *cobra.Command, args []string, options buildOptions) (*compiled, error) {
	built, err := compileSource(args, options.targets, lint.Options{})
	if err != nil {
		return nil, err
	}
	if len(built.source.Skills())+len(built.source.Agents) == 0 && len(built.findings) == 0 && !wroteBefore(built, options) {
		return built, fmt.Errorf("%s has no skills: add one as skills/NAME/SKILL.md", built.pack.Name)
	}
	printer := report.NewPrinter(cmd.OutOrStdout())
	printer.Findings(built.findings)
	switch errorCount := built.findings.Count(skillpack.Error); {
	case errorCount > 0 || options.strict && len(built.findings) > 0:
		printer.Printf("\n%s, %s. Nothing was written.\n", report.Plural(errorCount, "error"), report.Plural(len(built.findings)-errorCount, "warning"))
		err = errFailed
	case options.check:
		err = checkOutput(printer, built, options)
	default:
		err = writeOutput(printer, built, options)
	}
	if flushed := printer.Flush(); flushed != nil {
		return built, flushed
	}
	return built, err
}

func (c *compiled) sets() (sets []owned.Set) {
	for _, tree := range c.pack.Trees {
		sets = append(sets, owned.Set{Pack: c.pack.Name, Target: tree.Target, Scope: tree.Scope, Files: tree.Files})
	}
	return sets
}

// wroteBefore lets the removal of a source's last skill remove its output.
func wroteBefore(built *compiled, options buildOptions) bool {
	changes, _ := owned.Preview(options.out, built.sets(), owned.Options{})
	for _, change := range changes {
		if change.After == nil {
			return true
		}
	}
	return false
}

func checkOutput(printer *report.Printer, built *compiled, options buildOptions) error {
	changes, err := owned.Preview(options.out, built.sets(), owned.Options{Inputs: built.source.Files.Inputs()})
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		printer.Printf("%s is up to date.\n", built.pack.Name)
		return nil
	}
	printChanges(printer, changes)
	cure := "run this command without --check"
	if len(changes.Conflicts()) > 0 {
		cure = "move what you want to keep into the source or elsewhere, then build with --force"
	}
	printer.Printf("\n%s out of date: %s.\n", report.Plural(len(changes), "file"), cure)
	return errFailed
}

func writeOutput(printer *report.Printer, built *compiled, options buildOptions) error {
	changes, err := owned.Write(options.out, built.sets(), owned.Options{Force: options.force, Inputs: built.source.Files.Inputs()})
	if errors.Is(err, owned.ErrConflict) {
		printConflicts(printer, changes.Conflicts())
		return errFailed
	} else if err != nil {
		return err
	}
	printOutcome(printer, built, changes)
	if !options.watch {
		printSummary(printer, built, options.out)
	}
	return nil
}
