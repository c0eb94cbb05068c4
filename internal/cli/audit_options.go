package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/judgecmd"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/internal/source"
)

// auditFlags are the flags that audit and install share.
type auditFlags struct {
	ref, subfolder string
	policy         string
	judge          string
	judgeCommand   string
	judgeTimeout   time.Duration
	verbose        bool
}

func (f *auditFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.ref, "ref", "", "the branch, tag or commit of a git source")
	flags.StringVar(&f.subfolder, "subfolder", "", "only this folder of the source")
	flags.StringVar(&f.policy, "policy", "", "your policy `file` (default: skillpack/policy.yaml in your config folder)")
	flags.StringVar(&f.judge, "judge", "", "also send the content to this `model` for a second opinion: claude")
	flags.StringVar(&f.judgeCommand, "judge-command", "", "also send the content to this `command`, which reads a prompt and prints a model's reply")
	flags.DurationVar(&f.judgeTimeout, "judge-timeout", 5*time.Minute, "how long to wait for each of the judge's replies")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "shorten no list in the text output")
	cmd.MarkFlagsMutuallyExclusive("judge", "judge-command")
}

func (f *auditFlags) specs(args []string) ([]source.Spec, error) {
	specs := make([]source.Spec, len(args))
	for i, arg := range args {
		var err error
		if specs[i], err = source.Parse(arg, f.ref, f.subfolder); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

func (f *auditFlags) options(cmd *cobra.Command, specs []source.Spec) (options audit.Options, err error) {
	tuneCollectorForAudit()
	switch {
	case f.judge == "claude":
		options.Judge = judgecmd.Claude().Judge(f.judgeTimeout, cmd.ErrOrStderr())
	case cmd.Flags().Changed("judge"):
		return options, errors.New("--judge takes claude; for another model, use --judge-command")
	case cmd.Flags().Changed("judge-command"):
		program := judgecmd.Shell(f.judgeCommand)
		// Interpreters load code from the working directory, which must not be the target's.
		program.Isolated = slices.ContainsFunc(specs, holdsWorkingDirectory)
		options.Judge = program.Judge(f.judgeTimeout, cmd.ErrOrStderr())
	}
	options.Policy, err = loadPolicy(f.policy, cmd.ErrOrStderr())
	return options, err
}

func holdsWorkingDirectory(spec source.Spec) bool {
	here, _ := osfile.Resolve(".")
	target, _ := osfile.Resolve(spec.Location)
	_, inside := paths.Inside(target, here)
	return !spec.Git && inside
}

// loadPolicy reads the named policy, or else the user's own. It never looks in the working directory.
func loadPolicy(path string, notices io.Writer) (*audit.Policy, error) {
	if path == "" {
		folder, _ := os.UserConfigDir()
		path = filepath.Join(folder, "skillpack", "policy.yaml")
		switch _, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), !filepath.IsAbs(folder):
			return &audit.Policy{}, nil
		case errors.Is(err, fs.ErrPermission): // as when run as nobody, with another user's HOME
			_, _ = fmt.Fprintf(notices, "No policy is applied: %v\n", err)
			return &audit.Policy{}, nil
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return audit.ParsePolicy(path, data)
}
