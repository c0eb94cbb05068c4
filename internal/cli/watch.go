package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/skillpack/skillpack/internal/owned"
	"github.com/skillpack/skillpack/internal/watch"
	"github.com/skillpack/skillpack/skillpack"
)

// repeat runs job after each change until it is interrupted. A job that fails is reported, and waited on like any other.
func repeat(cmd *cobra.Command, paths watch.Paths, job func(*watch.Paths) error) error {
	ctx, stop := untilInterrupt(cmd)
	defer stop()
	return watch.Run(ctx, paths, func() watch.Paths {
		exitCode(cmd.ErrOrStderr(), job(&paths))
		return paths
	}, func() { cmd.PrintErrln("Watching for changes. Ctrl-C stops.") })
}

func watchBuild(cmd *cobra.Command, args []string, options buildOptions) error {
	source, err := openSource(args)
	if err == nil {
		source.Close()
		if len(source.Files.Folders()) == 0 {
			return errors.New("the built-in pack never changes: give --watch a source's folder")
		}
	} else if _, mistakes := errors.AsType[refusal](err); !mistakes {
		return err
	}
	args = orHere(args) // a skillpack.yaml that is away for a moment must not mean builtin
	return repeat(cmd, watch.Paths{Roots: args}, func(paths *watch.Paths) error {
		built, err := build(cmd, args, options)
		if built != nil {
			*paths = watch.Paths{Roots: built.source.Files.Folders(), Ignore: outputOf(built, options.out)}
		} else if mistakes, ok := errors.AsType[skillpack.Findings](err); ok {
			// The mistake may be in the skillpack.yaml of a source that this one extends.
			for _, mistake := range mistakes {
				paths.Roots = append(paths.Roots, mistake.File)
			}
		}
		return err
	})
}

// outputOf returns a test for the paths that a build itself changes.
func outputOf(built *compiled, out string) func(string) bool {
	out, _ = filepath.Abs(out)
	if resolved, err := filepath.EvalSymlinks(out); err == nil {
		out = resolved
	}
	return func(path string) bool {
		name, _ := filepath.Rel(out, path)
		name = filepath.ToSlash(name)
		for _, set := range built.sets() {
			for _, glob := range set.Scope {
				if doublestar.MatchUnvalidated(glob, name) || strings.HasPrefix(glob, name+"/") {
					return true
				}
			}
		}
		return name == "." || strings.Contains(name, owned.Folder)
	}
}
