package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/proof"
	"github.com/skillpack/skillpack/internal/report"
)

func newTestCommand() *cobra.Command {
	var filter proof.Filter
	var options proof.Options
	cmd := &cobra.Command{
		Use:   "test [SOURCE]",
		Short: "Prove a source's bad/good pairs by running them",
		Long: `Prove a source's bad/good pairs by running them: works must pass on both halves,
and safe must fail on the bad half alone. SOURCE is . if that is a source, or else builtin.

This runs code from the source, with your privileges. Test only sources that you trust.`,
		Example: `  skillpack test                                  # every pair whose toolchain is installed
  skillpack test --language go --class injection
  skillpack test catalog --strict                 # in CI: a missing toolchain fails`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&filter.Languages, "language", nil, "only pairs of these languages")
	flags.StringSliceVar(&filter.Classes, "class", nil, "only pairs of these classes")
	flags.StringArrayVar(&filter.Paths, "path", nil, "only pairs whose path holds this text or matches this glob")
	flags.BoolVar(&options.Strict, "strict", false, "fail if a pair could not be run")
	flags.IntVar(&options.Jobs, "jobs", runtime.GOMAXPROCS(0), "how many pairs to run at once")
	flags.BoolVar(&options.Keep, "keep", false, "keep the files of each pair that failed or is broken")
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.Jobs < 1 {
			return errors.New("--jobs must be at least 1")
		}
		source, err := openSource(args)
		if err != nil {
			return err
		}
		defer source.Close()
		cases, err := filter.Select(source.Languages)
		if err != nil {
			return err
		}
		return testPairs(cmd, cases, options, *format)
	}
	return cmd
}

func testPairs(cmd *cobra.Command, cases []proof.Case, options proof.Options, format string) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return fmt.Errorf("no folder to keep the pairs' dependencies in: %w", err)
	}
	progress := report.NewProgress(cmd.ErrOrStderr())
	options.Cache = filepath.Join(cache, "skillpack", "proof")
	options.Progress = func(status string) { progress.Update("%s", status) }

	// Checks run in process groups of their own, which a terminal's signals do not reach.
	ctx, stop := untilInterrupt(cmd, syscall.SIGHUP)
	defer stop()
	results, err := proof.Run(ctx, cases, options)
	progress.Clear()
	if err != nil {
		return errors.New("interrupted before every pair had run")
	}
	write := proof.WriteText
	if format == "json" {
		write = proof.WriteJSON
	}
	if err := write(cmd.OutOrStdout(), results); err != nil || proof.Passed(results) {
		return err
	}
	return errFailed
}
