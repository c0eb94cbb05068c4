package tokens

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"testing"

	loader "github.com/pkoukk/tiktoken-go-loader"
)

var update = flag.Bool("update", false, "rewrite o200k.bin")

// vocabulary returns the tokens in order of rank.
func vocabulary(t *testing.T) [][]byte {
	t.Helper()
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("o200k_base.tiktoken")
	if err != nil {
		t.Fatal(err)
	}
	tokens := make([][]byte, len(ranks))
	for token, rank := range ranks {
		tokens[rank] = []byte(token)
	}
	return tokens
}

// buildTable inserts in order of rank, so that common tokens get their first choice of group.
func buildTable(tokens [][]byte) []byte {
	out := make([]byte, longStart)
	for r := range rune(basicRunes) {
		out[r] = byte(runeClass(r))
	}
	for at := pairsStart; at < tagsStart; at += 4 {
		binary.LittleEndian.PutUint32(out[at:], noRank)
	}
	for rank, token := range tokens {
		if len(token) == 1 {
			continue // every byte is a token, so none is looked up
		}
		if len(token) == 2 {
			binary.LittleEndian.PutUint32(out[pairsStart+4*int(binary.BigEndian.Uint16(token)):], uint32(rank))
		}
		key, hash := keyAndHash(token)
		if len(token) > inlineMax {
			key |= uint64(len(out) - longStart)
			out = append(out, token...)
		}
		group, tag := place(hash)
		slot := group * groupSize
		for out[tagsStart+slot] != 0 {
			slot = (slot + 1) % slotCount
		}
		out[tagsStart+slot] = tag
		binary.LittleEndian.PutUint64(out[slotsStart+slot*slotSize:], key)
		binary.LittleEndian.PutUint32(out[slotsStart+slot*slotSize+8:], uint32(rank))
	}
	return out
}

func TestTableIsCurrent(t *testing.T) {
	want := buildTable(vocabulary(t))
	if *update {
		if err := os.WriteFile("o200k.bin", want, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	if !bytes.Equal([]byte(table), want) {
		t.Fatal("o200k.bin is stale: run go generate ./internal/tokens")
	}
}

func TestEveryTokenHasItsRank(t *testing.T) {
	for want, token := range vocabulary(t) {
		if len(token) > 1 && rank(token) != uint32(want) {
			t.Fatalf("rank(%q) = %d, want %d", token, rank(token), want)
		}
	}
}
