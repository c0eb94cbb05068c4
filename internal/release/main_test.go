package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skillpack/skillpack/internal/cli"
)

func TestManPagesSayAllThatTheHelpSays(t *testing.T) {
	f := newFolder(t)
	f.write("man/skillpack-gone.1", "")
	if err := write(f.dir, time.Unix(0, 0)); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(f.dir, "man/skillpack-gone.1")); err == nil {
		t.Error("the page of a command that is gone is still there")
	}
	plain := strings.NewReplacer(`\fB`, "", `\fR`, "", `\fP`, "", `\&`, "", `\\`, `\`, `\-`, "-", "`", "").Replace
	words := func(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		page := words(read(t, f.dir, "man", strings.ReplaceAll(cmd.CommandPath(), " ", "-")+".1"))
		f.wants(page, words(cmd.Short), words(cmd.Example))
		for line := range strings.Lines(cmd.Long) {
			f.wants(page, words(line))
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { f.wants(page, "--"+flag.Name, words(flag.Usage)) })
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(cli.NewCommand())
}
