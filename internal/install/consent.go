package install

import (
	"fmt"
	"strings"

	"github.com/skillpack/skillpack/audit"
)

// Objections says why a skill needs its user's consent, and whether a yes at a prompt is enough.
// If it is not, only naming the digest will do. update means that the user asked to replace what is locked.
func (s *Site) Objections(skill *Skill, update bool) (reasons []string, mayAsk bool) {
	e := skill.Entry
	locked, isLocked := s.Lock.Skills[skill.Name]
	if update && skill.InPlace && locked.Digest == e.Digest && (e.Verdict == audit.Pass || e.Verdict == audit.Review) {
		return nil, true // nothing is new, and it must not hold up the others
	}
	if e.Verdict != audit.Pass {
		reasons = append(reasons, "the verdict is "+string(e.Verdict))
	}
	if e.Changes != nil && len(e.Changes.New()) > 0 {
		reasons = append(reasons, "its capabilities grow ("+strings.Join(e.Changes.New(), "; ")+")")
	}
	if isLocked && !update && locked.Source != skill.Record.Source && locked.Digest != e.Digest {
		reasons = append(reasons, fmt.Sprintf("it replaces the skill from %s, which --update allows", locked.Source))
	}
	for _, around := range skill.Around {
		if around.Verdict == audit.Block {
			reasons = append(reasons, fmt.Sprintf("the files around it, in %s, have the verdict block", around.Path))
		}
	}
	return reasons, e.Verdict == audit.Pass || e.Verdict == audit.Review
}
