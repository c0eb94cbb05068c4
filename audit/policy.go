package audit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/skillpack"
)

// A Policy is a user's own trusted hosts, extra rules and accepted findings.
type Policy struct {
	trustedHosts []string
	rules        []extraRule
	accepted     []acceptance
}

type extraRule struct {
	ID       string   `yaml:"id"`
	Severity string   `yaml:"severity"`
	Message  string   `yaml:"message"`
	Pattern  string   `yaml:"pattern"`
	Files    []string `yaml:"files"`

	compiled *regexp.Regexp
}

type acceptance struct {
	Rule   string `yaml:"rule"`
	Digest string `yaml:"digest"` // an entry's digest, or the SHA-256 of one file
	Reason string `yaml:"reason"`
}

// ParsePolicy reads a policy file. Its error is [skillpack.Findings], with each mistake's line.
func ParsePolicy(path string, data []byte) (*Policy, error) {
	var file struct {
		Format       int          `yaml:"format"`
		TrustedHosts []string     `yaml:"trusted-hosts"`
		Rules        []extraRule  `yaml:"rules"`
		Accept       []acceptance `yaml:"accept"`
	}
	tree, err := decode.File(path, data, &file)
	if err != nil {
		return nil, err
	}
	var problems skillpack.Findings
	complain := func(message string, path ...any) {
		if message != "" {
			problems = append(problems, decode.Rule.At(tree.At(path...), "%s", message))
		}
	}
	p := &Policy{trustedHosts: file.TrustedHosts, rules: file.Rules, accepted: file.Accept}
	for i, host := range p.trustedHosts {
		p.trustedHosts[i] = strings.ToLower(strings.TrimPrefix(strings.TrimSpace(host), "*."))
		if host == "" || strings.ContainsAny(p.trustedHosts[i], "/*@ ") {
			complain("a trusted host is a bare name, such as tools.example.com, and covers its subdomains", "trusted-hosts", i)
		}
	}
	var ids []string
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	for i := range p.rules {
		key, message := p.rules[i].compile(ids)
		complain(message, "rules", i, key)
		ids = append(ids, p.rules[i].ID)
	}
	for i := range p.accepted {
		key, message := p.accepted[i].check(ids)
		complain(message, "accept", i, key)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return p, nil
}

// compile readies the rule, or returns the key that is wrong and why.
func (r *extraRule) compile(taken []string) (key, message string) {
	var err error
	r.Severity = strings.ToLower(cmp.Or(r.Severity, string(skillpack.High)))
	r.Message = cmp.Or(r.Message, "matches a rule of your policy")
	r.compiled, err = regexp.Compile("(?m)" + r.Pattern)
	switch {
	case r.ID == "" || slices.Contains(taken, r.ID):
		return "id", "a rule needs an id that no other rule has"
	case rank(skillpack.Severity(r.Severity)) < 0:
		return "severity", "severity must be critical, high, medium or low"
	case err != nil:
		return "pattern", strings.Replace(err.Error(), "(?m)", "", 1)
	case r.compiled.MatchString(""):
		return "pattern", "a rule needs a pattern that does not match empty text"
	case slices.ContainsFunc(r.Files, func(glob string) bool { return !doublestar.ValidatePattern(glob) }):
		return "files", "a glob is malformed"
	}
	return "", ""
}

func (a *acceptance) check(ids []string) (key, message string) {
	var valid bool
	switch a.Digest, valid = ParseDigest(a.Digest); {
	case !slices.Contains(ids, a.Rule):
		return "rule", "an acceptance names one rule; " + skillpack.ChoiceHint(a.Rule, ids)
	case !valid:
		return "digest", "digest must be the whole digest that audit prints, or the SHA-256 of one file"
	}
	return "", ""
}

// ParseDigest returns a digest as entries have it, and whether it is a whole one. The
// "sha256:" may be left out.
func ParseDigest(text string) (digest string, valid bool) {
	digits := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "sha256:")
	return "sha256:" + digits, len(digits) == 64 && strings.Trim(digits, "0123456789abcdef") == ""
}

// Rules returns the policy's extra rules.
func (p *Policy) Rules() []skillpack.Rule {
	var rules []skillpack.Rule
	if p != nil {
		for _, rule := range p.rules {
			rules = append(rules, rule.rule())
		}
	}
	return rules
}

func (r *extraRule) rule() skillpack.Rule {
	return skillpack.Rule{ID: r.ID, Severity: skillpack.Severity(r.Severity), Summary: r.Message}
}

// match reports each extra rule's first match in each text.
func (p *Policy) match(texts []unpack.Text) skillpack.Findings {
	var findings skillpack.Findings
	for _, rule := range p.rules {
		for _, text := range texts {
			if !rule.covers(text.File()) {
				continue
			}
			if at := rule.compiled.FindIndex(text.Body); at != nil {
				findings = append(findings, rule.rule().At(text.Locate(at[0], at[1]), "%s", rule.Message))
			}
		}
	}
	return findings
}

func (r *extraRule) covers(file string) bool {
	return len(r.Files) == 0 || slices.ContainsFunc(r.Files, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated("**/"+glob, file)
	})
}

// accept sets aside the findings that are accepted for exactly this content: the whole entry,
// or every file that the finding's chain passes through.
func (p *Policy) accept(e *Entry, hashes map[string]string) {
	accepted := func(rule, file string) bool {
		outer, _, _ := strings.Cut(file, unpack.Inside)
		hash := cmp.Or(hashes[file], hashes[outer])
		return hash != "" && slices.ContainsFunc(p.accepted, func(a acceptance) bool {
			return a.Rule == rule && (a.Digest == e.Digest || a.Digest == hash)
		})
	}
	e.Findings = slices.DeleteFunc(e.Findings, func(f skillpack.Finding) bool {
		all := true
		eachLocation(&f, func(at *skillpack.Location) { all = all && accepted(f.Rule, at.File) })
		if all {
			e.Accepted = append(e.Accepted, f)
		}
		return all
	})
}
