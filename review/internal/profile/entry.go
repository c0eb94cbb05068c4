package profile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/prefilter"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/skillpack"
)

type entrySearch struct {
	kind, files string
	with        []prefilter.Literal
	pattern     *prefilter.Pattern // may be nil
	path        *regexp.Regexp     // may be nil
}

func newEntrySearch(set *prefilter.Set, declared matrix.EntryPoint) (e entrySearch, err error) {
	e.kind, e.files = declared.Kind, declared.Files
	for _, literal := range declared.With {
		e.with = append(e.with, set.Literal(literal))
	}
	if declared.Pattern != "" {
		e.pattern, err = set.Pattern(declared.Pattern)
	}
	if declared.Path != "" && err == nil {
		e.path, err = regexp.Compile(declared.Path)
	}
	return e, err
}

// An entry is one match of an entry point's pattern.
type entry struct {
	kind, method, route, handler string
	hasRoute                     bool   // the route may be empty, under a prefix
	name, on                     string // the router that a prefix makes, and the one that it or a route is added to
	module                       string
	offset, line                 int
}

func (e entrySearch) find(text *skillpack.Text, hits *prefilter.Hits) []entry {
	if e.files != "" && !repo.Match(e.files, text.Path) || len(e.with) > 0 && !slices.ContainsFunc(e.with, hits.Has) {
		return nil
	}
	base := entry{kind: e.kind, line: 1}
	if e.path != nil {
		if e.pattern != nil && !hits.Could(e.pattern) {
			return nil
		}
		match := e.path.FindStringSubmatchIndex(text.Path)
		if match == nil {
			return nil
		}
		base.fill(e.path.SubexpNames(), []byte(text.Path), match)
	}
	if e.pattern == nil {
		return []entry{base}
	}
	matches := hits.FindAll(e.pattern)
	if matches == nil {
		return nil
	}
	var found []entry
	comments := blockComments(text.Data)
	for _, match := range matches {
		one := base
		one.offset = firstWord(text.Data, match)
		one.line = text.Locate(one.offset, 0).Line
		start, _ := text.Line(one.line)
		if i, _ := slices.BinarySearch(comments, one.offset); i%2 == 1 || isComment(text.Data[start:one.offset]) {
			continue
		}
		one.fill(e.pattern.Names(), text.Data, match)
		if e.kind != matrix.KindRouter {
			one.on = cmp.Or(one.on, receiver(text.Data[start:match[1]], one.offset-start))
		}
		found = append(found, one)
	}
	return found
}

func (e *entry) fill(names []string, text []byte, match []int) {
	const longest = 200
	fields := map[string]*string{"method": &e.method, "route": &e.route, "handler": &e.handler, "name": &e.name, "on": &e.on, "module": &e.module}
	for i, name := range names {
		if field := fields[name]; field != nil && match[2*i] >= 0 {
			value := secrets.Redact(strings.Join(strings.Fields(string(text[match[2*i]:match[2*i+1]])), " "))
			*field = cmp.Or(*field, strings.ToValidUTF8(value[:min(len(value), longest)], ""))
			e.hasRoute = e.hasRoute || name == "route"
		}
	}
}

// isComment reports whether what stands before a match, on its line, starts a comment.
func isComment(before []byte) bool {
	before = bytes.TrimLeft(before, " \t")
	if bytes.HasPrefix(before, []byte("#[")) || bytes.HasPrefix(before, []byte("/*")) && bytes.Contains(before, []byte("*/")) {
		return false
	}
	return slices.ContainsFunc([]string{"//", "/*", "* ", "#"}, func(mark string) bool { return bytes.HasPrefix(before, []byte(mark)) })
}

// blockComments returns the start and the end of each /* comment */ that opens a line. One that
// opens later in a line cannot be told from a route such as "/*" without knowing the language.
func blockComments(text []byte) (edges []int) {
	for at := 0; ; {
		open := bytes.Index(text[at:], []byte("/*"))
		if open < 0 {
			return edges
		}
		before := bytes.TrimRight(text[:at+open], " \t")
		if at += open + len("/*"); len(before) > 0 && before[len(before)-1] != '\n' {
			continue
		}
		length := bytes.Index(text[at:], []byte("*/"))
		if length < 0 {
			return edges
		}
		edges, at = append(edges, at-1, at+length), at+length
	}
}

// receiver returns the identifier before the first dot of the match that starts at text[offset:].
func receiver(text []byte, offset int) string {
	if offset > 0 && text[offset-1] == '.' {
		offset--
	}
	dot := bytes.IndexAny(text[offset:], ".(")
	if dot < 0 || text[offset+dot] != '.' {
		return ""
	}
	before := text[:offset+dot]
	return string(before[len(bytes.TrimRightFunc(before, isIdentifier)):])
}
