package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/budget"
	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/source"
	"github.com/skillpack/skillpack/lint"
)

func newBudgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "budget [PATH...]",
		Short: "Show where the tokens go",
		Long: `Show where the tokens go: each skill's metadata, body and references, each
host's listing and, for a pack, the heaviest path through it. For one skill it
shows each section and reference too. PATH is as for lint, or builtin.

Counts are exact in OpenAI's o200k encoding; Claude's tokenizer is not public.
It exits 1 only if something could not be counted: lint enforces the budgets.`,
		Example: `  skillpack budget
  skillpack budget builtin
  skillpack budget skills/ --against main   # what does this branch cost?`,
	}
	format := choiceFlag(cmd, "format", "the output's format", "text", "json")
	against := cmd.Flags().String("against", "", "show the change since this git `revision`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		measured, err := measure(cmd.Context(), orHere(args), *against)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = report.JSON(cmd.OutOrStdout(), measured)
		} else {
			err = measured.Print(cmd.OutOrStdout())
		}
		if err == nil && len(measured.Findings) > 0 {
			return errFailed
		}
		return err
	}
	return cmd
}

func measure(ctx context.Context, paths []string, against string) (*budget.Report, error) {
	disk, err := openVolume(paths[0])
	if err != nil {
		return nil, err
	}
	found, err := disk.lint(paths, lint.Options{Detail: true})
	if err != nil {
		return nil, err
	} else if len(found.Skills) == 0 && len(found.Findings) == 0 {
		return nil, fmt.Errorf("%s: %w", paths[0], lint.ErrNoSkills)
	}
	measured := budget.Measure(found)
	if against != "" {
		earlier, err := lintRevision(ctx, disk, paths, against)
		if err != nil {
			return nil, fmt.Errorf("--against %s: %w", against, err)
		}
		measured.Compare(budget.Measure(earlier), against)
	}
	return measured, nil
}

// lintRevision checks the paths as they were at a revision of their repository, and names them as they are now.
func lintRevision(ctx context.Context, disk *volume, paths []string, revision string) (*lint.Report, error) {
	top, commit, err := resolveRevision(ctx, paths[0], revision)
	if err != nil {
		return nil, err
	}
	if top, err = disk.name(top); err != nil {
		return nil, err
	}
	top = disk.path(top)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(top), "/")}
	old, err := source.Open(ctx, source.Spec{Git: true, Location: address.String(), Ref: commit}, report.NewProgress(io.Discard))
	if err != nil {
		return nil, err
	}
	defer old.Close()
	var names []string
	for _, now := range paths {
		name, err := disk.name(now)
		if err == nil {
			name, err = filepath.Rel(top, disk.path(name))
		}
		if name = filepath.ToSlash(name); err != nil || !fs.ValidPath(name) {
			return nil, fmt.Errorf("%s is not in the repository of %s", now, paths[0])
		}
		// A new file stands for its skill, which may be old.
		if info, err := os.Stat(now); err == nil && !info.IsDir() {
			name = path.Dir(name)
		}
		if _, err := fs.Stat(old.FS, name); err == nil {
			names = append(names, name)
		}
	}
	found, err := lintCommit(old.FS, names)
	if err != nil {
		return nil, errors.New(err.Error()) // not as findings, which would point into today's files
	}
	found.Rename(func(name string) string {
		if strings.HasPrefix(name, matrix.Builtin+"/") {
			return name
		}
		name, _ = disk.name(filepath.Join(top, name)) // it is on the same volume as the paths
		return disk.label(name)
	})
	return found, nil
}

// lintCommit passes over the paths that had no skill yet.
func lintCommit(files fs.FS, names []string) (*lint.Report, error) {
	options := lint.Options{Detail: true, Baseline: new(lint.Baseline), Compile: func(folder string, options lint.Options) (*lint.Report, error) {
		// A source may extend any other folder, so it needs the whole commit on disk.
		copied, err := os.MkdirTemp("", "skillpack-against-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(copied) }()
		if err := copyRegular(copied, files); err != nil {
			return nil, err
		}
		return (&volume{root: copied}).compile(folder, options)
	}}
	for len(names) > 0 {
		found, err := lint.Tree(files, options, names...)
		empty, ok := errors.AsType[*fs.PathError](err)
		if !ok || !errors.Is(err, lint.ErrNoSkills) {
			return found, err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == empty.Path })
	}
	return &lint.Report{}, nil
}

// copyRegular is os.CopyFS without links and submodules.
func copyRegular(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(filepath.Join(dir, name), 0o700))
		}
		if data, err := fs.ReadFile(files, name); err == nil && entry.Type().IsRegular() && filepath.IsLocal(name) {
			return os.WriteFile(filepath.Join(dir, name), data, 0o600)
		}
		return nil
	})
}

// resolveRevision returns the top folder of the repository that holds a path, as the path leads to it, and a commit's hash.
func resolveRevision(ctx context.Context, at, revision string) (top, commit string, err error) {
	if info, err := os.Stat(at); err == nil && !info.IsDir() {
		at = filepath.Dir(at)
	}
	out, err := exec.CommandContext(ctx, "git", "-C", at, "rev-parse", "--show-cdup", "--verify", "--quiet", "--end-of-options", revision+"^{commit}").Output()
	up, commit, inRepository := strings.Cut(string(out), "\n")
	if _, ran := errors.AsType[*exec.ExitError](err); ran && inRepository {
		err = errors.New("git knows no such revision")
	} else if ran {
		err = fmt.Errorf("%s is not in a git repository", at)
	}
	return filepath.Join(at, up), strings.TrimSpace(commit), err
}
