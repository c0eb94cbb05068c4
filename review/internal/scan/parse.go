package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillpack/skillpack/skillpack"
)

// A parser reads one output format. It returns an error if the output is not in that format.
type parser func(output []byte, r *reading) error

func parsers() map[string]parser {
	return map[string]parser{
		"sarif": parseSARIF, "lines": parseLines,
		"gosec": parseGosec, "govulncheck": parseGovulncheck, "staticcheck": parseStaticcheck, "go-vet": parseGoVet,
		"golangci-lint": parseGolangci, "go-list": parseGoList, "go-test": parseGoTest,
		"bandit": parseBandit, "ruff": parseRuff, "eslint": parseESLint,
		"gitleaks": parseGitleaks, "trufflehog": parseTrufflehog,
		"trivy": parseTrivy, "osv-scanner": parseOSV, "cargo-audit": parseCargoAudit, "nancy": parseNancy,
	}
}

// document decodes a JSON object that must have the given key, so that `{}` or an error object never reads as clean.
func document(output []byte, key string, into any) error {
	output = skillpack.Decode(output)
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(output, &keys); err != nil {
		return err
	}
	if _, ok := keys[key]; !ok {
		return errors.New("it has no " + strconv.Quote(key))
	}
	return json.Unmarshal(output, into)
}

// list decodes a JSON array.
func list[T any](output []byte) ([]T, error) {
	var items []T
	err := json.Unmarshal(output, &items)
	if err == nil && items == nil {
		err = errors.New("it is not a list")
	}
	return items, err
}

// stream decodes JSON values that follow one another.
func stream[T any](output []byte, visit func(T)) error {
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(value)
	}
}

var (
	cwePattern      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bcwe[-_: ]?0*(\d{1,5})\b`) })
	rulePattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*) \[([^\s\[\]]+)\]$`) })
	positionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?(?::\s*(.*))?$`) })
)

// cwesIn finds the ids in spellings such as "CWE-89: SQL" and "external/cwe/cwe-089".
func cwesIn(texts ...string) []int {
	var ids []int
	for _, m := range cwePattern().FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		if id := number(m[1]); id > 0 && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// number reads the digits that start text, as in gosec's line range "12-14".
func number(text string) int {
	n, _ := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
	return n
}

// position reads "FILE:LINE[:COLUMN][: MESSAGE]".
func position(text string) Candidate {
	m := positionPattern().FindStringSubmatch(text)
	if m == nil {
		return Candidate{Message: text}
	}
	return Candidate{File: m[1], Line: number(m[2]), Message: m[3], CWE: cwesIn(m[3])}
}

// parseLines reads what compilers and `grep -n` print, with any ` [RULE]` at the end. A line with
// no position is a candidate too: a must-catch script may complain of something that is missing.
func parseLines(output []byte, r *reading) error {
	for line := range strings.Lines(string(output)) {
		if line = strings.TrimSpace(line); line != "" {
			c := position(line)
			if m := rulePattern().FindStringSubmatch(c.Message); m != nil {
				c.Message, c.Rule = m[1], m[2]
			}
			r.add(c)
		}
	}
	return nil
}
