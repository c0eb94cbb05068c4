package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/audit/internal/unpack"
)

// copyLinked reads the entry's own files again under the names that its links give them. A name
// decides what runs: hooks/hooks.json may be a link to notes.txt. Such a link then counts as a
// copy, in the digest too. No link is followed on disk.
func (g *group) copyLinked(e *Entry, reader *unpack.Reader, admitted []sized, hashes map[string]string) {
	if len(e.Links) == 0 {
		return
	}
	links, files := slices.Sorted(maps.Keys(e.Links)), slices.Sorted(maps.Keys(hashes))
	content := make(map[string]sized, len(admitted))
	for _, file := range admitted {
		if file.info.Mode().IsRegular() && hashes[file.path] != "" {
			content[file.path] = file
		}
	}
	var copied []string
	for _, link := range links {
		target, inside := tricks.Resolve(link, e.Links)
		if !inside {
			continue
		}
		if len(under(links, target)) > 0 {
			reader.Skip(link, "a link to a folder that holds links is not followed")
			continue
		}
		for _, name := range append([]string{target}, under(files, target)...) {
			file, held := content[name]
			if !held {
				continue
			}
			if err := reader.Admit(uint64(file.info.Size())); err != nil {
				reader.Skip(link, "%v", err)
				return
			}
			alias := link + name[len(target):]
			hash, err := g.readAs(e, reader, file, alias)
			if err != nil {
				reader.Skip(alias, "%s", reason(err))
			}
			delete(hashes, link)
			hashes[alias], copied = hash, append(copied, link)
		}
	}
	for _, link := range copied {
		delete(e.Links, link)
	}
}

// under returns the sorted paths that are below a folder.
func under(paths []string, folder string) []string {
	if folder == "." {
		return paths
	}
	from, _ := slices.BinarySearch(paths, folder+"/")
	to := from
	for to < len(paths) && strings.HasPrefix(paths[to], folder+"/") {
		to++
	}
	return paths[from:to]
}
