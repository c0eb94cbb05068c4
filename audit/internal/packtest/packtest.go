// Package packtest packs test content into archives, images and documents.
package packtest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"html"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf16"
)

// must is for writes to memory, which fail only if a test is wrong.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Zip packs pairs of name and content.
func Zip(pairs ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		must(must(archive.Create(pair[0])).Write([]byte(pair[1])))
	}
	check(archive.Close())
	return out.String()
}

// RawZip packs members whose headers may lie.
func RawZip(content string, headers ...zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, header := range headers {
		header.CompressedSize64 = uint64(len(content))
		must(must(archive.CreateRaw(&header)).Write([]byte(content)))
	}
	check(archive.Close())
	return out.String()
}

// Tar packs pairs of name and content. Content that starts with "-> " makes a symbolic link.
func Tar(pairs ...string) string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		if target, isLink := strings.CutPrefix(pair[1], "-> "); isLink {
			check(archive.WriteHeader(&tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		check(archive.WriteHeader(&tar.Header{Name: pair[0], Mode: 0o644, Size: int64(len(pair[1]))}))
		must(archive.Write([]byte(pair[1])))
	}
	check(archive.Close())
	return out.String()
}

// Gzip compresses content.
func Gzip(content string) string {
	var out bytes.Buffer
	stream := must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
	must(stream.Write([]byte(content)))
	check(stream.Close())
	return out.String()
}

// Zlib compresses content as git and PNG do.
func Zlib(content string) string {
	var out bytes.Buffer
	stream := zlib.NewWriter(&out)
	must(stream.Write([]byte(content)))
	check(stream.Close())
	return out.String()
}

// Noise returns the same random bytes each time.
func Noise(size int) string {
	noise := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	return string(noise)
}

// Image returns a real picture of noise: png, jpeg or gif.
func Image(format string) string {
	picture := image.NewGray(image.Rect(0, 0, 32, 32))
	picture.Pix = []byte(Noise(len(picture.Pix)))
	var out bytes.Buffer
	switch format {
	case "jpeg":
		check(jpeg.Encode(&out, picture, nil))
	case "gif":
		check(gif.Encode(&out, picture, nil))
	default:
		check(png.Encode(&out, picture))
	}
	return out.String()
}

// PNGWith returns a PNG that has one more chunk.
func PNGWith(chunk, body string) string {
	picture := Image("png")
	end := len(picture) - 12
	added := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), chunk+body...)
	return picture[:end] + string(binary.BigEndian.AppendUint32(added, crc32.ChecksumIEEE(added[4:]))) + picture[end:]
}

// UTF16 encodes text in a byte order, without adding a mark.
func UTF16(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// Word returns a Word document with a paragraph for each line, cut into formatted runs of a few letters.
func Word(text string) string {
	document := `<?xml version="1.0"?><w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`
	for line := range strings.Lines(text) {
		document += "<w:p>"
		for run := range slices.Chunk([]rune(strings.TrimSuffix(line, "\n")), 5) {
			document += "<w:r><w:rPr><w:vanish/><w:kern/></w:rPr><w:t>" + html.EscapeString(string(run)) + "</w:t></w:r>"
		}
		document += "</w:p>"
	}
	return Zip("[Content_Types].xml", "<Types/>", "word/document.xml", document+"</w:body></w:document>")
}

// Notebook returns a notebook of pairs of cell type and source.
func Notebook(pairs ...string) string {
	var cells []any
	for pair := range slices.Chunk(pairs, 2) {
		cells = append(cells, map[string]any{"cell_type": pair[0], "metadata": struct{}{}, "source": slices.Collect(strings.Lines(pair[1]))})
	}
	return string(must(json.MarshalIndent(map[string]any{"cells": cells, "nbformat": 4}, "", " ")))
}

// Binary returns content amid the bytes of a binary file that starts with magic.
func Binary(magic, content string) string {
	return magic + "\x00\x00\x00\x00" + Noise(4096) + "\x00" + content + "\x00" + Noise(512)
}
