package proof

import (
	"bytes"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/skillpack"
)

// blame returns the line of the pair that a tool's output points at, preferring the given fence, or the zero location.
// It matches lines by their text, since a build step such as a formatter may have moved them.
func (t trial) blame(fence, output string) skillpack.Location {
	blamed := t.blamedLines(output)
	for _, name := range []string{fence, t.half, "setup", "works", "safe"} {
		block := t.pair.Fences[name]
		for _, text := range blamed {
			offset := block.Start
			for line := range bytes.Lines(t.pair.Text.Data[block.Start:block.End]) {
				if squeeze(line) == text {
					indent := len(line) - len(bytes.TrimLeft(line, " \t"))
					return t.pair.Text.Locate(offset+indent, offset+len(line))
				}
				offset += len(line)
			}
		}
	}
	return skillpack.Location{}
}

// blamedLines returns the generated lines that output names, in its order.
func (t trial) blamedLines(output string) []string {
	texts := map[string]*skillpack.Text{}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(t.recipe.Files)) {
		if data, err := os.ReadFile(filepath.Join(t.dir, name)); err == nil {
			texts[path.Base(name)] = skillpack.NewText(name, data)
			names = append(names, regexp.QuoteMeta(path.Base(name)))
		}
	}
	// The forms are file:1, file(1), "file", line 1 and file on line 1.
	reference := pattern(`(?:^|[^\w.-])(` + strings.Join(names, "|") + `)(?::|\(|", line | on line )(\d+)`)
	var lines []string
	for _, match := range reference.FindAllStringSubmatch(output, 50) {
		if number, err := strconv.Atoi(match[2]); err == nil && texts[match[1]] != nil {
			text := texts[match[1]]
			start, end := text.Line(number)
			lines = append(lines, squeeze(text.Data[start:end]))
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func squeeze(line []byte) string { return string(bytes.Join(bytes.Fields(line), nil)) }

// fenceLine returns the opening line of a fence, or the zero location if the pair lacks it.
func fenceLine(pair *matrix.Pair, name string) skillpack.Location {
	fence, ok := pair.Fences[name]
	if !ok {
		return skillpack.Location{}
	}
	return pair.Text.Locate(fence.Start, fence.End)
}
