package header

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/skillpack"
)

// findFences finds where the YAML starts and ends, and reports whether there is any.
func (h *Header) findFences() bool {
	split, err := skillpack.SplitFrontmatter(h.Text)
	if err == nil {
		root, _ := h.Parser.Parse(string(h.Text[split.Start:split.End]))
		if root != nil && root.Kind == yaml.MappingNode {
			h.start, h.end, h.Body = split.Start, split.End, split.Body
			return true
		}
	}
	lines := h.lines(0, len(h.Text))
	opening, ok := findOpening(lines)
	if !ok {
		h.add(Problem{
			Cause: Missing, End: len(h.Text), Message: "the file has no frontmatter",
			Hint: "start it with name: and description: lines, between two --- lines",
		})
		return false
	}
	if opening >= 0 {
		h.start = lines[opening].next
	}
	if !h.findClosing(lines[opening+1:], errors.Is(err, skillpack.ErrHugeFrontmatter)) {
		return false
	}
	if opening < 0 {
		h.add(Problem{
			Cause: Fence, End: lines[0].end(), Clear: !h.Has(Fence), Message: "the frontmatter has no opening --- line",
			Hint: "add one as the first line", edits: []edit{{0, 0, "---" + h.newline}},
		})
		return true
	}
	h.checkPreamble(lines[opening])
	h.checkFence(lines[opening], "opening")
	return true
}

// A fence as people miswrite it: indented, with more or fewer dashes, as a word processor's dash, or with words after.
var fencePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pZ\p{Cf}]*(?:-{2,}|[–—−][–—−-]*)[\pZ\p{Cf}]*(?:ya?ml)?(#.*)?$|^\.\.\.$|^-{3,}([^-].*)$`)
})

func (l line) isFence() bool      { return l.text == "---" && l.indent == "" }
func (l line) isLooseFence() bool { return l.text == "---" || fencePattern().MatchString(l.text) }

// findOpening returns the index of the opening fence, which is -1 where the keys start with none.
func findOpening(lines []line) (int, bool) {
	const reach = 40 // lines; a fence further down is a rule in the body
	for i, l := range lines[:min(len(lines), reach)] {
		if i == 0 && l.namesSkill() {
			return -1, true
		}
		if !l.isLooseFence() {
			continue
		}
		block := lines[i+1:]
		if end := slices.IndexFunc(block, line.isFence); end >= 0 {
			block = block[:end]
		}
		if i == 0 && l.isFence() && len(block) > 0 || startsWithKeys(block) {
			return i, true
		}
	}
	return 0, false
}

func startsWithKeys(block []line) bool {
	first := slices.IndexFunc(block, func(l line) bool { return !l.isFiller() })
	if first < 0 {
		return false
	}
	_, ok := block[first].key()
	return ok && slices.ContainsFunc(block, line.namesSkill)
}

func (h *Header) findClosing(lines []line, huge bool) bool {
	exact := slices.IndexFunc(lines, line.isFence)
	if exact >= 0 {
		lines = lines[:exact+1]
	}
	body, headed := findBody(lines, exact >= 0)
	closing := exact
	if exact < 0 || body < exact {
		closing = slices.IndexFunc(lines[:body], line.isLooseFence)
	}
	switch {
	case closing >= 0:
		h.end, h.Body = lines[closing].start, lines[closing].next
		h.checkFence(lines[closing], "closing")
	case body == len(lines) && (huge || len(h.Text)-h.start > skillpack.MaxFrontmatterBytes):
		h.add(Problem{Cause: Limit, End: h.start, Message: skillpack.ErrHugeFrontmatter.Error(), Hint: "move the long text into the body"})
		return false
	default:
		h.close(lines[:body], headed || exact < 0)
	}
	return true
}

