package check

import (
	"bytes"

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
	open, nested := f.scanFences()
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

// scanFences reports whether the file ends inside a fence, and where the first one opens inside another, or -1.
func (f *file) scanFences() (open bool, nested int) {
	var opening []byte
	nested, offset := -1, f.body
	for line := range bytes.Lines(f.Data[f.body:]) {
		offset += len(line)
		for len(line) > 0 && (line[0] == ' ' || line[0] == '\t') {
			line = line[1:]
		}
		if len(line) < 3 || line[0] != '`' && line[0] != '~' || line[1] != line[0] || line[2] != line[0] {
			continue
		}
		info := bytes.TrimLeft(line, string(line[:1]))
		marks := line[:len(line)-len(info)]
		switch info = bytes.TrimSpace(info); {
		case bytes.IndexByte(info, '`') >= 0:
		case opening == nil:
			opening = marks
		case !bytes.HasPrefix(marks, opening):
		case len(info) == 0:
			opening = nil
		case nested < 0:
			nested = offset - len(line)
		}
	}
	return opening != nil, nested
}
