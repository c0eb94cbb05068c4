// Package files keeps attachments and documents on disk.
package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/tally/internal/store"
)

const maxDocuments = 200

// Disk has a folder of blobs, and a folder of documents for each organisation.
type Disk struct {
	blobs     string
	documents string
	writing   sync.Mutex
}

// Open prepares the folders under root.
func Open(root string) (*Disk, error) {
	d := &Disk{blobs: filepath.Join(root, "blobs"), documents: filepath.Join(root, "documents")}
	return d, errors.Join(os.MkdirAll(d.blobs, 0o700), os.MkdirAll(d.documents, 0o700))
}

// PutBlob stores content and returns its name.
func (d *Disk) PutBlob(content []byte) (string, error) {
	name := rand.Text()
	return name, os.WriteFile(filepath.Join(d.blobs, name), content, 0o600)
}

// Blob returns stored content.
func (d *Disk) Blob(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(d.blobs, name))
}

// RemoveBlob deletes stored content.
func (d *Disk) RemoveBlob(name string) error {
	return os.Remove(filepath.Join(d.blobs, name))
}

func (d *Disk) folder(orgID int64) string {
	return filepath.Join(d.documents, strconv.FormatInt(orgID, 10))
}

func (d *Disk) locate(orgID int64, name string) (string, error) {
	folder := d.folder(orgID)
	path := filepath.Join(folder, name)
	if len(name) > 200 || path == folder || !strings.HasPrefix(path, folder) {
		return "", store.Invalid("that is not a document's name")
	}
	return path, nil
}

// Documents lists an organisation's documents.
func (d *Disk) Documents(orgID int64) ([]string, error) {
	entries, err := os.ReadDir(d.folder(orgID))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, nil
}

// Document returns a document's content.
func (d *Disk) Document(orgID int64, name string) ([]byte, error) {
	path, err := d.locate(orgID, name)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, store.ErrNotFound
	}
	return content, err
}

// PutDocument adds or replaces a document.
func (d *Disk) PutDocument(orgID int64, name string, content []byte) error {
	path, err := d.locate(orgID, name)
	if err != nil {
		return err
	}
	d.writing.Lock()
	defer d.writing.Unlock()
	names, err := d.Documents(orgID)
	if err != nil {
		return err
	}
	if len(names) >= maxDocuments && !slices.Contains(names, name) {
		return store.ErrQuota
	}
	if err := os.MkdirAll(d.folder(orgID), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}
