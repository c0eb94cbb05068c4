package tricks

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skillpack/skillpack/skillpack"
)

// CheckNames checks the paths of one tree's files. prefix leads to the tree.
func CheckNames(prefix string, names []string) skillpack.Findings {
	var findings skillpack.Findings
	seen := make(map[string]string, len(names))
	for _, name := range names {
		at := skillpack.FileStart(prefix + name)
		if strings.ContainsFunc(name, isUnseen) || strings.Contains(name, "$(") || strings.Contains(name, "`") {
			findings = append(findings, deceptiveName.At(at, "this name holds characters that a terminal or a shell acts on"))
		}
		folded := strings.ToLower(strings.ToUpper(norm.NFC.String(name)))
		if other, taken := seen[folded]; taken {
			findings = append(findings, nameCollision.At(at, "on macOS and Windows this is the same file as %s", other))
		}
		seen[folded] = name
	}
	return findings
}

// isUnseen leaves out the joiners, which emoji and Persian names need.
func isUnseen(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && r != '\u200c' && r != '\u200d' && unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Escapes reports whether a clean slash-separated path leaves its folder on any system.
func Escapes(name string) bool {
	return name == ".." || strings.HasPrefix(name, "../") || isAbsolute(name)
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) >= 2 && name[1] == ':'
}

// CheckLink reports the link at name. links holds the targets of all the tree's links.
func CheckLink(prefix, name string, links map[string]string) skillpack.Finding {
	at, target := skillpack.FileStart(prefix+name), links[name]
	if _, inside := Resolve(name, links); inside {
		return innerLink.At(at, "a link to %s", target)
	}
	finding := EscapingLink.At(at, "a link to %s, which is outside", target)
	target = strings.ReplaceAll(target, `\`, "/")
	if path.Base(path.Dir(path.Clean(target))) == "skills" { // installers link one host's copy to another's
		return finding.WithHint("if you installed this skill, name the link as a source, or use --installed")
	}
	private := func(part string) bool {
		return strings.HasPrefix(part, ".") && strings.Trim(part, ".") != "" || slices.Contains([]string{"etc", "proc", "root", "home", "Users"}, part)
	}
	if isAbsolute(target) || slices.ContainsFunc(strings.Split(target, "/"), private) {
		finding.Severity = skillpack.Critical
	}
	return finding
}

// Resolve follows links as the system would, but in the map alone, and reports whether the
// path stays in the tree. Cleaning the path would not do: with a -> ., a/.. is the parent.
func Resolve(name string, links map[string]string) (resolved string, inside bool) {
	const mostHops = 40
	at, pending := ".", strings.Split(name, "/")
	for hops := 0; len(pending) > 0; {
		next := path.Join(at, pending[0])
		pending = pending[1:]
		target, isLink := links[next]
		target = strings.ReplaceAll(target, `\`, "/")
		switch {
		case Escapes(next), isAbsolute(target), hops > mostHops, len(target) > 4096:
			return "", false
		case isLink:
			hops++
			pending = append(strings.Split(target, "/"), pending...)
		default:
			at = next
		}
	}
	return at, true
}
