package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/watch"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/skillpack"
)

type lintOptions struct {
	format                                   *string
	targets, enable, disable                 []string
	baseline                                 string
	fix, diff, strict, updateBaseline, watch bool
}

func newLintCommand() *cobra.Command {
	var options lintOptions
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Say what each host will do with a skill, and check its budgets and links",
		Long: `Say what each host will do with a skill, and check its budgets and links.
PATH is any tree, a skill's folder or any file of a skill; by default it is the
current folder. For a source, lint checks what it builds.

It exits 1 if there is an error, and 2 if a path has no skill.`,
		Example: `  skillpack lint
  skillpack lint skills/pdf --fix
  skillpack lint --strict --format github                        # in CI
  skillpack lint --baseline lint-baseline.json --update-baseline  # accept today's findings`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths := orHere(args)
			if !options.watch {
				return runLint(cmd, paths, options)
			}
			return repeat(cmd, watch.Paths{Roots: paths}, func(*watch.Paths) error { return runLint(cmd, paths, options) })
		},
	}
	flags := cmd.Flags()
	options.format = choiceFlag(cmd, "format", "the output's format", "text", "json", "sarif", "github")
	flags.BoolVar(&options.fix, "fix", false, "mend the frontmatter where it has one clear meaning")
	flags.BoolVar(&options.diff, "diff", false, "print what --fix would change, and change nothing")
	flags.BoolVar(&options.strict, "strict", false, "exit 1 on warnings too")
	flags.StringSliceVar(&options.targets, "target", nil, "check for these alone: "+strings.Join(config.LintTargets, ", ")+" (default both hosts, with the spec's limits)")
	flags.StringVar(&options.baseline, "baseline", "", "leave out the findings in this `file`")
	flags.BoolVar(&options.updateBaseline, "update-baseline", false, "write the findings to the --baseline file")
	flags.StringSliceVar(&options.enable, "enable", nil, "switch on these `rules`")
	flags.StringSliceVar(&options.disable, "disable", nil, "switch off these `rules`")
	flags.BoolVar(&options.watch, "watch", false, "check again after each change")
	cmd.MarkFlagsMutuallyExclusive("diff", "update-baseline", "watch")
	cmd.MarkFlagsMutuallyExclusive("diff", "format")
	return cmd
}

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}

func runLint(cmd *cobra.Command, paths []string, options lintOptions) error {
	disk, err := openVolume(paths[0])
	if err != nil {
		return err
	}
	settings, err := options.settings(disk)
	if err != nil {
		return err
	}
	old := settings.Baseline
	found, err := disk.lint(paths, settings)
	if err != nil {
		return err
	}
	if options.diff {
		return printFixes(cmd, found, options.strict)
	}
	fixed := 0
	if options.fix && len(found.Fixes) > 0 {
		paths = slices.Clone(paths)
		for _, fix := range found.Fixes {
			if err := applyFix(fix); err != nil {
				return err
			}
			if i := slices.IndexFunc(paths, func(path string) bool { return filepath.Clean(path) == filepath.FromSlash(fix.Path) }); i >= 0 {
				paths[i] = fix.NewPath
			}
		}
		fixed = len(found.Fixes)
		if found, err = disk.lint(paths, settings); err != nil {
			return err
		}
	}
	if options.updateBaseline {
		return writeBaseline(cmd, disk, options.baseline, old, found, paths)
	}
	if err := printLint(cmd.OutOrStdout(), *options.format, found, fixed); err != nil {
		return err
	}
	return lintVerdict(found, options.strict)
}

func lintVerdict(found *lint.Report, strict bool) error {
	if all := found.All(); all.Count(skillpack.Error) > 0 || strict && len(all) > 0 {
		return errFailed
	}
	return nil
}

func (o *lintOptions) settings(disk *volume) (settings lint.Options, err error) {
	levels, known := map[string]string{}, map[string]skillpack.Rule{}
	var ids []string
	for _, rule := range lint.Rules() {
		known[rule.ID], ids = rule, append(ids, rule.ID)
	}
	for _, id := range slices.Concat(o.enable, o.disable) {
		if levels[id] = string(known[id].Severity); levels[id] == "" {
			return settings, fmt.Errorf("no rule of lint is named %q; %s", id, skillpack.ChoiceHint(id, ids))
		} else if slices.Contains(o.disable, id) {
			levels[id] = "off"
		}
	}
	settings = lint.Options{Targets: o.targets, Level: func(rule, _ string) string { return levels[rule] }}
	if o.baseline != "" {
		settings.Baseline, err = o.readBaseline(disk)
	} else if o.updateBaseline {
		err = errors.New("--update-baseline needs --baseline FILE")
	}
	return settings, err
}

func (o *lintOptions) readBaseline(disk *volume) (*lint.Baseline, error) {
	data, err := os.ReadFile(o.baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist) && o.updateBaseline:
		return new(lint.Baseline), nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no baseline %s; add --update-baseline to write it", o.baseline)
	case err != nil:
		return nil, err
	}
	name, err := disk.name(o.baseline)
	if err != nil {
		return nil, err
	}
	baseline, err := lint.ParseBaseline(data, path.Dir(name))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.baseline, err)
	}
	return baseline, nil
}

// writeBaseline keeps the old entries for what this run did not look at.
func writeBaseline(cmd *cobra.Command, disk *volume, file string, old *lint.Baseline, found *lint.Report, paths []string) error {
	checked, paths := map[string]bool{}, slices.Clone(paths)
	for _, skill := range found.Skills {
		paths = append(paths, skill.Path)
	}
	for _, path := range paths {
		name, _ := disk.name(path) // lint has taken each of them
		checked[name] = true
	}
	name, _ := disk.name(file)
	data, err := lint.FormatBaseline(found.Seen, path.Dir(name), old, func(file string) bool {
		for file != "." && !checked[file] {
			file = path.Dir(file)
		}
		return !checked[file]
	})
	if err == nil {
		err = writeWhole(file, data, 0o644)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s now accepts %s.\n", report.Escape(file), report.Plural(len(found.Seen), "finding"))
	return err
}
