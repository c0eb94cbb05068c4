package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/starter"
	"github.com/skillpack/skillpack/skillpack"
)

func newInitCommand() *cobra.Command {
	var extend bool
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a source that builds",
		Long: `Start a source that builds: a skill, shared text, and a language with one proven pair.
A folder that already has skills gets only skillpack.yaml. No file is overwritten.`,
		Example: `  skillpack init team-skills
  skillpack init our-review --extend   # the built-in pack, with your files laid over it`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return initSource(report.NewPrinter(cmd.OutOrStdout()), orHere(args)[0], extend)
		},
	}
	cmd.Flags().BoolVar(&extend, "extend", false, "start from the built-in pack")
	return cmd
}

func initSource(printer *report.Printer, dir string, extend bool) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files := starter.Files(filepath.Base(absolute), extend)
	if folders := starter.SkillFolders(os.DirFS(dir)); len(folders) > 0 || hasContent(dir) {
		files = files[:1]
		files[0].Data = append(starter.WithPluginIdentity(files[0].Data, os.DirFS(dir)), starter.SkillsSetting(folders)...)
	}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Path)); err == nil {
			return refusal{fmt.Errorf("%s already exists, so nothing was written", filepath.Join(dir, file.Path))}
		}
	}
	for _, file := range files {
		if err := createFile(dir, file); err != nil {
			return err
		}
		printer.Printf("wrote %s\n", report.Escape(filepath.Join(dir, file.Path)))
	}
	if dir == matrix.Builtin {
		dir = "./" + dir
	}
	printer.Printf("\nNext: skillpack build %s\n", report.Escape(shellWord(dir)))
	return printer.Flush()
}

func hasContent(dir string) bool {
	for _, folder := range matrix.Folders {
		if entries, _ := os.ReadDir(filepath.Join(dir, folder)); len(entries) > 0 {
			return true
		}
	}
	return false
}

func createFile(dir string, file skillpack.File) error {
	path := filepath.Join(dir, file.Path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return osfile.Create(path, file.Data, 0o666)
}
