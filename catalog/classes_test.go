package catalog_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/tokens"
	"github.com/skillpack/skillpack/skillpack"
)

func classFiles(t *testing.T) []matrix.Class {
	t.Helper()
	paths, err := filepath.Glob("vuln-classes/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no classes: %v", err)
	}
	classes := make([]matrix.Class, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		front, err := skillpack.SplitFrontmatter(data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if err := yaml.Unmarshal(data[front.Start:front.End], &classes[i]); err != nil {
			t.Fatal(err)
		}
		classes[i].Document = matrix.Document{Path: path, Text: skillpack.NewText(path, data), Body: front.Body}
	}
	return classes
}

// A finding's class is derived from its CWE, so the answer must be one class.
func TestEachCWEIsAWeaknessOfOneClass(t *testing.T) {
	table, err := os.ReadFile("standards/cwe.tsv")
	if err != nil {
		t.Fatal(err)
	}
	owners := map[int]string{}
	for _, class := range classFiles(t) {
		for _, id := range class.CWE {
			if !bytes.Contains(table, fmt.Appendf(nil, "\n%d\tweakness\t", id)) {
				t.Errorf("%s: CWE-%d is not a weakness", class.Path, id)
			}
			if other, taken := owners[id]; taken {
				t.Errorf("%s: CWE-%d is also in %s", class.Path, id, other)
			}
			owners[id] = class.Path
		}
	}
}

// The deciding question is copied into every language's cell.
func TestDecidingQuestionsAreShortAndUnlinked(t *testing.T) {
	for _, class := range classFiles(t) {
		_, rest, _ := strings.Cut(string(class.Text.Data[class.Body:]), "\n## Deciding question\n")
		question, _, _ := strings.Cut(rest, "\n## ")
		if size := tokens.Count([]byte(question)); size == 0 || size >= 120 || strings.Contains(question, "](") {
			t.Errorf("%s: want a deciding question of under 120 tokens with no link, got %d: %s", class.Path, size, question)
		}
	}
}

// A reviewer copies a pair's id, or the first of a class, into a finding.
func TestNoLeadingCWEIsOneThatMITREDiscourages(t *testing.T) {
	discouraged := regexp.MustCompile(`(?m)^cwe: \[?(?:20|74|119|200|269|284|285|287|311|330|400|435|664|668|682|691|693|697|703|707|710|755)\b`)
	classes, _ := filepath.Glob("vuln-classes/*.md")
	pairs, _ := filepath.Glob("languages/*/pairs/*/*.md")
	if len(classes) == 0 || len(pairs) == 0 {
		t.Fatal("found no classes, or no pairs")
	}
	for _, name := range append(classes, pairs...) {
		if data, err := os.ReadFile(name); err != nil || discouraged.Match(data) {
			t.Errorf("%s: %s %v", name, discouraged.Find(data), err)
		}
	}
}
