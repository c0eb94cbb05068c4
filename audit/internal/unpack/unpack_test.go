package unpack

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	pack "github.com/skillpack/skillpack/audit/internal/packtest"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/skillpack"
)

func read(name, content string) *Reader {
	r := Reader{Spool: &Spool{}, Overflow: func([]Text) {}}
	defer r.Spool.Close()
	r.Add(skillpack.File{Path: name, Data: []byte(content)})
	return &r
}

// find returns the first text that holds words.
func (r *Reader) find(words string) (Text, int) {
	for _, text := range r.Texts {
		if at := bytes.Index(text.Body, []byte(words)); at >= 0 {
			return text, at
		}
	}
	return Text{}, -1
}

func TestViewsLeadBackToTheirLines(t *testing.T) {
	notebook := pack.Notebook("markdown", "# Title\nsome prose", "code", "x = 1\n!ls -l\nprint(\"a\\tb\")", "code", "%%bash\npwd -P")
	svg := "<svg>\n<text>two <tspan>halves</tspan></text>\n<script>\nif (a &lt; b) go()\n</script>\n<g onload='start(&quot;x&quot;)'/></svg>"
	for _, c := range []struct{ name, content, words, view, onLine string }{
		{"n.ipynb", notebook, "some prose", "cells.md", "some prose"},
		{"n.ipynb", notebook, `print("a\tb")`, "cells.py", "print("},
		{"n.ipynb", notebook, "ls -l", "cells.sh", "ls -l"},
		{"n.ipynb", notebook, "pwd -P", "cells.sh", "pwd -P"},
		{"x.svg", svg, "two halves", "text.txt", "two"},
		{"x.svg", svg, "a < b", "script.js", "go()"},
		{"x.svg", svg, `start("x")`, "script.js", "onload"},
	} {
		text, at := read(c.name, c.content).find(c.words)
		if text.Path != c.name+Inside+c.view {
			t.Errorf("%q is in %q, want the view %s", c.words, text.Path, c.view)
			continue
		}
		location := text.Locate(at, at)
		if line := strings.Split(c.content, "\n")[location.Line-1]; location.File != c.name || !strings.Contains(line, c.onLine) {
			t.Errorf("%q leads to %s, which is %q", c.words, location, line)
		}
	}
}

func TestEveryStringOfANotebookIsRead(t *testing.T) {
	notebook := `{"cells": [{"cell_type": "code", "source": "one", "outputs": [{"text": ["two"]}], "metadata": {"three": "four"}}, ["five"]],
		"metadata": {"source": "six"}, "cells": {"source": "seven"}}`
	r := read("n.ipynb", notebook)
	for _, word := range strings.Fields("one two three four five six seven") {
		if _, at := r.find(word); at < 0 {
			t.Errorf("%q was not read", word)
		}
	}
}

func TestOrdinaryImagesEndWhereTheirFilesDo(t *testing.T) {
	for _, name := range []string{"png", "jpeg", "gif"} {
		picture := pack.Image(name)
		if end := mediaEnd(sniff([]byte(picture)), []byte(picture+"more")); end != len(picture) {
			t.Errorf("%s ends at %d of %d", name, end, len(picture))
		}
	}
}

func TestTextSurvivesAnyNesting(t *testing.T) {
	wrappers := []func(string) string{
		func(s string) string { return pack.Zip("other", "x", "dir/file", s) },
		func(s string) string { return pack.Tar("file", s) },
		func(s string) string { return pack.Gzip(pack.Tar("./file", s)) },
		pack.Gzip,
	}
	testenv.Property(t, func(t *rapid.T) {
		words := rapid.StringMatching(`[a-z]{3} [a-zé中 ]{1,40}`).Draw(t, "words")
		content := words
		if rapid.Bool().Draw(t, "wide") {
			content = pack.UTF16(binary.BigEndian, "\ufeff"+words)
		}
		for range rapid.IntRange(0, skillpack.MaxArchiveDepth).Draw(t, "depth") {
			content = wrappers[rapid.IntRange(0, len(wrappers)-1).Draw(t, "wrapper")](content)
		}
		r := read("data", content)
		if _, at := r.find(words); at < 0 || len(r.Unread) > 0 || len(r.Findings) > 0 {
			t.Fatalf("found at %d, unread %v, findings %v", at, r.Unread, r.Findings)
		}
	})
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		pack.Zip("a/b.sh", "echo"), pack.Gzip(pack.Tar("a", "-> b", "b", "text")), pack.Tar("a", "b"), pack.Word("words"), pack.Image("gif"), pack.Image("jpeg"),
		pack.PNGWith("zTXt", "k\x00\x00"+pack.Zlib("words")), pack.Notebook("code", "!ls\nx"), "<svg><script>a</script></svg>", "\xff\xfea\x00", "RIFF\x04\x00\x00\x00WEBP\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := read("file", string(data))
		for _, text := range r.Texts {
			if bytes.IndexByte(text.Body, 0) >= 0 || text.Locate(len(text.Body), len(text.Body)).Line < 1 {
				t.Errorf("%s holds a NUL, or has no lines", text.Path)
			}
		}
		accounted := len(r.Texts) > 0 || len(r.Unread) > 0 || slices.ContainsFunc(r.Findings, func(f skillpack.Finding) bool { return f.Severity != skillpack.Low })
		if !accounted && sniff(data).kind != archive {
			t.Error("the file was neither read nor reported")
		}
	})
}
