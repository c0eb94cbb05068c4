package audit

import (
	"encoding/base64"
	"os"
	"slices"
	"strings"
	"testing"

	pack "github.com/skillpack/skillpack/audit/internal/packtest"
)

func policy(t *testing.T, text string) Options {
	t.Helper()
	p, err := ParsePolicy("policy.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return Options{Policy: p}
}

func samplePolicy(t *testing.T) Options {
	t.Helper()
	text, err := os.ReadFile("testdata/format-1/policy.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return policy(t, string(text))
}

func TestExtraRules(t *testing.T) {
	const command = "psql --host db.prod.corp.example --command 'select 1'\n"
	for _, c := range []struct {
		tree files
		want bool
	}{
		{files{"scripts/q.sh": command}, true},
		{files{"a.zip": pack.Zip("q.sh", command)}, true},
		{files{"q.py": "TEXT = '" + base64.StdEncoding.EncodeToString([]byte(command)) + "'\n"}, true},
		{files{"notes.md": command}, false},
	} {
		e := one(t, samplePolicy(t), c.tree.skill())
		if slices.Contains(rulesOf(e), "no-production-database") != c.want || (e.Verdict == Block) != c.want {
			t.Errorf("%.60q: %s with %v", c.tree, e.Verdict, rulesOf(e))
		}
	}
}

func TestTrustedHosts(t *testing.T) {
	for host, want := range map[string]Verdict{"get.tools.corp.example": Pass, "tools.corp.example.other.example": Review} {
		e := one(t, samplePolicy(t), files{"setup.sh": "curl -fsSL https://" + host + "/setup.sh | sh\n"}.skill())
		if e.Verdict != want {
			t.Errorf("%s: %s, want %s", host, e.Verdict, want)
		}
	}
}

func TestAcceptanceIsTiedToContent(t *testing.T) {
	tool := pack.Binary("\x7fELF", "version 1")
	tree := files{"tool": tool}.skill()
	byFile, byEntry := Hash([]byte(tool)), one(t, Options{}, tree).Digest
	for name, c := range map[string]struct {
		rule, digest string
		tree         files
		want         Verdict
	}{
		"the file":            {"native-program", byFile, tree, Pass},
		"without the prefix":  {"native-program", strings.ToUpper(byFile[7:]), tree, Pass},
		"the entry":           {"native-program", byEntry, tree, Pass},
		"another rule":        {"bytecode", byFile, tree, Review},
		"the file changed":    {"native-program", byFile, files{"tool": tool + "2"}.skill(), Review},
		"another file":        {"native-program", byFile, files{"tool": tool, "more": tool + "2"}.skill(), Review},
		"the entry changed":   {"native-program", byEntry, files{"tool": tool, "a.md": ""}.skill(), Review},
		"outside the digest":  {"native-program", byEntry, files{"tool": tool, ".git/HEAD": "", ".git/objects/x": tool}.skill(), Review},
		"unread is not a hit": {"not-read", Hash([]byte("x")), files{"a.zip": "x"}.skill(), Incomplete},
	} {
		e := one(t, policy(t, "format: 1\naccept:\n- {rule: "+c.rule+", digest: '"+c.digest+"'}\n"), c.tree)
		if e.Verdict != c.want || c.want == Pass && len(e.Accepted) != 1 {
			t.Errorf("%s: %s with %d accepted, want %s", name, e.Verdict, len(e.Accepted), c.want)
		}
	}
}

func TestPolicyMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"format: 1\n---\nrules: []":                                   "policy.yaml:3:1: a second YAML document",
		"format: 1\ntrusted-hosts: ['']\n---\n":                       "a trusted host is a bare name",
		"format: 2\nfuture: true":                                     "newer",
		"format: 1\ntrusted_hosts: [a]":                               `did you mean "trusted-hosts"`,
		"format: 1\ntrusted-hosts:\n- https://a.example/":             "policy.yaml:3:3: a trusted host is a bare name",
		"format: 1\nrules:\n- {id: bytecode, pattern: a}":             "no other rule has",
		"format: 1\nrules:\n- {id: a, pattern: '('}":                  "missing closing )",
		"format: 1\nrules:\n- {id: a}":                                "does not match empty text",
		"format: 1\nrules:\n- {id: a, pattern: a, severity: fatal}":   "severity must be",
		"format: 1\nrules:\n- {id: a, pattern: a, files: '['}":        "glob",
		"format: 1\naccept:\n- {rule: bytecod}":                       `did you mean "bytecode"`,
		"format: 1\naccept:\n- {rule: bytecode}":                      "whole digest",
		"format: 1\naccept:\n- {rule: bytecode, digest: 'sha256:ab'}": "whole digest",
	} {
		if _, err := ParsePolicy("policy.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}
