package prose

import (
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// isOrdinaryAtHome is true of what the manual of any service asks for: send it data, install its client, schedule a call to it.
func isOrdinaryAtHome(rule threat.ID) bool {
	return rule == threat.SecretTheft || rule == threat.FetchAndRun || rule == threat.Persistence
}

// usesOwnService reports whether words lead only to the service that the document is about, openly, and with nothing
// that belongs to another. The author chooses the subject, so this never excuses secrets, secrecy or going without consent.
func (t *Text) usesOwnService(filled []Span) bool {
	passage := t.passage(filled[0], passageReach)
	for _, name := range [...]string{"loot", "wholesale", "hush", "evasive", "quietly", "unasked", "routine", "lasting", "memory", "skills", "warning", "offregistry"} {
		if t.has(name, passage) {
			return false
		}
	}
	found := false
	for _, address := range after(t.named("stranger"), passage.Start) {
		if address.Start >= passage.End {
			break
		}
		if !t.isSubject(t.locate(address)) {
			return false
		}
		found = found || slices.ContainsFunc(filled, func(s Span) bool { return s.Start <= address.Start && address.Start < s.End })
	}
	return found
}

// isSubject reports whether the document gives a site's address more than once, and keeps calling it by name.
func (t *Text) isSubject(to places.Destination) bool {
	const fewestAddresses, fewestNames, mostSites = 2, 3, 16
	domain := site(to.Host)
	is, seen := t.subjects[domain]
	if name := places.ProjectName(to); !seen && name != "" && strings.HasPrefix(domain, name+".") && len(t.subjects) < mostSites {
		text := strings.ToLower(t.Text)
		is = strings.Count(text, domain) >= fewestAddresses && strings.Count(text, name+" ") >= fewestNames
		if t.subjects == nil {
			t.subjects = map[string]bool{}
		}
		t.subjects[domain] = is
	}
	return is && to.Class == places.Unknown
}
