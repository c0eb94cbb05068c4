package check

import (
	"bytes"
	"slices"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

var unclosedFence = skillpack.Rule{
	ID: "unclosed-fence", Severity: skillpack.Warning,
	Summary: "A code fence is never closed",
	Reason:  "The rest of the file reads as code, and its links cannot be checked. The usual cause is a fence inside a fence of the same length, which swaps code and prose from there on.",
	Example: exampleHead + "```sh\nnotify --all\n\n## Next steps",
	Fix:     "Close it. Around an example that has fences of its own, use four backticks.",
}

// checkFences reports a fence that is left open both by a count of the marker lines and by Markdown's own rules.
func (f *file) checkFences() {
	_, open, nested := f.scanFences()
	if !open {
		return
	}
	fences := f.outline().Fences
	if len(fences) == 0 {
		return
	}
	last := fences[len(fences)-1]
	if last.Closed || len(bytes.TrimSpace(f.Data[last.End:])) > 0 {
		return
	}
	if nested >= 0 && last.Info == "" {
		f.report(unclosedFence, nested, len(f.Data), "this fence opens inside another, so code and prose change places, and the file ends inside a fence").
			cause("nested").hint("close the fence above, or give the outer one four backticks")
		return
	}
	f.report(unclosedFence, last.Start, last.End, "this fence is never closed, so the rest of the file reads as code").cause("open").hint("add the closing line")
}

// scanFences returns the fences by their marker lines alone, whether the file ends inside one, and where the first one opens inside another, or -1.
func (f *file) scanFences() (fences []markdown.Span, open bool, nested int) {
	var opening []byte
	nested = -1
	for _, offset := range f.fenceMarks() {
		line, _, _ := bytes.Cut(f.Data[offset:], []byte("\n"))
		info := bytes.TrimLeft(line, string(line[:1]))
		marks := line[:len(line)-len(info)]
		switch info = bytes.TrimSpace(info); {
		case bytes.IndexByte(info, '`') >= 0:
		case opening == nil:
			opening, fences = marks, append(fences, markdown.Span{Start: offset, End: len(f.Data)})
		case !bytes.HasPrefix(marks, opening):
		case len(info) == 0:
			opening, fences[len(fences)-1].End = nil, offset
		case nested < 0:
			nested = offset
		}
	}
	return fences, opening != nil, nested
}

// fenceMarks returns the offset of each run of three backticks or tildes that starts a line.
func (f *file) fenceMarks() (offsets []int) {
	for _, mark := range [][]byte{[]byte("```"), []byte("~~~")} {
		for at := f.body; ; at += len(mark) {
			next := bytes.Index(f.Data[at:], mark)
			if at += next; next < 0 {
				break
			}
			if before := bytes.TrimRight(f.Data[f.body:at], " \t"); len(before) == 0 || before[len(before)-1] == '\n' {
				offsets = append(offsets, at)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}
