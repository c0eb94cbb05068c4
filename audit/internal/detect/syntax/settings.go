package syntax

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// parseYAML falls back on reading line by line, as hosts do with YAML that is nearly right.
func parseYAML(text string, start, end int) *Node {
	const largest = 1 << 20
	if end-start > largest {
		return yamlLines(text, start, end)
	}
	c := yamlConverter{done: map[*yaml.Node]*Node{}}
	for line := range strings.Lines(text[start:end]) {
		c.lines = append(c.lines, start)
		start += len(line)
	}
	if len(c.lines) == 0 {
		return node(Block, start, "")
	}
	var root yaml.Node
	source := text[c.lines[0]:end]
	if strings.Contains(source, "\n---") || yaml.Unmarshal([]byte(source), &root) != nil {
		return yamlLines(text, c.lines[0], end)
	}
	return c.convert(&root)
}

type yamlConverter struct {
	cursor
	lines []int
	done  map[*yaml.Node]*Node
}

func (c *yamlConverter) convert(y *yaml.Node) *Node {
	at := c.lines[min(max(y.Line, 1), len(c.lines))-1] + max(y.Column, 1) - 1
	n := node(List, at, "")
	if y.Kind == yaml.AliasNode && c.done[y.Alias] != nil {
		return c.done[y.Alias]
	}
	if !c.descend() {
		return n
	}
	defer c.ascend()
	if y.Kind == yaml.ScalarNode {
		n.Kind, n.Text = Text, y.Value
	}
	for i := 0; i < len(y.Content); i++ {
		kid := c.convert(y.Content[i])
		if y.Kind == yaml.MappingNode && i+1 < len(y.Content) {
			i++
			kid = node(Pair, kid.At, kid.Text, c.convert(y.Content[i]))
		}
		n.Kids = append(n.Kids, kid)
	}
	if y.Anchor != "" {
		c.done[y] = n
	}
	return n
}

// yamlLines nests "key: value" lines by their indentation.
func yamlLines(text string, at, end int) *Node {
	type level struct {
		indent int
		list   *Node
	}
	open := []level{{-1, node(List, at, "")}}
	for line := range strings.Lines(text[at:end]) {
		content := strings.TrimLeft(line, " \t-")
		indent := len(line) - len(content)
		key, value, isPair := strings.Cut(strings.TrimSpace(content)+" ", ": ")
		for content != "\n" && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1].list
		switch value = strings.TrimSpace(value); {
		case content == "\n":
		case !isPair:
			parent.Kids = append(parent.Kids, node(Text, at+indent, strings.TrimSpace(key)))
		case value == "" && len(open) < MaxDepth:
			open = append(open, level{indent, node(List, at, "")})
			parent.Kids = append(parent.Kids, node(Pair, at+indent, key, open[len(open)-1].list))
		default:
			if len(value) > 1 && value[0] == value[len(value)-1] && (value[0] == '"' || value[0] == '\'') {
				value = unescape(value[1 : len(value)-1])
			}
			parent.Kids = append(parent.Kids, node(Pair, at+indent, key, node(Text, at+indent, value)))
		}
		at += len(line)
	}
	return open[0].list
}

// parseRequirements gives each line as the command that it stands for.
func parseRequirements(text string, at, end int) *Node {
	list := node(List, at, "")
	for line := range strings.Lines(text[at:end]) {
		content, _, _ := strings.Cut(line, "#")
		words := node(List, at, "", node(Text, at, "pip"), node(Text, at, "install"))
		for word := range strings.FieldsSeq(strings.Split(content, ";")[0]) {
			words.Kids = append(words.Kids, node(Text, at, word))
		}
		if len(words.Kids) > 2 {
			list.Kids = append(list.Kids, node(Pair, at, "command", words))
		}
		at += len(line)
	}
	return list
}

// parseINI reads "key = value" lines, whose values need no quotes.
func parseINI(text string, at, end int) *Node {
	list := node(List, at, "")
	for line := range strings.Lines(text[at:end]) {
		if key, value, ok := strings.Cut(line, "="); ok && !strings.ContainsAny(key, "#;") {
			list.Kids = append(list.Kids, node(Pair, at, strings.TrimSpace(key), node(Text, at, strings.Trim(value, " \t\n\""))))
		}
		at += len(line)
	}
	return list
}
