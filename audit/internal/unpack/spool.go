package unpack

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/skillpack/skillpack/skillpack"
)

// maxKeptInMemory is more than most archives unpack to, so those never touch the disk.
const maxKeptInMemory = 8 << 20

// A Spool holds archives' members until they are read: the first in memory, and the rest in one
// temporary file. No member's name reaches the disk.
type Spool struct {
	inMemory int64
	file     *os.File
	end      int64
}

// keep reads a member to its end, which makes a zip reader compare size and checksum.
func (s *Spool) keep(m *member, stream io.Reader, size int64) (err error) {
	if size > skillpack.MaxFileBytes {
		return ErrFileLimit
	}
	if s.inMemory+size <= maxKeptInMemory {
		s.inMemory += size
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := buffer.ReadFrom(stream); err != nil {
			return fmt.Errorf("corrupt: %w", err)
		}
		m.data = buffer.Bytes()
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "skillpack-unpack-"); err != nil {
			return fmt.Errorf("a large archive needs a temporary file: %w", err)
		}
		_ = os.Remove(s.file.Name()) // so that a kill leaves nothing; on Windows, Close does it
	}
	written, err := io.Copy(io.NewOffsetWriter(s.file, s.end), stream)
	if err != nil {
		return fmt.Errorf("it could not be unpacked: %w", err)
	}
	m.spooled = io.NewSectionReader(s.file, s.end, written)
	s.end += written
	return nil
}

// Close removes the temporary file, after which a mounted archive cannot be read.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}

// readRange returns the bytes of a file from start to end.
func readRange(file io.ReaderAt, start, end int64) ([]byte, error) {
	data := make([]byte, end-start)
	_, err := io.ReadFull(io.NewSectionReader(file, start, end-start), data)
	return data, err
}
