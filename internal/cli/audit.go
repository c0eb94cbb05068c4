package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/auditview"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
)

type auditCommand struct {
	auditFlags
	format, failOn *string
	against        string
	installed      bool
	skills         []string
	selected       *selection
	progress       *report.Progress
	earlier        audit.Version // of --against
}

func newAuditCommand() *cobra.Command {
	var c auditCommand
	cmd := &cobra.Command{
		Use:   "audit SOURCE...",
		Short: "Say what a stranger's skill can do and what looks hostile, without running it",
		Long: `Audit reads every file of a folder, a single file, an archive, a git URL or owner/repo.

Each skill gets a verdict: block (a hostile chain), review (read these lines first),
incomplete (something was not readable) or pass (nothing found). All but pass exit 1.`,
		Example: `  skillpack audit ~/Downloads/pdf.skill
  skillpack audit owner/repo/skills/pdf@v2 --against owner/repo/skills/pdf@v1
  skillpack audit --installed
  skillpack audit registry/ --format jsonl --fail-on block`,
		RunE: c.run,
	}
	c.add(cmd)
	c.format = choiceFlag(cmd, "format", "output", "text", "json", "jsonl", "sarif", "github", "html")
	c.failOn = choiceFlag(cmd, "fail-on", "the mildest verdict that exits 1, besides incomplete", "review", "block")
	cmd.Flags().StringVar(&c.against, "against", "", "also show what changed since this earlier `source`")
	cmd.Flags().BoolVar(&c.installed, "installed", false, "audit every skill and plugin that the hosts load for you in this project")
	cmd.Flags().StringSliceVar(&c.skills, "skill", nil, "audit only the skill with this `name` or path")
	cmd.MarkFlagsMutuallyExclusive("against", "installed")
	return cmd
}

func (c *auditCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && !c.installed {
		return errors.New("name a folder, file, archive, git URL or owner/repo to audit, or pass --installed")
	}
	specs, err := c.specs(args)
	if err != nil {
		return err
	}
	installed := &installation{}
	if c.installed {
		if installed, err = findInstallation(cmd.ErrOrStderr()); err != nil {
			return err
		}
		specs = slices.Concat(installed.specs, specs)
	}
	options, err := c.options(cmd, specs)
	if err != nil {
		return err
	}
	ctx, stop := untilFirstInterrupt(cmd)
	defer stop()
	c.progress = report.NewProgress(cmd.ErrOrStderr())
	defer c.progress.Clear()

	annotate := installed.checkDrift
	c.selected = newSelection(c.skills)
	options.KeepFiles, options.Select = c.installed || c.against != "", c.selected.has
	if c.against != "" {
		annotate = c.earlier.Compare
		if err := c.auditEarlier(ctx, options.Policy); err != nil {
			return err
		}
	}
	var targets []audit.Target
	for _, spec := range specs {
		opened, err := source.Open(ctx, spec, c.progress)
		if err != nil {
			return err
		}
		defer opened.Close()
		targets = append(targets, opened.Target())
	}
	err = c.show(cmd, audit.Scan(ctx, options, targets...), annotate, options.Policy)
	if installed.gaps != nil {
		return fmt.Errorf("not everything that is installed was checked: %w", installed.gaps)
	}
	return err
}

// show prints the results, and returns the error that they amount to.
func (c *auditCommand) show(cmd *cobra.Command, results iter.Seq2[*audit.Entry, error], annotate func(*audit.Entry), policy *audit.Policy) error {
	var entries []*audit.Entry
	count, failed, anySkill := 0, false, c.installed
	for e, err := range results {
		if err != nil {
			return err
		}
		annotate(e)
		e.Files = nil
		count++
		failed = failed || e.Verdict != audit.Pass && (e.Verdict != audit.Review || *c.failOn == "review")
		anySkill = anySkill || e.Kind != audit.KindFiles || e.Verdict != audit.Pass
		if *c.format != "jsonl" {
			entries = append(entries, e)
		} else if err := writeLine(cmd.OutOrStdout(), c.progress, e); err != nil {
			return err
		}
		c.progress.Update("audited %s: %s", report.Number(count), e.Path)
	}
	c.progress.Clear()
	if err := c.selected.unmet(); err != nil {
		return err
	}
	switch err := c.write(cmd, entries, policy); {
	case err != nil:
		return err
	case failed:
		return errFailed
	case !anySkill:
		return errors.New("no skill found: there is no SKILL.md or plugin among these files")
	}
	return nil
}

func writeLine(w io.Writer, progress *report.Progress, e *audit.Entry) error {
	if report.IsTerminal(w) {
		progress.Clear()
	}
	return auditview.Line(w, e)
}

func (c *auditCommand) auditEarlier(ctx context.Context, policy *audit.Policy) error {
	spec, err := source.Parse(c.against, "", "")
	if err != nil {
		return err
	}
	// The earlier version may be the same kind of tree, or the skill alone.
	if _, missing := os.Stat(filepath.Join(spec.Location, c.subfolder)); spec.Git || missing == nil {
		spec.Subfolder = cmp.Or(spec.Subfolder, filepath.ToSlash(c.subfolder))
	}
	opened, err := source.Open(ctx, spec, c.progress)
	if err != nil {
		return err
	}
	defer opened.Close()
	for e, err := range audit.Scan(ctx, audit.Options{Policy: policy, KeepFiles: true, Select: newSelection(c.skills).has}, opened.Target()) {
		if err != nil {
			return err
		}
		c.earlier.Entries = append(c.earlier.Entries, e)
	}
	return nil
}

func (c *auditCommand) write(cmd *cobra.Command, entries []*audit.Entry, policy *audit.Policy) error {
	w, removed := cmd.OutOrStdout(), c.earlier.Removed()
	switch *c.format {
	case "jsonl": // every line of the output is an entry
		notices := report.NewPrinter(cmd.ErrOrStderr())
		for _, note := range removed {
			notices.Finding(note)
		}
		return notices.Flush()
	case "json":
		return report.Frame(w, entries, removed)
	case "sarif":
		return auditview.SARIF(w, entries, removed, currentVersion(), append(audit.Rules(), policy.Rules()...))
	case "github":
		return auditview.Annotations(w, entries, removed)
	case "html":
		return auditview.HTML(w, entries, removed)
	}
	p := report.NewPrinter(w)
	auditview.Text(p, entries, removed, c.verbose)
	return p.Flush()
}
