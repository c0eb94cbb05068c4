package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = "SKIPPED [no](no.md)\n" +
	"# A `code` [title](t.md)\n\n" +
	"See [one](a%20b.md#x \"T\"), ![two](<c d.png>), [three][ref] and `[not](a.md)`. <!-- c -->\n\n" +
	"[ref]: r\\_1.md\n\n" +
	"<A ID=\"Top\" href='h.md'>\n<!-- block -->\n\n" +
	"- item\n\n  ```go bad\n  x <!-- inert --> [no](no.md)\n  ```\n\n" +
	"~~~\nopen\n"

func TestOutlineHasExactSpans(t *testing.T) {
	source := []byte(sample)
	o := Parse(source, strings.Index(sample, "#"))
	cut := func(s Span) string { return sample[s.Start:s.End] }
	var got []string
	for _, l := range o.Links {
		got = append(got, fmt.Sprintf("link %d|%s|%s|%s", l.Kind, l.Target, cut(l.Destination), cut(l.Span)))
	}
	for _, c := range o.CodeSpans {
		got = append(got, "code "+cut(c.Span))
	}
	for _, c := range o.Comments {
		got = append(got, cut(c))
	}
	for _, f := range o.Fences {
		got = append(got, fmt.Sprintf("fence %s|%v|%s|%s", f.Info, f.Closed, f.Code(source), cut(f.Span)))
	}
	want := []string{
		"link 0|t.md|t.md|[title](t.md)",
		`link 0|a%20b.md#x|a%20b.md#x|[one](a%20b.md#x "T")`,
		"link 1|c d.png|c d.png|![two](<c d.png>)",
		"link 3|r_1.md||[three][ref]",
		`link 2|r_1.md|r\_1.md|r\_1.md`,
		"link 4|h.md|h.md|h.md",
		"code code", "code [not](a.md)", "<!-- c -->", "<!-- block -->",
		"fence go bad|true|x <!-- inert --> [no](no.md)\n|```go bad\n  x <!-- inert --> [no](no.md)\n  ```\n",
		"fence |false|open\n|~~~\nopen\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(map[string]bool{"a-code-title": true, "top": true}, o.Anchors()); diff != "" {
		t.Error(diff)
	}
}

func TestGivesUpOnQuadraticInput(t *testing.T) {
	for _, unit := range []string{"[", "![[]()", "[a]: b\n", ">", "- ", "a <!--"} {
		if Parse([]byte(strings.Repeat(unit, 100_000)+"x"), 0).TooComplex < 0 {
			t.Errorf("100,000 times %q is not reported as too complex", unit)
		}
	}
	if o := Parse([]byte(strings.Repeat("- [a](b.md) `c`\n", 20_000)), 0); o.TooComplex >= 0 || len(o.Links) != 20_000 {
		t.Errorf("a long list gave %d links, and gave up at %d", len(o.Links), o.TooComplex)
	}
}

func FuzzSpansLieInTheText(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, source string) {
		o := Parse([]byte(source), 0)
		spans := o.Comments
		for _, l := range o.Links {
			spans = append(spans, l.Span, l.Destination)
		}
		for _, c := range o.CodeSpans {
			spans = append(spans, c.Span)
		}
		for _, fence := range o.Fences {
			spans = append(spans, fence.Span)
		}
		for _, s := range spans {
			if s.Start < 0 || s.Start > s.End || s.End > len(source) {
				t.Fatalf("span %v of %d bytes", s, len(source))
			}
		}
	})
}
