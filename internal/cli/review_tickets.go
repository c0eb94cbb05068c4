package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/review"
)

func newReviewTicketsCommand() *cobra.Command {
	var options review.TicketOptions
	cmd := &cobra.Command{
		Use:   "tickets",
		Short: "Turn findings into Markdown files, a Jira CSV or GitHub issues",
		Long: `Turn findings into Markdown files, a Jira CSV or GitHub issues.

The gate must pass. Files go in security-review/tickets/, and nothing leaves this
machine without --send. Running it again makes no duplicates.`,
		Example: `  skillpack review tickets
  skillpack review tickets --tracker jira --min-severity high
  skillpack review tickets --send --label security`,
		Args: cobra.NoArgs,
	}
	tracker := choiceFlag(cmd, "tracker", "where tickets go", append([]string{"auto"}, review.Trackers()...)...)
	least := choiceFlag(cmd, "min-severity", "leave out lesser findings", append([]string{"any"}, review.Severities()...)...)
	flags := cmd.Flags()
	flags.BoolVar(&options.Appendix, "appendix", false, "include findings of MED confidence")
	flags.BoolVar(&options.Send, "send", false, "file GitHub issues, through gh")
	flags.StringVar(&options.Repository, "repo", "", "the GitHub repository, as `[HOST/]OWNER/NAME` (default: the remote)")
	flags.BoolVar(&options.Public, "public", false, "with --send, file them even if anyone can read that repository")
	flags.StringArrayVar(&options.Labels, "label", nil, "a label for each new GitHub issue")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ws, assessment, err := assessReview(cmd)
		if err != nil {
			return err
		}
		if !assessment.Passed() {
			return printGate(cmd, assessment)
		}
		options.Tracker, options.MinSeverity = strings.TrimPrefix(*tracker, "auto"), strings.TrimPrefix(*least, "any")
		err = ws.Tickets(cmd.Context(), assessment, options, cmd.OutOrStdout())
		if errors.Is(err, review.ErrPublicRepository) {
			return refusal{err}
		}
		return err
	}
	return cmd
}
