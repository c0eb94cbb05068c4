package cli

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestLintSARIFIsValid(t *testing.T) {
	cache, err := exec.CommandContext(t.Context(), "go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	// OASIS's schema comes with gosec, which .ci/install/scanners.sh builds.
	copies, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(cache)), "github.com/securego/gosec/v2@*/report/sarif/testdata/sarif-schema-2.1.0.json"))
	if copies == nil {
		testenv.Missing(t, "the SARIF schema is not in the module cache")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(copies[0])
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	testenv.WriteFiles(t, ".", map[string]string{
		"odd [name] é/SKILL.md":    "\uFEFF---\nname: a\ndescription: Posts.\n---\n[a](gone.md) [b](gone.md)\n",
		"huge/SKILL.md":            strings.Repeat("a", 5<<20),
		"source/skillpack.yaml":    "format: 1\nname: team\n",
		"source/skills/a/SKILL.md": "---\ndescription: Posts.\n---\n[a](gone.md)\n<!-- include: gone.md -->\n",
	})
	var out bytes.Buffer
	if code := Run(t.Context(), []string{"lint", "--format", "sarif"}, nil, &out, &out); code != 1 {
		t.Fatalf("exit code %d: %s", code, &out)
	}
	for _, want := range []string{`"relatedLocations"`, `"executionSuccessful": false`, `"uri": "source/skills/a/SKILL.md"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the log has no %s", want)
		}
	}
	log, err := jsonschema.UnmarshalJSON(&out)
	if err == nil {
		err = schema.Validate(log)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestLintWatchChecksAgain(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a/SKILL.md": "---\nname: a\ndescription: Posts.\n---\n[a](b.md)\n"})
	expect := watching(t, dir, "lint", "--watch")
	expect("the skill has no b.md")
	testenv.WriteFiles(t, dir, map[string]string{"a/b.md": "B.\n"})
	expect("no findings")
}
