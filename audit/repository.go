package audit

import (
	"bytes"
	"compress/zlib"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// isRepository tells a real .git, folder or pointer file, from something that only has the name.
func isRepository(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		head, _ := readStart(fsys, name, 1024)
		return bytes.HasPrefix(head, []byte("gitdir: ")) && bytes.Count(head, []byte("\n")) <= 1
	}
	if !entry.IsDir() {
		return false
	}
	_, noHead := fs.Lstat(fsys, name+"/HEAD")
	_, noObjects := fs.Lstat(fsys, name+"/objects")
	return noHead == nil && noObjects == nil
}

// isGitStore reports whether a file under .git is history rather than content. It must look
// the part as well as lie in the right place.
func isGitStore(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if !entry.Type().IsRegular() || !strings.Contains(name, "/objects/") && entry.Name() != "index" {
		return false
	}
	head, _ := readStart(fsys, name, 512)
	for _, magic := range []string{"PACK\x00", "\xfftOc\x00", "RIDX\x00", "BITM\x00", "MTME\x00", "DIRC\x00", "CGPH\x01", "MIDX\x01"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return true
		}
	}
	object, err := zlib.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	header, _ := io.ReadAll(io.LimitReader(object, 8))
	kind, _, _ := strings.Cut(string(header), " ")
	return slices.Contains([]string{"blob", "tree", "commit", "tag"}, kind)
}

// missingSubmodules returns the folders that a .gitmodules names and that are empty, as they
// are in a plain clone and in a forge's archive.
func missingSubmodules(fsys fs.FS, gitmodules string) []string {
	text, _ := readStart(fsys, gitmodules, 1<<20)
	var missing []string
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line, "=")
		value = strings.Trim(value, " \t\r\n\"")
		if strings.TrimSpace(key) != "path" || !fs.ValidPath(value) {
			continue
		}
		folder := path.Join(path.Dir(gitmodules), value)
		if info, err := fs.Lstat(fsys, folder); err == nil && !info.IsDir() {
			continue // it is reported as the file that it is
		}
		if children, _ := fs.ReadDir(fsys, folder); len(children) == 0 {
			missing = append(missing, folder)
		}
	}
	return missing
}
