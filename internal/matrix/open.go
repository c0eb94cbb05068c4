package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/skillpack/skillpack/catalog"
	"github.com/skillpack/skillpack/internal/config"
	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/osfile"
	"github.com/skillpack/skillpack/skillpack"
)

// Builtin names the source that is embedded in the program.
const Builtin = "builtin"

// ErrNotSource is returned for a folder that has no skillpack.yaml with a name.
var ErrNotSource = errors.New("is not a source")

// Open loads the source in a folder, or Builtin. If the error is
// skillpack.Findings, it lists the source's mistakes; the source, unless nil,
// then holds whatever could be read.
func Open(name string) (*Source, error) {
	top, err := openLayer(name)
	if err != nil {
		return nil, err
	}
	// Every link on a path of the top layer is seen in a listing first. In a lower layer, one may be hidden.
	if top.dir != "" {
		top.vetted = osfile.Dir(top.dir)
	}
	return load(top)
}

// Load is Open for a source in memory, which can extend only Builtin.
func Load(fsys fs.FS) (*Source, error) {
	return load(&layer{fsys: fsys})
}

// Close releases the source's folders.
func (s *Source) Close() {
	for _, l := range s.Files.layers {
		l.close()
	}
}

func openLayer(name string) (*layer, error) {
	if name == Builtin {
		return &layer{fsys: catalog.FS, label: Builtin}, nil
	}
	if filepath.Base(name) == config.FileName {
		name = filepath.Dir(name)
	}
	dir, err := osfile.Resolve(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("there is no folder %s", filepath.Clean(name))
	} else if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &layer{fsys: root.FS(), root: root, label: filepath.ToSlash(filepath.Clean(name)), dir: dir}, nil
}

func (l *layer) close() {
	if l.root != nil {
		l.root.Close()
	}
}

func (l *layer) config() (*config.Config, error) {
	data, err := fs.ReadFile(l.fsys, config.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, l.withoutConfig()
	} else if err != nil {
		return nil, err
	}
	c, err := config.Parse(path.Join(l.label, config.FileName), data)
	if err != nil {
		return nil, err
	}
	if c.Name == "" && c.Extends+c.Prefix != "" {
		return nil, skillpack.Findings{decode.Rule.At(c.Tree.At(), "a source needs a name").WithHint("add a line such as `name: team-skills`")}
	}
	if c.Name == "" {
		return nil, fmt.Errorf("%s %w: its %s has no name", cmp.Or(l.label, "the tree"), ErrNotSource, config.FileName)
	}
	l.exclude, l.skills = c.Exclude, c.Skills
	return c, nil
}

// withoutConfig tells a folder that is no source from one whose file is misnamed.
func (l *layer) withoutConfig() error {
	entries, _ := fs.ReadDir(l.fsys, ".") // without a listing there is no near miss to name
	for _, entry := range entries {
		if skillpack.Suggest(entry.Name(), []string{config.FileName, config.FileName + ".txt"}) != "" && path.Ext(entry.Name()) != ".lock" {
			return fmt.Errorf("%s is not read: rename it to %s", path.Join(l.label, entry.Name()), config.FileName)
		}
	}
	return fmt.Errorf("%s %w: it has no %s; `skillpack init` writes one", cmp.Or(l.label, "the tree"), ErrNotSource, config.FileName)
}

func load(top *layer) (*Source, error) {
	source := &Source{Files: &Files{layers: []*layer{top}, inputs: map[string]bool{}}}
	var err error
	if source.Config, err = top.config(); err == nil {
		err = source.extend(source.Config)
	}
	if err != nil {
		source.Close()
		return nil, err
	}
	if problems := read(source); len(problems) > 0 {
		return source, problems.Sorted()
	}
	return source, nil
}

// extend adds the layer that c names, and those that it names in turn.
func (s *Source) extend(c *config.Config) error {
	if c.Extends == "" {
		return nil
	}
	base, err := s.Files.addLayer(c.Extends)
	if problems, ok := errors.AsType[skillpack.Findings](err); ok {
		return problems
	} else if err != nil {
		return skillpack.Findings{decode.Rule.At(c.Tree.At("extends"), "cannot extend %s: %v", c.Extends, err).
			WithHint("give `builtin`, or the path of another source from this file's folder")}
	}
	s.Config.Prefix = cmp.Or(s.Config.Prefix, base.Prefix)
	s.Config.Budgets = s.Config.Budgets.Over(base.Budgets)
	return s.extend(base)
}

func (f *Files) addLayer(name string) (*config.Config, error) {
	above := f.layers[len(f.layers)-1]
	if name != Builtin && above.dir == "" {
		return nil, errors.New("a source that is not on disk can extend only builtin")
	}
	if name != Builtin && !filepath.IsAbs(name) {
		name = filepath.FromSlash(above.label + "/" + name)
	}
	l, err := openLayer(name)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(f.layers, func(other *layer) bool { return other.dir == l.dir && l.dir != "" }) {
		l.close()
		return nil, errors.New("the sources extend each other in a circle")
	}
	f.layers = append(f.layers, l)
	return l.config()
}
