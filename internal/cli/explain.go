package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/proof"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/lint"
	"github.com/skillpack/skillpack/render"
	"github.com/skillpack/skillpack/skillpack"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [RULE]",
		Short:   "Show a rule's reason, an example and its fix, or list all rules",
		Example: "  skillpack explain\n  skillpack explain unquoted-hash",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return ruleIDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			printer := report.NewPrinter(cmd.OutOrStdout())
			if len(args) == 0 {
				printer.RuleList(allRules())
				return printer.Flush()
			}
			for _, rule := range allRules() {
				if strings.EqualFold(rule.ID, args[0]) {
					printer.Rule(rule)
					return printer.Flush()
				}
			}
			if best := skillpack.Suggest(args[0], ruleIDs()); best != "" {
				return fmt.Errorf("no rule is named %q; did you mean %q?", args[0], best)
			}
			return fmt.Errorf("no rule is named %q; skillpack explain lists them all", args[0])
		},
	}
}

func allRules() []skillpack.Rule {
	return slices.Concat(matrix.Rules(), render.Rules(), proof.Rules(), lint.Rules(), audit.Rules())
}

func ruleIDs() []string {
	var ids []string
	for _, rule := range allRules() {
		ids = append(ids, rule.ID)
	}
	return ids
}
