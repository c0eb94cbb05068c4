package owned

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillpack/skillpack/internal/decode"
	"github.com/skillpack/skillpack/internal/git"
	"github.com/skillpack/skillpack/skillpack"
)

// pendingSuffix marks the manifest of a write that has begun. Until it is
// renamed, a file with a hash from either manifest is ours.
const pendingSuffix = ".pending"

// hashes holds each file's SHA-256, by path.
type hashes map[string]string

type manifest struct {
	Format int    `json:"format"`
	Pack   string `json:"pack"`
	Target string `json:"target"`
	Files  hashes `json:"files"`
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// sums hashes once the content that several targets share.
type sums struct{ known sync.Map }

func (s *sums) of(data []byte) string {
	if len(data) == 0 {
		return hash(nil)
	}
	key := struct {
		start  *byte
		length int
	}{&data[0], len(data)}
	sum, ok := s.known.Load(key)
	if !ok {
		sum, _ = s.known.LoadOrStore(key, hash(data))
	}
	return sum.(string)
}

// matching returns the one of known that data has, as written or with the line
// ends that a git checkout may give it; or "".
func matching(data []byte, known ...string) string {
	for form := range git.Checkouts(data) {
		if sum := hash(form); slices.Contains(known, sum) {
			return sum
		}
	}
	return ""
}

// readManifest returns an empty manifest, with nil Files, if there is none.
func readManifest(path string) (manifest, error) {
	var m manifest
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return m, err
	}
	err = decode.StoredJSON(data, &m)
	if damage, ok := errors.AsType[*decode.Damage](err); ok {
		return m, fmt.Errorf("%s is damaged (%w): restore it, or delete it and run again", path, damage.Cause)
	} else if err != nil {
		return m, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (s *Set) manifestName() string { return s.Pack + "." + s.Target + ".json" }

func (s *Set) read(path string) (hashes, error) {
	m, err := readManifest(path)
	for name := range m.Files {
		if err == nil && !s.holds(name) {
			err = Refusal(fmt.Sprintf("%s lists %q, which is outside %s: remove that line", path, name, strings.Join(s.Scope, " and ")))
		}
	}
	return m.Files, err
}

func (s *Set) holds(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && !strings.Contains(name, workFolder) &&
		slices.ContainsFunc(s.Scope, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

func (s *Set) write(path string, files hashes) error {
	data, err := json.MarshalIndent(manifest{skillpack.Format, s.Pack, s.Target, files}, "", "  ")
	if err != nil {
		return err
	}
	return replaceFile(path, append(data, '\n'))
}

// A claim is a pack's word that it wrote a file with this hash.
type claim struct{ pack, sum string }

// otherOwners returns, by path, the claims in the manifests of packs other than these sets'.
func otherOwners(folder string, sets []*owner) map[string]claim {
	owners := map[string]claim{}
	entries, _ := os.ReadDir(folder) // what cannot be read claims nothing
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" || !entry.Type().IsRegular() {
			continue
		}
		m, _ := readManifest(filepath.Join(folder, entry.Name()))
		if !slices.ContainsFunc(sets, func(o *owner) bool { return o.Pack == m.Pack }) {
			for name, sum := range m.Files {
				owners[name] = claim{m.Pack, sum}
			}
		}
	}
	return owners
}
