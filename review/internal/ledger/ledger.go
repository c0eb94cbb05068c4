// Package ledger keeps a review's records in one append-only file.
//
// Each line starts with its kind, key and checksum in a fixed order, so a
// writer indexes the file without decoding it, and decodes only what it needs.
package ledger

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/skillpack"
)

const header = `{"format":1}` + "\n"

// An Entry is one line of the ledger, not yet decoded.
type Entry struct {
	line int // 0 in the recalled records
	kind []byte
	key  []byte
	sum  []byte
	body []byte
}

// Record decodes the entry. It fails for a line that was damaged or written by
// hand, since such a line has been through none of the checks.
func (e Entry) Record() (record.Record, error) {
	r := record.New(string(e.kind))
	if r == nil || string(e.sum) != checksum(e.body) || json.Unmarshal(e.body, r) != nil || r.Key() != string(e.key) {
		if e.line == 0 {
			return nil, errors.New("a record recalled from memory is damaged: run `skillpack review start`")
		}
		return nil, fmt.Errorf("line %d of the ledger was not written by `add`: delete that line and send the record through `add`", e.line)
	}
	return r, nil
}

// A Ledger is an open, locked ledger file.
type Ledger struct {
	Entries  []Entry // the recalled ones first
	recalled int
	file     *lockedfile.File
	size     int64 // of the complete lines
	pending  []byte
}

// Open locks the ledger at path against all others, creating it if need be.
// recalled, from Encode, lies beneath it: those records count as the oldest.
func Open(path string, recalled []byte) (*Ledger, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file: remove it", path)
	}
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	l := &Ledger{file: file}
	for line := range bytes.Lines(recalled) {
		l.Entries = append(l.Entries, split(0, bytes.TrimSpace(line)))
	}
	l.recalled = len(l.Entries)
	if err := l.load(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return l, nil
}

// Len counts the ledger's own records.
func (l *Ledger) Len() int { return len(l.Entries) - l.recalled }

func (l *Ledger) load(path string) error {
	info, err := l.file.Stat()
	if err != nil {
		return err
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(l.file, data); err != nil {
		return err
	}
	data = l.dropTornTail(data)
	if len(data) == 0 {
		l.pending = []byte(header)
		return nil
	}
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	var head struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(skillpack.Decode(first), &head) != nil || head.Format == 0 {
		return fmt.Errorf("%s does not start with %s: restore that line, or run `skillpack review start --fresh`", path, header[:len(header)-1])
	}
	if err := skillpack.CheckFormat(head.Format); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	l.Entries = slices.Grow(l.Entries, bytes.Count(rest, []byte("\n"))+1)
	number := 1
	for line := range bytes.Lines(rest) {
		number++
		if line = bytes.TrimSpace(line); len(line) > 0 {
			l.Entries = append(l.Entries, split(number, line))
		}
	}
	return nil
}

// dropTornTail leaves out a last line that a killed writer never finished, and
// so never acknowledged. A whole line that only lost its newline is kept.
func (l *Ledger) dropTornTail(data []byte) []byte {
	end := bytes.LastIndexByte(data, '\n') + 1
	if json.Valid(data[end:]) {
		end, l.pending = len(data), []byte("\n")
	}
	l.size = int64(end)
	return data[:end]
}

func split(number int, line []byte) Entry {
	e := Entry{line: number}
	line = bytes.TrimPrefix(line, []byte(`{"kind":"`))
	e.kind, line, _ = bytes.Cut(line, []byte(`","key":"`))
	e.key, line, _ = bytes.Cut(line, []byte(`","sum":"`))
	e.sum, line, _ = bytes.Cut(line, []byte(`","record":`))
	e.body = bytes.TrimSuffix(line, []byte("}"))
	return e
}

func checksum(body []byte) string {
	sum := sha256.Sum256(body)
	return hex.EncodeToString(sum[:6])
}

// Find returns the sound records of a kind that have a key, oldest first.
func (l *Ledger) Find(kind, key string) []record.Record {
	return l.collect(func(e *Entry) bool { return string(e.key) == key && string(e.kind) == kind })
}

// Recalled returns the recalled records of a kind.
func (l *Ledger) Recalled(kind string) []record.Record {
	return l.collect(func(e *Entry) bool { return e.line == 0 && string(e.kind) == kind })
}

// Latest returns the newest sound record of a kind that has a key, or nil.
func (l *Ledger) Latest(kind, key string) record.Record {
	for i := len(l.Entries) - 1; i >= 0; i-- {
		if e := &l.Entries[i]; string(e.key) == key && string(e.kind) == kind {
			if r, err := e.Record(); err == nil {
				return r
			}
		}
	}
	return nil
}

// Keys lists the keys of a kind's records.
func (l *Ledger) Keys(kind string) []string {
	var keys []string
	for _, e := range l.Entries {
		if string(e.kind) == kind {
			keys = append(keys, string(e.key))
		}
	}
	return keys
}

// Mentioning returns the sound records of a kind that hold text as a whole
// JSON string, oldest first.
func (l *Ledger) Mentioning(kind, text string) []record.Record {
	quoted := encode(text)
	return l.collect(func(e *Entry) bool { return string(e.kind) == kind && bytes.Contains(e.body, quoted) })
}

func (l *Ledger) collect(match func(*Entry) bool) []record.Record {
	var records []record.Record
	for i := range l.Entries {
		if e := &l.Entries[i]; match(e) {
			// The gate reports damaged lines; a writer works around them.
			if r, err := e.Record(); err == nil {
				records = append(records, r)
			}
		}
	}
	return records
}

// Append adds a record, which is durable once Commit returns.
func (l *Ledger) Append(r record.Record) {
	line := Encode([]record.Record{r})
	l.Entries = append(l.Entries, split(l.Len()+2, bytes.TrimSpace(line)))
	l.pending = append(l.pending, line...)
}

// Encode returns records as lines of a ledger.
func Encode(records []record.Record) []byte {
	var lines []byte
	for _, r := range records {
		body := encode(r)
		lines = fmt.Appendf(lines, `{"kind":%q,"key":%q,"sum":%q,"record":%s}`+"\n", r.Head().Kind, r.Key(), checksum(body), body)
	}
	return lines
}

func encode(v any) []byte {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // records hold only strings, numbers and lists of them
	return bytes.TrimSpace(buf.Bytes())
}

// Commit writes the appended records through to the disk.
func (l *Ledger) Commit() error {
	if len(l.pending) == 0 {
		return nil
	}
	if err := l.file.Truncate(l.size); err != nil {
		return err
	}
	if _, err := l.file.WriteAt(l.pending, l.size); err != nil {
		return err
	}
	l.size += int64(len(l.pending))
	l.pending = nil
	return l.file.Sync()
}

// Close unlocks the ledger, and forgets what was not committed.
func (l *Ledger) Close() error { return l.file.Close() }
