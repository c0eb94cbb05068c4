package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review"
)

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
			ctx, stop := untilInterrupt(cmd)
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
