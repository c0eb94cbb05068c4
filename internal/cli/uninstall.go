package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
)

func newUninstallCommand() *cobra.Command {
	var where siteFlags
	cmd := &cobra.Command{
		Use:     "uninstall NAME...",
		Short:   "Remove the files that install wrote for a skill, and its record in skillpack.lock",
		Example: "  skillpack uninstall pdf\n  skillpack uninstall pdf --global",
		Args:    cobra.MinimumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			if site, err := where.open(); err == nil {
				names = site.Lock.Names()
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			site, err := where.open()
			if err != nil {
				return err
			}
			left, err := site.Uninstall(names)
			if err != nil {
				return err
			}
			p := report.NewPrinter(cmd.OutOrStdout())
			p.Printf("Uninstalled %s.\n", strings.Join(names, ", "))
			for _, folder := range left {
				p.Printf("%s remains: it holds files that skillpack did not write.\n", report.Escape(source.Shown(folder)))
			}
			return p.Flush()
		},
	}
	where.add(cmd)
	return cmd
}
