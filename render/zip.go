package render

import (
	"archive/zip"
	"bytes"

	"github.com/skillpack/skillpack/skillpack"
)

const maxUploadBytes = 30_000_000

// firstZipDay is 1 January 1980. Zero is no valid date, and some unpackers refuse it.
const firstZipDay = 1<<5 | 1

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
	if size > maxUploadBytes {
		c.report(unfitTarget.At(skill.Origin(skillpack.SkillFile, 0, 0), "claude.ai and the API refuse a skill of over 30 MB"))
	}
	return skillpack.File{Path: skill.Name + ".zip", Data: out.Bytes()}
}
