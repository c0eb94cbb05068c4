package unpack

import (
	"bytes"
	"encoding/binary"
	"path"
	"strings"
	"unicode/utf8"
)

// kind is what a file's bytes are, whatever its name says.
type kind int

const (
	unidentified kind = iota
	text
	archive
	sealed // an archive in a format that is not opened
	media  // an image, font, PDF, recording or data table: nothing that runs
	program
	bytecode
)

// format is a file type and the bytes that identify it.
type format struct {
	kind   kind
	name   string // with its article, to be used in a message
	offset int
	magic  string
}

const (
	zipName   = "a zip archive"
	tarName   = "a tar archive"
	gzipName  = "a gzip archive"
	bzip2Name = "a bzip2 archive"
	pngName   = "a PNG image"
	jpegName  = "a JPEG image"
	gifName   = "a GIF image"
	webpName  = "a WebP image"
	pdfName   = "a PDF"
)

// formats is tried in order, and only on bytes that are not plain text.
var formats = [...]format{
	{archive, tarName, 257, "ustar"},
	{archive, zipName, 0, "PK\x03\x04"},
	{archive, zipName, 0, "PK\x05\x06"},
	{archive, gzipName, 0, "\x1f\x8b"},
	{archive, bzip2Name, 0, "BZh"},
	{sealed, "an xz archive", 0, "\xfd7zXZ\x00"},
	{sealed, "a zstd archive", 0, "\x28\xb5\x2f\xfd"},
	{sealed, "an LZ4 archive", 0, "\x04\x22\x4d\x18"},
	{sealed, "a 7z archive", 0, "7z\xbc\xaf\x27\x1c"},
	{sealed, "a RAR archive", 0, "Rar!\x1a\x07"},
	{sealed, "a cabinet archive", 0, "MSCF\x00"},
	{sealed, "a macOS installer package", 0, "xar!"},
	{sealed, "a Debian package or static library", 0, "!<arch>\n"},
	{sealed, "an RPM package", 0, "\xed\xab\xee\xdb"},
	{sealed, "data encrypted with OpenSSL", 0, "Salted__"},
	{sealed, "data encrypted with age", 0, "age-encryption.org/"},
	{program, "a Linux program", 0, "\x7fELF"},
	{program, "a Windows program", 0, "MZ"},
	{program, "a Windows shortcut", 0, "L\x00\x00\x00\x01\x14\x02\x00"},
	{program, "a macOS program", 0, "\xcf\xfa\xed\xfe"},
	{program, "a macOS program", 0, "\xce\xfa\xed\xfe"},
	{program, "a macOS program", 0, "\xca\xfe\xba\xbe\x00\x00\x00\x02"},
	{bytecode, "Java bytecode", 0, "\xca\xfe\xba\xbe"},
	{bytecode, "Android bytecode", 0, "dex\n"},
	{bytecode, "WebAssembly", 0, "\x00asm"},
	{bytecode, "Lua bytecode", 0, "\x1bLua"},
	{bytecode, "compiled AppleScript", 0, "FasdUAS"},
	{bytecode, "a Python pickle", 0, "\x80\x02"},
	{bytecode, "a Python pickle", 0, "\x80\x03"},
	{bytecode, "a Python pickle", 0, "\x80\x04"},
	{bytecode, "a Python pickle", 0, "\x80\x05"},
	{bytecode, "an Office binary, which can hold macros", 0, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"},
	{media, pngName, 0, "\x89PNG\r\n\x1a\n"},
	{media, jpegName, 0, "\xff\xd8\xff"},
	{media, gifName, 0, "GIF87a"},
	{media, gifName, 0, "GIF89a"},
	{media, webpName, 8, "WEBP"},
	{media, "a TIFF image", 0, "II*\x00"},
	{media, "a TIFF image", 0, "MM\x00*"},
	{media, "an icon", 0, "\x00\x00\x01\x00"},
	{media, "an icon", 0, "icns"},
	{media, "a Photoshop image", 0, "8BPS"},
	{media, "a Windows metafile", 40, " EMF"},
	{media, "a Windows metafile", 0, "\xd7\xcd\xc6\x9a"},
	{media, "a font", 0, "\x00\x01\x00\x00\x00"},
	{media, "a font", 0, "OTTO"},
	{media, "a font", 0, "true\x00"},
	{media, "a font", 0, "ttcf"},
	{media, "a font", 0, "wOFF"},
	{media, "a font", 0, "wOF2"},
	{media, "a font", 34, "LP"},
	{media, pdfName, 0, "%PDF-"},
	{media, "a recording or image", 4, "ftyp"},
	{media, "a recording", 0, "RIFF"},
	{media, "a recording", 0, "ID3"},
	{media, "a recording", 0, "\xff\xfb"},
	{media, "a recording", 0, "\xff\xf3"},
	{media, "a recording", 0, "OggS"},
	{media, "a recording", 0, "fLaC"},
	{media, "a recording", 0, "\x1a\x45\xdf\xa3"},
	{media, "a 3D model", 0, "glTF"},
	{media, "an SQLite database", 0, "SQLite format 3\x00"},
	{media, "a Parquet table", 0, "PAR1"},
	{media, "Finder's folder settings", 0, "\x00\x00\x00\x01Bud1"},
	{media, "macOS file attributes", 0, "\x00\x05\x16\x07"},
	{media, "a git index", 0, "DIRC\x00\x00\x00"},
	{media, "a bitmap image", 0, "BM"},
}

func sniff(data []byte) format {
	if bytes.IndexByte(data, 0) < 0 && utf8.Valid(data) {
		return format{kind: text, name: "text"}
	}
	for _, f := range formats {
		if len(data) >= f.offset+len(f.magic) && string(data[f.offset:f.offset+len(f.magic)]) == f.magic {
			// Two or three letters can also start a text in a legacy encoding.
			if len(f.magic) > 3 || !readsAsText(data) || bytes.IndexByte(data, 0) >= 0 {
				return f
			}
		}
	}
	switch {
	case isPythonBytecode(data):
		return format{kind: bytecode, name: "Python bytecode"}
	case isOldTar(data):
		return format{kind: archive, name: tarName}
	case hasUTF16Mark(data), readsAsText(data):
		return format{kind: text, name: "text"}
	}
	return format{name: "binary data of no known type"}
}

// isPythonBytecode knows a .pyc by its version number, which CRLF follows.
func isPythonBytecode(data []byte) bool {
	if len(data) < 8 || string(data[2:4]) != "\r\n" {
		return false
	}
	version := binary.LittleEndian.Uint16(data)
	return version >= 3000 && version < 4000 || version == 62211
}

// isOldTar knows the V7 format, which has no magic, by its octal mode and checksum.
func isOldTar(data []byte) bool {
	octal := func(field []byte) bool {
		digits := bytes.Trim(field, " \x00")
		return len(digits) > 0 && len(bytes.Trim(digits, "01234567")) == 0
	}
	return len(data) >= tarBlock && data[99] == 0 && octal(data[100:108]) && octal(data[148:156])
}

func hasUTF16Mark(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
}

// readsAsText reports whether, NULs aside, data has as few control bytes as text has.
// One byte in ten of compressed or random data is one.
func readsAsText(data []byte) bool {
	controls, others := 0, 0
	for _, b := range data {
		switch {
		case b == 0:
		case b < '\t' || b > '\r' && b < ' ' && b != 0x1b:
			controls++
		default:
			others++
		}
	}
	return controls*100 <= others
}

// promised returns the kind that a file's extension stands for, if it stands for one.
func promised(name string) (kind, bool) {
	switch extension(name) {
	case ".md", ".markdown", ".mdx", ".txt", ".rst", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf",
		".xml", ".html", ".css", ".csv", ".tsv", ".svg", ".log", ".ipynb", ".py", ".sh", ".bash", ".zsh", ".js", ".mjs",
		".cjs", ".ts", ".ps1", ".bat", ".cmd", ".rb", ".pl", ".php", ".go", ".rs":
		return text, true
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".avif", ".heic", ".ttf", ".otf",
		".woff", ".woff2", ".eot", ".pdf", ".mp3", ".mp4", ".wav", ".ogg", ".mov", ".webm", ".ds_store":
		return media, true
	case ".zip", ".skill", ".tar", ".gz", ".tgz", ".bz2", ".jar", ".whl", ".docx", ".xlsx", ".pptx":
		return archive, true
	}
	return unidentified, false
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }
