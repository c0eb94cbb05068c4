package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/review"
)

func newReviewLessonCommand() *cobra.Command {
	var options review.LessonOptions
	cmd := &cobra.Command{
		Use:   "lesson [FILE]",
		Short: "Export a general lesson for the pack, if it holds nothing private",
		Long: `Export a general lesson for the pack, if it holds nothing private.

The lesson is Markdown, from FILE or standard input. One with a name, a domain, an
address, an account id or a credential is refused. Any other is saved in
security-review/lessons/ for a person to approve, and sent nowhere.`,
		Example: "  skillpack review lesson --class ssrf --language go lesson.md\n  skillpack review lesson --private Bluebird --allow Caddy < lesson.md",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Class, "class", "", "the vulnerability class that it is about")
	flags.StringVar(&options.Language, "language", "", "the language that it is about")
	flags.StringSliceVar(&options.Private, "private", nil, "more names to refuse, such as customers and code names")
	flags.StringSliceVar(&options.Allow, "allow", nil, "names and domains that belong to public products")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ws, err := openReview(cmd)
		if err != nil {
			return err
		}
		input := cmd.InOrStdin()
		if len(args) > 0 && args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close() //nolint:errcheck // it was only read
			input = file
		}
		lesson, err := ws.Lesson(cmd.Context(), input, options)
		if err != nil {
			return err
		}
		if err := lesson.Print(cmd.OutOrStdout()); err != nil || !lesson.Refused() {
			return err
		}
		return errFailed
	}
	return cmd
}
