package skillpack

import "fmt"

// Limits are in bytes and counts, never in time, so that no result depends on
// the machine's load.
const (
	MaxFrontmatterBytes = 64 << 10
	MaxMarkdownBytes    = 4 << 20
	MaxFileBytes        = 32 << 20
	MaxSkillBytes       = 256 << 20
	MaxSkillFiles       = 20_000
	MaxArchiveDepth     = 4
	MaxIncludeDepth     = 16
)

// Format is the newest format number of stored files and JSON output.
const Format = 1

// CheckFormat refuses the format number of a stored file that this release
// cannot read.
func CheckFormat(format int) error {
	switch {
	case format > Format:
		return fmt.Errorf("format %d is newer than this skillpack reads (%d): upgrade skillpack", format, Format)
	case format < 1:
		return fmt.Errorf("the format number is missing or invalid: set format to %d", Format)
	}
	return nil
}
