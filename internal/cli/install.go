package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/auditview"
	"github.com/skillpack/skillpack/internal/hosts"
	"github.com/skillpack/skillpack/internal/install"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
)

// siteFlags say where install and uninstall work.
type siteFlags struct {
	out    string
	global bool
}

func (f *siteFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.out, "out", ".", "the project's `folder`")
	cmd.Flags().BoolVarP(&f.global, "global", "g", false, "work in your home folder, for every project")
	cmd.MarkFlagsMutuallyExclusive("out", "global")
}

func (f *siteFlags) open() (*install.Site, error) {
	home, noHome := os.UserHomeDir()
	dir, err := filepath.Abs(f.out)
	if f.global {
		dir, err = filepath.Clean(home), noHome
	}
	if err != nil {
		return nil, err
	}
	return install.Open(dir, dir == filepath.Clean(home))
}

type installCommand struct {
	auditFlags
	siteFlags
	skills, targets, accept []string
	update                  bool
}

func newInstallCommand() *cobra.Command {
	var c installCommand
	cmd := &cobra.Command{
		Use:   "install [SOURCE...]",
		Short: "Audit a skill, then install those very bytes for each host",
		Long: `Install takes what audit takes, and records what it wrote in skillpack.lock. With no
argument, it restores what that file records. --update takes installed names or new sources.

block and incomplete are refused. review, and an update that gains a capability, ask on
a terminal and are refused elsewhere. If one skill is refused, none is written.`,
		Example: `  skillpack install owner/repo --skill pdf
  skillpack install ~/Downloads/pdf.skill --global
  skillpack install               # restore skillpack.lock
  skillpack install --update pdf`,
		RunE: c.run,
	}
	c.auditFlags.add(cmd)
	c.siteFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&c.skills, "skill", nil, "the `name` or path of a skill to take from a source that has several, or '*'")
	flags.StringSliceVar(&c.targets, "target", nil, "the `hosts` to install for (default "+strings.Join(hosts.IDs(), ",")+")")
	flags.StringSliceVar(&c.accept, "accept", nil, "install the content with exactly this `digest`, whatever its verdict")
	flags.BoolVar(&c.update, "update", false, "take the newest version of the locked skills, and show what is new")
	return cmd
}

func (c *installCommand) checkFlags(args []string) error {
	for i, text := range c.accept {
		var whole bool
		if c.accept[i], whole = audit.ParseDigest(text); !whole {
			return fmt.Errorf("--accept takes the whole digest that audit prints, not %q", text)
		}
	}
	if len(args) == 0 && (c.subfolder != "" || !c.update && (c.ref != "" || c.targets != nil)) {
		return errors.New("--ref, --subfolder and --target go with a source: a lock is restored as it is")
	}
	c.targets = slices.Compact(slices.Sorted(slices.Values(c.targets)))
	return install.CheckTargets(c.targets)
}

func (c *installCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkFlags(args); err != nil {
		return err
	}
	site, err := c.open()
	if err != nil {
		return err
	}
	p := report.NewPrinter(cmd.OutOrStdout())
	skills, err := c.audit(cmd, site, args)
	if entries, ok := errors.AsType[install.Unusable](err); ok {
		auditview.Text(p, entries, nil, c.verbose)
	}
	auditview.Candidates(p, skills, c.verbose) // also of those that cannot be installed here
	if err == nil {
		err = c.consent(cmd, p, site, skills)
	}
	if err == nil {
		err = site.Install(skills)
	}
	if err != nil {
		return errors.Join(err, p.Flush())
	}
	for _, skill := range skills {
		auditview.Installed(p, skill, site.Folders(skill.Name, skill.Record.Targets))
	}
	return p.Flush()
}

