package proof

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// fill returns the function that turns a file template into source. imports, if not empty, matches the lines to hoist.
func fill(fences map[string]string, imports string, values placeholders) func(template string) string {
	blocks := placeholders{}
	var hoisted []string
	isImport := pattern(imports)
	for _, name := range []string{"setup", "code", "works", "safe"} {
		var kept []string
		for line := range strings.SplitSeq(strings.TrimSuffix(fences[name], "\n"), "\n") {
			switch {
			case imports == "" || !isImport.MatchString(line):
				kept = append(kept, line)
			case !slices.Contains(hoisted, line):
				hoisted = append(hoisted, line)
			}
		}
		blocks[name] = strings.Join(kept, "\n")
	}
	blocks["imports"] = strings.Join(hoisted, "\n")

	return func(template string) string {
		var source strings.Builder
		for line := range strings.Lines(template) {
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			all := values
			for name, block := range blocks {
				all = all.with(name, strings.ReplaceAll(block, "\n", "\n"+indent))
			}
			source.WriteString(all.expand(line))
		}
		return source.String()
	}
}

// pattern compiles one of a valid recipe's patterns.
func pattern(expression string) *regexp.Regexp { return regexp.MustCompile("(?m)" + expression) }

func writeFiles(dir string, templates map[string]string, expand func(string) string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, template := range templates {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(expand(template)), 0o600); err != nil {
			return err
		}
	}
	return nil
}
