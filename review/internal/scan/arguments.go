package scan

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/git"
)

// arguments puts the options for this run's network and database at {{options}}, or else last.
func (s *session) arguments(j job) []string {
	var options []string
	switch {
	case s.databases[j.Name] != "":
		options = slices.Concat(j.Offline, j.Database)
	case s.opts.Online:
		options = j.Online
	default:
		options = j.Offline
	}
	if i := slices.Index(j.Run, "{{options}}"); i >= 0 {
		return slices.Concat(j.Run[:i], options, j.Run[i+1:])
	}
	return slices.Concat(j.Run, options)
}

func mentions(argv []string, placeholder string) bool {
	return slices.ContainsFunc(argv, func(argument string) bool { return strings.Contains(argument, placeholder) })
}

func (s *session) placeholders(j job, box *sandbox) *strings.Replacer {
	database := s.databases[j.Name]
	return strings.NewReplacer(
		"{{scratch}}", box.scratch, "{{report}}", box.report, "{{null}}", os.DevNull,
		"{{history}}", box.history, "{{history-url}}", fileURL(box.history),
		"{{database}}", database, "{{database-url}}", fileURL(database),
	)
}

func fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}

// environ keeps the working folder, which is the reviewed code, from choosing what runs.
func (s *session) environ(j job, fill *strings.Replacer) []string {
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	env := append(git.LocalEnviron(), "PATH="+strings.Join(path, string(filepath.ListSeparator)),
		"GOTOOLCHAIN=local", "PYTHONPATH=", "NODE_OPTIONS=", "NO_COLOR=1")
	if s.proxy != nil {
		env = append(env, s.proxy.environ()...)
	}
	for name, value := range j.Env {
		env = append(env, name+"="+fill.Replace(value))
	}
	return env
}