// findBody returns the index of the first line that is the body's, had the frontmatter no fence to end it, and whether
// a heading leads it.
func findBody(lines []line, fenced bool) (body int, headed bool) {
	parted := false
	for i, l := range lines {
		_, isKey := l.key()
		switch {
		case l.text == "":
			parted = true
		case l.isComment():
			headed = headed || l.indent == ""
		case l.isFence():
			return i, false
		case l.indent == "" && l.isLooseFence():
			return i + 1, false
		case l.indent != "" || isKey || strings.HasPrefix(l.text, "- ") && !headed:
			parted, headed = l.isLooseFence(), false
		case headed || parted && (!fenced || lines[len(lines)-2].text == "" || lines[i-1].isLooseFence()):
			return i, headed
		}
	}
	return len(lines), headed
}

// close ends frontmatter that has no closing fence after its last field.
func (h *Header) close(lines []line, sure bool) {
	for len(lines) > 0 && lines[len(lines)-1].isFiller() {
		lines = lines[:len(lines)-1]
	}
	h.end = h.start
	fence := "---" + h.newline
	if len(lines) > 0 {
		last := lines[len(lines)-1]
		_, isKey := last.key()
		h.end, sure = last.next, sure && (isKey || last.indent != "") && !strings.HasSuffix(last.text, "---")
		if h.Text[h.end-1] != '\n' {
			fence = h.newline + fence
		}
	}
	h.Body = h.end
	h.add(Problem{
		Cause: Fence, Start: max(h.start-1, 0), End: h.start, Clear: sure && len(lines) > 0, Message: skillpack.ErrUnclosedFrontmatter.Error(),
		Hint: "add a line of just --- after the last key", edits: []edit{{h.end, h.end, fence}},
	})
}

func (h *Header) checkFence(l line, which string) {
	if l.isFence() {
		return
	}
	match := fencePattern().FindStringSubmatch(l.text)
	mended := "---"
	if rest := strings.TrimSpace(match[1] + match[2]); rest != "" {
		mended += h.newline + rest
	}
	h.add(Problem{
		Cause: Fence, Start: l.start, End: l.end(), Clear: which == "closing" || match[2] == "",
		Message: "the " + which + " fence is not exactly ---", Hint: "write three dashes, alone on their line",
		edits: []edit{{l.start, l.end(), mended}},
	})
}

var htmlComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?-->`) })

// checkPreamble moves what stands before the opening fence: # comments go inside the frontmatter, HTML ones below it.
func (h *Header) checkPreamble(opening line) {
	if opening.start == 0 {
		return
	}
	preamble := string(h.Text[:opening.start])
	p := Problem{Cause: Preamble, End: opening.start, Clear: true, Hint: "the first line must be ---: move what is above it below the frontmatter"}
	var inside, below strings.Builder
	for _, comment := range htmlComment().FindAllString(preamble, -1) {
		below.WriteString(comment + h.newline)
	}
	for text := range strings.Lines(htmlComment().ReplaceAllString(preamble, "")) {
		if text = strings.Trim(text, " \t\r\n\uFEFF\u200B\u00A0"); strings.HasPrefix(text, "#") {
			inside.WriteString(text + h.newline)
		} else if text != "" && (text != "---" || strings.Count(preamble, "---") > 1) {
			p.Clear = false
		}
	}
	switch {
	case !p.Clear:
		p.Message = "text comes before the frontmatter"
	case inside.Len()+below.Len() > 0:
		p.Message = "a comment comes before the frontmatter"
	case strings.Contains(preamble, "---"):
		p.Message = "a second --- line comes before the frontmatter"
	default:
		p.Message = "a blank line comes before the frontmatter"
	}
	moved := below.String()
	if moved != "" && !bytes.HasSuffix(h.Text[:h.Body], []byte("\n")) {
		moved = h.newline + moved
	}
	p.edits = []edit{{0, opening.start, ""}, {h.start, h.start, inside.String()}, {h.Body, h.Body, moved}}
	h.add(p)
}
