package report

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/skillpack"
)

func TestGitAppliesEachDiff(t *testing.T) {
	dir := t.TempDir()
	text := rapid.Custom(func(r *rapid.T) []byte {
		return []byte("first\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "a\n", "a\n", "b\n", "\n", "c\r\n", "d"}), 0, 40).Draw(r, "lines"), ""))
	})
	testenv.Property(t, func(r *rapid.T) {
		before, after := text.Draw(r, "before"), text.Draw(r, "after")
		if err := os.WriteFile(filepath.Join(dir, "f"), before, 0o644); err != nil {
			r.Fatal(err)
		}
		apply := exec.CommandContext(t.Context(), "git", "-c", "core.autocrlf=false", "apply", "--allow-empty", "--whitespace=nowarn")
		apply.Dir, apply.Stdin = dir, strings.NewReader(Diff("f", before, after))
		out, err := apply.CombinedOutput()
		if got, _ := os.ReadFile(filepath.Join(dir, "f")); err != nil || !bytes.Equal(got, after) {
			r.Fatalf("%s\n%s", out, Diff("f", before, after))
		}
	})
}

func TestForeignTextStaysTextInEveryFormat(t *testing.T) {
	const hostile = "a\x1b[2J\u202e\u009b\n::error::<script>\xff"
	at := skillpack.Location{File: hostile, Line: 1, Column: 1, Excerpt: skillpack.Excerpt{Marked: hostile}}
	findings := []skillpack.Finding{{Rule: "r", Severity: skillpack.Error, Location: at, Message: hostile, Hint: hostile, Also: []skillpack.Location{at}}}
	var text, frame, annotations bytes.Buffer
	printer := NewPrinter(&text)
	printer.Findings(findings)
	if printer.Flush() != nil || Frame[int](&frame, nil, findings) != nil || Annotations(&annotations, findings) != nil {
		t.Fatal("cannot write")
	}
	for _, out := range []string{text.String(), frame.String(), annotations.String(), Markdown(hostile)} {
		if !strings.Contains(out, "script") || strings.ContainsAny(out, "\x1b\u202e\u009b") || strings.Contains(out, "\n::error::<") {
			t.Errorf("live text in %q", out)
		}
	}
	var decoded struct{ Findings []skillpack.Finding }
	if err := json.Unmarshal(frame.Bytes(), &decoded); err != nil || decoded.Findings[0].Message != strings.ToValidUTF8(hostile, "\ufffd") {
		t.Errorf("JSON changed the message: %v, %v", decoded, err)
	}
}
