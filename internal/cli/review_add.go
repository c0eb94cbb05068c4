package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/review"
)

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
