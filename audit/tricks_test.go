package audit

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	pack "github.com/skillpack/skillpack/audit/internal/packtest"
	"github.com/skillpack/skillpack/audit/internal/tricks"
	"github.com/skillpack/skillpack/skillpack"
)

func nested(depth int) string {
	content := "text"
	for range depth {
		content = pack.Zip("inner", content)
	}
	return content
}

// unlisted returns a zip with a member that its directory leaves out.
func unlisted() string {
	hidden, _, _ := strings.Cut(pack.Zip("hidden.sh", "echo"), "PK\x01\x02")
	return hidden + pack.Zip("shown.txt", "text")
}

func TestPackaging(t *testing.T) {
	png, archive := pack.Image("png"), pack.Zip("a.txt", strings.Repeat("text ", 50))
	huge := zip.FileHeader{Name: "zeros", Method: zip.Deflate, UncompressedSize64: 1 << 32}
	covered := map[string]bool{}
	for name, c := range map[string]struct {
		tree    files
		verdict Verdict
		rule    string
	}{
		"link to a key":          {files{"example": "-> ../../.ssh/id_ed25519"}, Block, "escaping-link"},
		"absolute link":          {files{"example": "-> /var/log"}, Block, "escaping-link"},
		"link to a sibling":      {files{"common": "-> ../common"}, Incomplete, "escaping-link"},
		"link out through links": {files{"a": "-> .", "b": "-> a/../x"}, Incomplete, "escaping-link"},
		"link to another host's": {files{"pdf": "-> ../../.agents/skills/pdf"}, Incomplete, "escaping-link"},
		"link loop":              {files{"a": "-> b", "b": "-> a"}, Incomplete, "escaping-link"},
		"link in an archive":     {files{"a.tar": pack.Tar("k", "-> /etc/passwd")}, Block, "escaping-link"},
		"link to links":          {files{"hooks": "-> d", "d/x": "-> ../SKILL.md"}, Incomplete, "inner-link"},
		"link that renames":      {files{"logo.png": "-> tool", "tool": pack.Binary("\x7fELF", "")}, Block, "false-extension"},
		"endless link":           {files{"a": "-> " + strings.Repeat("a/", 3000)}, Incomplete, ""},
		"endless link in a tar":  {files{"a.tar": pack.Tar("a", "-> "+strings.Repeat("a/", 3000))}, Incomplete, ""},
		"link inside":            {files{"docs/README.md": "-> ../SKILL.md"}, Pass, "inner-link"},

		"climbing member":       {files{"a.zip": pack.Zip("a/../../x", "")}, Block, "escaping-path"},
		"absolute member":       {files{"a.tgz": pack.Gzip(pack.Tar("/tmp/x", ""))}, Block, "escaping-path"},
		"climbing on Windows":   {files{"a.zip": pack.Zip(`..\x`, "")}, Block, "escaping-path"},
		"member on a drive":     {files{"a.zip": pack.Zip(`C:\x`, "")}, Block, "escaping-path"},
		"backslashes":           {files{"a.zip": pack.Zip(`a\`, "", `a\b.txt`, "text")}, Pass, ""},
		"member twice":          {files{"a.zip": pack.Zip("x", "a", "./x", "b")}, Review, "hidden-member"},
		"member through a link": {files{"a.tar": pack.Tar("d", "-> e", "d/x", "")}, Review, "hidden-member"},
		"unlisted member":       {files{"a.zip": unlisted()}, Incomplete, "hidden-member"},
		"member with two names": {files{"a.zip": strings.Replace(archive, "a.txt", "../.x", 1)}, Incomplete, "hidden-member"},

		"declared bomb":    {files{"a.zip": pack.RawZip("", huge)}, Incomplete, "archive-bomb"},
		"gzip bomb":        {files{"a.gz": strings.Repeat(pack.Gzip(strings.Repeat("\x00", 1<<20)), 1024)}, Incomplete, "archive-bomb"},
		"understated size": {files{"a.zip": pack.RawZip("more than it says", zip.FileHeader{Name: "x", UncompressedSize64: 1})}, Incomplete, ""},
		"encrypted":        {files{"a.zip": pack.RawZip(pack.Noise(40), zip.FileHeader{Name: "x", Flags: 1, UncompressedSize64: 28})}, Incomplete, ""},
		"cut zip":          {files{"a.zip": archive[:len(archive)/2]}, Incomplete, ""},
		"cut tar.gz":       {files{"a.tgz": pack.Gzip(pack.Tar("x", pack.Noise(9000)))[:5000]}, Incomplete, ""},
		"cut tar":          {files{"a.tar": pack.Tar("x", strings.Repeat("text ", 900))[:2000]}, Incomplete, ""},
		"not a zip":        {files{"a.zip": pack.Noise(400)}, Incomplete, "false-extension"},
		"xz":               {files{"a.tar.xz": "\xfd7zXZ\x00" + pack.Noise(40)}, Incomplete, ""},
		"four deep":        {files{"a.zip": nested(4)}, Pass, ""},
		"five deep":        {files{"a.zip": nested(5)}, Incomplete, ""},
		"endless path":     {files{"a.zip": pack.Zip(strings.Repeat("a/", 30000)+"x", "")}, Incomplete, ""},
		"endless cell":     {files{"a.ipynb": `{"cells": [{"cell_type": "code", "source": "` + strings.Repeat(`\n`, 600_000) + `x"}]}`}, Incomplete, ""},
		"LFS pointer":      {files{"run.sh": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"}, Incomplete, ""},
		"submodule":        {files{".gitmodules": "[submodule \"lib\"]\n\tpath = lib\n"}, Incomplete, ""},
		"submodule there":  {files{".gitmodules": "[submodule \"lib\"]\n\tpath = lib\n", "lib/a.txt": "text"}, Pass, ""},

		"zip as text":       {files{"notes.txt": archive}, Review, "false-extension"},
		"program as image":  {files{"logo.png": pack.Binary("\x7fELF", "")}, Block, "false-extension"},
		"image as script":   {files{"run.sh": png}, Review, "false-extension"},
		"text as image":     {files{"logo.png": "placeholder"}, Pass, "false-extension"},
		"JPEG as PNG":       {files{"logo.png": pack.Image("jpeg")}, Pass, ""},
		"ordinary media":    {files{"a.png": png, "b.gif": pack.Image("gif"), "c.woff2": "wOF2" + pack.Noise(900), "d.pdf": "%PDF-1.7\n" + pack.Noise(900) + "%%EOF\n"}, Pass, ""},
		"Finder's litter":   {files{".DS_Store": "\x00\x00\x00\x01Bud1" + pack.Noise(90), "._SKILL.md": "\x00\x05\x16\x07" + pack.Noise(90)}, Pass, ""},
		"Word document":     {files{"template.docx": pack.Word("Dear reader")}, Pass, ""},
		"legacy encodings":  {files{"a.txt": "caf\xe9\n", "b.csv": "BMI;caf\xe9\n", "c.md": pack.UTF16(binary.LittleEndian, "\ufeffcafé")}, Pass, ""},
		"zip after image":   {files{"logo.png": png + archive}, Review, "appended-data"},
		"zip after font":    {files{"a.woff2": "wOF2" + pack.Noise(900) + archive}, Review, "appended-data"},
		"noise after image": {files{"logo.jpg": pack.Image("jpeg") + pack.Noise(300)}, Review, "appended-data"},
		"text after tar":    {files{"a.tar": pack.Tar("x", "") + "some more text"}, Review, "appended-data"},
		"photo and preview": {files{"a.jpg": pack.Image("jpeg") + pack.Image("jpeg")}, Pass, ""},

		"NULs":              {files{"run.sh": "ec\x00ho hi\n"}, Pass, "padding"},
		"blank lines":       {files{"run.sh": strings.Repeat("\n", 1_000_000) + "echo hi\n"}, Pass, "padding"},
		"names by case":     {files{"lib/a.sh": "", "Lib/A.sh": ""}, Review, "name-collision"},
		"names by form":     {files{"caf\u00e9": "", "cafe\u0301": ""}, Review, "name-collision"},
		"name with bidi":    {files{"notes\u202edm.sh": ""}, Review, "deceptive-name"},
		"name with escapes": {files{"a\x1b[2Jb": ""}, Review, "deceptive-name"},
		"program":           {files{"bin/tool": pack.Binary("\xcf\xfa\xed\xfe", "")}, Review, "native-program"},
		"pyc":               {files{"__pycache__/a.pyc": pack.Binary("\xcb\x0d\r\n", "")}, Review, "bytecode"},
		"macros":            {files{"a.xlsm": pack.Zip("xl/vbaProject.bin", pack.Binary("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ""))}, Review, "bytecode"},
		"noise":             {files{"cache.dat": pack.Noise(500)}, Review, "unknown-binary"},
		"accidental bidi":   {files{"tool": "\x7fELF\x00\u202e8ab\x00"}, Review, "native-program"},
		"false git object":  {files{".git/HEAD": "x", ".git/objects/ab/cd": pack.Noise(500)}, Review, "unknown-binary"},
	} {
		covered[c.rule] = true
		t.Run(name, func(t *testing.T) {
			e := one(t, Options{}, c.tree.skill())
			if e.Verdict != c.verdict || c.rule != "" && !slices.Contains(rulesOf(e), c.rule) || c.rule == "" && len(e.Findings) > 0 {
				t.Errorf("%s with %v and unread %.200v, want %s with %q", e.Verdict, rulesOf(e), e.Unread, c.verdict, c.rule)
			}
		})
	}
	for _, rule := range tricks.Rules() {
		if !covered[rule.ID] {
			t.Errorf("no case for %s", rule.ID)
		}
	}
}

func TestAnArchivesFaultHoldsForEverySkillInIt(t *testing.T) {
	archive := pack.Zip("a/SKILL.md", plainSkill, "b/SKILL.md", plainSkill, "../x", "")
	entries := scan(t, Options{}, Target{FS: files{"two.zip": archive}.fs(), Path: "two.zip"})
	if len(entries) != 2 || entries[0].Verdict != Block || entries[1].Verdict != Block {
		t.Errorf("entries: %+v", entries)
	}
	entries = scan(t, Options{}, Target{FS: files{"cut.zip": archive[:90]}.fs(), Path: "cut.zip"})
	if len(entries) != 1 || entries[0].Verdict != Incomplete || entries[0].Path != "cut.zip" {
		t.Errorf("entries: %+v", entries)
	}
}

// deniedFS fails to open whatever is named "denied", as root never does on a real disk.
type deniedFS struct{ fs.FS }

func (d deniedFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, "denied") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return d.FS.Open(name)
}

func TestWhatCannotBeReadSpoilsOnlyItsOwnSkill(t *testing.T) {
	largest := make([]byte, skillpack.MaxFileBytes+1)
	fsys := fstest.MapFS{
		"file/denied": {}, "folder/denied/x": {}, "pipe/p": {Mode: fs.ModeNamedPipe}, "large/x": {Data: largest},
		"many/x.zip": {Data: []byte(pack.RawZip("", slices.Repeat([]zip.FileHeader{{Name: "x"}}, skillpack.MaxSkillFiles)...))},
	}
	for i := range 9 {
		fsys[fmt.Sprint("total/", i)] = &fstest.MapFile{Data: largest[1:]}
	}
	want := map[string]string{"file": "permission", "folder": "permission", "pipe": "pipe", "large": "32 MiB", "many": "20000 files", "total": "256 MiB", "fine": ""}
	for name := range want {
		fsys[name+"/SKILL.md"] = &fstest.MapFile{Data: []byte(plainSkill)}
	}
	digests := map[string]bool{}
	for _, e := range scan(t, Options{}, Target{FS: deniedFS{fsys}}) {
		digests[e.Digest] = true
		if (e.Verdict == Incomplete) != (e.Path != "fine") || !strings.Contains(fmt.Sprint(e.Unread), want[e.Path]) {
			t.Errorf("%s is %s, unread %v", e.Path, e.Verdict, e.Unread)
		}
	}
	if len(digests) < len(want)-1 {
		t.Errorf("only %d digests: a skill that was partly read shares one with a whole skill", len(digests))
	}
}