// audit reads the skills into memory. Their sources are closed before anyone is asked anything.
func (c *installCommand) audit(cmd *cobra.Command, site *install.Site, args []string) ([]*install.Skill, error) {
	names, sources := c.split(site, args)
	if len(names)+len(sources) == 0 {
		return nil, fmt.Errorf("name a source to install: %s is missing or lists no skill", source.Shown(site.LockPath()))
	}
	specs, err := c.specs(sources)
	if err != nil {
		return nil, err
	}
	options, err := c.options(cmd, specs)
	if err != nil {
		return nil, err
	}
	ctx, stop := untilFirstInterrupt(cmd)
	defer stop()
	progress := report.NewProgress(cmd.ErrOrStderr())
	defer progress.Clear()
	fetcher := &install.Fetcher{Site: site, Options: options, Progress: progress}
	defer fetcher.Close()
	skills, err := c.fetch(ctx, fetcher, names, specs)
	if err != nil {
		return nil, err
	}
	for _, skill := range skills {
		if len(c.targets) > 0 {
			skill.Record.Targets = c.targets
		}
	}
	return skills, fetcher.Prepare(ctx, skills)
}

// split tells the names of locked skills from sources. An update never takes a bare word for a folder.
func (c *installCommand) split(site *install.Site, args []string) (names, sources []string) {
	if len(args) == 0 && len(c.skills) > 0 {
		return c.skills, nil
	} else if len(args) == 0 {
		return site.Lock.Names(), nil
	}
	for _, arg := range args {
		_, locked := site.Lock.Skills[arg]
		if _, missing := os.Stat(arg); c.update && (locked || missing != nil && !strings.ContainsAny(arg, `/\.:`)) {
			names = append(names, arg)
		} else {
			sources = append(sources, arg)
		}
	}
	return names, sources
}

func (c *installCommand) fetch(ctx context.Context, fetcher *install.Fetcher, names []string, specs []source.Spec) ([]*install.Skill, error) {
	var skills []*install.Skill
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		var skill *install.Skill
		var err error
		if c.update {
			skill, err = fetcher.Update(ctx, name, c.ref)
		} else {
			skill, err = fetcher.Restore(ctx, name)
		}
		if err != nil {
			return nil, err
		}
		skills = append(skills, skill)
	}
	for _, spec := range specs {
		found, err := fetcher.Named(ctx, spec, c.skills)
		if err != nil {
			return nil, err
		}
		skills = append(skills, found...)
	}
	return skills, nil
}

// consent returns nil if every skill may be written.
func (c *installCommand) consent(cmd *cobra.Command, p *report.Printer, site *install.Site, skills []*install.Skill) error {
	for _, digest := range c.accept {
		if !slices.ContainsFunc(skills, func(s *install.Skill) bool { return s.Entry.Digest == digest }) {
			return install.Refusal("nothing was installed: you accepted " + digest + ", and that is not the digest of this content")
		}
	}
	var questions, refusals []string
	ask := report.IsTerminal(cmd.InOrStdin()) && report.IsTerminal(cmd.OutOrStdout())
	for _, skill := range skills {
		reasons, mayAsk := site.Objections(skill, c.update)
		if len(reasons) == 0 || slices.Contains(c.accept, skill.Entry.Digest) {
			continue
		}
		ask = ask && mayAsk
		question := skill.Name + ": " + strings.Join(reasons, ", and ")
		questions = append(questions, question)
		refusals = append(refusals, fmt.Sprintf("%s\n  if you have read it and trust it, add --accept %s", question, skill.Entry.Digest))
	}
	if len(refusals) > 0 && !ask {
		return install.Refusal("nothing was installed\n" + strings.Join(refusals, "\n"))
	}
	answers := bufio.NewScanner(cmd.InOrStdin())
	for _, question := range questions {
		p.Printf("%s. Install it? [y/N] ", report.Escape(question))
		if err := p.Flush(); err != nil {
			return err
		}
		if !answers.Scan() || !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answers.Text()))) {
			return install.Refusal("nothing was installed")
		}
	}
	return nil
}
