package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/review"
)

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
		options.Version = currentVersion()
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

func assessReview(cmd *cobra.Command) (*review.Workspace, *review.Assessment, error) {
	ws, err := openReview(cmd)
	if err != nil {
		return nil, nil, err
	}
	assessment, err := ws.Assess(cmd.Context())
	return ws, assessment, err
}
