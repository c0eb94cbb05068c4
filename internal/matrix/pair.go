package matrix

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/markdown"
	"github.com/skillpack/skillpack/skillpack"
)

// The tags of a pair's fences: those that a reader sees, and those of its proof.
var (
	ShownTags = []string{"bad", "good", "lookalike"}
	ProofTags = []string{"setup", "works", "safe"}
)

func (r *reader) pairs(dir string) (pairs []*Pair) {
	files, problems := r.Files.Walk(dir)
	r.report(problems...)
	for _, node := range slices.DeleteFunc(files, func(n Node) bool { return !isDocument(n) }) {
		class := path.Base(path.Dir(node.Path))
		if path.Dir(path.Dir(node.Path)) != dir {
			r.report(Misplaced(node, "a pair lies in the folder of its class", "move it to "+dir+"/CLASS/"))
		} else if r.knownClass(class, skillpack.FileStart(node.Label())) {
			pairs = append(pairs, r.pair(node, class))
		}
	}
	return pairs
}

// knownClass reports a class that is neither there nor excluded.
func (r *reader) knownClass(id string, at skillpack.Location) bool {
	var ids []string
	for _, class := range r.Classes {
		ids = append(ids, class.ID)
	}
	if slices.Contains(ids, id) {
		return true
	}
	if !r.excluded("vuln-classes/" + id + ".md") {
		r.report(unknownReference.At(at, "there is no class %q in vuln-classes/", id).WithHint("%s", skillpack.ChoiceHint(id, ids)))
	}
	return false
}

func (r *reader) excluded(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := r.Files.Stat(path.Clean("./" + name))
		return errors.Is(err, ErrExcluded)
	})
}

func (r *reader) pair(node Node, class string) *Pair {
	pair := &Pair{Class: class, Fences: map[string]Fence{}}
	if r.fill(node, &pair.Document, pair, []string{"title"}); len(pair.Text.Data) == 0 {
		return pair
	}
	for _, fence := range markdown.Parse(pair.Text.Data, pair.Body).Fences {
		r.pairFence(pair, fence)
	}
	for _, half := range []string{"bad", "good"} {
		if fence, ok := pair.Fences[half]; !ok || strings.TrimSpace(fence.Code) == "" {
			other := max(pair.Fences["bad"].Start, pair.Fences["good"].Start)
			r.report(incompletePair.At(pair.Text.Locate(other, len(pair.Text.Data)), "the pair has no %s half", half).
				WithHint("add code in a fence that opens with ```LANGUAGE %s", half))
		}
	}
	return pair
}

func (r *reader) pairFence(pair *Pair, fence markdown.Fence) {
	tags := slices.Concat(ShownTags, ProofTags)
	at := pair.Text.Locate(fence.Start, fence.End)
	words := strings.Fields(strings.ToLower(fence.Info))
	if len(words) == 0 {
		return
	}
	tag, language := words[len(words)-1], ""
	if len(words) > 1 {
		language = words[0]
	}
	_, repeated := pair.Fences[tag]
	switch {
	case !slices.Contains(tags, tag) && language == "":
		// An illustration in the prose.
	case !slices.Contains(tags, tag):
		r.report(incompletePair.At(at, "unknown tag %q", tag).WithHint("%s", skillpack.ChoiceHint(tag, tags)))
	case repeated:
		r.report(incompletePair.At(at, "a second fence is tagged %s", tag).WithHint("join them, or make two pairs"))
	case !fence.Closed:
		r.report(incompletePair.At(at, "the %s fence is never closed", tag))
	default:
		pair.Fences[tag] = Fence{Language: language, Code: string(fence.Code(pair.Text.Data)), Start: fence.Start, End: fence.End}
	}
}
