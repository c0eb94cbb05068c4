package decode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v4"

	"github.com/skillpack/skillpack/skillpack"
)

// Frontmatter reads a Markdown file's YAML, TOML or JSON frontmatter, and
// returns the offset of the body.
func Frontmatter(text *skillpack.Text) (tree *Tree, body int, problems skillpack.Findings) {
	lead := len(text.Data) - len(bytes.TrimLeft(text.Data, " \t\n"))
	found, err := skillpack.SplitFrontmatter(text.Data[lead:])
	if err == nil {
		if tree, problems = Parse(text, lead+found.Start, lead+found.End); problems != nil {
			if tolerated := withColons(text, lead+found.Start, lead+found.End); tolerated != nil {
				tree, problems = tolerated, nil
			}
		}
		return tree, lead + found.Body, problems
	}
	if errors.Is(err, skillpack.ErrNoFrontmatter) {
		if tree, body, problems = otherFrontmatter(text); tree != nil || problems != nil {
			return tree, body, problems
		}
	}
	return nil, 0, skillpack.Findings{Rule.At(text.Locate(lead, lead+3), "%v", err).
		WithHint("put the keys between two --- lines, at the very top")}
}

// withColons reads a description that has an unquoted `: `. That is no YAML, but
// it has one meaning and both hosts accept it, so real skills have it.
func withColons(text *skillpack.Text, start, end int) *Tree {
	at := regexp.MustCompile(`(?m)^description:[ \t]+([^\s"'|>].*(?:\n[ \t]+\S.*)*)`).FindSubmatchIndex(text.Data[start:end])
	if at == nil {
		return nil
	}
	value := text.Data[start+at[2] : start+at[3]]
	masked := bytes.Clone(text.Data[:end])
	copy(masked[start+at[2]:], bytes.ReplaceAll(value, []byte(":"), []byte("x")))
	tree, problems := Parse(skillpack.NewText(text.Path, masked), start, end)
	if problems != nil || tree.Find("description") == nil || tree.Find("description").Kind != yaml.ScalarNode {
		return nil
	}
	tree.text, tree.Find("description").Value = text, strings.Join(strings.Fields(string(value)), " ")
	return tree
}

func otherFrontmatter(text *skillpack.Text) (*Tree, int, skillpack.Findings) {
	whole := frontmatter.NewFormat("{", "}", small(json.Unmarshal))
	whole.UnmarshalDelims = true
	head := text.Data[:min(len(text.Data), skillpack.MaxFrontmatterBytes)]
	var values map[string]any
	rest, err := frontmatter.MustParse(bytes.NewReader(head), &values, whole,
		frontmatter.NewFormat("+++", "+++", small(toml.Unmarshal)), frontmatter.NewFormat("---toml", "---", small(toml.Unmarshal)),
		frontmatter.NewFormat(";;;", ";;;", small(json.Unmarshal)), frontmatter.NewFormat("---json", "---", small(json.Unmarshal)))
	if errors.Is(err, frontmatter.ErrNotFound) {
		return nil, 0, nil
	}
	root := &yaml.Node{}
	if err == nil {
		err = root.Encode(values)
	}
	if err != nil {
		return nil, 0, skillpack.Findings{Rule.At(text.LocateLine(errorLine(head, err)), "invalid frontmatter: %v", err)}
	}
	body := len(head) - len(rest)
	place(root, text, 0, body)
	return &Tree{Root: root, text: text}, body, nil
}

// small refuses what the libraries would take quadratic time or memory over: deep nesting, and thousands of keys.
func small(unmarshal frontmatter.UnmarshalFunc) frontmatter.UnmarshalFunc {
	return func(data []byte, out any) error {
		if CountAny(data, ".[{=:") > 1000 {
			return errors.New("it is over the limit of 1,000 keys, dots and brackets")
		}
		return unmarshal(data, out)
	}
}

// CountAny returns how many of data's bytes are among marks.
func CountAny(data []byte, marks string) (count int) {
	for i := range len(marks) {
		count += bytes.Count(data, []byte{marks[i]})
	}
	return count
}

func errorLine(head []byte, err error) int {
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		return parse.Position.Line + 1
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return bytes.Count(head[:min(int(syntax.Offset), len(head))], []byte("\n")) + 1
	}
	return 1
}

// place gives converted nodes the lines of their keys, and puts the keys back
// in the order written: neither library keeps positions.
func place(node *yaml.Node, text *skillpack.Text, from, end int) {
	at := text.Locate(from, from)
	node.Line, node.Column = at.Line, at.Column
	if node.Kind != yaml.MappingNode {
		for _, child := range node.Content {
			place(child, text, from, end)
		}
		return
	}
	entries := slices.Collect(slices.Chunk(slices.Clone(node.Content), 2))
	for _, entry := range entries {
		offset := from
		if key, err := regexp.Compile(`(?m)(?:^|[{,.\[])\s*["']?(` + regexp.QuoteMeta(entry[0].Value) + `)["']?\s*[=:.\]]`); err == nil {
			if match := key.FindSubmatchIndex(text.Data[from:end]); match != nil {
				offset += match[2]
			}
		}
		place(entry[0], text, offset, end)
		place(entry[1], text, offset, end)
	}
	slices.SortStableFunc(entries, func(a, b []*yaml.Node) int {
		return cmp.Or(cmp.Compare(a[0].Line, b[0].Line), cmp.Compare(a[0].Column, b[0].Column))
	})
	node.Content = slices.Concat(entries...)
}
