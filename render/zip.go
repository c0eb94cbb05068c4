package render

import (
	"archive/zip"
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/skillpack"
)

const maxUploadBytes = 30_000_000

// firstZipDay is 1 January 1980. Zero is no valid date, and some unpackers refuse it.
const firstZipDay = 1<<5 | 1

var xmlTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[A-Za-z][^<>]*>`) })

func (c *compiler) archive(skill *Skill) skillpack.File {
	var out bytes.Buffer
	archive, size := zip.NewWriter(&out), 0
	for _, file := range skill.Files {
		header := &zip.FileHeader{Name: skill.Name + "/" + file.Path, Method: zip.Deflate, ModifiedDate: firstZipDay} //nolint:staticcheck // Modified would add a timestamp field
		if header.SetMode(0o644); file.Executable {
			header.SetMode(0o755)
		}
		// Writes to memory cannot fail.
		entry, _ := archive.CreateHeader(header)
		_, _ = entry.Write(file.Data)
		size += len(file.Data)
	}
	_ = archive.Close()
	c.checkUpload(skill, size)
	return skillpack.File{Path: skill.Name + ".zip", Data: out.Bytes()}
}

func (c *compiler) checkUpload(skill *Skill, size int) {
	source := c.skillDirs[skill.Source]
	refuse := func(key, reason string) {
		c.report(unfitTarget.At(source.Tree.At(key), "claude.ai and the API refuse a skill %s", reason))
	}
	if strings.Contains(skill.Name, "claude") || strings.Contains(skill.Name, "anthropic") {
		refuse("name", `with "claude" or "anthropic" in its name`)
	}
	if xmlTag().MatchString(source.Description) {
		refuse("description", "with an XML tag in its description")
	}
	if size > maxUploadBytes {
		refuse("name", "of over 30 MB")
	}
}
