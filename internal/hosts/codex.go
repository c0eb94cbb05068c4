package hosts

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

func (p *Parser) readAsCodex(data []byte) Reading {
	if !utf8.Valid(data) {
		return Reading{Refusal: "the file is not UTF-8"}
	}
	text, ok := codexFrontmatter(data)
	if !ok {
		return Reading{Refusal: "it finds no frontmatter between --- lines"}
	}
	fields, err := p.codexFields(text)
	if err != nil {
		var again error
		if fields, again = p.codexFields(codexRetry(text)); again != nil {
			return Reading{Refusal: err.Error()}
		}
	}
	reading := Reading{Fields: fields, Description: FieldText(fields, "description")}
	reading.Cut = overLimit(reading.Description, Codex.DescriptionLimit)
	if reading.Description == "" {
		reading.Refusal = "it has no description"
	} else if overLimit(FieldText(fields, "name"), Codex.NameLimit) {
		reading.Refusal = fmt.Sprintf("its name is over %d characters", Codex.NameLimit)
	}
	return reading
}

func overLimit(text string, limit int) bool {
	return len(text) > limit && utf8.RuneCountInString(strings.Join(strings.Fields(text), " ")) > limit
}

// codexFrontmatter returns what lies between the first line and the next that is --- with any spacing around it.
func codexFrontmatter(data []byte) (string, bool) {
	start, offset := 0, 0
	for line := range bytes.Lines(data) {
		fence := string(bytes.TrimSpace(line)) == "---"
		switch {
		case offset == 0 && !fence:
			return "", false
		case offset == 0:
			start = len(line)
		case fence:
			return string(data[start:offset]), offset > start
		}
		offset += len(line)
	}
	return "", false
}

func (p *Parser) codexFields(text string) (*yaml.Node, error) {
	root, err := p.parseAsCodex(text)
	if err != nil || root == nil {
		return nil, err
	}
	return root, codexSkillShape.check("the frontmatter", root)
}

// codexRetry quotes, at any depth, each one-line value that holds ": " or that starts with a bracket, @ or a backtick
// and does not parse.
func codexRetry(text string) string {
	var out strings.Builder
	block := -1 // the indent of the key whose block scalar this line may be in
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if block >= 0 && (strings.TrimSpace(line) == "" || indentOf(line) > block) {
			out.WriteString(line + "\n")
			continue
		}
		block = -1
		key, rest, _ := strings.Cut(line, ":")
		value, comment := strings.TrimLeftFunc(rest, unicode.IsSpace), ""
		gap := rest[:len(rest)-len(value)]
		if at := CommentStart(value); at >= 0 {
			value, comment = value[:at], " "+value[at:]
		}
		switch value = strings.TrimSpace(value); {
		case strings.TrimSpace(key) == "" || gap == "" || value == "" || value[0] == '"' || value[0] == '\'':
		case value[0] == '|' || value[0] == '>':
			block = indentOf(line)
		case hasColonAndSpace(value) || strings.IndexByte("[{@`", value[0]) >= 0 && !codexParses(value):
			line = key + ":" + gap + "'" + strings.ReplaceAll(value, "'", "''") + "'" + comment
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

func hasColonAndSpace(value string) bool {
	return slices.ContainsFunc(strings.Split(value, ":")[1:], func(after string) bool {
		r, _ := utf8.DecodeRuneInString(after)
		return unicode.IsSpace(r)
	})
}

func codexParses(value string) bool {
	_, err := new(Parser).parseAsCodex(value)
	return err == nil
}

var errCodexDialect = errors.New("this form is not one that Codex takes")

// parseAsCodex follows libyaml, which Codex uses, where it is stricter than our parser.
func (p *Parser) parseAsCodex(text string) (*yaml.Node, error) {
	root, err := p.Parse(text)
	if err == nil && !inDialect(text, root, libyamlAccepts) {
		return nil, errCodexDialect
	}
	return root, err
}
