package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/review"
)

func newReviewCanaryCommand() *cobra.Command {
	var options review.CanaryOptions
	cmd := &cobra.Command{
		Use:   "canary [flags] -- COMMAND [ARG...]",
		Short: "Test on loopback whether a client leaks a credential",
		Long: `Test on loopback whether a client leaks a credential.

COMMAND must make the client send $CANARY_TOKEN to $CANARY_TRUSTED_URL; {{token}}
and {{trusted-url}} in its arguments stand for the same. The trusted listener
answers with a trigger, and the canary looks for the token at an untrusted one.

COMMAND runs three times for each trigger, with your rights: twice with it, and
once as a control. A leak and a disproof both exit 0. A test that proves nothing exits 1.`,
		Example: `  skillpack review canary -- curl -sL -H 'X-Api-Key: {{token}}' '{{trusted-url}}'
  skillpack review canary --hypothesis key-follows-redirect --trigger all -- ./probe`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || cmd.ArgsLenAtDash() != 0 {
				return errors.New("give the command that drives the client after --; see skillpack review canary --help")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	hypothesis := flags.String("hypothesis", "", "record the result as E1 evidence on the hypothesis with this `ID`")
	yes := flags.Bool("yes", false, "the user has agreed to run COMMAND; do not ask")
	format := choiceFlag(cmd, "format", "what to print", "text", "json")
	flags.StringSliceVar(&options.Triggers, "trigger", nil, "what the trusted side answers: all, or "+strings.Join(review.CanaryTriggers(), ", ")+" (default redirect)")
	flags.StringArrayVar(&options.Replies, "reply", nil, "a `FILE` with your own trigger, as a raw reply; repeat it for later requests")
	flags.StringArrayVar(&options.ControlReplies, "control-reply", nil, "the same for the control run, as a `FILE` (default: 200 with {})")
	flags.StringArrayVar(&options.UntrustedReplies, "untrusted-reply", nil, "the same for the untrusted side, as a `FILE`")
	flags.DurationVar(&options.Timeout, "timeout", time.Minute, "the time limit of each run")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.Command = args
		options.Consent = func() error {
			if *yes {
				return nil
			}
			return askToRun(cmd, args)
		}
		observed, err := runCanary(cmd, *hypothesis, options)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = report.JSON(cmd.OutOrStdout(), observed)
		} else {
			err = observed.Print(cmd.OutOrStdout())
		}
		if err == nil && !observed.Proves() {
			return errFailed
		}
		return err
	}
	return cmd
}

func runCanary(cmd *cobra.Command, hypothesis string, options review.CanaryOptions) (*review.Observed, error) {
	ctx, stop := untilInterrupt(cmd)
	defer stop()
	cmd.SetContext(ctx)
	if hypothesis == "" {
		return review.Canary(ctx, options)
	}
	ws, err := openReview(cmd)
	if err != nil {
		return nil, err
	}
	return ws.Canary(ctx, hypothesis, options)
}

func askToRun(cmd *cobra.Command, command []string) error {
	if !report.IsTerminal(cmd.InOrStdin()) {
		return refusal{errors.New("the canary runs code, which takes the user's consent: show them the command, and add --yes once they agree")}
	}
	_, _ = fmt.Fprintf(cmd.ErrOrStderr(), "  %s\nRun this several times, with your rights and no sandbox? [y/N] ", report.Escape(review.CommandLine(command)))
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-cmd.Context().Done():
	}
	return refusal{errors.New("nothing was run")}
}
