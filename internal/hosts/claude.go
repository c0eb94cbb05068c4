package hosts

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"
)

// readAsClaude never refuses: where the YAML fails, Claude Code goes on with no frontmatter at all.
func (p *Parser) readAsClaude(data []byte) Reading {
	text, ok := claudeFrontmatter(data)
	if !ok {
		return Reading{}
	}
	fields, err := p.parseAsClaude(text)
	if err != nil {
		fields, err = p.parseAsClaude(claudeRetry(text, false))
	}
	if err != nil && strings.Contains(text, "\r\n") {
		fields, err = p.parseAsClaude(claudeRetry(text, true))
	}
	if err != nil || fields == nil || fields.Kind != yaml.MappingNode {
		return Reading{}
	}
	reading := Reading{Fields: fields, Description: claudeText(fields, "description")}
	reading.Cut = ClaudeLength(reading.Description, claudeText(fields, "when_to_use")) > Claude.DescriptionLimit
	return reading
}

// ClaudeLength is the length that Claude Code holds against its limit: UTF-16 units, with < and > escaped.
func ClaudeLength(description, whenToUse string) int {
	if whenToUse != "" {
		description += " - " + whenToUse
	}
	length := 0
	for _, r := range description {
		if length += utf16.RuneLen(r); r == '<' || r == '>' {
			length += len("&lt;") - 1
		}
	}
	return length
}

// claudeFrontmatter returns what lies between the first line and the next ---, wherever that is in its line.
func claudeFrontmatter(data []byte) (string, bool) {
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\n"))
	text, _, closed := bytes.Cut(rest, []byte("---"))
	return strings.ToValidUTF8(string(text), "\uFFFD"), closed && string(bytes.TrimRightFunc(first, unicode.IsSpace)) == "---"
}

// claudeText is FieldText with merge keys followed, and with numbers and booleans as JavaScript prints them.
func claudeText(fields *yaml.Node, name string) string {
	_, value := Field(fields, name)
	if value == nil {
		_, merged := Field(fields, "<<")
		return FieldText(merged, name)
	}
	if value.ShortTag() == "!!bool" {
		return strings.ToLower(value.Value)
	}
	var number float64
	if tag := value.ShortTag(); (tag == "!!int" || tag == "!!float") && !strings.Contains(value.Value, "_") && value.Decode(&number) == nil {
		if math.IsInf(number, 0) {
			return "Infinity"
		}
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return FieldText(fields, name)
}

var claudeRetryLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-zA-Z_-]+):\s+([^\r]+)$`) })

// claudeRetry quotes the top-level values that hold a YAML symbol, and turns leading tabs into spaces. The first try
// passes over lines that end in CRLF. The second takes those too, and gives up where quotes could change a meaning.
func claudeRetry(text string, second bool) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if second {
			line = strings.TrimSuffix(line, "\r")
		}
		unindented := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat("  ", len(line)-len(unindented)) + unindented
		match := claudeRetryLine().FindStringSubmatch(line)
		if match == nil || !claudeQuotes(match[2]) {
			continue
		}
		if second && mayBeSyntax(strings.TrimSpace(match[2])) {
			return text
		}
		lines[i] = match[1] + `: "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(match[2]) + `"`
	}
	return strings.Join(lines, "\n")
}

func claudeQuotes(value string) bool {
	if !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return false
	}
	switch first := value[0]; first {
	case '"', '\'':
		node, ok := claudeValue(value)
		return value[len(value)-1] != first && (!ok || node.Kind != yaml.ScalarNode)
	case '[':
		node, ok := claudeValue(value)
		return !ok || node.Kind != yaml.SequenceNode
	}
	return true
}

var leadingAlias = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\*[\w-]+([\s,]|$)`) })

func mayBeSyntax(value string) bool {
	switch value[0] {
	case '&', '!', '|', '>', '"', '\'':
		return true
	case '[':
		return !strings.HasSuffix(value, "]") || CommentStart(value) >= 0
	case '{':
		if _, ok := claudeValue(value); ok || !strings.Contains(value, "}") {
			return true
		}
	}
	return CommentStart(value) >= 0 || leadingAlias().MatchString(value)
}

func claudeValue(value string) (*yaml.Node, bool) {
	root, err := new(Parser).parseAsClaude("key: " + value)
	_, node := Field(root, "key")
	return node, err == nil && node != nil
}

var errClaudeDialect = errors.New("this form is not one that Claude Code takes")

// parseAsClaude follows Bun's YAML parser, which Claude Code uses, where it differs from ours.
func (p *Parser) parseAsClaude(text string) (*yaml.Node, error) {
	root, err := p.Parse(text)
	if err != nil || strings.ContainsAny(text, unicodeBreaks) {
		text = withoutBunLiberties(text)
		root, err = p.Parse(text)
	}
	if err == nil && !inDialect(text, root, bunAccepts) {
		return nil, errClaudeDialect
	}
	return root, err
}
