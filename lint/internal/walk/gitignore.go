package walk

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/paths"
	"github.com/skillpack/skillpack/skillpack"
)

// An ignoreLine is one pattern of a .gitignore.
type ignoreLine struct {
	dir     string // the folder of the .gitignore
	glob    string
	literal string // text that every match holds, to spare most paths the glob

	anchored, negated, folders bool
}

func parseGitignore(dir string, data []byte) (lines []ignoreLine) {
	for text := range strings.Lines(string(skillpack.Decode(data))) {
		text = strings.TrimRight(text, "\r\n")
		if !strings.HasSuffix(text, `\ `) {
			text = strings.TrimRight(text, " ")
		}
		if text == "" || text[0] == '#' {
			continue
		}
		line := ignoreLine{dir: dir}
		text, line.negated = strings.CutPrefix(text, "!")
		text, line.folders = strings.CutSuffix(text, "/")
		line.anchored = strings.Contains(text, "/")
		if strings.HasSuffix(text, "/**") { // git means what is inside, and doublestar the folder too
			text += "/*"
		}
		line.glob = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(text, "/"), "{", `\{`), "}", `\}`)
		line.literal = strings.TrimLeft(line.glob, "*/")
		if end := strings.IndexAny(line.literal, `*?[\/`); end >= 0 {
			line.literal = line.literal[:end]
		}
		lines = append(lines, line)
	}
	return lines
}

// gitIgnores applies the last line that matches a file or folder. The folders above it have been asked already.
func gitIgnores(lines []ignoreLine, name string, isDir bool) bool {
	base := path.Base(name)
	for i := range slices.Backward(lines) {
		line, subject := &lines[i], base
		if line.folders && !isDir {
			continue
		}
		if line.anchored {
			subject = paths.Rel(line.dir, name)
		}
		if strings.Contains(subject, line.literal) && doublestar.MatchUnvalidated(line.glob, subject) {
			return !line.negated
		}
	}
	return false
}
