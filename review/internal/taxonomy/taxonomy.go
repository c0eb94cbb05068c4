// Package taxonomy looks up a CWE id: its name, its classes in the pack and its OWASP category.
package taxonomy

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/catalog"
	"github.com/skillpack/skillpack/internal/matrix"
)

type entry struct {
	kind, name string
	parent     int
}

// table is the built-in one whatever the pack, since CWE is the same for all.
var table = sync.OnceValue(func() map[int]entry {
	data, _ := fs.ReadFile(catalog.FS, "standards/cwe.tsv") // embedded
	entries := make(map[int]entry, 1500)
	for line := range strings.Lines(string(data)) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if id, err := strconv.Atoi(columns[0]); err == nil && len(columns) == 4 {
			parent, _ := strconv.Atoi(columns[2])
			entries[id] = entry{kind: columns[1], parent: parent, name: columns[3]}
		}
	}
	return entries
})

// Check refuses an id that cannot label a finding.
func Check(cwe int) error {
	const cure = `send the "cwe" of one weakness, as the class's reference lists them`
	switch e := table()[cwe]; e.kind {
	case "weakness":
		return nil
	case "":
		return fmt.Errorf("CWE-%d does not exist: %s", cwe, cure)
	case "deprecated":
		return fmt.Errorf("CWE-%d is deprecated: %s", cwe, cure)
	default:
		return fmt.Errorf("CWE-%d (%s) is a %s: %s", cwe, e.name, e.kind, cure)
	}
}

// Name is MITRE's name for an id.
func Name(cwe int) string { return table()[cwe].name }

// Classes returns the classes that list the id, or else its nearest ancestor.
func Classes(pack *matrix.Source, cwe int) []*matrix.Class {
	for ; cwe != 0; cwe = table()[cwe].parent {
		classes := slices.DeleteFunc(slices.Clone(pack.Classes), func(c *matrix.Class) bool { return !slices.Contains(c.CWE, cwe) })
		if len(classes) > 0 {
			return classes
		}
	}
	return nil
}

// OWASP returns the Top 10 category that lists the id, with its year, or "".
// It never guesses from an ancestor: OWASP leaves some common ids out.
func OWASP(pack *matrix.Source, cwe int) string {
	for _, standard := range pack.Standards {
		if !strings.HasPrefix(standard.ID, "owasp-top10") {
			continue
		}
		for _, e := range standard.Entries {
			if slices.Contains(e.CWE, cwe) {
				return e.ID + " " + e.Title
			}
		}
	}
	return ""
}
