package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review"
	"github.com/skillpack/skillpack/skillpack"
)

func newReviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Keep the books of an agent's security review, and refuse what is not proven",
		Long: `Keep the books of an agent's security review, and refuse what is not proven.

The security-review skills call these commands; you seldom type them. Records and
reports go in security-review/ at the repository's root, which git ignores.`,
		Example: `  skillpack review start   # the scope and its cost
  skillpack review status  # what is left
  skillpack review report --fail-on high`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return fmt.Errorf("review has no command %q: %s", args[0], skillpack.ChoiceHint(args[0], names))
		},
	}
	cmd.PersistentFlags().String("dir", ".", "the reviewed repository, or a folder in it")
	cmd.AddCommand(newReviewStartCommand(), newReviewScanCommand(), newReviewAddCommand(), newReviewStatusCommand(), newReviewCheckCommand(),
		newReviewReportCommand(), newReviewCanaryCommand(), newReviewTicketsCommand(), newReviewLessonCommand())
	return cmd
}

// openReview opens the workspace that --dir leads to.
func openReview(cmd *cobra.Command) (*review.Workspace, error) {
	return review.Open(cmd.Flag("dir").Value.String())
}

func assessReview(cmd *cobra.Command) (*review.Workspace, *review.Assessment, error) {
	ws, err := openReview(cmd)
	if err != nil {
		return nil, nil, err
	}
	assessment, err := ws.Assess(cmd.Context())
	return ws, assessment, err
}

func newReviewStartCommand() *cobra.Command {
	var options review.StartOptions
	cmd := &cobra.Command{
		Use:   "start [DIR]",
		Short: "Profile a repository, and show the review's scope and cost",
		Long: `Profile a repository, and show the review's scope and cost.

An unfinished review is resumed. A reported one moves to security-review/archive/.
With a memory in docs/security/, the scope is what changed since the last review.`,
		Example: "  skillpack review start\n  skillpack review start services/api --mode team",
		Args:    cobra.MaximumNArgs(1),
	}
	mode := choiceFlag(cmd, "mode", "who reviews", append([]string{"auto"}, review.Modes()...)...)
	cmd.Flags().StringVar(&options.Pack, "pack", "", "take languages, classes and scanners from this source (default builtin)")
	cmd.Flags().BoolVar(&options.Fresh, "fresh", false, "archive an unfinished review instead of resuming it")
	cmd.Flags().BoolVar(&options.OneContext, "one-context", false, "have the report say that one context played every reviewer")
	cmd.Flags().BoolVar(&options.Full, "full", false, "review everything, not only what changed since the last review")
	cmd.Flags().StringVar(&options.DefaultBranch, "default-branch", "", "the branch whose memory counts (default: as git has it)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tuneCollectorForReview()
		options.Mode = strings.TrimPrefix(*mode, "auto")
		started, err := review.Start(cmd.Context(), append(args, cmd.Flag("dir").Value.String())[0], options)
		if err != nil {
			return err
		}
		return started.Print(cmd.OutOrStdout())
	}
	return cmd
}

