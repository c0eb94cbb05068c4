package gate

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/skillpack"
)

// Credentials refuses credential-shaped text in a workspace, whose files get
// attached to tickets and passed around. own names the program's JSON files,
// and derived the files and folders that only repeat what those hold.
func Credentials(dir string, own, derived []string) ([]Problem, error) {
	var all []Problem
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && slices.Contains(derived, d.Name()) {
			return fs.SkipDir
		}
		if err != nil || !d.Type().IsRegular() || slices.Contains(derived, d.Name()) {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		find := inText
		if slices.Contains(own, d.Name()) {
			find = inStrings
		}
		if data = skillpack.Normalize(data); bytes.IndexByte(data, 0) >= 0 {
			find = inBinary
		}
		if kind, line := find(data); kind != "" {
			p := problems{subject: name}
			p.addf("credential-in-workspace", "line %d holds credential-shaped text (%s): replace it with [redacted], or delete the file", line, kind)
			all = append(all, p.list...)
		}
		return nil
	})
	return all, err
}

func inText(data []byte) (kind string, line int) {
	text := string(data)
	for _, m := range secrets.Find(text) {
		if strings.TrimSpace(text[m.Start:m.End]) != "[redacted]" {
			return m.Kind, 1 + strings.Count(text[:m.Start], "\n")
		}
	}
	return "", 0
}

// inBinary takes only a vendor's own format, since any program, such as a probe
// for the canary, holds words like "password=".
func inBinary(data []byte) (kind string, line int) {
	if found := secrets.Issued(string(data)); len(found) > 0 {
		return found[0].Kind, 1
	}
	return "", 0
}

// inStrings looks at each string of JSON alone, as it was when it was redacted.
func inStrings(data []byte) (kind string, line int) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if err != nil {
			before := data[:decoder.InputOffset()]
			kind, line = inText(data[len(before):])
			return kind, line + bytes.Count(before, []byte("\n"))
		}
		if s, ok := token.(string); ok {
			if kind, _ := inText([]byte(s)); kind != "" {
				return kind, 1 + bytes.Count(data[:decoder.InputOffset()], []byte("\n"))
			}
		}
	}
}
