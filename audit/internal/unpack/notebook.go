package unpack

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
)

// notebook sorts the strings of a Jupyter notebook by what they are.
type notebook struct {
	python, shell, prose, rest view

	cellType string
	source   []sourceLine
}

type sourceLine struct {
	text string
	line int
}

// notebookViews stands in for a notebook's JSON, in which code is escaped and cut into lines.
// Every string of the file is in one of the views.
func notebookViews(t Text) ([]Text, bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(t.Body), []byte("{")) || !bytes.Contains(t.Body, []byte(`"cell_type"`)) || !json.Valid(t.Body) {
		return nil, false
	}
	n := notebook{python: view{name: "cells.py"}, shell: view{name: "cells.sh"}, prose: view{name: "cells.md"}, rest: view{name: "outputs.txt"}}
	decoder := json.NewDecoder(bytes.NewReader(t.Body))
	decoder.UseNumber()
	if err := n.walk(decoder, &lineCounter{body: t.Body}, nil); err != nil {
		return nil, false
	}
	views := viewsOf(t, &n.python, &n.shell, &n.prose, &n.rest)
	if extension(t.Path) != ".ipynb" {
		views = append(views, t) // it may be something else as well, such as a hooks file
	}
	return views, true
}

// walk reads one JSON value; keys leads to it.
func (n *notebook) walk(decoder *json.Decoder, lines *lineCounter, keys []string) error {
	token, err := decoder.Token()
	if err != nil {
		return err
	}
	switch token := token.(type) {
	case string:
		n.take(keys, token, lines.at(decoder.InputOffset()))
	case json.Delim:
		for decoder.More() && err == nil {
			inner := keys
			if token == '{' {
				key, keyErr := decoder.Token()
				name, _ := key.(string)
				n.rest.endLine()
				n.rest.write(name+": ", lines.at(decoder.InputOffset()), 0)
				inner, err = append(keys, name), keyErr //nolint:gocritic // a stack: siblings reuse the slot
			}
			err = errors.Join(err, n.walk(decoder, lines, inner))
		}
		if token == '{' && len(keys) == 1 {
			n.endCell()
		}
		if err == nil {
			_, err = decoder.Token()
		}
	}
	return err
}

func (n *notebook) take(keys []string, text string, line int) {
	inCell := len(keys) == 2 && keys[0] == "cells"
	if inCell && keys[1] == "source" {
		n.source = append(n.source, sourceLine{text, line})
		return
	}
	if inCell && keys[1] == "cell_type" {
		n.cellType = text
	}
	n.rest.write(text, line, 0)
}

func (n *notebook) endCell() {
	var cell view
	for _, part := range n.source {
		cell.write(part.text, part.line, 0)
	}
	cell.endLine()
	if len(cell.lines) > maxViewLines {
		n.rest = cell // so that it is reported
	}
	into := &n.python
	if n.cellType != "code" {
		into = &n.prose
	}
	i := 0
	for text := range strings.Lines(string(cell.body)) {
		line, code := cell.lines[i], strings.TrimSpace(text)
		i++
		switch {
		case into != &n.python:
			into.write(text, line, 0)
		case strings.HasPrefix(code, "%%") && (strings.HasSuffix(code, "sh") || strings.HasPrefix(code, "%%bash") || strings.HasPrefix(code, "%%sh")):
			into = &n.shell
		case strings.HasPrefix(code, "!"), strings.HasPrefix(code, "%"):
			command := strings.TrimLeft(code, "!%")
			n.shell.write(strings.TrimPrefix(strings.TrimPrefix(command, "system "), "sx ")+"\n", line, 0)
		default:
			into.write(text, line, 0)
		}
	}
	n.prose.write("\n", 1, 0)
	n.cellType, n.source = "", nil
}