func newReviewScanCommand() *cobra.Command {
	var options review.ScanOptions
	cmd := &cobra.Command{
		Use:   "scan",
		Short: "Run the pack's scanners, or import SARIF",
		Long: `Run the pack's scanners, or import SARIF.

Results are candidates to triage. A scanner that is absent, fails or sees only
part of the code is recorded as not assessed.`,
		Example: "  skillpack review scan\n  skillpack review scan --only gosec --path internal/store\n  skillpack review scan --sarif codeql.sarif",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ws, err := openReview(cmd)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			progress := report.NewProgress(cmd.ErrOrStderr())
			scanned, err := ws.Scan(ctx, options.WithProgress(progress))
			progress.Clear()
			if err != nil {
				return err
			}
			return scanned.Print(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Only, "only", nil, "run only these scanners")
	flags.StringSliceVar(&options.With, "with", nil, "also run these scanners, which run only on request")
	flags.BoolVar(&options.Online, "online", false, "let scanners fetch their databases and rules")
	flags.StringToStringVar(&options.Databases, "db", nil, "a scanner's local database or rules, as NAME=PATH")
	flags.DurationVar(&options.Timeout, "timeout", 0, "the time limit of each scanner (default: the pack's)")
	flags.StringArrayVar(&options.Paths, "path", nil, "show the results in this file or folder, and store nothing")
	flags.StringArrayVar(&options.SARIF, "sarif", nil, "import this SARIF file instead of running scanners")
	flags.StringVar(&options.Pack, "pack", "", "the source that declares the scanners (default builtin)")
	cmd.MarkFlagsMutuallyExclusive("sarif", "path")
	return cmd
}

func newReviewAddCommand() *cobra.Command {
	var by, example string
	cmd := &cobra.Command{
		Use:   "add [FILE]",
		Short: "Check JSON records against the code, and save those that pass",
		Long: `Check JSON records against the code, and save those that pass.

Records come from FILE or standard input, one after another. Kinds:
` + strings.Join(review.RecordKinds(), ", ") + `.
A refusal says what to send instead, and costs only that record.`,
		Example: "  skillpack review add --example hypothesis\n  skillpack review add --by run-2 < records.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("example") {
				return printExample(cmd, example)
			}
			if len(args) == 0 || args[0] == "-" {
				return addRecords(cmd, cmd.InOrStdin(), by)
			}
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			return errors.Join(addRecords(cmd, file, by), file.Close())
		},
	}
	cmd.Flags().StringVar(&by, "by", "", "the reviewer or run that the records come from")
	cmd.Flags().StringVar(&example, "example", "", "print a record of this `KIND`, and its fields on standard error")
	return cmd
}

func printExample(cmd *cobra.Command, kind string) error {
	records, fields, err := review.Example(kind)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(records, "\n")); err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.ErrOrStderr(), strings.Join(fields, "\n"))
	return err
}

func addRecords(cmd *cobra.Command, input io.Reader, by string) error {
	ws, err := openReview(cmd)
	if err != nil {
		return err
	}
	receipts, err := ws.Add(cmd.Context(), input, by)
	if err != nil {
		return err
	}
	refused, err := review.PrintReceipts(cmd.OutOrStdout(), receipts)
	if err == nil && refused > 0 {
		return errFailed
	}
	return err
}

func newReviewStatusCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show where the review stands, and what comes next",
		Example: "  skillpack review status",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, assessment, err := assessReview(cmd)
			if err != nil {
				return err
			}
			return assessment.PrintStatus(cmd.OutOrStdout(), all)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "do not cut long lists")
	return cmd
}

func newReviewCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Run the gate: exit 1 while anything is unproven or unfinished",
		Example: "  skillpack review check",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, assessment, err := assessReview(cmd)
			if err != nil {
				return err
			}
			return printGate(cmd, assessment)
		},
	}
}

func printGate(cmd *cobra.Command, assessment *review.Assessment) error {
	err := assessment.PrintCheck(cmd.OutOrStdout())
	if err == nil && !assessment.Passed() {
		return errFailed
	}
	return err
}

func newReviewReportCommand() *cobra.Command {
	var options review.ReportOptions
	cmd := &cobra.Command{
		Use:     "report",
		Short:   "Pass the gate, then write the report as Markdown, HTML, SARIF and JSON",
		Example: "  skillpack review report\n  skillpack review report --fail-on high  # as a release gate",
		Args:    cobra.NoArgs,
	}
	failOn := choiceFlag(cmd, "fail-on", "exit 1 for a finding this severe, or a closed gate", append([]string{"never"}, review.Severities()...)...)
	cmd.Flags().BoolVar(&options.Draft, "draft", false, "write even if the gate is closed, stamped as a draft")
	cmd.Flags().BoolVar(&options.NoMemory, "no-memory", false, "write nothing to docs/security/")
	cmd.Flags().BoolVar(&options.Details, "details", false, "put the details of findings in docs/security/, which gets committed")
	cmd.MarkFlagsMutuallyExclusive("no-memory", "details")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ws, assessment, err := assessReview(cmd)
		if err != nil {
			return err
		}
		if !assessment.Passed() && !options.Draft {
			return printGate(cmd, assessment)
		}
		options.Version = Version()
		if err := ws.Report(assessment, options); err != nil {
			return err
		}
		if err := assessment.PrintReport(cmd.OutOrStdout()); err != nil || *failOn == "never" {
			return err
		}
		if !assessment.Passed() {
			return printGate(cmd, assessment)
		}
		if err := assessment.Blocks(*failOn); err != nil {
			return refusal{err}
		}
		return nil
	}
	return cmd
}
