package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
